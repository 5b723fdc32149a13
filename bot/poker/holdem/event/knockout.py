"""The entry rules of a game or a tournament: a player is out when their chips are gone."""

import math
from dataclasses import dataclass, replace

from bot.poker.holdem.entrant import Entrant, Exit
from bot.poker.holdem.event import balancing, late_entry
from bot.poker.holdem.event.stages import Ending, Pause
from bot.poker.holdem.event.state import S, State
from bot.poker.holdem.table import Table
from bot.poker.language import say, say_count

# An event that would otherwise end waits this many seconds for a player to re-enter.
REENTER_WITHIN = 60
# With this many players left, each of the last two tables waits for the other after every hand.
HAND_FOR_HAND = 10, 11


@dataclass(frozen=True)
class Knockout:
    """The `Entry` of a game or a tournament."""

    def why_not(self, event: State, entrant: Entrant | None) -> str | None:
        if event.entry_has_closed or not event.is_on:
            return say("It is over.")
        if entrant and not may_reenter(event, entrant):
            return say("Nobody enters twice.")
        entered = event.waiting if event.is_before_start else event.contestants
        is_newcomer = entrant is None or entrant.missed_start
        if is_newcomer and len(entered) >= event.form.most_entrants:
            return say_count(
                "It has had its {count} player.",
                "It has had its {count} players.",
                event.form.most_entrants,
            )
        if not late_entry.is_open(event):
            return late_entry.why_too_late(event)
        return None

    def must_remember(self, entrant: Entrant) -> bool:
        return entrant.barred or bool(entrant.bought_in)

    def admit(self, event: S, entrant: Entrant, now: float) -> S:
        return balancing.at_smallest_table(event, entrant.topped_up(event.terms.chips))

    def remove_departed(self, event: S) -> S:
        """Takes out the leavers first, so that they place below those who were knocked out."""
        if _is_in_mid_round(event):
            return event
        return _remove_knocked_out(_remove_leavers(event))

    def between_hands(self, event: S, now: float) -> S:
        if now >= _last_reentry_at(event) and self.waits_for_players(event):
            return replace(event, entry_has_closed=True)
        if _is_in_mid_round(event):
            return event
        return balancing.balanced(event)

    def deadline(self, event: State) -> float:
        return min(_last_reentry_at(event), late_entry.closes_at(event))

    def holds_back(self, event: State, table: Table) -> bool:
        return _is_in_mid_round(event) or balancing.is_short(event, table)

    def waits_for_players(self, event: State) -> bool:
        """Says whether the event would be over, except that someone just out may re-enter."""
        if len(event.seated) > 1 and event.people_in:
            return False
        return any(
            entrant.player and not entrant.barred and self.why_not(event, entrant) is None
            for entrant in _last_out(event)
        )

    def ending(self, event: State) -> Ending | None:
        if self.waits_for_players(event):
            return None
        if len(event.seated) == 1:
            return Ending.WON
        if not event.people_in:
            return Ending.NO_PEOPLE
        return None


def _last_reentry_at(event: State) -> float:
    """Returns when an event that is waiting for a re-entry gives up, or else infinity."""
    if event.pause is Pause.ALONE:
        return event.since + REENTER_WITHIN
    return math.inf


def _is_in_mid_round(event: State) -> bool:
    """Says whether play is hand for hand, and a table has yet to finish its hand.

    Meanwhile a player who has lost their chips stays seated, so that they go out together with
    any who lose theirs at the other table.
    """
    is_hand_for_hand = event.form.rules.has_hand_for_hand and len(event.seated) in HAND_FOR_HAND
    return is_hand_for_hand and len(event.idle_tables) < len(event.tables)


def _remove_leavers(event: S) -> S:
    leavers = [seat for table in event.idle_tables for seat in table.seats if seat.leaving]
    leavers.sort(key=lambda seat: seat.leaving)
    if leavers and not any(seat.chips for seat in event.seated if seat not in leavers):
        # Nobody else has chips, so the last player to leave has won.
        leavers.pop()
    for seat in leavers:
        event = event.benched(replace(seat, chips=0, out=event.next_exit()))
    return event


def _remove_knocked_out(event: S) -> S:
    """Takes out the players with no chips, ranked by the chips with which they began the hand."""
    order = event.next_exit().order
    for table in event.idle_tables:
        hand = table.last_hand
        for seat in table.seats:
            if hand and not seat.chips and not seat.leaving:
                starting_chips = hand.betting.starting_stacks[hand.entries.index(seat.entry)]
                event = event.benched(replace(seat, out=Exit(order, starting_chips)))
    return event


def _last_out(event: State) -> list[Entrant]:
    """Returns those who went out last. Once no person is left in, computers are passed over."""
    order_by_entry = {
        entrant.entry: entrant.out.order
        for entrant in event.bench
        if entrant.out and (entrant.is_person or event.people_in)
    }
    latest = max(order_by_entry.values(), default=0)
    return [event.entrants[entry] for entry, order in order_by_entry.items() if order == latest]


def may_reenter(event: State, entrant: Entrant) -> bool:
    """Says whether the entrant is out and has an entry left, even if it is too late to use it."""
    times_entered = entrant.bought_in // event.terms.chips
    return bool(entrant.out) and not entrant.leaving and times_entered <= event.terms.reentries
