"""What a host chooses."""

from enum import StrEnum
from typing import NamedTuple

from bot.poker.holdem.variant import HOLDEM

LATE_ENTRY_LEVELS = 3


class Pace(StrEnum):
    QUICK = "quick"
    NORMAL = "normal"
    LONG = "long"

    @property
    def hands_a_level(self) -> int:
        """In a game."""
        return {Pace.QUICK: 4, Pace.NORMAL: 8, Pace.LONG: 16}[self]

    @property
    def hours(self) -> int:
        """That a tournament is to last."""
        return {Pace.QUICK: 1, Pace.NORMAL: 2, Pace.LONG: 3}[self]


class Terms(NamedTuple):
    pace: Pace
    clock: int  # seconds for a turn
    chips: int
    reentries: int = 0
    open_cards: bool = False  # whether every card may be seen at the end, with nobody's asking
    variant: str = HOLDEM.name
