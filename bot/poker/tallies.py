"""Counts draws by rank alone. Without suits, a million of them come to a few thousand."""

from collections import Counter
from collections.abc import Iterable
from math import comb

from bot.poker.cards import Card
from bot.poker.ranking import UNIT


def draws_by_rank(stock: Iterable[Card], most: int = 5) -> list[list[tuple[int, int]]]:
    """For none to `most` cards drawn: each possible tally, and how many draws have it."""
    draws: list[list[tuple[int, int]]] = [[(0, 1)], *([] for _ in range(most))]
    for rank, left in Counter(card.rank for card in stock).items():
        for size in range(most, 0, -1):  # downwards, so that a rank joins each draw only once
            for taken in range(1, min(left, size) + 1):
                added, ways = taken * UNIT[rank], comb(left, taken)
                draws[size] += [(t + added, n * ways) for t, n in draws[size - taken]]
    return draws
