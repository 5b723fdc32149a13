"""What a running bot says of itself, in a file beside its database, for `pokerbot doctor`."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bot.store.files import beside

EVERY = 60  # seconds


class Status(NamedTuple):
    at: float
    trouble: str | None = None
    backup_trouble: str | None = None


def read(database: Path) -> Status | None:
    with suppress(OSError, ValueError, TypeError):
        return Status(*json.loads(beside(database, "status").read_bytes()))
    return None


def write(database: Path, status: Status) -> None:
    """In place and at one width, so that it can still tell of a full disk."""
    file = beside(database, "status")
    file.touch(mode=0o600)
    with file.open("r+b") as opened:
        opened.write(json.dumps(status).encode().ljust(2000))
        opened.truncate()
