"""Entry to a game or a tournament: one stack, for as long as it lasts."""

import math
from dataclasses import dataclass, replace

from bot.poker.holdem.entrant import Entrant, Exit
from bot.poker.holdem.event import balancing
from bot.poker.holdem.event.stages import Ending, Pause
from bot.poker.holdem.event.state import S, State
from bot.poker.holdem.event.terms import LATE_ENTRY_LEVELS
from bot.poker.holdem.table import Table

REENTER_WITHIN = 60  # seconds, where it would otherwise end
HAND_FOR_HAND = 10, 11  # players left


@dataclass(frozen=True)
class Knockout:
    has_hand_for_hand: bool = False
    has_closed: bool = False  # that minute has passed

    @staticmethod
    def of(event: State) -> "Knockout":
        assert isinstance(event.form.entry, Knockout), "a drop-in table knocks nobody out"
        return event.form.entry

    def why_not(self, event: State, entrant: Entrant | None) -> str | None:
        if self.has_closed or not event.is_on:
            return "It is over."
        if entrant and not _may_reenter(event, entrant):
            return "Nobody enters twice."
        entered = event.waiting if event.is_before_start else event.contestants
        if not entrant and len(entered) >= event.form.most_entrants:
            return f"It has had its {event.form.most_entrants} players."
        if event.level >= LATE_ENTRY_LEVELS:
            return "It is too late to join: the blinds have risen three times."
        return None

    def must_remember(self, entrant: Entrant) -> bool:
        return entrant.barred or bool(entrant.bought_in)

    def admitted(self, event: S, entrant: Entrant, now: float) -> S:
        return balancing.at_smallest_table(event, entrant.topped_up(event.terms.chips))

    def cleared(self, event: S) -> S:
        """Leavers go out first, in their order, and so place below those who are knocked out."""
        if self._is_in_mid_round(event):
            return event
        idle = [(seat, table) for table in event.idle_tables for seat in table.seats]
        leavers = sorted((seat for seat, _ in idle if seat.leaving), key=lambda seat: seat.leaving)
        if leavers and not any(seat.chips for seat in event.seated if seat not in leavers):
            leavers.pop()  # the last to leave has won
        for seat in leavers:
            event = event.benched(replace(seat, chips=0, out=event.next_exit()))
        order = event.next_exit().order
        for seat, table in idle:
            if (hand := table.last_hand) and not (seat.chips or seat.leaving):
                began_with = hand.betting.starting_stacks[hand.entries.index(seat.entry)]
                event = event.benched(replace(seat, out=Exit(order, began_with)))
        return event

    def between_hands(self, event: S, now: float) -> S:
        if now >= self.deadline(event) and self.waits_for_players(event):
            return event.with_parts(entry=replace(self, has_closed=True))
        return event if self._is_in_mid_round(event) else balancing.balanced(event)

    def deadline(self, event: State) -> float:
        return event.since + REENTER_WITHIN if event.pause is Pause.ALONE else math.inf

    def holds_back(self, event: State, table: Table) -> bool:
        return self._is_in_mid_round(event) or balancing.is_short(event, table)

    def waits_for_players(self, event: State) -> bool:
        """It would be over, but for someone just knocked out who may come back."""
        if len(event.seated) > 1 and event.people_in:
            return False
        out = [each for each in event.bench if each.out and (each.is_person or event.people_in)]
        last = max((each.out.order for each in out if each.out), default=0)
        latest = (each for each in out if each.player and each.out and each.out.order == last)
        return any(not (each.barred or self.why_not(event, each)) for each in latest)

    def ending(self, event: State) -> Ending | None:
        if self.waits_for_players(event):
            return None
        if len(event.seated) == 1:
            return Ending.WON
        return None if event.people_in else Ending.NO_PEOPLE

    def is_hand_for_hand(self, event: State) -> bool:
        return self.has_hand_for_hand and len(event.seated) in HAND_FOR_HAND

    def _is_in_mid_round(self, event: State) -> bool:
        """Then whoever has lost their chips stays seated, to go out with the other table's."""
        return self.is_hand_for_hand(event) and len(event.idle_tables) < len(event.tables)


def _may_reenter(event: State, entrant: Entrant) -> bool:
    entries = entrant.bought_in // event.terms.chips
    return bool(entrant.out) and not entrant.leaving and entries <= event.terms.reentries
