"""What a host chooses, and the blinds that follow from it."""

from enum import StrEnum
from typing import NamedTuple

from bot.poker.holdem.betting import Blinds

DEFAULT_CLOCK = 45  # seconds
LATE_ENTRY_LEVELS = 3

_SMALL_BLINDS = (10, 15, 25, 50, 75, 100, 150, 200, 300, 500)


class Pace(StrEnum):
    QUICK = "quick"
    NORMAL = "normal"
    LONG = "long"

    @property
    def hands_a_level(self) -> int:
        return {Pace.QUICK: 4, Pace.NORMAL: 8, Pace.LONG: 16}[self]

    @property
    def minutes_a_level(self) -> int:
        return {Pace.QUICK: 5, Pace.NORMAL: 10, Pace.LONG: 20}[self]


class Terms(NamedTuple):
    pace: Pace = Pace.NORMAL
    clock: int = DEFAULT_CLOCK
    chips: int = 1500
    reentries: int = 0


def blinds_at(level: int) -> Blinds:
    doublings = max(0, level - len(_SMALL_BLINDS) + 1)
    small = _SMALL_BLINDS[level - doublings] << doublings
    return Blinds(small, 2 * small)
