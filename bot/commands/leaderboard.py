"""/leaderboard, and its page buttons."""

from dataclasses import replace

from discord import app_commands

from bot.chat import words
from bot.chat.call import Call
from bot.chat.controls import Control, pager
from bot.chat.reply import Reply
from bot.chat.slash import publicly
from bot.english import count
from bot.games.catalog import LEADERBOARDS
from bot.games.parts import Leaderboard
from bot.poker.periods import Period
from bot.store.rankings import Page, Standing
from bot.store.sql import Sql

TURN = Control[str, Period, int, int]("board")  # the leaderboard, the period, its owner, the page


@app_commands.command()
@app_commands.describe(by="What to rank; wins by default", period="All time by default")
@app_commands.choices(
    by=[app_commands.Choice(name=key, value=key) for key in LEADERBOARDS],
    period=[app_commands.Choice(name=period, value=period.value) for period in Period],
)
@publicly
async def leaderboard(call: Call, by: str = "wins", period: str = "all") -> Reply:
    """See who leads this server."""
    return await _show(call, LEADERBOARDS[by], Period(period), 1)


@TURN.handler
async def turn_page(call: Call, by: str, period: Period, owner: int, page: int) -> Reply:
    """The board shows its owner's rank, so anyone else gets a private copy with their own."""
    mine = call.player.user_id == owner
    return replace(
        await _show(call, LEADERBOARDS[by], period, page), in_place=mine, private=not mine
    )


async def _show(call: Call, board: Leaderboard, period: Period, page: int) -> Reply:
    me = call.player.user_id

    def read(sql: Sql) -> tuple[Page, Standing | None]:
        ranking = board.ranking(sql, call.server_id, period.key(call.now))
        return ranking.page(page), ranking.standing(me)

    (standings, more), mine = await call.read(read)
    if not standings and page > 1:  # the board has shrunk since the button was made
        return await _show(call, board, period, 1)
    lines = [_row(board, standing) for standing in standings] or ["Nobody is on this board yet."]
    lines += ["", _own_line(board, mine)]
    if resets_at := period.resets_at(call.now):
        lines.append(f"Resets <t:{resets_at}:f> (<t:{resets_at}:R>)")
    embed = words.embed(f"{board.heading}, {period.words}", *lines)
    embed.set_footer(text=f"Page {page} · {board.legend}")
    buttons = pager(lambda label, to: TURN.button(label, board.key, period, me, to), page, more)
    return Reply(embed, controls=buttons)


def _row(board: Leaderboard, standing: Standing) -> str:
    # In bold, or Discord would take the ranks for a list and renumber the shared ones.
    return f"**{standing.rank}.** {words.name(standing.player)} · {board.score(standing.record)}"


def _own_line(board: Leaderboard, mine: Standing | None) -> str:
    if mine and mine.rank:
        return f"Your rank: **{mine.rank:,}** · {board.score(mine.record)}"
    if board.hands_needed == 1:
        return f"Play `{board.command}` to get on the board."
    return (
        f"You are not ranked yet: this board needs {count(board.hands_needed, 'hand')} of "
        f"`{board.command}`, and you have played {mine.record.hands if mine else 0}."
    )
