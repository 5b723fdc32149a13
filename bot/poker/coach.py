"""The exact chance that each choice of cards to keep beats a face-up hand.

There are 1.5 million draws, but without suits only some 20,000. So draws are counted by rank as if
none made a flush, and the few that do are then counted one by one.
"""

from bisect import bisect_right
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import comb
from typing import NamedTuple

from bot.poker.cards import DECK, SUITS, Card, Cards
from bot.poker.ranking import UNIT, Strength, strength, strength_of, tally
from bot.poker.tallies import draws_by_rank


class Choice(NamedTuple):
    kept: Cards
    wins: int
    draws: int

    @property
    def chance(self) -> Fraction:
        return Fraction(self.wins, self.draws)


class Review(NamedTuple):
    chosen: Choice
    best: Choice

    @property
    def accuracy(self) -> float:
        return float(self.chosen.chance / self.best.chance) if self.best.wins else 1.0


def choices(hand: Cards, house: Cards) -> list[Choice]:
    """All 32, best first. Of equal ones, that which keeps more comes first."""
    target, tallies = strength(house), _tallies_weakest_first()
    winning = set(tallies[bisect_right(tallies, target, key=_without_flush) :])
    stock = [card for card in DECK if card not in hand and card not in house]
    draws = draws_by_rank(stock)
    found = []
    for swaps in range(6):
        for kept in combinations(hand, 5 - swaps):
            held = tally(kept)
            wins = sum([n for t, n in draws[swaps] if held + t in winning])
            wins += _wins_only_as_flush(kept, stock, target)
            found.append(Choice(kept, wins, comb(len(stock), swaps)))
    return sorted(found, key=lambda choice: choice.chance, reverse=True)


def review(hand: Cards, house: Cards, kept: Cards) -> Review:
    ranked = choices(hand, house)
    return Review(next(c for c in ranked if set(c.kept) == set(kept)), ranked[0])


def _without_flush(counts: int) -> Strength:
    return strength_of(counts, False, True)


@cache
def _tallies_weakest_first() -> list[int]:
    return sorted((counts for counts, _ in draws_by_rank(DECK)[5]), key=_without_flush)


def _wins_only_as_flush(kept: Cards, stock: list[Card], target: Strength) -> int:
    wins, held = 0, tally(kept)
    for suit in SUITS:
        if all(card.suit == suit for card in kept):
            units = [UNIT[card.rank] for card in stock if card.suit == suit]
            for drawn in combinations(units, 5 - len(kept)):
                counts = held + sum(drawn)
                wins += strength_of(counts, True, True) > target >= _without_flush(counts)
    return wins
