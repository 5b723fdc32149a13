"""/leaderboard, its menus and its page buttons."""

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

# Each also takes the owner: the player whose rank the message shows.
CHOOSE_BOARD = Control[Period, int]("board-by")
CHOOSE_PERIOD = Control[str, int]("board-period")


class _Found(NamedTuple):
    page: Page
    mine: LeaderboardRow | None
    resets_at: int | None
    others: list[str]  # for an empty leaderboard, those that have players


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
    board = LEADERBOARDS[by] if by else await ctx.read(_their_board, ctx.player)
    return await _show(ctx, board, Period(period), 1)


async def _their_board(sql: Sql, player: Player) -> Leaderboard:
    for board in LEADERBOARDS.values():
        if (mine := await board.standing(sql, player)) and mine.rank:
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
    """It shows its owner's rank, so anyone else gets a private copy with their own."""
    mine = ctx.player.user_id == owner
    return replace(
        await _show(ctx, LEADERBOARDS[by], period, page), in_place=mine, private=not mine
    )


async def _show(ctx: Context, board: Leaderboard, period: Period, page: int) -> Reply:
    (standings, more), mine, resets_at, others = await ctx.read(_find, ctx, board, period, page)
    if not standings and page > 1:  # it has shrunk since the button was made
        return await _show(ctx, board, period, 1)
    me = ctx.player.user_id
    lines = [
        *(_rows(board, standings, me) or [_nobody(others)]),
        "",
        _own_line(board, period, mine),
    ]
    if resets_at:
        lines.append(f"Resets <t:{resets_at}:f> (<t:{resets_at}:R>)")
    embed = markup.embed(f"{board.heading}, {period.words}", *lines)
    embed.set_footer(text=f"Page {page} · {board.legend}")
    buttons = pager(
        lambda label, to: BOARD_PAGE.button(label, board.key, period, me, to), page, more
    )
    return Reply(embed, controls=[*_menus(board, period, me), *buttons])


async def _find(sql: Sql, ctx: Context, board: Leaderboard, period: Period, number: int) -> _Found:
    calendar = (await servers.setup(sql, ctx.server_id)).calendar
    today = calendar.day(ctx.time)
    ranking, resets_on = (
        board.ranking(sql, ctx.server_id, period.key(today)),
        period.resets_on(today),
    )
    page = await ranking.page(number)
    others = [
        other.heading
        for other in ([] if page.standings else LEADERBOARDS.values())
        if (await other.ranking(sql, ctx.server_id, period.key(today)).page(1)).standings
    ]
    resets_at = calendar.start_of(resets_on) if resets_on else None
    return _Found(page, await ranking.standing(ctx.player.user_id), resets_at, others)


def _rows(board: Leaderboard, standings: list[LeaderboardRow], me: int) -> list[str]:
    names = markup.names(standing.player for standing in standings)
    # In bold, or Discord would take the ranks for a list and renumber the shared ones.
    return [
        f"**{each.rank}.** {names[each.player]} · {markup.unbroken(board.score(each.record))}"
        + " **◂ you**" * (each.player.user_id == me)
        for each in standings
    ]


def _nobody(others: list[str]) -> str:
    elsewhere = f"There are players on {listed([f'**{name}**' for name in others])}."
    return f"Nobody is on this board yet. {elsewhere if others else HOW_TO_START}"


def _own_line(board: Leaderboard, period: Period, mine: LeaderboardRow | None) -> str:
    if mine and mine.rank:
        return f"Your rank: **{mine.rank:,}** · {markup.unbroken(board.score(mine.record))}"
    if period not in CURRENT:
        return "You are not on it."
    if board.hands_needed == 1:
        return f"Play `{board.command}` to get on the board."
    return (
        f"You are not ranked yet: this board needs {count(board.hands_needed, 'hand')} of "
        f"`{board.command}`, and you have played {mine.record.hands if mine else 0}."
    )


def _menus(board: Leaderboard, period: Period, owner: int) -> list[Menu]:
    boards = {key: f"{each.heading} ({each.command})" for key, each in LEADERBOARDS.items()}
    periods = {each.value: each.words.capitalize() for each in Period}
    return [
        CHOOSE_BOARD.menu("Board", period, owner, choices=boards, chosen=board.key),
        CHOOSE_PERIOD.menu("Period", board.key, owner, choices=periods, chosen=period),
    ]
