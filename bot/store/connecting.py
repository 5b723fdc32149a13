"""Blocking connections, for work outside the event loop, whose errors name their fix."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

RESTORE = "Restore a backup, or set POKER_DATABASE to another file."
_FIXES = {
    sqlite3.SQLITE_BUSY: "Close the other program that is writing to it.",
    sqlite3.SQLITE_CANTOPEN: "Set POKER_DATABASE to a file in a folder that this user may write.",
    sqlite3.SQLITE_FULL: "Free some disk space.",
    sqlite3.SQLITE_IOERR: "Check the disk and its free space.",
    sqlite3.SQLITE_READONLY: "Let this user write to the file and to its folder.",
}


class UnusableDatabase(Exception):
    """Says in one line what is wrong with the file and what to do."""


@contextmanager
def connect(
    path: Path, *, create: bool = False, timeout: float = 10
) -> Iterator[sqlite3.Connection]:
    try:
        if not create and not os.path.exists(path):  # Path.exists can raise
            raise UnusableDatabase(
                f"There is no database at {path}. Use the bot's folder, or set POKER_DATABASE."
            )
        with closing(sqlite3.connect(path, timeout=timeout, isolation_level=None)) as connection:
            # Python handles a signal only between its own instructions, so give it some.
            connection.set_progress_handler(lambda: None, 100_000)
            yield connection
    except sqlite3.Error as error:
        raise explained(path, error) from error


def explained(path: Path, error: sqlite3.Error) -> BaseException:
    code = error.sqlite_errorcode & 0xFF  # the low byte is the primary code
    if code == sqlite3.SQLITE_INTERRUPT:
        return KeyboardInterrupt()
    return UnusableDatabase(f"Cannot use the database {path}: {error}. {_FIXES.get(code, RESTORE)}")
