"""The settings of an event: the terms that its host chooses, and the house rules of its form."""

from enum import StrEnum
from typing import NamedTuple

from bot.poker.holdem.betting import Blinds
from bot.poker.holdem.variant import HOLDEM


class Pace(StrEnum):
    QUICK = "quick"
    NORMAL = "normal"
    LONG = "long"

    @property
    def hands_a_level(self) -> int:
        """Returns the number of hands after which the blinds rise in a game."""
        return {Pace.QUICK: 4, Pace.NORMAL: 8, Pace.LONG: 16}[self]

    @property
    def hours(self) -> int:
        """Returns the number of hours that a tournament is planned to last."""
        return {Pace.QUICK: 1, Pace.NORMAL: 2, Pace.LONG: 3}[self]


class Terms(NamedTuple):
    """The choices that a host makes when opening an event."""

    pace: Pace
    # A player has this many seconds for a turn.
    clock: int
    chips: int
    reentries: int = 0
    # If this is set, every card may be seen at the end without the players having to agree.
    open_cards: bool = False
    variant: str = HOLDEM.name
    # The blinds stay at these if they are set, and otherwise follow the form's ladder.
    blinds: Blinds | None = None
    # If this is set, the clock does not run for a person who is alone with computers.
    waits_when_alone: bool = False


class HouseRules(NamedTuple):
    """The rules of a form that a later release may change.

    They are stored with each event, so an event keeps the rules that it began with.
    """

    # The blinds follow `ladders.smooth` if this is set, and otherwise `ladders.steep`.
    has_smooth_ladder: bool = False
    # The smooth ladder begins at `ladders.first_step` if this is set, and otherwise at 10/20.
    skips_small_blinds: bool = False
    # Late entry closes after a fixed time if this is set, and otherwise after three levels.
    has_timed_entry: bool = False
    has_hand_for_hand: bool = False
    time_bank_seconds: int = 0
    # A player who stays away too long loses their seat.
    removes_absent: bool = True
