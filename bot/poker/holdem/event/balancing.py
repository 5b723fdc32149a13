"""Keeps several tables about the same size, and as few as will do."""

from dataclasses import replace

from bot.poker.holdem.entrant import Entrant, News
from bot.poker.holdem.event.state import S, State
from bot.poker.holdem.seating import SEATS
from bot.poker.holdem.table import Table


def balanced(event: S) -> S:
    while (moved := _with_one_move(event)) is not event:
        event = moved
    for table in event.idle_tables:
        event = _with_no_big_blind_twice(event, table)
    return event


def is_short(event: State, table: Table) -> bool:
    """Then players come to it as soon as a larger one has finished its hand."""
    return any(len(other.seats) >= len(table.seats) + 2 for other in event.tables)


def at_smallest_table(event: S, entrant: Entrant, hands_to_wait: int = 0) -> S:
    """As near to that many hands from the big blind as they can be, short of the small blind."""
    if len(_smallest(event).seats) == SEATS:
        unused = min(set(range(1, len(event.tables) + 2)) - {t.number for t in event.tables})
        event = event.with_table(event.new_table(unused))
    table = _smallest(event)
    return event.seated_at(table.number, entrant, max(0, min(hands_to_wait, len(table.seats) - 1)))


def _with_one_move(event: S) -> S:
    """Only from an idle table, so that nobody is moved in the middle of a hand."""
    for table in sorted(event.idle_tables, key=lambda each: (len(each.seats), -each.number)):
        if 0 < len(event.seated) <= SEATS * (len(event.tables) - 1):
            return _broken_up(event, table)
        if len(table.seats) >= len(_smallest(event).seats) + 2:
            moved = replace(table.seating.in_turn[0], news=News.MOVED)
            return event.seated_at(_smallest(event).number, moved)
    return event


def _broken_up(event: S, table: Table) -> S:
    event = replace(event, tables=tuple(each for each in event.tables if each is not table))
    for hands_to_wait, seat in enumerate(table.seating.in_turn):
        event = at_smallest_table(event, replace(seat, news=News.MOVED), hands_to_wait)
    return event


def _with_no_big_blind_twice(event: S, table: Table) -> S:
    """Those who sat between a moved player and the big blind may have gone since."""
    repeats = [seat.news is News.MOVED and seat.paid_big_blind for seat in table.seating.in_turn]
    ahead = 0 if all(repeats) else repeats.index(False)
    for seat in table.seating.in_turn[:ahead]:
        event = event.seated_at(table.number, seat, hands_to_wait=ahead)
    return event


def _smallest(event: State) -> Table:
    return min(event.tables, key=lambda table: len(table.seats))
