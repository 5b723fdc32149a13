"""Makes the computers' moves when their turns are due."""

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
    """Moves the computers at every table where a person is waiting in the hand.

    If there is no such table, it moves them at only one table. The referee comes straight back for
    the others, so tables of computers never keep a person waiting for long.
    """
    due = [table for table in event.tables if table.waits_for_computer and now >= table.deadline]
    tables = [table for table in due if table.has_person_in_hand]
    if due and not tables:
        tables = [min(due, key=lambda table: table.deadline)]
    for table in tables:
        await _take_turn(server, match, event, table, now)


async def _take_turn(
    server: ServerContext, match: Match, event: Event, table: Table, now: float
) -> None:
    assert table.hand
    earlier_hands = await server.read(hands.before, event, table, habits.MEMORY)
    chosen = await server.run_for_play(_choose_moves, table, earlier_hands, now)
    await server.write(
        events.change_table,
        match,
        table.hand.number,
        lambda latest: latest.computers_moved(chosen, now),
    )


def _choose_moves(
    table: Table, earlier_hands: Iterable[HoldemHand], now: float
) -> dict[Betting, Move]:
    """Chooses the computers' moves until a person must act or the hand is over.

    Each move is keyed by the betting that it answers, so it is dropped if the table has changed.
    """
    seen = [seat_view(hand, None) for hand in earlier_hands]
    # The choices must not depend on the event's seed, or they could give the cards away.
    random_below = Random().randrange
    chosen = {}
    while (seat := table.to_act) and seat.computer and (view := table.view(seat.entry)):
        style = strategy.style_of(seat.computer)
        chosen[view.betting] = strategy.decide(habits.situation(view, seen), style, random_below)
        table = table.move(chosen[view.betting], now)
    return chosen
