"""Looks up the best play when short stacks in the blinds either go all in or fold.

When everyone else has folded, the small blind can shove (go all in) or fold, and the big blind can
then call or fold. This game is small enough to solve: there is a pair of strategies that neither
player can improve on. The solution counts chips, and not places in a tournament. All amounts here
are in big blinds.

`scripts/solve_shoves.py` solves the game at each point of a grid of stacks and dead money. For a
spot between the points, the opponent's strategy is blended from the points around it, and each
hand's gain is worked out against that blend.

The data file holds three tables, whose rows have a value for each of the 169 `STARTING_HANDS`:

1. For each hand, the number of deals in which it meets each other hand. A value is one byte.
2. For each hand, its equity against each other hand. A value is two bytes.
3. For each point of the grid, how often each hand shoves, and then how often each hand calls. A
   value is one byte.
"""

import struct
import zlib
from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from importlib import resources
from operator import mul
from typing import NamedTuple

from bot.poker.cards import RANKS, Cards
from bot.poker.holdem.analysis.ranges import StartingHand
from bot.poker.holdem.betting import Betting, Street

# The grid covers these stacks, and dead money from none up to MOST_DEAD.
LEAST_STACK = 1
MOST_STACK = 12
MOST_DEAD = 2
# The grid has this many steps to a big blind.
STEPS = 10
# These are all the starting hands, in the order that the data has them.
STARTING_HANDS = [
    StartingHand(high, low, suits)
    for high in reversed(RANKS)
    for low in range(high, 1, -1)
    for suits in ([""] if high == low else ["s", "o"])
]
DATA = "shoving.bin"
# The data stores an equity as a share of WHOLE_POT, and a frequency as a share of ALWAYS.
WHOLE_POT = 65_535
ALWAYS = 255

_PLACES = {hand: place for place, hand in enumerate(STARTING_HANDS)}
_EQUITIES_START = len(STARTING_HANDS) ** 2
_STRATEGIES_START = _EQUITIES_START + 2 * len(STARTING_HANDS) ** 2
_POINTS_FOR_EACH_STACK = MOST_DEAD * STEPS + 1

_COMBINATIONS_BY_SUITS = {"": 6, "s": 4, "o": 12}
_ALL_COMBINATIONS = 1326
_SMALL_BLIND = 0.5
_BIG_BLIND = 1
# With a gain smaller than this, the solution may go all in only some of the time.
_NEGLIGIBLE_GAIN = 0.002


class Decision(IntEnum):
    """The small blind decides whether to shove, and the big blind whether to call."""

    SHOVE = 0
    CALL = 1


