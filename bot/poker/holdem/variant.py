"""A variant says how a hand is dealt, bet and ranked. Other code uses it without asking which it
is.

A stored hand is replayed by the version of the variant that it names. So never change what a
released version does. Add a new version, and give it the variant's name.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import ClassVar

from bot.poker.cards import Cards
from bot.poker.holdem.analysis import seven_cards
from bot.poker.holdem.betting import Betting, Forced, Stakes
from bot.poker.language import say
from bot.poker.ranking import UNIT, Strength, strength, strength_of, tally


@dataclass(frozen=True)
class Variant:
    """This is no-limit hold'em. Another variant inherits from it, and overrides what differs."""

    version: ClassVar[int] = 1
    # This is the name that people type and the database stores.
    name: ClassVar[str] = "holdem"
    # These two name the variant in PHH files and in files for hand trackers.
    in_phh: ClassVar[str] = "NT"
    for_trackers: ClassVar[str] = "Hold'em No Limit"
    hole_cards: ClassVar[int] = 2
    plays_exactly_two: ClassVar[bool] = False
    is_pot_limit: ClassVar[bool] = False
    has_antes: ClassVar[bool] = True
    has_solved_shoves: ClassVar[bool] = True
    # Ranking a hand takes about this many times as long as in hold'em, so computers sample fewer.
    slowness: ClassVar[int] = 1

    @property
    def noun(self) -> str:
        """Returns the short name, as it is written inside a sentence."""
        return say("hold'em", context="name of a game, inside a sentence")

    @property
    def title(self) -> str:
        """Returns the short name, as it is written by itself."""
        return say("Hold'em", context="name of a game, by itself")

    @property
    def in_words(self) -> str:
        return say("no-limit hold'em", context="name of a game, inside a sentence")

    def open_betting(self, stacks: tuple[int, ...], stakes: Stakes, has_small: bool) -> Betting:
        blinds, ante = stakes
        forced = Forced.usual(len(stacks), blinds, has_small).with_big_blind_ante(ante, stacks)
        return Betting.open(stacks, blinds, forced, self.is_pot_limit)

    def best_five(self, hole: Cards, board: Cards) -> Cards:
        """Returns the five cards that make a player's best hand. The flop must have been dealt."""
        return max(self._fives(hole, board), key=strength)

    def strength(self, hole: Cards, board: Cards) -> Strength:
        return strength(self.best_five(hole, board))

    def _fives(self, hole: Cards, board: Cards) -> Iterable[Cards]:
        return combinations(hole + board, 5)

    # The methods below are for ranking very many hands. They work on tallies and units, which
    # `bot.poker.ranking` explains.

    def quick_strength(self, hole: Cards, board: Cards) -> Strength:
        """Returns the same result as `strength`, but faster."""
        return seven_cards.quick_best(hole + board)

    def without_flushes(self, hole: Cards) -> Callable[[int], Strength]:
        """Returns a function from a board's tally to this hand's strength, ignoring flushes."""
        held = tally(hole)
        by_rank = seven_cards.by_rank
        return lambda board: by_rank(held + board)

    def flush(self, held: Sequence[int], on_board: Sequence[int]) -> Strength | None:
        """Returns the best flush in one suit, or None if there is no flush.

        The arguments are the units of that suit's cards in the hand and on the board.
        """
        is_made = len(held) + len(on_board) >= 5
        return seven_cards.in_suit(sum(held) + sum(on_board)) if is_made else None


@dataclass(frozen=True)
class Omaha(Variant):
    """In Omaha, a hand uses exactly two of four hole cards and exactly three cards of the board."""

    version = 2
    name = "omaha"
    in_phh = "PO"
    for_trackers = "Omaha Pot Limit"
    hole_cards = 4
    plays_exactly_two = True
    is_pot_limit = True
    has_antes = False
    has_solved_shoves = False
    slowness = 3

    @property
    def noun(self) -> str:
        return say("Omaha", context="name of a game, inside a sentence")

    @property
    def title(self) -> str:
        return say("Omaha", context="name of a game, by itself")

    @property
    def in_words(self) -> str:
        return say("pot-limit Omaha", context="name of a game, inside a sentence")

    def _fives(self, hole: Cards, board: Cards) -> Iterable[Cards]:
        return (two + three for two in combinations(hole, 2) for three in combinations(board, 3))

    def quick_strength(self, hole: Cards, board: Cards) -> Strength:
        best = self.without_flushes(hole)(tally(board))
        suits = [card.suit for card in board]
        for suit in {suit for suit in suits if suits.count(suit) >= 3}:
            held = [UNIT[card.rank] for card in hole if card.suit == suit]
            on_board = [UNIT[card.rank] for card in board if card.suit == suit]
            if flush := self.flush(held, on_board):
                best = max(best, flush)
        return best

    def without_flushes(self, hole: Cards) -> Callable[[int], Strength]:
        twos = set(map(sum, combinations([UNIT[card.rank] for card in hole], 2)))
        return lambda board: seven_cards.best_of_sums(twos, seven_cards.threes_of(board))

    def flush(self, held: Sequence[int], on_board: Sequence[int]) -> Strength | None:
        threes = list(map(sum, combinations(on_board, 3)))
        fives = (sum(two) + three for two in combinations(held, 2) for three in threes)
        return max((strength_of(five, True, True) for five in fives), default=None)


HOLDEM = Variant()
OMAHA = Omaha()
VARIANTS = HOLDEM, OMAHA
BY_VERSION = {variant.version: variant for variant in VARIANTS}
BY_NAME = {variant.name: variant for variant in VARIANTS}
