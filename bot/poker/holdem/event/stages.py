"""The words for how far an event has got, why it is paused, and how it ended."""

from enum import StrEnum
from typing import NamedTuple

from bot.poker.hand import Player

# An event ends if its lobby does not start, or its play does not resume, within this time.
LONGEST_WAIT_SECONDS = 30 * 60
# An opener who is not a manager may pause an event this many times.
BRIEF_PAUSES = 2
# Such a pause ends this many seconds after it was asked for.
BRIEF_PAUSE_LASTS = 5 * 60


class EventStage(StrEnum):
    LOBBY = "lobby"
    CHECK_IN = "check-in"
    PLAYING = "playing"
    OVER = "over"


class Pause(StrEnum):
    """The reason why no new hand is dealt."""

    ASKED = "asked"  # A manager asked for the pause, and it lasts until a host resumes play.
    BRIEF = "brief"  # An opener who is not a manager asked for the pause, and it ends by itself.
    AWAY = "away"  # Every person who could play is away.
    ALONE = "alone"  # Too few players are left, and more may come.
    BREAK = "break"  # A tournament is taking its hourly break.


class Ending(StrEnum):
    """The reason why an event is over."""

    WON = "won"
    NEVER_STARTED = "never-started"
    TOO_FEW = "too-few"  # Fewer than two players were ready at a tournament's start.
    MISSED = "missed"  # The bot was not running at a tournament's start, or for an hour after.
    UNFINISHED = "unfinished"  # Nobody played on for 30 minutes.
    ABANDONED = "abandoned"  # Nobody played on, and an earlier release gave points by chips.
    COUNTED = "counted"  # The event was unfinished, and a manager has since said that it counts.
    NO_PEOPLE = "no-people"
    BY_MANAGER = "by-manager"  # A manager ended the event without points.
    BY_CHIPS = "by-chips"  # A manager ended the event, and chose to score it by chips.
    RESTORED = "restored"  # The event was in play in a backup that has been restored.
    ELSEWHERE = "elsewhere"  # Before its start, the event was opened again in another channel.
    TOO_EARLY = "too-early"  # A wrong clock had the event opened ahead of an earlier night.
    LEAGUE_STOPPED = "league-stopped"  # The event's league was stopped before its start.
    LAST_HAND = "last-hand"  # A drop-in table dealt the most hands that it may.

    @property
    def gives_points(self) -> bool:
        return self not in (Ending.UNFINISHED, Ending.BY_MANAGER, Ending.RESTORED)


class HostAction(StrEnum):
    PAUSED = "paused"
    RESUMED = "resumed"
    REMOVED = "removed"


class Notice(NamedTuple):
    """The last thing that a host did, kept so that the table's messages can report it."""

    action: HostAction
    by: Player
    # This many hands had been dealt at the time.
    hand: int
    # For a removal, this is the entry that was removed.
    entry: int | None = None


class Result(NamedTuple):
    """How one entrant finished. The last two fields are None if the event gives them no points."""

    place: int | None = None
    points: int | None = None
    place_among_people: int | None = None
