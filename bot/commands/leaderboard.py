"""/leaderboard, with its menus and its page buttons.

The *owner* of a leaderboard message is the user whose own rank it shows.
"""

from dataclasses import replace
from typing import NamedTuple

from discord import app_commands

from bot.chat import markup
from bot.chat.context import Context
from bot.chat.interactions.controls import Control, pager
from bot.chat.interactions.slash import publicly
from bot.chat.reply import Menu, Reply
from bot.games.catalog import LEADERBOARDS
from bot.games.parts import BOARD_PAGE, HOW_TO_START, Leaderboard
from bot.poker.hand import Player
from bot.poker.periods import CURRENT, Period
from bot.store import servers
from bot.store.rankings import LeaderboardRow, Page
from bot.store.sql import Sql
from bot.text.english import count, listed

# The arguments of each menu are the current choice in the other menu, and the owner.
CHOOSE_BOARD = Control[Period, int]("board-by")
CHOOSE_PERIOD = Control[str, int]("board-period")


class _Standings(NamedTuple):
    """Everything that one leaderboard message needs from the database."""

    page: Page
    own_row: LeaderboardRow | None
    resets_at: int | None
    # If this leaderboard is empty, these are the headings of those that have players.
    other_boards: list[str]


@app_commands.command()
@app_commands.describe(
    by="What to rank; wins by default, or else a board that you are on",
    period="All time by default",
)
@app_commands.choices(
    by=[app_commands.Choice(name=key, value=key) for key in LEADERBOARDS],
    period=[app_commands.Choice(name=period, value=period.value) for period in Period],
)
@publicly
async def leaderboard(ctx: Context, by: str | None = None, period: str = "all") -> Reply:
    """See who leads this server."""
    board = LEADERBOARDS[by] if by else await ctx.read(_default_board, ctx.player)
    return await _show(ctx, board, Period(period), 1)


async def _default_board(sql: Sql, player: Player) -> Leaderboard:
    """Returns the first leaderboard on which the player is ranked, or else that of wins."""
    for board in LEADERBOARDS.values():
        if (own_row := await board.standing(sql, player)) and own_row.rank:
            return board
    return LEADERBOARDS["wins"]


@BOARD_PAGE.handler
async def turn_page(ctx: Context, by: str, period: Period, owner: int, page: int) -> Reply:
    return await _turn(ctx, owner, by, period, page)


@CHOOSE_BOARD.handler
async def choose_board(ctx: Context, period: Period, owner: int) -> Reply:
    return await _turn(ctx, owner, ctx.entered, period, 1)


@CHOOSE_PERIOD.handler
async def choose_period(ctx: Context, by: str, owner: int) -> Reply:
    return await _turn(ctx, owner, by, Period(ctx.entered), 1)


async def _turn(ctx: Context, owner: int, by: str, period: Period, page: int) -> Reply:
    """Rewrites the message for its owner. Anyone else gets a private copy with their own rank."""
    is_owner = ctx.player.user_id == owner
    reply = await _show(ctx, LEADERBOARDS[by], period, page)
    return replace(reply, in_place=is_owner, private=not is_owner)


async def _show(ctx: Context, board: Leaderboard, period: Period, page: int) -> Reply:
    found = await ctx.read(_read_standings, ctx, board, period, page)
    standings = found.page.standings
    if not standings and page > 1:
        # The leaderboard has become shorter since the button was made.
        return await _show(ctx, board, period, 1)
    owner = ctx.player.user_id
    lines = _rows(board, standings, owner) if standings else [_empty_line(found.other_boards)]
    lines += ["", _own_line(board, period, found.own_row)]
    if found.resets_at:
        lines.append(f"Resets <t:{found.resets_at}:f> (<t:{found.resets_at}:R>)")
    embed = markup.embed(f"{board.heading}, {period.words}", *lines)
    embed.set_footer(text=f"Page {page} · {board.legend}")
    buttons = pager(
        lambda label, to: BOARD_PAGE.button(label, board.key, period, owner, to),
        page,
        found.page.more,
    )
    return Reply(embed, controls=[*_menus(board, period, owner), *buttons])


async def _read_standings(
    sql: Sql, ctx: Context, board: Leaderboard, period: Period, page_number: int
) -> _Standings:
    calendar = (await servers.setup(sql, ctx.server_id)).calendar
    today = calendar.day(ctx.time)
    period_key = period.key(today)
    ranking = board.ranking(sql, ctx.server_id, period_key)
    page = await ranking.page(page_number)
    other_boards = []
    if not page.standings:
        for other in LEADERBOARDS.values():
            first_page = await other.ranking(sql, ctx.server_id, period_key).page(1)
            if first_page.standings:
                other_boards.append(other.heading)
    resets_on = period.resets_on(today)
    resets_at = calendar.start_of(resets_on) if resets_on else None
    return _Standings(page, await ranking.standing(ctx.player.user_id), resets_at, other_boards)


def _rows(board: Leaderboard, standings: list[LeaderboardRow], owner: int) -> list[str]:
    names = markup.names(standing.player for standing in standings)
    lines = []
    for standing in standings:
        score = markup.unbroken(board.score(standing.record))
        # The rank is in bold, or Discord would take it for a list and renumber the shared ranks.
        line = f"**{standing.rank}.** {names[standing.player]} · {score}"
        if standing.player.user_id == owner:
            line += " **◂ you**"
        lines.append(line)
    return lines


def _empty_line(other_boards: list[str]) -> str:
    if not other_boards:
        return f"Nobody is on this board yet. {HOW_TO_START}"
    headings = listed([f"**{heading}**" for heading in other_boards])
    return f"Nobody is on this board yet. There are players on {headings}."


def _own_line(board: Leaderboard, period: Period, own_row: LeaderboardRow | None) -> str:
    if own_row and own_row.rank:
        return f"Your rank: **{own_row.rank:,}** · {markup.unbroken(board.score(own_row.record))}"
    if period not in CURRENT:
        return "You are not on it."
    if board.hands_needed == 1:
        return f"Play `{board.command}` to get on the board."
    played = own_row.record.hands if own_row else 0
    return (
        f"You are not ranked yet: this board needs {count(board.hands_needed, 'hand')} of "
        f"`{board.command}`, and you have played {played}."
    )


def _menus(board: Leaderboard, period: Period, owner: int) -> list[Menu]:
    boards = {key: f"{each.heading} ({each.command})" for key, each in LEADERBOARDS.items()}
    periods = {each.value: each.words.capitalize() for each in Period}
    return [
        CHOOSE_BOARD.menu("Board", period, owner, choices=boards, chosen=board.key),
        CHOOSE_PERIOD.menu("Period", board.key, owner, choices=periods, chosen=period),
    ]
