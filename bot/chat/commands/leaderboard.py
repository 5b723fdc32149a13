"""/leaderboard, and its page buttons."""

from dataclasses import replace

from discord import app_commands

from bot.chat import words
from bot.chat.answers import publicly
from bot.chat.context import Interaction, now, player
from bot.chat.reply import Reply, action
from bot.poker.boards import Board, Standing, count
from bot.poker.hand import Game
from bot.poker.periods import Period
from bot.store.boards import Leaderboard

_COMMANDS = {Game.PICK: "`/poker`", Game.DRAW: "`/draw`", Game.DUEL: "`/duel`"}


@app_commands.command()
@app_commands.describe(by="What to rank; wins by default", period="All time by default")
@app_commands.choices(
    by=[app_commands.Choice(name=board, value=board.value) for board in Board],
    period=[app_commands.Choice(name=period, value=period.value) for period in Period],
)
@publicly
async def leaderboard(interaction: Interaction, by: str = "wins", period: str = "all") -> Reply:
    """See who leads this server."""
    return await _show(interaction, Board(by), Period(period), 1)


@action("board")
async def turn_page(interaction: Interaction, by: str, period: str, owner: str, page: str) -> Reply:
    """The board shows its owner's rank, so anyone else gets a private copy with their own."""
    reply = await _show(interaction, Board(by), Period(period), int(page))
    mine = interaction.user.id == int(owner)
    return replace(reply, in_place=mine, private=not mine)


async def _show(interaction: Interaction, board: Board, period: Period, page: int) -> Reply:
    me, time = player(interaction), now()
    async with interaction.client.database.read() as sql:
        table = Leaderboard(sql, me.server_id, board, period, time)
        standings, more = await table.page(page)
        if not standings and page > 1:  # the board has shrunk since the button was made
            page = 1
            standings, more = await table.page(page)
        mine = await table.standing(me.user_id)
    lines = [_row(board, standing) for standing in standings] or ["Nobody is on this board yet."]
    lines += ["", _own_line(board, mine)]
    if resets_at := period.resets_at(time):
        lines.append(f"Resets <t:{resets_at}:f> (<t:{resets_at}:R>)")
    embed = words.embed(f"{board.heading}, {period.words}", *lines)
    embed.set_footer(text=f"Page {page} · {board.legend}")
    return Reply(embed, buttons=turn_page.pager(board, period, me.user_id, page=page, more=more))


def _row(board: Board, standing: Standing) -> str:
    # In bold, or Discord would take the ranks for a list and renumber the shared ones.
    return f"**{standing.rank}.** {words.name(standing.player)} · {board.score(standing.record)}"


def _own_line(board: Board, mine: Standing | None) -> str:
    if mine and mine.rank:
        return f"Your rank: **{mine.rank:,}** · {board.score(mine.record)}"
    if board.hands_needed == 1:
        return f"Play {_COMMANDS[board.game]} to get on the board."
    return (
        f"You are not ranked yet: this board needs {count(board.hands_needed, 'hand')} of "
        f"{_COMMANDS[board.game]}, and you have played {mine.record.hands if mine else 0}."
    )
