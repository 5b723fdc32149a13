"""Counts the exact odds of pick-a-card from the rules in `pick`.

For each first card, it counts how often the hand ends with each strength. Comparing a pick's counts
with the house's counts then gives the chances of a win, a tie and a loss.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, product
from math import factorial, prod
from typing import NamedTuple

from bot.poker import pick
from bot.poker.cards import RANKS, Card
from bot.poker.ranking import Outcome, Strength

# The fifth card is one of 13, or of 12 after four of a kind. Both numbers divide this weight, so
# all counts stay whole.
_WHOLE_WEIGHT = 12 * 13


class Odds(NamedTuple):
    win: float
    tie: float
    lose: float
    # A win earns this many points, which makes every pick worth about 100 a hand on average.
    points: int


@cache
def odds() -> dict[Card, Odds]:
    """Returns the odds of each pick, from the two up to the ace."""
    cards = [Card(rank) for rank in RANKS]
    endings_by_first_card = {card: Counter[Strength]() for card in cards}
    for four in combinations_with_replacement(cards, 4):
        orders = factorial(4) // prod(map(factorial, Counter(four).values()))
        endings = [pick.rank((*four, card)) for card in cards if pick.may_join(four, card)]
        weight = orders * _WHOLE_WEIGHT // len(endings)
        for first, ending in product(four, endings):
            endings_by_first_card[first][ending] += weight
    # The house's first card is equally likely to be any card.
    house = sum(endings_by_first_card.values(), Counter[Strength]())
    return {card: _against(player, house) for card, player in endings_by_first_card.items()}


def odds_table() -> str:
    rows = (
        f"{card!s:>4} {chances.win:7.2%} {chances.tie:6.2%} {chances.lose:7.2%} {chances.points:4}"
        for card, chances in odds().items()
    )
    return "\n".join(("Pick     Win    Tie    Lose  Pts", *rows))


def _against(player: Counter[Strength], house: Counter[Strength]) -> Odds:
    ways: Counter[Outcome] = Counter()
    for (mine, my_share), (theirs, their_share) in product(player.items(), house.items()):
        ways[Outcome.of(mine, theirs)] += my_share * their_share
    win, lose, tie = (Fraction(ways[outcome], ways.total()) for outcome in Outcome)
    return Odds(float(win), float(tie), float(lose), round(100 / win))
