"""The words for how far an event has got."""

from enum import StrEnum
from typing import NamedTuple

from bot.poker.hand import Player

PATIENCE = 30 * 60  # seconds for a lobby to start, or a pause to end


class Stage(StrEnum):
    LOBBY = "lobby"
    CHECK_IN = "check-in"
    PLAYING = "playing"
    OVER = "over"


class Pause(StrEnum):
    """Why no new hand is dealt."""

    ASKED = "asked"
    AWAY = "away"
    ALONE = "alone"
    BREAK = "break"


class Ending(StrEnum):
    WON = "won"
    NEVER_STARTED = "never-started"
    TOO_FEW = "too-few"
    MISSED = "missed"
    ABANDONED = "abandoned"
    NO_PEOPLE = "no-people"
    BY_MANAGER = "by-manager"  # and it does not count
    BY_CHIPS = "by-chips"  # a manager's doing too, but it counts
    RESTORED = "restored"  # it came back to life in a copy, and it does not count
    ELSEWHERE = "elsewhere"  # before its start, it was opened again in another channel
    LAST_HAND = "last-hand"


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
