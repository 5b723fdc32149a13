"""Keeps several tables about the same size, and as few as will do."""

from dataclasses import replace

from bot.poker.holdem.entrant import Entrant, News
from bot.poker.holdem.event.state import S, State
from bot.poker.holdem.seating import SEATS
from bot.poker.holdem.table import Table


def balanced(event: S) -> S:
    while (moved := _with_one_move(event)) is not event:
        event = moved
    return event


def at_smallest_table(event: S, entrant: Entrant) -> S:
    if len(_smallest(event).seats) == SEATS:
        unused = min(set(range(1, len(event.tables) + 2)) - {t.number for t in event.tables})
        event = event.with_table(Table(unused, event.terms.clock))
    return event.seated_at(_smallest(event).number, entrant)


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
    for seat in table.seating.in_turn:
        event = at_smallest_table(event, replace(seat, news=News.MOVED))
    return event


def _smallest(event: State) -> Table:
    return min(event.tables, key=lambda table: len(table.seats))
