"""Orders hole cards from best to worst.

Two cards go by a fixed list. Four cards go by all the pairs of cards within them.
"""

from bisect import bisect_right
from functools import cache
from itertools import combinations, islice
from math import comb

from bot.poker.cards import DECK, LETTERS, Cards

# The order is by the sum of two sampled equities: against any hand, and against the best quarter of
# hands.
_BEST_FIRST = """
    AA KK QQ JJ TT AKs 99 AKo AQs AJs 88 AQo ATs AJo 77 ATo KQs A9s 66 KJs KQo A9o A8s A7s 55
    KTs A8o KJo A5s A6s A3s A4s A7o QJs A2s KTo 44 K9s A6o A5o A4o QTs QJo 33 A3o K8s JTs K9o
    A2o K7s QTo K6s Q9s 22 K8o K5s T9s K4s Q8s JTo J9s J8s K2s Q9o K3s K6o Q6s K7o T8s Q5s Q7s
    J7s K5o J9o 98s T7s Q8o J6s T9o Q3s K3o Q4s K4o 97s K2o 87s T6s 86s J8o Q2s J5s 96s Q6o Q5o
    Q7o J4s T8o 98o J3s 76s 65s J7o 95s 75s 97o J2s T5s T7o T4s 87o 85s J5o Q4o J6o T3s Q3o T2s
    54s Q2o T6o 64s 76o 94s 96o 86o 93s 84s 74s J3o J4o 92s 53s T5o J2o 65o 63s 85o 43s 83s 82s
    T4o 95o 73s 75o T3o 54o 42s 52s T2o 94o 62s 64o 84o 53o 74o 72s 92o 32s 93o 63o 83o 43o 73o
    82o 52o 62o 42o 72o 32o
"""
# The fourth power makes a hand's best two cards count for far more than its others.
_WORTH = {name: place**4 for place, name in enumerate(reversed(_BEST_FIRST.split()))}


@cache
def best_first(cards: int = 2) -> list[Cards]:
    """Returns all the hands of two cards, or about as many larger hands, with the best first."""
    sampling_step = comb(len(DECK), cards) // comb(len(DECK), 2)
    sample = islice(combinations(DECK, cards), 0, None, sampling_step)
    return sorted(sample, key=_weakness)


def top_share(hole: Cards) -> float:
    """Returns the share of hands that are at least this good: 0.005 for aces, 1 for 3-2."""
    ranked = best_first(len(hole))
    return bisect_right(ranked, _weakness(hole), key=_weakness) / len(ranked)


def _weakness(hole: Cards) -> int:
    """Returns a key that sorts better hands first, from each two of the cards."""
    return -sum([_WORTH[_name(two)] for two in combinations(hole, 2)])


@cache
def _name(hole: Cards) -> str:
    """Returns the name of two cards' starting hand, such as `AKs`."""
    low, high = sorted(hole)
    ranks = LETTERS[high.rank] + LETTERS[low.rank]
    if low.rank == high.rank:
        return ranks
    return f"{ranks}s" if low.suit == high.suit else f"{ranks}o"
