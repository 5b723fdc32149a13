"""What the parts of a form remember during play.

Every event has all of these values. Those that its form does not use keep their defaults.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class CheckInState:
    """When a tournament starts, and who has checked in for that start."""

    # This is None if the tournament starts when the host presses `Start`.
    starts_at: int | None = None
    # The start time has passed, and the tournament is waiting for a second player.
    is_late: bool = False
    checked_in: frozenset[int] = frozenset()


@dataclass(frozen=True)
class LevelState:
    """How far a tournament has come through its timed levels and breaks."""

    # The length of a level is set at the start, and is None until then.
    level_seconds: int | None = None
    # The time banks have already grown for this many levels.
    levels_banked: int = 0
    breaks_begun: int = 0


@dataclass(frozen=True)
class DropInState:
    """What the players of a drop-in table are waiting for. Each field is keyed by entry."""

    # These players are in line for a seat, or have lost their chips and have not topped up.
    waiting_since: Mapping[int, float] = field(default_factory=dict)
    wants_top_up: frozenset[int] = frozenset()
    # These players are sitting out, and have not asked to sit in again.
    sat_out_at: Mapping[int, float] = field(default_factory=dict)

    def with_wait(self, entry: int, since: float) -> "DropInState":
        return replace(self, waiting_since={**self.waiting_since, entry: since})

    def with_top_up_request(self, entry: int) -> "DropInState":
        return replace(self, wants_top_up=self.wants_top_up | {entry})

    def without_wait(self, entry: int) -> "DropInState":
        """Returns the state in which this entry waits for neither a seat nor a top-up."""
        return replace(
            self,
            waiting_since=_without(self.waiting_since, entry),
            wants_top_up=self.wants_top_up - {entry},
        )

    def with_sit_out(self, entry: int, since: float) -> "DropInState":
        """Records that this entry sits out. Asking a second time does not restart the clock."""
        return replace(self, sat_out_at={entry: since, **self.sat_out_at})

    def without_sit_out(self, entry: int) -> "DropInState":
        return replace(self, sat_out_at=_without(self.sat_out_at, entry))


def _without(times: Mapping[int, float], entry: int) -> dict[int, float]:
    return {other: time for other, time in times.items() if other != entry}
