"""Ranks hands of five cards for every game. A hand's `Strength` compares with `<` and `==`.

Apart from flushes, a hand's strength depends only on how many cards of each rank it has. Those
counts are packed into one number, called a tally, which has a base-5 digit for each rank: a two
adds 1, a three adds 5, a four adds 25, and so on. The order of the cards does not matter, and the
tally of two groups of cards is the sum of their tallies. Millions of hands share a few thousand
tallies, so each tally is ranked once and the result is cached.
"""

from collections.abc import Iterable, Sequence
from enum import IntEnum, StrEnum
from functools import cache
from typing import NamedTuple

from bot.poker.cards import ACE, RANKS, Card, Cards, plural, singular
from bot.poker.language import Sentence, say


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIRS = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8

    def __str__(self) -> str:
        return _CATEGORY_NAMES[self]()


class Strength(NamedTuple):
    category: Category
    # The ranks are in the order in which they break a tie.
    ranks: tuple[int, ...]

    def __str__(self) -> str:
        top = self.ranks[0]
        match self.category:
            case Category.PAIR:
                return say("Pair of {ranks}", ranks=plural(top))
            case Category.TWO_PAIRS:
                high, low = plural(top), plural(self.ranks[1])
                return say(
                    "Two pairs, {high_ranks} and {low_ranks}", high_ranks=high, low_ranks=low
                )
            case Category.THREE_OF_A_KIND:
                return say("Three of a kind, {ranks}", ranks=plural(top))
            case Category.STRAIGHT:
                return say("Straight, {rank} high", rank=singular(top))
            case Category.FLUSH:
                return say("Flush, {rank} high", rank=singular(top))
            case Category.FULL_HOUSE:
                return say("Full house, {ranks}", ranks=plural(top))
            case Category.FOUR_OF_A_KIND:
                return say("Four of a kind, {ranks}", ranks=plural(top))
            case Category.STRAIGHT_FLUSH:
                return say("Straight flush, {rank} high", rank=singular(top))
            case Category.HIGH_CARD:
                return say("High card, {rank}", rank=singular(top))

    def makes(self, card: Card) -> bool:
        """Returns whether a card of the hand helps to make its category, and is not a kicker."""
        match self.category:
            case Category.TWO_PAIRS:
                return card.rank in self.ranks[:2]
            case Category.STRAIGHT | Category.FLUSH | Category.FULL_HOUSE | Category.STRAIGHT_FLUSH:
                return True
            case _:
                return card.rank == self.ranks[0]


class Outcome(StrEnum):
    WON = "won"
    LOST = "lost"
    TIED = "tied"

    @staticmethod
    def of(mine: Strength, theirs: Strength) -> "Outcome":
        if mine > theirs:
            return Outcome.WON
        if mine < theirs:
            return Outcome.LOST
        return Outcome.TIED

    @property
    def opposite(self) -> "Outcome":
        """Returns how the same hand ended for the other side."""
        return {Outcome.WON: Outcome.LOST, Outcome.LOST: Outcome.WON}.get(self, self)

    @property
    def sentence(self) -> str:
        return _SENTENCES[self]()


_CATEGORY_NAMES = {
    Category.HIGH_CARD: Sentence("High card", context="poker hand"),
    Category.PAIR: Sentence("Pair", context="poker hand"),
    Category.TWO_PAIRS: Sentence("Two pairs", context="poker hand"),
    Category.THREE_OF_A_KIND: Sentence("Three of a kind", context="poker hand"),
    Category.STRAIGHT: Sentence("Straight", context="poker hand"),
    Category.FLUSH: Sentence("Flush", context="poker hand"),
    Category.FULL_HOUSE: Sentence("Full house", context="poker hand"),
    Category.FOUR_OF_A_KIND: Sentence("Four of a kind", context="poker hand"),
    Category.STRAIGHT_FLUSH: Sentence("Straight flush", context="poker hand"),
}
_SENTENCES = {
    Outcome.WON: Sentence("Congratulations, you won the game!"),
    Outcome.LOST: Sentence("Sorry, you lost the game!"),
    Outcome.TIED: Sentence("We tied!"),
}
# A hand's shape is how many cards it has of each of its ranks, with the largest group first.
_SHAPES: dict[tuple[int, ...], Category] = {
    (4, 1): Category.FOUR_OF_A_KIND,
    (3, 2): Category.FULL_HOUSE,
    (3, 1, 1): Category.THREE_OF_A_KIND,
    (2, 2, 1): Category.TWO_PAIRS,
    (2, 1, 1, 1): Category.PAIR,
}
# The wheel is the straight in which the ace counts as the lowest card.
_WHEEL = (ACE, 5, 4, 3, 2)

# A card adds the unit of its rank to a tally.
UNIT = {rank: 5**place for place, rank in enumerate(RANKS)}


def tally(cards: Iterable[Card]) -> int:
    """Returns the number that records how many of the cards have each rank."""
    return sum([UNIT[card.rank] for card in cards])


def strength(hand: Sequence[Card], ace_low: bool = True) -> Strength:
    """Returns the standard strength of five cards. `ace_low` lets A-2-3-4-5 be a straight."""
    # The five cards are written out, because a loop here doubles the time.
    a, b, c, d, e = hand
    counts = UNIT[a.rank] + UNIT[b.rank] + UNIT[c.rank] + UNIT[d.rank] + UNIT[e.rank]
    return strength_of(counts, a.suit == b.suit == c.suit == d.suit == e.suit, ace_low)


def work_out_strength(counts: int, flush: bool, ace_low: bool) -> Strength:
    """Returns the strength of five cards from their tally, and whether they share a suit."""
    groups = [(count, rank) for rank, unit in UNIT.items() if (count := counts // unit % 5)]
    shape, ranks = zip(*sorted(groups, reverse=True), strict=True)
    if shape in _SHAPES:
        return Strength(_SHAPES[shape], ranks)
    if ace_low and ranks == _WHEEL:
        ranks = (5, 4, 3, 2, 1)
    is_straight = ranks[0] - ranks[4] == 4
    if is_straight:
        return Strength(Category.STRAIGHT_FLUSH if flush else Category.STRAIGHT, ranks)
    return Strength(Category.FLUSH if flush else Category.HIGH_CARD, ranks)


# Hold'em and the coach rank hands by the million, so they keep the answers. `/poker` ranks two
# hands at a time, and saves a few megabytes by working them out afresh.
strength_of = cache(work_out_strength)


def ace_low_matters(hand: Cards) -> bool:
    """Returns whether the hand is A-2-3-4-5, the only hand whose strength `ace_low` changes."""
    return strength(hand, ace_low=True) != strength(hand, ace_low=False)
