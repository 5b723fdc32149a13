"""Pick-a-card's exact odds, counted from the rules in `pick`."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import NamedTuple

from bot.poker import pick
from bot.poker.cards import NUMBERED, RANKS, Card, Cards
from bot.poker.ranking import Outcome, Strength


class Odds(NamedTuple):
    win: float
    tie: float
    lose: float
    points: int  # for a win; it makes every pick worth 100 a hand on average


@cache
def odds() -> dict[Card, Odds]:
    """For each pick, from the two up to the ace."""
    house = weights(())
    return {card: _against(weights((card,)), house) for card in map(Card, RANKS)}


def weights(held: Cards) -> Counter[Strength]:
    """How often a hand that starts with `held` ends at each rank, in whole shares."""
    shares: Counter[Strength] = Counter()
    for drawn in combinations_with_replacement(NUMBERED.values(), 4 - len(held)):
        orders = factorial(len(drawn)) // prod(map(factorial, Counter(drawn).values()))
        four = held + drawn
        fifths = [card for card in NUMBERED.values() if pick.may_join(four, card)]
        share = orders * 12 * 13 // len(fifths)  # exact, since there are 12 or 13 fifth cards
        for fifth in fifths:
            shares[pick.rank((*four, fifth))] += share
    return shares


def _against(player: Counter[Strength], house: Counter[Strength]) -> Odds:
    ways: Counter[Outcome] = Counter()
    for mine, my_share in player.items():
        for theirs, their_share in house.items():
            ways[Outcome.of(mine, theirs)] += my_share * their_share
    win, lose, tie = (Fraction(ways[outcome], ways.total()) for outcome in Outcome)
    return Odds(float(win), float(tie), float(lose), round(100 / win))
