"""The words for how far an event has got."""

from enum import StrEnum
from typing import NamedTuple

from bot.poker.hand import Player

LONGEST_WAIT_SECONDS = 30 * 60  # seconds for a lobby to start, or a pause to end
BRIEF_PAUSES = 2  # An opener who is no manager has so many in one event.
BRIEF_PAUSE_LASTS = 5 * 60  # These seconds count from when it is asked for.


class EventStage(StrEnum):
    LOBBY = "lobby"
    CHECK_IN = "check-in"
    PLAYING = "playing"
    OVER = "over"


class Pause(StrEnum):
    """Why no new hand is dealt."""

    ASKED = "asked"  # A manager asked for it, and it lasts until a host resumes play.
    BRIEF = "brief"  # An opener who is no manager asked for it, and it ends by itself.
    AWAY = "away"
    ALONE = "alone"
    BREAK = "break"


class Ending(StrEnum):
    WON = "won"
    NEVER_STARTED = "never-started"
    TOO_FEW = "too-few"
    MISSED = "missed"
    UNFINISHED = "unfinished"  # Nobody played on for 30 minutes.
    ABANDONED = "abandoned"  # The same, under the earlier rule, which gave points by chips.
    COUNTED = "counted"  # It was unfinished, and a manager has since said that it counts.
    NO_PEOPLE = "no-people"
    BY_MANAGER = "by-manager"
    BY_CHIPS = "by-chips"  # A manager chose to score it by chips.
    RESTORED = "restored"  # It came back to life in a copy.
    ELSEWHERE = "elsewhere"  # Before its start, it was opened again in another channel.
    TOO_EARLY = "too-early"  # A wrong clock had it opened ahead of an earlier night.
    LAST_HAND = "last-hand"

    @property
    def gives_points(self) -> bool:
        return self not in (Ending.UNFINISHED, Ending.BY_MANAGER, Ending.RESTORED)


class HostAction(StrEnum):
    PAUSED = "paused"
    RESUMED = "resumed"
    REMOVED = "removed"


class Notice(NamedTuple):
    """The last thing that a host did, for the table to say."""

    action: HostAction
    by: Player
    hand: int  # how many had been dealt
    entry: int | None = None  # to whom


class Result(NamedTuple):
    place: int | None = None
    points: int | None = None  # None if it does not count for them
    place_among_people: int | None = None  # the same
