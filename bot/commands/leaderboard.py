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
from bot.games.catalog import LEADERBOARDS, games_on, how_to_start, leaderboards_on
from bot.games.parts import BOARD_PAGE, Leaderboard
from bot.poker.language import Sentence, say, say_count
from bot.poker.periods import CURRENT, Period
from bot.poker.refusal import Refusal
from bot.store import servers
from bot.store.rankings import LeaderboardRow, Page
from bot.store.sql import Sql
from bot.text.figures import listed

# The arguments of each menu are the current choice in the other menu, and the owner.
CHOOSE_BOARD = Control[Period, int]("board-by")
CHOOSE_PERIOD = Control[str, int]("board-period")

_PERIOD_LABELS = {
    Period.ALL: Sentence("All time", context="a period in a menu"),
    Period.MONTH: Sentence("This month", context="a period in a menu"),
    Period.WEEK: Sentence("This week", context="a period in a menu"),
    Period.TODAY: Sentence("Today", context="a period in a menu"),
    Period.YESTERDAY: Sentence("Yesterday", context="a period in a menu"),
    Period.LAST_WEEK: Sentence("Last week", context="a period in a menu"),
    Period.LAST_MONTH: Sentence("Last month", context="a period in a menu"),
}
_NOBODY_PLAYED = {
    Period.YESTERDAY: Sentence("Nobody played for this board yesterday."),
    Period.LAST_WEEK: Sentence("Nobody played for this board last week."),
    Period.LAST_MONTH: Sentence("Nobody played for this board last month."),
}


class _Standings(NamedTuple):
    """Everything that one leaderboard message needs from the database."""

    page: Page
    own_row: LeaderboardRow | None
    resets_at: int | None
    # If this leaderboard is empty, these are the headings of those that have players.
    other_boards: list[str]
    note: str | None


@app_commands.command()
@app_commands.describe(
    by="What to rank; leave it out for the main board, or one that you are on",
    period="All time by default",
)
@app_commands.choices(
    by=[app_commands.Choice(name=key, value=key) for key in LEADERBOARDS],
    period=[app_commands.Choice(name=period, value=period.value) for period in Period],
)
@publicly
async def leaderboard(ctx: Context, by: str | None = None, period: str = "all") -> Reply:
    """See who leads this server."""
    board = _board_named(ctx, by) if by else await ctx.read(_default_board, ctx)
    return await _show(ctx, board, Period(period), 1)


def _board_named(ctx: Context, key: str) -> Leaderboard:
    """Raises `Refusal` if the leaderboard's game is off. An old message can still offer it."""
    board = leaderboards_on(ctx.settings).get(key)
    if board is None:
        raise Refusal(
            say("That board's game is turned off. Type `/leaderboard` to see the others.")
        )
    return board


async def _default_board(sql: Sql, ctx: Context) -> Leaderboard:
    """Returns the first leaderboard that ranks the player, or else the first that ranks anyone.

    If all of them are empty, it returns the first.
    """
    boards = list(leaderboards_on(ctx.settings).values())
    for board in boards:
        if await board.ranking(sql, ctx.server_id, Period.ALL).is_ranked(ctx.player.user_id):
            return board
    with_players = await _boards_with_players(sql, ctx, Period.ALL)
    return with_players[0] if with_players else boards[0]


async def _boards_with_players(sql: Sql, ctx: Context, period_key: str) -> list[Leaderboard]:
    boards = []
    for board in leaderboards_on(ctx.settings).values():
        first_page = await board.ranking(sql, ctx.server_id, period_key).page(1)
        if first_page.standings:
            boards.append(board)
    return boards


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
    reply = await _show(ctx, _board_named(ctx, by), period, page)
    return replace(reply, in_place=is_owner, private=not is_owner)


