"""The best five of up to seven cards, looked up by tally, for when there are very many to rank.

The caches cannot outgrow the 80,000 tallies that exist.
"""

from collections.abc import Iterable
from functools import cache
from itertools import combinations

from bot.poker.cards import Cards
from bot.poker.ranking import UNIT, Strength, strength_of


@cache
def by_rank(counts: int) -> Strength:
    """As if there were no flushes."""
    fewer = _with_one_fewer(counts)
    return max(map(by_rank, fewer)) if fewer else strength_of(counts, False, True)


@cache
def in_suit(counts: int) -> Strength:
    """Of five or more cards of one suit."""
    fewer = _with_one_fewer(counts)
    return max(map(in_suit, fewer)) if fewer else strength_of(counts, True, True)


def quick_best(cards: Cards) -> Strength:
    # Seven cards that hold a flush have no room for a full house or four of a kind.
    ranks, suits = zip(*cards, strict=True)
    for suit in set(suits[:3]):
        if suits.count(suit) >= 5:
            return in_suit(sum([UNIT[card.rank] for card in cards if card.suit == suit]))
    return by_rank(sum(map(UNIT.__getitem__, ranks)))


@cache
def threes_of(counts: int) -> tuple[int, ...]:
    """The tallies of any three of these cards."""
    units = [unit for unit in UNIT.values() for _ in range(counts // unit % 5)]
    return tuple(set(map(sum, combinations(units, 3))))


def best_of_sums(twos: Iterable[int], threes: Iterable[int]) -> Strength:
    """Of any of these two cards with any of these three, as if there were no flushes."""
    return max([by_rank(two + three) for two in twos for three in threes])


def _with_one_fewer(counts: int) -> list[int]:
    """Empty for five cards."""
    held = {unit: cards for unit in UNIT.values() if (cards := counts // unit % 5)}
    return [counts - unit for unit in held] if sum(held.values()) > 5 else []
