"""Works out, for each choice of cards to keep, the exact chance of beating a face-up hand.

The 32 choices have about 1.5 million draws between them, which is too many to rank one by one. If
suits are ignored there are only about 20,000, so the coach counts in two steps:

1. It counts the winning draws by their ranks alone, as if no draw made a flush. `ranking` explains
   the tallies that stand for those ranks.
2. It goes through the few draws that do make a flush, and adds those that win only because of the
   flush.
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
    """A choice is the cards to keep, and how many of the possible draws to them win."""

    kept: Cards
    wins: int
    draws: int

    @property
    def chance(self) -> Fraction:
        return Fraction(self.wins, self.draws)


class Review(NamedTuple):
    """A review compares the choice that a player made with the best choice."""

    chosen: Choice
    best: Choice

    @property
    def accuracy(self) -> float:
        """Returns the chosen chance as a share of the best chance, or 1 if no choice can win."""
        return float(self.chosen.chance / self.best.chance) if self.best.wins else 1.0


def choices(hand: Cards, house: Cards) -> list[Choice]:
    """Returns all 32 choices, best first. Of equal choices, the one that keeps more is first."""
    target = strength(house)
    tallies = _tallies_weakest_first()
    first_winner = bisect_right(tallies, target, key=_without_flush)
    winning_tallies = set(tallies[first_winner:])
    stock = [card for card in DECK if card not in hand and card not in house]
    draws = draws_by_rank(stock)
    all_choices = []
    for swaps in range(6):
        for kept in combinations(hand, 5 - swaps):
            held = tally(kept)
            wins = sum([ways for drawn, ways in draws[swaps] if held + drawn in winning_tallies])
            wins += _wins_only_as_flush(kept, stock, target)
            all_choices.append(Choice(kept, wins, comb(len(stock), swaps)))
    return sorted(all_choices, key=lambda choice: choice.chance, reverse=True)


def review(hand: Cards, house: Cards, kept: Cards) -> Review:
    """Returns how keeping the cards in `kept` compares with the best choice."""
    ranked = choices(hand, house)
    chosen = next(choice for choice in ranked if set(choice.kept) == set(kept))
    return Review(chosen, best=ranked[0])


def _without_flush(counts: int) -> Strength:
    return strength_of(counts, False, True)


@cache
def _tallies_weakest_first() -> list[int]:
    """Returns every tally of five cards, sorted by its strength without a flush."""
    return sorted((counts for counts, _ in draws_by_rank(DECK)[5]), key=_without_flush)


def _wins_only_as_flush(kept: Cards, stock: list[Card], target: Strength) -> int:
    """Counts the draws that beat the target with a flush, and would not beat it without one."""
    wins = 0
    held = tally(kept)
    for suit in SUITS:
        if any(card.suit != suit for card in kept):
            continue
        units = [UNIT[card.rank] for card in stock if card.suit == suit]
        for drawn in combinations(units, 5 - len(kept)):
            counts = held + sum(drawn)
            as_flush = strength_of(counts, True, True)
            if as_flush > target and _without_flush(counts) <= target:
                wins += 1
    return wins