async def _show(ctx: Context, board: Leaderboard, period: Period, page: int) -> Reply:
    found = await ctx.read(_read_standings, ctx, board, period, page)
    standings = found.page.standings
    if not standings and page > 1:
        # The leaderboard has become shorter since the button was made.
        return await _show(ctx, board, period, 1)
    owner = ctx.player.user_id
    if standings:
        lines = [*_rows(board, standings, owner), "", _own_line(board, period, found.own_row)]
    else:
        lines = _empty_lines(ctx, board, period, found)
    if found.note:
        lines.append(found.note)
    if found.resets_at:
        when = f"<t:{found.resets_at}:f>"
        countdown = markup.countdown(found.resets_at)
        lines.append(say("Resets {when} ({countdown})", when=when, countdown=countdown))
    embed = markup.embed(f"{board.heading()}, {period.words}", *lines)
    embed.set_footer(text=" · ".join((say("Page {page}", page=page), board.legend())))
    buttons = pager(
        lambda label, to: BOARD_PAGE.button(label, board.key, period, owner, to),
        page,
        found.page.more,
    )
    return Reply(embed, controls=[*_menus(ctx, board, period), *buttons])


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
        with_players = await _boards_with_players(sql, ctx, period_key)
        other_boards = [other.heading() for other in with_players]
    resets_on = period.resets_on(today)
    resets_at = calendar.start_of(resets_on) if resets_on else None
    own_row = await ranking.standing(ctx.player.user_id)
    return _Standings(page, own_row, resets_at, other_boards, await board.note(sql, ctx.player))


def _rows(board: Leaderboard, standings: list[LeaderboardRow], owner: int) -> list[str]:
    names = markup.names(standing.player for standing in standings)
    lines = []
    for standing in standings:
        score = markup.unbroken(board.score(standing.record))
        # The rank is in bold, or Discord would take it for a list and renumber the shared ranks.
        line = f"**{standing.rank}.** {names[standing.player]} · {score}"
        if standing.player.user_id == owner:
            you = say("you", context="marks the reader's own row of a leaderboard")
            line += f" **◂\N{NO-BREAK SPACE}{you}**"
        lines.append(line)
    return lines


def _empty_lines(ctx: Context, board: Leaderboard, period: Period, found: _Standings) -> list[str]:
    """Says that a leaderboard is empty, and invites the player only if the period is not over."""
    is_over = period not in CURRENT
    lines = [_nobody_played(board, period) if is_over else say("Nobody is on this board yet.")]
    if found.other_boards:
        headings = listed([f"**{heading}**" for heading in found.other_boards])
        lines.append(say("There are players on {leaderboards}.", leaderboards=headings))
    if is_over:
        return lines
    if not found.other_boards and len(games_on(ctx.settings)) > 1:
        # The line below names only this leaderboard's game.
        lines.append(how_to_start(ctx.settings))
    return [*lines, "", _own_line(board, period, found.own_row)]


def _nobody_played(board: Leaderboard, period: Period) -> str:
    if board.hands_needed > 1:
        return say_count(
            "Nobody played the {count:,} hand of `{command}` that this board needs.",
            "Nobody played the {count:,} hands of `{command}` that this board needs.",
            board.hands_needed,
            command=board.command,
        )
    return _NOBODY_PLAYED[period]()


def _own_line(board: Leaderboard, period: Period, own_row: LeaderboardRow | None) -> str:
    if own_row and own_row.rank:
        score = markup.unbroken(board.score(own_row.record))
        return say("Your rank: **{rank:,}** · {score}", rank=own_row.rank, score=score)
    if period not in CURRENT:
        return say("You are not on it.", context="on the leaderboard")
    if board.hands_needed == 1:
        return say("Play `{command}` to get on the board.", command=board.command)
    played = own_row.record.hands if own_row else 0
    return say_count(
        "You are not ranked yet: this board needs {count:,} hand of `{command}`, and you have "
        "played {played}.",
        "You are not ranked yet: this board needs {count:,} hands of `{command}`, and you have "
        "played {played}.",
        board.hands_needed,
        command=board.command,
        played=played,
    )


def _menus(ctx: Context, board: Leaderboard, period: Period) -> list[Menu]:
    owner = ctx.player.user_id
    boards = {
        key: f"{each.heading()} ({each.command})"
        for key, each in leaderboards_on(ctx.settings).items()
    }
    periods = {each.value: _PERIOD_LABELS[each]() for each in Period}
    board_prompt = say("Board", context="menu of leaderboards")
    period_prompt = say("Period", context="menu of spans of time")
    return [
        CHOOSE_BOARD.menu(board_prompt, period, owner, choices=boards, chosen=board.key),
        CHOOSE_PERIOD.menu(period_prompt, board.key, owner, choices=periods, chosen=period),
    ]
