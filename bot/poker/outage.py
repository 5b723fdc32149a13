"""Describes a time in which players could not play, or which a change of the clock skipped."""

from typing import NamedTuple


class Outage(NamedTuple):
    # This is None after a restart, because nobody noted when the bot stopped.
    since: float | None
    # This is earlier than `since` if the clock was set back.
    until: float

    def postponed(self, began: float) -> float:
        """Moves the start of a wait by the length of the outage, but not past the outage's end.

        An outage of unknown length gives no time back.
        """
        length = 0 if self.since is None else self.until - self.since
        return min(began + length, self.until)
