"""Entry to a game or a tournament: one stack, for as long as it lasts."""

import math
from dataclasses import dataclass, replace

from bot.poker.holdem.entrant import Entrant
from bot.poker.holdem.event import balancing
from bot.poker.holdem.event.stages import Ending
from bot.poker.holdem.event.state import S, State
from bot.poker.holdem.event.terms import LATE_ENTRY_LEVELS
from bot.poker.holdem.hand import Hand
from bot.poker.holdem.table import Table


@dataclass(frozen=True)
class Knockout:
    def why_not(self, event: State, entrant: Entrant | None) -> str | None:
        if not event.is_on:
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

    def cleared(self, event: S, table: Table, hand: Hand | None) -> S:
        """Leavers go out first, in their order, and so place below those who are knocked out."""
        leavers = sorted((s for s in table.seats if s.leaving), key=lambda seat: seat.leaving)
        others = (seat for seat in event.seated if seat not in leavers)
        if leavers and not any(seat.chips for seat in others):
            leavers.pop()  # the last to leave has won
        for seat in leavers:
            event = event.benched(replace(seat, chips=0, out=event.next_exit()))
        if hand:
            together = event.next_exit()
            for entry, began_with in zip(hand.entries, hand.betting.starting_stacks, strict=True):
                seat = table.seating.seat(entry)
                if not (seat.chips or seat.leaving):
                    event = event.benched(replace(seat, out=together._replace(chips=began_with)))
        return event

    def between_hands(self, event: S, now: float) -> S:
        return balancing.balanced(event)

    def deadline(self, event: State) -> float:
        return math.inf

    def waits_for_players(self, event: State) -> bool:
        return False

    def ending(self, event: State) -> Ending | None:
        if len(event.seated) == 1:
            return Ending.WON
        return None if event.people_in else Ending.NO_PEOPLE


def _may_reenter(event: State, entrant: Entrant) -> bool:
    entries = entrant.bought_in // event.terms.chips
    return bool(entrant.out) and not entrant.leaving and entries <= event.terms.reentries
