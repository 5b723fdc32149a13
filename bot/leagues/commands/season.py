"""/season, and the buttons that any member has."""

from collections import Counter
from dataclasses import replace

from discord import ButtonStyle, app_commands

from bot.chat import markup
from bot.chat.context import Context
from bot.chat.interactions.slash import publicly
from bot.chat.reply import Attachment, Reply
from bot.chat.routes.failures import Undelivered
from bot.games.holdem.views import controls as holdem_controls
from bot.leagues.store import season_changes, seasons
from bot.leagues.store.seasons import NightResult
from bot.leagues.views import season_controls as controls
from bot.leagues.views import season_views as views
from bot.leagues.views import sheet
from bot.poker.permissions import LEAGUE, SERVER
from bot.poker.reading import tidy
from bot.poker.refusal import Refusal
from bot.text.names import legible


@app_commands.command()
@app_commands.describe(new="For a manager: close this season, and start one with this name")
@app_commands.guild_only
@publicly
async def season(ctx: Context, new: app_commands.Range[str, 1, 40] | None = None) -> Reply:
    """The standings of this server's poker season."""
    if new is None:
        return await _standings(ctx, 0, 1)
    SERVER.require(ctx.actor)
    name = legible(" ".join(tidy(new).split()))
    closing = await ctx.read(seasons.current, ctx.server_id)
    yes = controls.NEW.button("Yes, close it", closing.number, name, style=ButtonStyle.danger)
    keep = controls.PAGE.button("Cancel", 0, 1)
    text = (
        f"Close **{views.name(closing)}**, post its winners, and start **{markup.as_typed(name)}**?"
    )
    return Reply(text=text, controls=[yes, keep], private=True)


def privately(ctx: Context, reply: Reply) -> Reply:
    """So that nobody turns another's page."""
    return replace(reply, private=True, in_place=ctx.pressed_privately)


@controls.PAGE.handler
async def turn_page(ctx: Context, number: int, page: int) -> Reply:
    return privately(ctx, await _standings(ctx, number, page))


@holdem_controls.SEASON.handler
async def show_current(ctx: Context) -> Reply:
    return privately(ctx, await _standings(ctx, 0, 1))


@controls.CHOOSE.handler
async def choose(ctx: Context) -> Reply:
    return privately(ctx, await _standings(ctx, int(ctx.entered), 1))


@controls.POINTS.handler
async def points(ctx: Context, number: int, user_id: int, page: int) -> Reply:
    return await _points(ctx, number, user_id or ctx.player.user_id, page)


@controls.WHOSE.handler
async def whose_points(ctx: Context, number: int) -> Reply:
    return await _points(ctx, number, int(ctx.entered), 1)


@controls.CHANGES.handler
async def changes(ctx: Context, number: int, page: int) -> Reply:
    shown = await ctx.read(seasons.numbered, ctx.server_id, number)
    made = await ctx.read(season_changes.every, ctx.server_id, shown.number)
    return privately(ctx, views.changes(shown, made, page))


@controls.NEW.handler
async def start_next(ctx: Context, number: int, name: str) -> Reply:
    SERVER.require(ctx.actor)
    closed = await ctx.write(seasons.close, ctx.server_id, number, name)
    if closed is None:
        return Reply(text="That season has been closed already.", in_place=True)
    standings = await ctx.read(seasons.standings, ctx.server_id, closed.number)
    winners = views.winners(closed, standings, name)
    try:
        await ctx.post(ctx.channel_id, Reply(text=winners))
    except Undelivered:  # where the bot may not post by itself, a press still can
        return Reply(text=winners)
    return Reply(text=f"**{markup.as_typed(name)}** has begun.", in_place=True)


@controls.DOWNLOAD.handler
async def download(ctx: Context, number: int) -> Reply:
    shown = await ctx.read(seasons.numbered, ctx.server_id, number)
    of_season, last = (ctx.server_id, shown.number), 0
    results: list[NightResult] = []
    while some := await ctx.read(seasons.results_after, *of_season, last):
        results, last = results + some, some[-1].event
    adjusted: Counter[int] = Counter()
    for change in await ctx.read(season_changes.every, *of_season):
        adjusted.update({change.player.user_id: change.points or 0} if change.player else {})
    rows = await ctx.read(seasons.standings, *of_season)
    file = Attachment(
        sheet.file_name(shown), await ctx.run_apart(sheet.written, rows, results, adjusted)
    )
    text = f"**{views.name(shown)}**: each person's totals, and their points night by night."
    return Reply(text=text, attachments=[file], private=True)


async def _standings(ctx: Context, number: int, page: int) -> Reply:
    every = await ctx.read(seasons.every, ctx.server_id)
    shown = next((each for each in every if each.number == number), every[0])
    rows = await ctx.read(seasons.standings, ctx.server_id, shown.number)
    reply = views.standings(every, shown, rows, page, ctx.player)
    for_managers = [controls.MANAGE.button("Manage", shown.number)] * LEAGUE.allows(ctx.actor)
    return replace(reply, controls=[*reply.controls, *for_managers])


async def _points(ctx: Context, number: int, user_id: int, page: int) -> Reply:
    shown = await ctx.read(seasons.numbered, ctx.server_id, number)
    rows = await ctx.read(seasons.standings, ctx.server_id, shown.number)
    row = next((each for each in rows if each.player.user_id == user_id), None)
    if row is None:
        raise Refusal("There are no points to show. `/tournament` shows the next night.")
    results = await ctx.read(seasons.results_of, row.player, shown.number)
    made = await ctx.read(season_changes.every, ctx.server_id, shown.number)
    return privately(ctx, views.points(shown, row, results, made, page))
