"""Which poker a hand is: how it is dealt, bet and ranked.

A stored hand is played through again by the version that it names. So never change what a
released version does: add the next, and give that to the forms.
"""

from dataclasses import dataclass, field
from itertools import combinations

from bot.poker.cards import Cards
from bot.poker.holdem.betting import Betting, Forced, Stakes
from bot.poker.ranking import Strength, strength


@dataclass(frozen=True)
class Variant:
    version: int
    name: str  # as stored
    title: str = field(repr=False)
    hole_cards: int = field(repr=False)
    has_solved_shoves: bool = field(default=True, repr=False)

    def open_betting(self, stacks: tuple[int, ...], stakes: Stakes, has_small: bool) -> Betting:
        """The largest raise is the player's whole stack."""
        blinds, ante = stakes
        forced = Forced.usual(len(stacks), blinds, has_small).with_big_blind_ante(ante, stacks)
        return Betting.open(stacks, blinds, forced)

    def best_five(self, hole: Cards, board: Cards) -> Cards:
        """From the flop on."""
        return max(combinations(hole + board, 5), key=strength)

    def strength(self, hole: Cards, board: Cards) -> Strength:
        return strength(self.best_five(hole, board))


HOLDEM = Variant(version=1, name="holdem", title="Hold'em", hole_cards=2)
BY_VERSION = {variant.version: variant for variant in (HOLDEM,)}
BY_NAME = {variant.name: variant for variant in (HOLDEM,)}
