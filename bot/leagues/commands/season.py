"""/season, the buttons that any member has there, and the closing of a season."""

from collections import Counter
from dataclasses import replace

from discord import ButtonStyle, app_commands

from bot.chat import markup
from bot.chat.context import Context
from bot.chat.interactions.slash import publicly
from bot.chat.reply import Attachment, Reply
from bot.chat.routes.failures import Undelivered
from bot.games.holdem.views import controls as holdem_controls
from bot.leagues.store import finals, season_changes, seasons, standings
from bot.leagues.views import season_controls as controls
from bot.leagues.views import season_views as views
from bot.leagues.views import sheet
from bot.poker.language import say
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
        return await _standings_page(ctx, controls.CURRENT)
    SERVER.require(ctx.actor)
    name = legible(" ".join(tidy(new).split()))
    closing = await ctx.read(seasons.current, ctx.server_id)
    yes = controls.NEW.button(say("Yes, close it"), closing.number, name, style=ButtonStyle.danger)
    cancel = controls.PAGE.button(say("Cancel"), controls.CURRENT, 1)
    its_finals = await ctx.read(finals.of_season, ctx.server_id, closing.number)
    text = views.ask_to_close(closing, name, any(final.is_open for final in its_finals))
    return Reply(text=text, controls=[yes, cancel], private=True)


def privately(ctx: Context, reply: Reply) -> Reply:
    """Makes a reply private, so that a press on a public message turns nobody else's page."""
    return replace(reply, private=True, in_place=ctx.pressed_privately)


@controls.PAGE.handler
async def turn_page(ctx: Context, season_number: int, page: int) -> Reply:
    return privately(ctx, await _standings_page(ctx, season_number, page))


@holdem_controls.SEASON.handler
async def show_current_season(ctx: Context) -> Reply:
    return privately(ctx, await _standings_page(ctx, controls.CURRENT))


@controls.CHOOSE_SEASON.handler
async def show_chosen_season(ctx: Context) -> Reply:
    return privately(ctx, await _standings_page(ctx, int(ctx.entered)))


@controls.POINTS.handler
async def show_points(ctx: Context, season_number: int, user_id: int, page: int) -> Reply:
    if user_id == controls.CALLER:
        user_id = ctx.player.user_id
    return privately(ctx, await _points_page(ctx, season_number, user_id, page))


@controls.CHOOSE_MEMBER.handler
async def show_chosen_members_points(ctx: Context, season_number: int) -> Reply:
    return privately(ctx, await _points_page(ctx, season_number, int(ctx.entered), page=1))


@controls.CHANGES.handler
async def show_changes(ctx: Context, season_number: int, page: int) -> Reply:
    shown = await ctx.read(seasons.numbered, ctx.server_id, season_number)
    changes = await ctx.read(season_changes.every, ctx.server_id, shown.number)
    return privately(ctx, views.changes(shown, changes, page))


@controls.NEW.handler
async def start_next(ctx: Context, season_number: int, name: str) -> Reply:
    SERVER.require(ctx.actor)
    closed = await ctx.write(seasons.close, ctx.server_id, season_number, name)
    if closed is None:
        return Reply(text=say("That season has been closed already."), in_place=True)
    rows = await ctx.read(standings.of_season, ctx.server_id, closed.number)
    final_winners = await ctx.read(finals.winners, ctx.server_id, closed.number)
    winners = Reply(text=views.winners(closed, rows, name, final_winners))
    try:
        await ctx.post(ctx.channel_id, winners)
    except Undelivered:
        # The answer to a press can be public even where the bot may not post by itself.
        return replace(winners, is_shared=True)
    return Reply(text=say("**{season}** has begun.", season=markup.as_typed(name)), in_place=True)


@controls.DOWNLOAD.handler
async def download(ctx: Context, season_number: int) -> Reply:
    shown = await ctx.read(seasons.numbered, ctx.server_id, season_number)
    nights = await _night_columns(ctx, shown.number)
    adjustments_by_user: Counter[int] = Counter()
    for change in await ctx.read(season_changes.every, ctx.server_id, shown.number):
        if change.player:
            adjustments_by_user[change.player.user_id] += change.points
    rows = await ctx.read(standings.of_season, ctx.server_id, shown.number)
    content = await ctx.run_apart(sheet.as_csv, rows, nights, adjustments_by_user)
    text = say(
        "**{season}**: each person's totals, and their points and knockouts by night.",
        season=views.name(shown),
    )
    return Reply(text=text, attachments=[Attachment(sheet.file_name(shown), content)], private=True)


async def _night_columns(ctx: Context, season_number: int) -> sheet.NightColumns:
    """Reads a season's results in several short steps, so that other reads get their turns."""
    columns = sheet.NightColumns()
    last_night = 0
    while batch := await ctx.read(
        standings.results_after, ctx.server_id, season_number, last_night
    ):
        columns.add(batch)
        last_night = batch[-1].event
    return columns


async def _standings_page(ctx: Context, season_number: int, page: int = 1) -> Reply:
    all_seasons = await ctx.read(seasons.every, ctx.server_id)
    current = all_seasons[0]
    shown = next((each for each in all_seasons if each.number == season_number), current)
    rows = await ctx.read(standings.of_season, ctx.server_id, shown.number)
    final_winners = await ctx.read(finals.winners, ctx.server_id, shown.number)
    reply = views.standings(all_seasons, shown, rows, page, ctx.player, final_winners)
    if LEAGUE.allows(ctx.actor):
        manage = controls.MANAGE.button(
            say("Manage", context="button that opens a season's settings"), shown.number
        )
        return replace(reply, controls=[*reply.controls, manage])
    return reply


async def _points_page(ctx: Context, season_number: int, user_id: int, page: int) -> Reply:
    shown = await ctx.read(seasons.numbered, ctx.server_id, season_number)
    rows = await ctx.read(standings.of_season, ctx.server_id, shown.number)
    row = next((each for each in rows if each.player.user_id == user_id), None)
    if row is None:
        raise Refusal(say("There are no points to show. `/tournament` shows the next night."))
    results = await ctx.read(standings.results_of, row.player, shown.number)
    changes = await ctx.read(season_changes.every, ctx.server_id, shown.number)
    its_finals = await ctx.read(finals.of_season, ctx.server_id, shown.number)
    final_numbers = {final.night_number for final in its_finals}
    return views.points(shown, row, results, changes, page, final_numbers)
