"""Keeps a tournament's tables about the same size, and uses as few tables as possible.

Players are only taken from a table that is between hands.
"""

from dataclasses import replace

from bot.poker.holdem.entrant import Entrant, News
from bot.poker.holdem.event.state import S, State
from bot.poker.holdem.seating import SEATS
from bot.poker.holdem.table import Table


def balanced(event: S) -> S:
    """Returns the event after all the moves between tables that can be made now."""
    while (moved := _with_one_move(event)) is not event:
        event = moved
    for table in event.idle_tables:
        event = _with_no_big_blind_twice(event, table)
    return event


def is_short(event: State, table: Table) -> bool:
    """Says whether a larger table must give this one a player when its hand has finished."""
    return any(len(other.seats) >= len(table.seats) + 2 for other in event.tables)


def at_smallest_table(event: S, entrant: Entrant, hands_to_wait: int = 0) -> S:
    """Seats an entrant at the smallest table, or at a new table if all of them are full.

    Their seat is as near as possible to `hands_to_wait` hands from the big blind, but is never
    the small blind.
    """
    if len(_smallest(event).seats) == SEATS:
        event = event.with_table(event.new_table(_lowest_unused_number(event)))
    table = _smallest(event)
    longest_wait = max(0, len(table.seats) - 1)
    return event.seated_at(table.number, entrant, min(hands_to_wait, longest_wait))


def _with_one_move(event: S) -> S:
    """Breaks up one table or moves one player. Returns the same event if neither is needed."""
    for table in sorted(event.idle_tables, key=lambda each: (len(each.seats), -each.number)):
        fits_at_fewer_tables = 0 < len(event.seated) <= SEATS * (len(event.tables) - 1)
        if fits_at_fewer_tables:
            return _broken_up(event, table)
        smallest = _smallest(event)
        if len(table.seats) >= len(smallest.seats) + 2:
            next_big_blind = table.seating.in_turn[0]
            return event.seated_at(smallest.number, replace(next_big_blind, news=News.MOVED))
    return event


def _broken_up(event: S, table: Table) -> S:
    event = replace(event, tables=tuple(other for other in event.tables if other is not table))
    for hands_to_wait, seat in enumerate(table.seating.in_turn):
        event = at_smallest_table(event, replace(seat, news=News.MOVED), hands_to_wait)
    return event


def _with_no_big_blind_twice(event: S, table: Table) -> S:
    """Reseats moved players who would otherwise pay the big blind in two hands running.

    That can happen when the players who sat between them and the big blind have since gone.
    """
    in_turn = table.seating.in_turn
    has_just_paid = [seat.news is News.MOVED and seat.paid_big_blind for seat in in_turn]
    if all(has_just_paid):
        return event
    first_to_pay = has_just_paid.index(False)
    for seat in in_turn[:first_to_pay]:
        event = event.seated_at(table.number, seat, hands_to_wait=first_to_pay)
    return event


def _smallest(event: State) -> Table:
    return min(event.tables, key=lambda table: len(table.seats))


def _lowest_unused_number(event: State) -> int:
    used = {table.number for table in event.tables}
    return min(set(range(1, len(used) + 2)) - used)
