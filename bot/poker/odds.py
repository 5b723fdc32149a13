"""Pick-a-card's exact odds, counted from the rules in `pick`."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, product
from math import factorial, prod
from typing import NamedTuple

from bot.poker import pick
from bot.poker.cards import RANKS, Card
from bot.poker.ranking import Outcome, Strength


class Odds(NamedTuple):
    win: float
    tie: float
    lose: float
    points: int  # for a win; it makes every pick worth 100 a hand on average


@cache
def odds() -> dict[Card, Odds]:
    """For each pick, from the two up to the ace."""
    # For each first card, how often the hand ends at each rank, in whole shares.
    shares: dict[Card, Counter[Strength]] = {Card(rank): Counter() for rank in RANKS}
    for four in combinations_with_replacement(shares, 4):
        orders = factorial(4) // prod(map(factorial, Counter(four).values()))
        endings = [pick.rank((*four, card)) for card in shares if pick.may_join(four, card)]
        share = orders * 12 * 13 // len(endings)  # exact, since there are 12 or 13 fifth cards
        for first, ending in product(four, endings):
            shares[first][ending] += share
    house = sum(shares.values(), Counter[Strength]())  # its first card is as likely to be any
    return {card: _against(player, house) for card, player in shares.items()}


def odds_table() -> str:
    rows = (
        f"{card!s:>4} {o.win:7.2%} {o.tie:6.2%} {o.lose:7.2%} {o.points:4}"
        for card, o in odds().items()
    )
    return "\n".join(("Pick     Win    Tie    Lose  Pts", *rows))


def _against(player: Counter[Strength], house: Counter[Strength]) -> Odds:
    ways: Counter[Outcome] = Counter()
    for (mine, my_share), (theirs, their_share) in product(player.items(), house.items()):
        ways[Outcome.of(mine, theirs)] += my_share * their_share
    win, lose, tie = (Fraction(ways[outcome], ways.total()) for outcome in Outcome)
    return Odds(float(win), float(tie), float(lose), round(100 / win))
