"""Shove or fold between the blinds, which can be solved. It counts chips, and not places.

All is in big blinds. `scripts/solve_shoves.py` makes the data: the equity of each of the 169
starting hands against each other, and the equilibrium on a grid of stacks and dead money. Between
the grid's points, a hand's gain is counted afresh against the mixture of their strategies.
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

LEAST_STACK, MOST_STACK, MOST_DEAD = 1, 12, 2
STEPS = 10  # of the grid, to a big blind
KINDS = [
    StartingHand(high, low, suits)
    for high in reversed(RANKS)
    for low in range(high, 1, -1)
    for suits in ([""] if high == low else "so")
]
DATA = "shoving.bin"
WHOLE_POT, ALWAYS = 65_535, 255  # as the data has an equity, and how often a hand goes in

_PLACES = {kind: place for place, kind in enumerate(KINDS)}
_COMBINATIONS = {"": 6, "s": 4, "o": 12}
_NEARLY_LEVEL = 0.002  # a gain so small that the hand may be mixed


class Decision(IntEnum):
    SHOVE = 0  # the small blind's
    CALL = 1  # the big blind's


class Spot(NamedTuple):
    decision: Decision
    stack: float  # that both can bet, their blinds included
    dead: float = 0  # in the pot besides, as an ante is

    def gain(self, kind: StartingHand) -> float:
        """Of going all in, over folding."""
        return self.gain_against(kind, self._on_the_grid(Decision(1 - self.decision)))

    def how_often(self, kind: StartingHand) -> float:
        """That the solution goes all in with it."""
        return self.strategy([kind])[kind]

    def strategy(self, kinds: Sequence[StartingHand] = KINDS) -> dict[StartingHand, float]:
        own, theirs = (self._on_the_grid(Decision(d)) for d in (self.decision, 1 - self.decision))
        gains = {kind: self.gain_against(kind, theirs) for kind in kinds}
        return {
            kind: own[_PLACES[kind]] if abs(gain) < _NEARLY_LEVEL else float(gain > 0)
            for kind, gain in gains.items()
        }

    def share(self) -> float:
        """Of all hands, that go all in."""
        going = self.strategy()
        return sum(_COMBINATIONS[kind.suits] * going[kind] for kind in KINDS) / 1326

    def gain_against(self, kind: StartingHand, theirs: Sequence[float]) -> float:
        """`theirs` is how often the opponent goes all in with each of the `KINDS`."""
        deals, equities = against_each(kind)
        meetings = list(map(mul, deals, theirs))
        met, pots = sum(meetings), sum(map(mul, meetings, equities)) / WHOLE_POT
        at_showdown = pots * (2 * self.stack + self.dead) - met * self.stack
        if self.decision is Decision.CALL:
            return at_showdown / met + 1
        return (at_showdown + (sum(deals) - met) * (1 + self.dead)) / sum(deals) + 0.5

    def _on_the_grid(self, decision: Decision) -> list[float]:
        """Between the four points around it."""
        mixed, size = [0.0] * len(KINDS), len(KINDS)
        for row, row_weight in _between((self.stack - LEAST_STACK) * STEPS):
            for column, column_weight in _between(self.dead * STEPS):
                point = row * (MOST_DEAD * STEPS + 1) + column
                start, weight = (3 * size + 2 * point + decision) * size, row_weight * column_weight
                stored = _data()[start : start + size]
                mixed = [m + weight * s / ALWAYS for m, s in zip(mixed, stored, strict=True)]
        return mixed


def spot_of(betting: Betting) -> Spot | None:
    """That the player to act is in, if the others have folded and a stack is short enough."""
    (small, big), me, posts = betting.blinds, betting.turn, betting.forced.posts
    blinds = sorted(betting.still_in, key=lambda player: posts[player])
    is_between_blinds = [posts[player] for player in blinds] == [small, big] and big == 2 * small
    if me is None or betting.street is not Street.PREFLOP or not is_between_blinds:
        return None
    stack = min(betting.bets[player] + betting.stacks[player] for player in blinds)
    moves = [action for action in betting.actions if not action.move.folds]
    if not LEAST_STACK * big < stack <= MOST_STACK * big:
        return None
    dead = sum(betting.antes) / big
    if me == blinds[0]:
        return None if moves else Spot(Decision.SHOVE, stack / big, dead)
    is_shoved = len(moves) == 1 and betting.price >= stack
    return Spot(Decision.CALL, stack / big, dead) if is_shoved else None


def kind_of(hole: Cards) -> StartingHand:
    return StartingHand.of(tuple(sorted(hole, reverse=True)))


def against_each(kind: StartingHand) -> tuple[Sequence[int], Sequence[int]]:
    """Of the `KINDS`: the deals in which they share no card, and this one's equity."""
    size, place = len(KINDS), _PLACES[kind]
    equities = struct.unpack_from(f"<{size}H", _data(), (size + 2 * place) * size)
    return _data()[place * size : (place + 1) * size], equities


def _between(position: float) -> list[tuple[int, float]]:
    below, rest = divmod(round(position, 6), 1)
    return [(int(below), 1 - rest), *[(int(below) + 1, rest)] * bool(rest)]


@cache
def _data() -> bytes:
    return zlib.decompress(resources.files(__package__).joinpath(DATA).read_bytes())
