"""Counts the possible draws by rank alone, which turns a million draws into a few thousand.

`ranking` explains what a tally is.
"""

from collections import Counter
from collections.abc import Iterable
from math import comb

from bot.poker.cards import Card
from bot.poker.ranking import UNIT


def draws_by_rank(stock: Iterable[Card], most: int = 5) -> list[list[tuple[int, int]]]:
    """Lists the draws of up to `most` cards from the stock.

    Item n of the result covers the draws of n cards. It holds a pair for each possible tally: the
    tally, and the number of draws that have it. The lists are built up one rank at a time.
    """
    draws: list[list[tuple[int, int]]] = [[(0, 1)], *([] for _ in range(most))]
    for rank, left in Counter(card.rank for card in stock).items():
        # The larger draws are extended first, so that a rank is added to each draw only once.
        for size in range(most, 0, -1):
            for taken in range(1, min(left, size) + 1):
                added = taken * UNIT[rank]
                ways_to_take = comb(left, taken)
                draws[size] += [
                    (drawn + added, ways * ways_to_take) for drawn, ways in draws[size - taken]
                ]
    return draws
