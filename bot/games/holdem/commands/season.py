"""/season"""

import io
from dataclasses import replace

from discord import ButtonStyle, app_commands

from bot.chat import markup
from bot.chat.context import Context
from bot.chat.interactions.controls import pager
from bot.chat.interactions.slash import publicly
from bot.chat.reply import Attachment, Button, Menu, Reply
from bot.chat.routes.failures import Undelivered
from bot.games.holdem.store import exports, results, seasons
from bot.games.holdem.store.seasons import Season, SeasonRow
from bot.games.holdem.views import controls
from bot.poker.permissions import LEAGUE, SERVER
from bot.poker.reading import tidy
from bot.poker.refusal import Refusal
from bot.store.hands import Selection
from bot.text.english import count, listed
from bot.text.names import legible

_PAGE_SIZE, _PODIUM = 10, 3
_NOBODY = "No tournament has ended in it. `/tournament` opens one."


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
    yes = controls.NEW_SEASON.button(
        "Yes, close it", closing.number, name, style=ButtonStyle.danger
    )
    keep = controls.SEASON_PAGE.button("Cancel", 0, 1)
    text = f"Close **{_name(closing)}**, post its winners, and start **{markup.as_typed(name)}**?"
    return Reply(text=text, controls=[yes, keep], private=True)


@controls.SEASON_PAGE.handler
async def turn_page(ctx: Context, number: int, page: int) -> Reply:
    """In private, so that nobody turns another's page."""
    reply = await _standings(ctx, number, page)
    return replace(reply, private=True, in_place=ctx.pressed_privately)


@controls.CHOOSE_SEASON.handler
async def choose(ctx: Context) -> Reply:
    reply = await _standings(ctx, int(ctx.entered), 1)
    return replace(reply, private=True, in_place=ctx.pressed_privately)


@controls.NEW_SEASON.handler
async def start_next(ctx: Context, number: int, name: str) -> Reply:
    SERVER.require(ctx.actor)
    closed = await ctx.write(seasons.close, ctx.server_id, number, name)
    if closed is None:
        return Reply(text="That season has been closed already.", in_place=True)
    standings = await ctx.read(seasons.standings, ctx.server_id, closed.number)
    winners = _winners(closed, standings, name)
    try:
        await ctx.post(ctx.channel_id, Reply(text=winners))
    except Undelivered:  # where the bot may not post by itself, a press still can
        return Reply(text=winners)
    return Reply(text=f"**{markup.as_typed(name)}** has begun.", in_place=True)


@controls.DOWNLOAD.handler
async def download(ctx: Context) -> Reply:
    LEAGUE.require(ctx.actor)
    file = io.StringIO()
    here = Selection(ctx.server_id)
    await exports.write_results(lambda after: ctx.read(results.with_places, here, after), file)
    sheet = Attachment("results.csv", file.getvalue().encode("utf-8-sig"))  # as Excel needs
    text = "A row for each person in each finished game or tournament here."
    return Reply(text=text, attachments=[sheet], private=True)


async def _standings(ctx: Context, number: int, page: int) -> Reply:
    """Season 0 is the current one."""
    every = await ctx.read(seasons.every, ctx.server_id)
    shown = next((each for each in every if each.number == number), every[0])
    standings = await ctx.read(seasons.standings, ctx.server_id, shown.number)
    skip = (page - 1) * _PAGE_SIZE
    if page > 1 and not standings[skip:]:
        raise Refusal("That page is no longer there. Type `/season`.")
    on_page = standings[skip : skip + _PAGE_SIZE]
    called = markup.names(each.player for each in on_page)
    lines = [f"**{each.rank}.** {called[each.player]} · {_score(each)}" for each in on_page]
    for own in (each for each in standings if each.player == ctx.player):
        lines += ["", f"{markup.name(ctx.player)}: rank **{own.rank}** · {_score(own)}"]
    embed = markup.embed(_name(shown), *lines or [_NOBODY])
    state = "The current season" if shown == every[0] else "Closed"
    embed.set_footer(text=f"{state} · A point for each person that you beat in a tournament")
    buttons: list[Button | Menu] = [
        *pager(
            lambda label, to: controls.SEASON_PAGE.button(label, shown.number, to),
            page,
            more=len(standings) > skip + _PAGE_SIZE,
        )
    ]
    if LEAGUE.allows(ctx.actor):
        buttons.append(controls.DOWNLOAD.button("Download"))
    if len(every) > 1:
        choices = {str(each.number): each.name for each in every[:25]}
        buttons.append(
            controls.CHOOSE_SEASON.menu("Season", choices=choices, chosen=str(shown.number))
        )
    return Reply(embed, controls=buttons)


def _winners(closed: Season, standings: list[SeasonRow], next_name: str) -> str:
    lines = [f"## {_name(closed)} is over"]
    for rank in range(1, _PODIUM + 1):
        if level := [each for each in standings if each.rank == rank and each.points]:
            names = [*markup.names(each.player for each in level[:_PODIUM]).values()]
            others = [count(len(level) - _PODIUM, "other")] if level[_PODIUM:] else []
            lines.append(
                f"**{rank}.** {listed(names + others)} · {count(level[0].points, 'point')}"
            )
    if not lines[1:]:
        lines.append("Nobody earned a point in it.")
    return "\n".join((*lines, f"**{markup.as_typed(next_name)}** begins now."))


def _score(standing: SeasonRow) -> str:
    _, _, points, nights, wins = standing
    return f"{count(points, 'point')} · {count(nights, 'night')} · {count(wins, 'win')}"


def _name(shown: Season) -> str:
    return markup.as_typed(shown.name)
