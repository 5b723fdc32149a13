"""Finds the strength of the best five among five to seven cards, quickly.

The best five of seven cards are the best five of some six of them, and likewise for six. So each
function removes one card at a time, and caches the result for each tally. Only about 80,000 tallies
exist, which bounds the caches. Every argument called `counts` is a tally.
"""

from collections.abc import Iterable
from functools import cache
from itertools import combinations

from bot.poker.cards import Cards
from bot.poker.ranking import UNIT, Strength, strength_of


@cache
def by_rank(counts: int) -> Strength:
    """Returns the strength of the best five cards of a tally, ignoring flushes."""
    fewer = _with_one_fewer(counts)
    return max(map(by_rank, fewer)) if fewer else strength_of(counts, False, True)


@cache
def in_suit(counts: int) -> Strength:
    """Returns the strength of the best five among five or more cards of one suit."""
    fewer = _with_one_fewer(counts)
    return max(map(in_suit, fewer)) if fewer else strength_of(counts, True, True)


def quick_best(cards: Cards) -> Strength:
    """Returns the strength of the best five among five to seven cards."""
    ranks, suits = zip(*cards, strict=True)
    # At most two cards are outside a flush, so its suit is among the first three. Seven cards that
    # hold a flush have no room for a full house or four of a kind, so the flush is the best hand.
    for suit in set(suits[:3]):
        if suits.count(suit) >= 5:
            return in_suit(sum([UNIT[card.rank] for card in cards if card.suit == suit]))
    return by_rank(sum(map(UNIT.__getitem__, ranks)))


@cache
def threes_of(counts: int) -> tuple[int, ...]:
    """Returns the tally of each way to choose three of the cards."""
    units = [unit for unit in UNIT.values() for _ in range(counts // unit % 5)]
    return tuple(set(map(sum, combinations(units, 3))))


def best_of_sums(twos: Iterable[int], threes: Iterable[int]) -> Strength:
    """Returns the best hand of one of the `twos` with one of the `threes`, ignoring flushes."""
    return max([by_rank(two + three) for two in twos for three in threes])


def _with_one_fewer(counts: int) -> list[int]:
    """Returns the tallies that removing one card can leave. Five cards give an empty list."""
    held = {unit: cards for unit in UNIT.values() if (cards := counts // unit % 5)}
    return [counts - unit for unit in held] if sum(held.values()) > 5 else []
