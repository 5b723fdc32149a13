"""The stakes of each level, from level 0."""

import math

from bot.poker.holdem.betting import Blinds, Stakes

_STEEP = (10, 15, 25, 50, 75, 100, 150, 200, 300, 500)  # small blinds, which then double
_SMOOTH = (10, 15, 20, 30, 40, 50, 75)  # and then the same, ten times as large
_LEVELS_WITHOUT_ANTE = 3


def steep(level: int) -> Stakes:
    doublings = max(0, level - len(_STEEP) + 1)
    small = _STEEP[level - doublings] << doublings
    return Stakes(Blinds(small, 2 * small))


def smooth(level: int) -> Stakes:
    tens, step = divmod(level, len(_SMOOTH))
    small = _SMOOTH[step] * 10**tens
    return Stakes(Blinds(small, 2 * small), ante=2 * small if level >= _LEVELS_WITHOUT_ANTE else 0)


def smooth_level_of(big_blind: float) -> float:
    """With a fraction, for a size between two."""
    return len(_SMOOTH) * math.log10(big_blind / smooth(0).blinds.big)
