"""Which poker a hand is: how it is dealt, bet and ranked. Nothing else asks which one it has.

A stored hand is played through again by the version that it names. So never change what a
released version does: add the next, and give that its name.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import ClassVar

from bot.poker.cards import Cards
from bot.poker.holdem.analysis import seven_cards
from bot.poker.holdem.betting import Betting, Forced, Stakes
from bot.poker.ranking import UNIT, Strength, strength, strength_of, tally


@dataclass(frozen=True)
class Variant:
    """No-limit hold'em, which any other variant is like but for what it overrides."""

    version: ClassVar[int] = 1
    name: ClassVar[str] = "holdem"  # as typed and stored
    noun: ClassVar[str] = "hold'em"
    in_words: ClassVar[str] = "no-limit hold'em"
    in_phh: ClassVar[str] = "NT"
    for_trackers: ClassVar[str] = "Hold'em No Limit"
    hole_cards: ClassVar[int] = 2
    is_pot_limit: ClassVar[bool] = False
    has_antes: ClassVar[bool] = True
    has_solved_shoves: ClassVar[bool] = True
    slowness: ClassVar[int] = 1  # of ranking a hand, so that a computer tries fewer

    def open_betting(self, stacks: tuple[int, ...], stakes: Stakes, has_small: bool) -> Betting:
        blinds, ante = stakes
        forced = Forced.usual(len(stacks), blinds, has_small).with_big_blind_ante(ante, stacks)
        return Betting.open(stacks, blinds, forced, self.is_pot_limit)

    def best_five(self, hole: Cards, board: Cards) -> Cards:
        """From the flop on."""
        return max(self._fives(hole, board), key=strength)

    def strength(self, hole: Cards, board: Cards) -> Strength:
        return strength(self.best_five(hole, board))

    def _fives(self, hole: Cards, board: Cards) -> Iterable[Cards]:
        return combinations(hole + board, 5)

    # The rest give the same strength sooner, for when there are very many hands to rank.

    def quick_strength(self, hole: Cards, board: Cards) -> Strength:
        return seven_cards.quick_best(hole + board)

    def without_flushes(self, hole: Cards) -> Callable[[int], Strength]:
        """From the tally of a board."""
        held, by_rank = tally(hole), seven_cards.by_rank
        return lambda board: by_rank(held + board)

    def flush(self, held: Sequence[int], on_board: Sequence[int]) -> Strength | None:
        """From the units of the cards of one suit."""
        is_made = len(held) + len(on_board) >= 5
        return seven_cards.in_suit(sum(held) + sum(on_board)) if is_made else None


@dataclass(frozen=True)
class Omaha(Variant):
    """A hand is exactly two of four cards with exactly three of the board."""

    version = 2
    name = "omaha"
    noun = "Omaha"
    in_words = "pot-limit Omaha"
    in_phh = "PO"
    for_trackers = "Omaha Pot Limit"
    hole_cards = 4
    is_pot_limit = True
    has_antes = False
    has_solved_shoves = False
    slowness = 3

    def _fives(self, hole: Cards, board: Cards) -> Iterable[Cards]:
        return (two + three for two in combinations(hole, 2) for three in combinations(board, 3))

    def quick_strength(self, hole: Cards, board: Cards) -> Strength:
        best, suits = self.without_flushes(hole)(tally(board)), [card.suit for card in board]
        for suit in {suit for suit in suits if suits.count(suit) >= 3}:
            suited = ([UNIT[c.rank] for c in cards if c.suit == suit] for cards in (hole, board))
            best = max(best, self.flush(*suited) or best)
        return best

    def without_flushes(self, hole: Cards) -> Callable[[int], Strength]:
        twos = set(map(sum, combinations([UNIT[card.rank] for card in hole], 2)))
        return lambda board: seven_cards.best_of_sums(twos, seven_cards.threes_of(board))

    def flush(self, held: Sequence[int], on_board: Sequence[int]) -> Strength | None:
        threes = list(map(sum, combinations(on_board, 3)))
        fives = (sum(two) + three for two in combinations(held, 2) for three in threes)
        return max((strength_of(five, True, True) for five in fives), default=None)


HOLDEM, OMAHA = Variant(), Omaha()
VARIANTS = HOLDEM, OMAHA
BY_VERSION = {variant.version: variant for variant in VARIANTS}
BY_NAME = {variant.name: variant for variant in VARIANTS}
