"""A time in which players could not play, or that a clock which was set has skipped."""

from typing import NamedTuple


class Outage(NamedTuple):
    since: float | None  # None for a restart, whose start nobody noted
    until: float  # earlier than `since` if the clock was set back

    def postponed(self, began: float) -> float:
        """The start of a wait, moved so that the outage takes none of it, where that is known."""
        length = 0 if self.since is None else self.until - self.since
        return min(began + length, self.until)
