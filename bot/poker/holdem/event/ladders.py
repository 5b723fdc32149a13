"""The blinds and the ante of each level. Levels are counted from 0."""

import math

from bot.poker.holdem.betting import Blinds, Stakes

# After the last of these, the blinds double at each level.
_STEEP_SMALL_BLINDS = (10, 15, 25, 50, 75, 100, 150, 200, 300, 500)
# After the last of these, the same steps repeat, ten times as large.
_SMOOTH_SMALL_BLINDS = (10, 15, 20, 30, 40, 50, 75)
_LEVELS_WITHOUT_ANTE = 3
_MOST_BIG_BLINDS_AT_START = 200
# This step is 30/60, which suits the default chips. A host who gives more gets a deeper start.
_HIGHEST_FIRST_STEP = 3


def steep(level: int) -> Stakes:
    """Returns a level's stakes on the ladder for short games, which has no ante."""
    doublings = max(0, level - len(_STEEP_SMALL_BLINDS) + 1)
    small_blind = _STEEP_SMALL_BLINDS[level - doublings] * 2**doublings
    return Stakes(Blinds(small_blind, 2 * small_blind))


def smooth(level: int, first_step: int = 0) -> Stakes:
    """Returns a level's stakes on the ladder for tournaments, whose ante is one big blind.

    Level 0 has the blinds of `first_step`, and each later level is one step higher.
    """
    repeats, step = divmod(first_step + level, len(_SMOOTH_SMALL_BLINDS))
    small_blind = _SMOOTH_SMALL_BLINDS[step] * 10**repeats
    big_blind = 2 * small_blind
    ante = big_blind if level >= _LEVELS_WITHOUT_ANTE else 0
    return Stakes(Blinds(small_blind, big_blind), ante)


def first_step(chips: int) -> int:
    """Returns the step of `smooth` at which a tournament with these starting chips begins.

    Steps at which a stack would be over 200 big blinds are skipped, as hardly anyone goes out then.
    """
    for step in range(_HIGHEST_FIRST_STEP):
        if chips <= _MOST_BIG_BLINDS_AT_START * smooth(step).blinds.big:
            return step
    return _HIGHEST_FIRST_STEP


def smooth_step_of(big_blind: float) -> float:
    """Returns the approximate step, with a fraction, at which `smooth` reaches this big blind."""
    return len(_SMOOTH_SMALL_BLINDS) * math.log10(big_blind / smooth(0).blinds.big)
