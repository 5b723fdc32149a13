"""What both kinds of copy have in common."""

from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

DAYS_KEPT = 7  # Only the days on which the bot ran are counted.
STAMP = "%Y%m%d-%H%M%S"


class Copy(NamedTuple):
    made_at: float
    path: Path


def time_of_stamp(stamp: str) -> float | None:
    """Returns the Unix time that a stamp in a file's name gives, or None if it is no stamp."""
    try:
        return datetime.strptime(stamp, STAMP).replace(tzinfo=UTC).timestamp()
    except ValueError:
        return None
