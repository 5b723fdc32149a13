"""The status file, in which a running bot tells `pokerbot doctor` how it is."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bot.store.files import beside

# A running bot rewrites the file this often.
INTERVAL_SECONDS = 60
_FILE_BYTES = 2000


class Status(NamedTuple):
    written_at: float
    trouble: str | None = None
    backup_trouble: str | None = None


def read(database: Path) -> Status | None:
    """Returns the status from the file beside the database, or None if it cannot be read."""
    with suppress(OSError, ValueError, TypeError):
        return Status(*json.loads(beside(database, "status").read_bytes()))
    return None


def write(database: Path, status: Status) -> None:
    """Overwrites the file in place. It is padded, so that it needs no new space on a full disk."""
    file = beside(database, "status")
    file.touch(mode=0o600)
    with file.open("r+b") as opened:
        opened.write(json.dumps(status).encode().ljust(_FILE_BYTES))
        opened.truncate()
