"""A game: one table, played until one seat has all the chips. Poker calls it a sit-and-go."""

from dataclasses import dataclass
from typing import Self

from bot.poker.hand import Player
from bot.poker.holdem.forms.knockout import Knockout
from bot.poker.refusal import Refusal


@dataclass(frozen=True, kw_only=True)
class SitAndGo(Knockout):
    FORM = "game"

    @property
    def level(self) -> int:
        return max(0, self.hands - 1) // self.terms.pace.hands_a_level

    @property
    def hands_until_rise(self) -> int:
        """This one included."""
        return (self.level + 1) * self.terms.pace.hands_a_level - self.hands + 1

    def join(self, player: Player, interaction_id: int, now: float) -> Self:
        entrant = self.entrant_of(player)
        if entrant and self.holds(entrant):
            return self.back(player, now)
        if reason := self.why_not_join(player):
            raise Refusal(reason)
        newcomer = self._new_entrant(player)
        if self.is_before_start:
            return self.with_entrant(newcomer)
        [table] = self.tables
        return self._seated_at(table.number, newcomer.topped_up(self.terms.chips))._moved_on(now)
