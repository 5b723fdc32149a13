"""What a game and a tournament share: being knocked out, places, and league points."""

from abc import ABC
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from bot.poker.hand import Player
from bot.poker.holdem.entrant import Entrant
from bot.poker.holdem.forms.event import Ending, Event, Result, Stage
from bot.poker.holdem.forms.terms import LATE_ENTRY_LEVELS
from bot.poker.holdem.hand import Hand
from bot.poker.holdem.table import Phase, Table

HANDS_TO_HAVE_PLAYED = 5
COUNTED_A_DAY = 3  # of a player's games and tournaments with other people, on the `holdem` board


@dataclass(frozen=True, kw_only=True)
class Knockout(Event, ABC):
    def why_not_join(self, player: Player) -> str | None:
        entrant = self.entrant_of(player)
        if self.stage is Stage.OVER:
            return "It is over."
        if entrant and entrant.barred:
            return "A manager removed you, so you cannot come back."
        if entrant and not self._may_reenter(entrant):
            return "Nobody enters twice."
        entered = self.waiting if self.is_before_start else self.contestants
        if not entrant and len(entered) >= self.MOST_ENTRANTS:
            return f"It has had its {self.MOST_ENTRANTS} players."
        if self.level >= LATE_ENTRY_LEVELS:
            return "It is too late to join: the blinds have risen three times."
        return None

    def must_remember(self, entrant: Entrant) -> bool:
        return entrant.barred or bool(entrant.given)

    def place_so_far(self, entrant: Entrant) -> int:
        """Of someone who is out. Later entries can change it."""
        return 1 + sum(_standing(other) > _standing(entrant) for other in self.contestants)

    def has_played(self, entrant: Entrant) -> bool:
        """Enough for a place by merit. So points cannot be had by waiting, or given by leaving."""
        if not entrant.is_person or entrant.showed_down:
            return True
        has_won = _standing(entrant) == self._best_standing
        return entrant.chosen_hands >= (1 if has_won else HANDS_TO_HAVE_PLAYED)

    def results(self) -> dict[int, Result]:
        ranked = {each.entry: _standing(each) for each in self.contestants if self.has_played(each)}
        people = {entry: ranked[entry] for entry in ranked if self.entrants[entry].is_person}
        counts = len(people) > 1 and self.ending is not Ending.BY_MANAGER
        last_place = len(ranked) + 1 if ranked else len(self.contestants)
        results = {entrant.entry: Result(last_place) for entrant in self.contestants}
        for entry, standing in ranked.items():
            place = 1 + sum(other > standing for other in ranked.values())
            points = sum(other < standing for other in people.values())
            results[entry] = Result(place, points if counts and entry in people else None)
        return results

    def _may_reenter(self, entrant: Entrant) -> bool:
        return False

    @cached_property
    def _best_standing(self) -> tuple[int, ...]:
        return max(map(_standing, self.contestants))

    def _left(self, entrant: Entrant, now: float) -> Self:
        """Someone whom the result on show knocks out does not lose a place by leaving."""
        table = self.table_of(entrant)
        if table and table.phase is Phase.RESULT and entrant.is_in:
            settled = self._settled(table, now)
            if settled.entrants[entrant.entry].out:
                return settled._moved_on(now)
        return super()._left(entrant, now)

    def _cleared(self, table: Table, hand: Hand | None, now: float) -> Self:
        """Leavers go out first, in their order, and so place below those who are knocked out."""
        leavers = sorted((s for s in table.seats if s.leaving), key=lambda seat: seat.leaving)
        others = (seat for seat in self.seated if seat not in leavers)
        if leavers and not any(seat.chips for seat in others):
            leavers.pop()  # the last to leave has won
        event = self
        for seat in leavers:
            event = event._benched(replace(seat, chips=0, out=event._next_exit()))
        if hand:
            together = event._next_exit()
            for entry, began_with in zip(hand.entries, hand.betting.starting_stacks, strict=True):
                seat = table.seating.seat(entry)
                if not (seat.chips or seat.leaving):
                    event = event._benched(replace(seat, out=together._replace(chips=began_with)))
        return event

    def _ending(self) -> Ending | None:
        return Ending.WON if len(self.seated) == 1 else super()._ending()

    def _ended(self, ending: Ending, now: float) -> Self:
        event = super()._ended(ending, now)
        return replace(event, ending=Ending.WON) if len(event.seated) == 1 else event


def _standing(entrant: Entrant) -> tuple[int, ...]:
    """Those still in go by their chips, and the rest by when they went out."""
    return (0, *entrant.out) if entrant.out else (1, entrant.chips)
