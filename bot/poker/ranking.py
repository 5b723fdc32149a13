"""Five cards in, a value that compares with < and == out. Every game ranks here."""

from collections.abc import Iterable, Sequence
from enum import IntEnum, StrEnum
from functools import cache
from typing import NamedTuple

from bot.poker.cards import ACE, NAMES, RANKS, Card, Cards, plural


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
        return self.name.replace("_", " ").capitalize()


class Strength(NamedTuple):
    category: Category
    ranks: tuple[int, ...]  # in the order that they break a tie

    def __str__(self) -> str:
        top = self.ranks[0]
        match self.category:
            case Category.PAIR:
                return f"Pair of {plural(top)}"
            case Category.TWO_PAIRS:
                return f"Two pairs, {plural(top)} and {plural(self.ranks[1])}"
            case Category.THREE_OF_A_KIND | Category.FULL_HOUSE | Category.FOUR_OF_A_KIND:
                return f"{self.category}, {plural(top)}"
            case Category.HIGH_CARD:
                return f"High card, {NAMES[top]}"
            case _:
                return f"{self.category}, {NAMES[top]} high"

    def makes(self, card: Card) -> bool:
        """Whether a card of the hand is part of the category, and not just a kicker."""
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
        return Outcome.WON if mine > theirs else Outcome.LOST if mine < theirs else Outcome.TIED

    @property
    def opposite(self) -> "Outcome":
        """How the same hand ended for the other side."""
        return {Outcome.WON: Outcome.LOST, Outcome.LOST: Outcome.WON}.get(self, self)

    @property
    def sentence(self) -> str:
        return _SENTENCES[self]


_SENTENCES = {
    Outcome.WON: "Congratulations, you won the game!",
    Outcome.LOST: "Sorry, you lost the game!",
    Outcome.TIED: "We tied!",
}
_SHAPES: dict[tuple[int, ...], Category] = {
    (4, 1): Category.FOUR_OF_A_KIND,
    (3, 2): Category.FULL_HOUSE,
    (3, 1, 1): Category.THREE_OF_A_KIND,
    (2, 2, 1): Category.TWO_PAIRS,
    (2, 1, 1, 1): Category.PAIR,
}
_WHEEL = (ACE, 5, 4, 3, 2)

# A tally counts cards by rank, in one base-5 digit for each. Tallies add up and ignore order, so
# millions of hands share a few thousand of them, and each needs ranking only once.
UNIT = {rank: 5**place for place, rank in enumerate(RANKS)}


def tally(cards: Iterable[Card]) -> int:
    return sum([UNIT[card.rank] for card in cards])


def strength(hand: Sequence[Card], ace_low: bool = True) -> Strength:
    """Standard ranking, kickers included."""
    a, b, c, d, e = hand  # spelt out, because a loop here doubles the time
    counts = UNIT[a.rank] + UNIT[b.rank] + UNIT[c.rank] + UNIT[d.rank] + UNIT[e.rank]
    return strength_of(counts, a.suit == b.suit == c.suit == d.suit == e.suit, ace_low)


@cache
def strength_of(counts: int, flush: bool, ace_low: bool) -> Strength:
    """The strength of any five cards with this tally."""
    groups = [(count, rank) for rank, unit in UNIT.items() if (count := counts // unit % 5)]
    shape, ranks = zip(*sorted(groups, reverse=True), strict=True)
    if shape in _SHAPES:
        return Strength(_SHAPES[shape], ranks)
    if ace_low and ranks == _WHEEL:
        ranks = (5, 4, 3, 2, 1)
    if ranks[0] - ranks[4] == 4:
        return Strength(Category.STRAIGHT_FLUSH if flush else Category.STRAIGHT, ranks)
    return Strength(Category.FLUSH if flush else Category.HIGH_CARD, ranks)


def ace_low_matters(hand: Cards) -> bool:
    return strength(hand, ace_low=True) != strength(hand, ace_low=False)
