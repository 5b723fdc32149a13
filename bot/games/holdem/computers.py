"""Has the computers take their turns."""

from collections.abc import Iterable
from random import Random

from bot.chat.context import ServerContext
from bot.games.holdem.store import events, hands
from bot.poker.holdem.betting import Betting, Move
from bot.poker.holdem.computer import habits, strategy
from bot.poker.holdem.event.event import Event
from bot.poker.holdem.hand import HoldemHand
from bot.poker.holdem.seat_view import seat_view
from bot.poker.holdem.table import Table
from bot.store.matches import Match


async def take_turns(server: ServerContext, match: Match, event: Event, now: float) -> None:
    """Where people wait, and at one other table: the referee comes straight back for the rest."""
    due = [table for table in event.tables if table.waits_for_computer and now >= table.deadline]
    watched = [table for table in due if table.has_person_in_hand]
    for table in watched or sorted(due, key=lambda each: each.deadline)[:1]:
        await _take_turn(server, match, event, table, now)


async def _take_turn(
    server: ServerContext, match: Match, event: Event, table: Table, now: float
) -> None:
    assert table.hand
    earlier = await server.read(hands.before, event, table, habits.MEMORY)
    chosen = await server.run_for_play(_moves, table, earlier, now)
    await server.write(
        events.change_table, match, table.hand.number, lambda at: at.computers_moved(chosen, now)
    )


def _moves(table: Table, earlier: Iterable[HoldemHand], now: float) -> dict[Betting, Move]:
    """Until a person must act, or the hand is over."""
    seen = [seat_view(hand, None) for hand in earlier]
    below = Random().randrange  # owes nothing to the event's seed
    chosen = {}
    while (seat := table.to_act) and seat.computer and (view := table.view(seat.entry)):
        style = strategy.style_of(seat.computer)
        chosen[view.betting] = strategy.decide(habits.situation(view, seen), style, below)
        table = table.move(chosen[view.betting], now)
    return chosen
