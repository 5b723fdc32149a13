"""Opens a database, and turns SQLite's errors into messages that tell the host what to do."""

import errno
import os
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import aiosqlite

from bot.store.sql import Sql

_OLDEST_SQLITE = 3, 35
_TEMPORARY_FAULTS = sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR

RESTORE = "Restore a backup with `pokerbot restore`, or set POKER_DATABASE to another file."
_FIXES = {
    sqlite3.SQLITE_BUSY: "Close the other program that is writing to it.",
    sqlite3.SQLITE_CANTOPEN: "Set POKER_DATABASE to a file in a folder that this user may write.",
    sqlite3.SQLITE_FULL: "Free some disk space.",
    sqlite3.SQLITE_IOERR: "Check the disk and its free space.",
    sqlite3.SQLITE_READONLY: "Let this user write to the file and to its folder.",
}


class UnusableDatabase(Exception):
    """Its message says in one line what is wrong with the file, and what to do about it."""

    @property
    def is_temporary(self) -> bool:
        """Says whether the cause may go away by itself, as a lock or a full disk may."""
        cause = self.__cause__
        is_disk_full = isinstance(cause, OSError) and cause.errno == errno.ENOSPC
        return is_disk_full or _primary_code(cause) in _TEMPORARY_FAULTS


def require_sqlite() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise UnusableDatabase(
            f"pokerbot needs SQLite 3.35 or later, and this Python has {sqlite3.sqlite_version}. "
            "Use Docker, Python from python.org, or a system such as Debian 12 or Ubuntu 22.04."
        )


@asynccontextmanager
async def connect(path: Path, *, create: bool = False, timeout: float = 10) -> AsyncIterator[Sql]:
    require_sqlite()
    # `Path.exists` raises if a folder on the way cannot be read, and `os.path.exists` does not.
    if not create and not os.path.exists(path):
        raise UnusableDatabase(
            f"There is no database at {path}. Use the bot's folder, or set POKER_DATABASE."
        )
    # This is checked first, because a failed `aiosqlite.connect` prints a traceback of its own.
    if not _can_open(path):
        fix = _FIXES[sqlite3.SQLITE_CANTOPEN]
        raise UnusableDatabase(
            f"Cannot use the database {path}: unable to open database file. {fix}"
        )
    try:
        async with aiosqlite.connect(
            path, timeout=timeout, isolation_level=None, iter_chunk_size=1000
        ) as connection:
            try:
                yield Sql(connection)
            except BaseException:
                # Without this, Ctrl-C would have to wait until a long statement had finished.
                await connection.interrupt()
                raise
    except sqlite3.Error as error:
        fix = _FIXES.get(_primary_code(error), RESTORE)
        raise UnusableDatabase(f"Cannot use the database {path}: {error}. {fix}") from error


def _primary_code(error: BaseException | None) -> int:
    """Returns SQLite's result code without its extended part, or 0 for any other error."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _can_open(path: Path) -> bool:
    if os.path.exists(path):
        return os.path.isfile(path) and os.access(path, os.R_OK)
    return os.path.isdir(path.parent) and os.access(path.parent, os.W_OK)
