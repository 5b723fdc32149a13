"""From hand to hand: the start, paying a hand out, and then the end, a pause or the next deal."""

import math
from dataclasses import replace
from functools import partial

from bot.poker.dealer import fair_source
from bot.poker.holdem.event import absence
from bot.poker.holdem.event.stages import Ending, EventStage, Pause
from bot.poker.holdem.event.state import S, State
from bot.poker.holdem.hand import deal
from bot.poker.holdem.seating import SEATS
from bot.poker.holdem.table import Table

_LATE = 3  # seconds past a deadline from which the bot cannot have been there


def started(event: S, interaction_id: int, now: float) -> S:
    """docs/fairness.md specifies the draw for seats."""
    undrawn, below = event.starters, fair_source(event.seed, f"{interaction_id}/0")
    drawn = [undrawn.pop(below(left)) for left in range(len(undrawn), 0, -1)]
    seats = [replace(each, chips=0).topped_up(event.terms.chips) for each in drawn]
    count = math.ceil(len(seats) / SEATS)
    tables = [event.new_table(index + 1, *seats[index::count]) for index in range(count)]
    event = replace(
        event,
        stage=EventStage.PLAYING,
        interaction_id=interaction_id,
        tables=tuple(tables),
        bench=tuple(entrant for entrant in event.bench if entrant.barred),
    )
    return advance_event(event, now)


def settled(event: S, table: Table, now: float) -> S:
    """With the table's hand paid out."""
    idle = absence.counted(event, table.finished(now))
    return event.form.entry.cleared(event.with_table(idle))


def advance_event(event: S, now: float) -> S:
    """After any change: the end, a pause or the next hands, if that is what comes next."""
    if event.stage is not EventStage.PLAYING:
        return event
    event = event.form.entry.cleared(timed(event, now))
    event = event.form.structure.between_hands(event, now)
    event = event.form.entry.between_hands(event, now)
    if ending := event.form.entry.ending(event):
        return ended(event, ending, now)
    if (pause := _pause(event, now)) is not event.pause:
        event = replace(event, pause=pause, since=now)
    for table in [] if pause else [each for each in event.idle_tables if _can_deal(event, each)]:
        event = _dealt(event, table, now)
    stands_still = pause or any(table.stalled_since for table in event.tables)
    return replace(event, running_since=None if stands_still else now)


def timed(event: S, now: float) -> S:
    """With its time played brought up to now."""
    if event.running_since is None:
        return event
    seconds = max(0, min(now, event.deadline + _LATE) - event.running_since)
    return replace(event, played=event.played + seconds, running_since=now)


def ended(event: S, ending: Ending, now: float) -> S:
    """A hand whose betting is over counts. For any other, chips stay as they were before it."""
    for table in sorted(event.tables, key=lambda each: each.since):
        if table.hand:
            event = event.form.entry.cleared(event.with_table(table.finished(now)))
    is_won = event.form.entry.ending(event) is Ending.WON  # by the hand that has just counted
    return replace(
        event,
        stage=EventStage.OVER,
        ending=Ending.WON if is_won else ending,
        since=now,
        pause=None,
        notice=None,
        running_since=None,
    )


def _pause(event: State, now: float) -> Pause | None:
    if event.pause in (Pause.ASKED, Pause.BRIEF, Pause.BREAK) and now < event.brief_pause_ends_at:
        return event.pause
    if event.form.entry.waits_for_players(event):
        return Pause.ALONE
    return Pause.AWAY if absence.is_everyone_away(event) else None


def _can_deal(event: State, table: Table) -> bool:
    has_two = sum(seat.can_play for seat in table.seats) > 1
    return has_two and not event.form.entry.holds_back(event, table)


def _dealt(event: S, table: Table, now: float) -> S:
    event, variant = replace(event, hands=event.hands + 1), event.variant
    cards = partial(deal, event.seed, event.interaction_id, event.hands, variant=variant)
    table = replace(table, alone=len(event.people_in) == 1)
    return event.with_table(table.dealt(event.hands, variant, cards, event.stakes, now))
