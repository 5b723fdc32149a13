"""Takes an event from hand to hand: starts it, pays hands out, and then ends, pauses or deals."""

import math
from dataclasses import replace
from functools import partial

from bot.poker.dealer import fair_source
from bot.poker.holdem.entrant import Entrant
from bot.poker.holdem.event import absence
from bot.poker.holdem.event.stages import Ending, EventStage, Pause
from bot.poker.holdem.event.state import S, State
from bot.poker.holdem.hand import deal
from bot.poker.holdem.seating import SEATS
from bot.poker.holdem.table import Table

# If a deadline has passed by more than this, the bot was not running, and nobody was playing.
_LONGEST_DELAY_SECONDS = 3


def start_event(event: S, interaction_id: int, now: float) -> S:
    """Gives chips and a seat to everyone who is ready, and deals the first hands."""
    seats = [
        replace(entrant, chips=0).topped_up(event.terms.chips)
        for entrant in _draw_for_seats(event, interaction_id)
    ]
    table_count = math.ceil(len(seats) / SEATS)
    tables = [
        event.new_table(index + 1, *seats[index::table_count]) for index in range(table_count)
    ]
    # Those who are not ready stay on the bench, so that they can be told how to come in late.
    left_out = [
        replace(entrant, out=entrant.out or event.next_exit())
        for entrant in event.bench
        if entrant.barred or not event.is_ready(entrant)
    ]
    event = replace(
        event,
        stage=EventStage.PLAYING,
        interaction_id=interaction_id,
        tables=tuple(tables),
        bench=tuple(left_out),
    )
    return advance_event(event, now)


def pay_out_hand(event: S, table: Table, now: float) -> S:
    """Pays out the table's hand, and takes from the table those who go after it."""
    idle_table = absence.count_missed_hand(event, table.finished(now))
    return event.form.entry.remove_departed(event.with_table(idle_table))


def advance_event(event: S, now: float) -> S:
    """Does whatever follows a change: ends the event, pauses it, or deals its next hands."""
    if event.stage is not EventStage.PLAYING:
        return event
    event = event.form.entry.remove_departed(update_time_played(event, now))
    event = event.form.structure.between_hands(event, now)
    event = event.form.entry.between_hands(event, now)
    if ending := event.form.entry.ending(event):
        return end_event(event, ending, now)
    event = _set_timing(event, now)
    pause = _reason_to_pause(event, now)
    if pause is not event.pause:
        event = replace(event, pause=pause, since=now)
    if pause is None:
        # All the tables are chosen first, since a deal at one changes whether another must wait.
        ready_tables = [table for table in event.idle_tables if _can_deal(event, table)]
        for table in ready_tables:
            event = _deal_hand(event, table, now)
    is_clock_stopped = pause is not None or any(table.stalled_since for table in event.tables)
    return replace(event, running_since=None if is_clock_stopped else now)


def update_time_played(event: S, now: float) -> S:
    """Adds the time that has been played since the last change."""
    if event.running_since is None:
        return event
    played_until = min(now, event.deadline + _LONGEST_DELAY_SECONDS)
    seconds = max(0, played_until - event.running_since)
    # Without rounding, a sum of floats can stop just short of a level's end and never reach it.
    return replace(event, played=round(event.played + seconds, 3), running_since=now)


def end_event(event: S, ending: Ending, now: float) -> S:
    """Ends the event. A hand whose betting is over is paid out, and any other hand is undone."""
    for table in sorted(event.tables, key=lambda each: each.since):
        if table.hand:
            event = event.form.entry.remove_departed(event.with_table(table.finished(now)))
    # A hand that has just been paid out may have decided the winner.
    if event.form.entry.ending(event) is Ending.WON:
        ending = Ending.WON
    return replace(
        event,
        stage=EventStage.OVER,
        ending=ending,
        bench=tuple(entrant for entrant in event.bench if not entrant.missed_start),
        since=now,
        pause=None,
        notice=None,
        running_since=None,
    )


def _draw_for_seats(event: State, interaction_id: int) -> list[Entrant]:
    """Returns the starters in the random order that docs/fairness.md specifies."""
    random_below = fair_source(event.seed, f"{interaction_id}/0")
    undrawn = event.starters
    drawn = []
    while undrawn:
        drawn.append(undrawn.pop(random_below(len(undrawn))))
    return drawn


def _set_timing(event: S, now: float) -> S:
    """Runs the clock only while a slow turn could keep another person waiting.

    Someone in line for a seat counts, and so does a leaver, who is not free until the hand ends.
    """
    if not event.terms.waits_when_alone:
        return event
    people = sum(entrant.is_person for entrant in (*event.seated, *event.waiting))
    return replace(event, tables=tuple(each.with_timing(people == 1, now) for each in event.tables))


def _reason_to_pause(event: State, now: float) -> Pause | None:
    if event.pause in (Pause.ASKED, Pause.BRIEF, Pause.BREAK) and now < event.brief_pause_ends_at:
        return event.pause
    if event.form.entry.waits_for_players(event):
        return Pause.ALONE
    if absence.is_everyone_away(event):
        return Pause.AWAY
    return None


def _can_deal(event: State, table: Table) -> bool:
    has_two_players = sum(seat.can_play for seat in table.seats) > 1
    return has_two_players and not event.form.entry.holds_back(event, table)


def _deal_hand(event: S, table: Table, now: float) -> S:
    event = replace(event, hands=event.hands + 1)
    cards = partial(deal, event.seed, event.interaction_id, event.hands, variant=event.variant)
    table = replace(table, alone=len(event.people_in) == 1)
    return event.with_table(table.dealt(event.hands, event.variant, cards, event.stakes, now))
