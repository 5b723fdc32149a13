"""Has the computers take their turns."""

from random import Random

from bot.chat.context import ServerContext
from bot.games.holdem.store import events, rows
from bot.poker.holdem.computer import strategy
from bot.poker.holdem.hand import Hand
from bot.poker.holdem.seat_view import MEMORY, seat_view
from bot.poker.holdem.table import Table
from bot.store.matches import Match
from bot.store.sql import Sql


async def take_turn(server: ServerContext, match: Match, table: Table, now: float) -> None:
    """One move, or the rest of the hand if no person is left in it."""
    earlier, played = await server.read(_earlier_hands, table), table
    below = Random().randrange  # owes nothing to the game's seed
    moves = []
    while played.hand and played.to_act and played.to_act.computer:
        view = seat_view(played.hand, earlier)
        style = strategy.style_of(played.to_act.computer)
        moves.append(await server.run_in_thread(strategy.decide, view, style, below))
        played = played.move(moves[-1], now)
        if played.has_person_in_hand:
            break
    await server.write(
        events.change, match, lambda latest: latest.moves_for(table.turn, moves, now)
    )


async def _earlier_hands(sql: Sql, table: Table) -> list[Hand]:
    return list(await rows.hands(sql, table, first=table.game.hand_number - MEMORY))[:-1]