class Spot(NamedTuple):
    """A spot is one decision, with everything that affects it apart from the cards."""

    decision: Decision
    # This is the smaller of the two stacks, including its blind.
    stack: float
    # Dead money is what the pot holds besides the blinds, such as an ante.
    dead: float = 0

    def gain(self, hand: StartingHand) -> float:
        """Returns how much more going all in earns than folding, against the solution."""
        return self.gain_against(hand, self._opponents_strategy())

    def how_often(self, hand: StartingHand) -> float:
        """Returns how often the solution goes all in with a hand, from 0 to 1."""
        return self.strategy([hand])[hand]

    def strategy(self, hands: Sequence[StartingHand] = STARTING_HANDS) -> dict[StartingHand, float]:
        """Returns how often the solution goes all in with each of the hands."""
        own = self._blended_strategy(self.decision)
        theirs = self._opponents_strategy()
        frequencies = {}
        for hand in hands:
            gain = self.gain_against(hand, theirs)
            if abs(gain) < _NEGLIGIBLE_GAIN:
                frequencies[hand] = own[_PLACES[hand]]
            else:
                frequencies[hand] = 1.0 if gain > 0 else 0.0
        return frequencies

    def share(self) -> float:
        """Returns the share of all hands with which the solution goes all in."""
        frequencies = self.strategy()
        going_in = sum(
            _COMBINATIONS_BY_SUITS[hand.suits] * frequencies[hand] for hand in STARTING_HANDS
        )
        return going_in / _ALL_COMBINATIONS

    def gain_against(self, hand: StartingHand, theirs: Sequence[float]) -> float:
        """Returns how much more going all in earns than folding, against any strategy.

        `theirs` is how often the opponent goes all in with each of the `STARTING_HANDS`.
        """
        deals, equities = against_each(hand)
        showdowns_by_hand = list(map(mul, deals, theirs))
        showdowns = sum(showdowns_by_hand)
        pots_won = sum(map(mul, showdowns_by_hand, equities)) / WHOLE_POT
        showdown_profit = pots_won * (2 * self.stack + self.dead) - showdowns * self.stack
        # Folding would lose the player's blind, so that blind is added to the average profit.
        if self.decision is Decision.CALL:
            return showdown_profit / showdowns + _BIG_BLIND
        uncalled_profit = (sum(deals) - showdowns) * (_BIG_BLIND + self.dead)
        return (showdown_profit + uncalled_profit) / sum(deals) + _SMALL_BLIND

    def _opponents_strategy(self) -> list[float]:
        theirs = Decision.CALL if self.decision is Decision.SHOVE else Decision.SHOVE
        return self._blended_strategy(theirs)

    def _blended_strategy(self, decision: Decision) -> list[float]:
        """Blends the strategies at the points of the grid around this spot, by their nearness."""
        blend = [0.0] * len(STARTING_HANDS)
        for row, row_weight in _nearest_steps((self.stack - LEAST_STACK) * STEPS):
            for column, column_weight in _nearest_steps(self.dead * STEPS):
                weight = row_weight * column_weight
                stored = _stored_strategy(row, column, decision)
                blend = [
                    so_far + weight * frequency / ALWAYS
                    for so_far, frequency in zip(blend, stored, strict=True)
                ]
        return blend


def spot_of(betting: Betting) -> Spot | None:
    """Returns the spot of the player to act, or None if the solution does not cover it."""
    if betting.turn is None or betting.street is not Street.PREFLOP:
        return None
    small, big = betting.blinds
    posts = betting.forced.posts
    players = sorted(betting.still_in, key=lambda player: posts[player])
    only_blinds_are_left = [posts[player] for player in players] == [small, big]
    if not only_blinds_are_left or big != 2 * small:
        return None
    stack = min(betting.bets[player] + betting.stacks[player] for player in players)
    if not LEAST_STACK * big < stack <= MOST_STACK * big:
        return None
    dead = sum(betting.antes) / big
    moves = [action for action in betting.actions if not action.move.folds]
    if betting.turn == players[0]:
        return None if moves else Spot(Decision.SHOVE, stack / big, dead)
    faces_a_shove = len(moves) == 1 and betting.price >= stack
    return Spot(Decision.CALL, stack / big, dead) if faces_a_shove else None


def starting_hand_of(hole: Cards) -> StartingHand:
    """Returns the starting hand of two hole cards, which may be in either order."""
    return StartingHand.of(tuple(sorted(hole, reverse=True)))


def against_each(hand: StartingHand) -> tuple[Sequence[int], Sequence[int]]:
    """Returns how many deals pit a hand against each starting hand, and its equity in them."""
    size = len(STARTING_HANDS)
    start = _PLACES[hand] * size
    deals = _data()[start : start + size]
    equities = struct.unpack_from(f"<{size}H", _data(), _EQUITIES_START + 2 * start)
    return deals, equities


def _stored_strategy(row: int, column: int, decision: Decision) -> bytes:
    """Returns the strategy at one point of the grid. Rows are stacks, and columns dead money."""
    point = row * _POINTS_FOR_EACH_STACK + column
    start = _STRATEGIES_START + (2 * point + decision) * len(STARTING_HANDS)
    return _data()[start : start + len(STARTING_HANDS)]


def _nearest_steps(position: float) -> list[tuple[int, float]]:
    """Returns the one or two whole steps nearest to a position, with weights that add up to 1."""
    below, fraction = divmod(round(position, 6), 1)
    if not fraction:
        return [(int(below), 1.0)]
    return [(int(below), 1 - fraction), (int(below) + 1, fraction)]


@cache
def _data() -> bytes:
    return zlib.decompress(resources.files(__package__).joinpath(DATA).read_bytes())
