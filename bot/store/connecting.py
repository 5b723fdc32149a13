"""Opens a database, so that its errors name their fix."""

import errno
import os
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import aiosqlite

from bot.store.sql import Sql

_OLDEST_SQLITE = 3, 35
_MAY_PASS = sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR

RESTORE = "Restore a backup with `pokerbot restore`, or set POKER_DATABASE to another file."
_FIXES = {
    sqlite3.SQLITE_BUSY: "Close the other program that is writing to it.",
    sqlite3.SQLITE_CANTOPEN: "Set POKER_DATABASE to a file in a folder that this user may write.",
    sqlite3.SQLITE_FULL: "Free some disk space.",
    sqlite3.SQLITE_IOERR: "Check the disk and its free space.",
    sqlite3.SQLITE_READONLY: "Let this user write to the file and to its folder.",
}


class UnusableDatabase(Exception):
    """Says in one line what is wrong with the file and what to do."""

    @property
    def is_temporary(self) -> bool:
        """By itself, as a lock or a full disk may."""
        cause = self.__cause__
        return _primary_code(cause) in _MAY_PASS or getattr(cause, "errno", 0) == errno.ENOSPC


def require_sqlite() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise UnusableDatabase(
            f"pokerbot needs SQLite 3.35 or later, and this Python has {sqlite3.sqlite_version}. "
            "Use Docker, Python from python.org, or a system such as Debian 12 or Ubuntu 22.04."
        )


@asynccontextmanager
async def connect(path: Path, *, create: bool = False, timeout: float = 10) -> AsyncIterator[Sql]:
    require_sqlite()
    if not create and not os.path.exists(path):  # Path.exists can raise
        raise UnusableDatabase(
            f"There is no database at {path}. Use the bot's folder, or set POKER_DATABASE."
        )
    if not _can_open(path):  # a failed `aiosqlite.connect` leaves its thread to print a traceback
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
                await connection.interrupt()  # or Ctrl-C would wait for a long statement
                raise
    except sqlite3.Error as error:
        fix = _FIXES.get(_primary_code(error), RESTORE)
        raise UnusableDatabase(f"Cannot use the database {path}: {error}. {fix}") from error


def _primary_code(error: BaseException | None) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _can_open(path: Path) -> bool:
    if os.path.exists(path):
        return os.path.isfile(path) and os.access(path, os.R_OK)
    return os.path.isdir(path.parent) and os.access(path.parent, os.W_OK)
