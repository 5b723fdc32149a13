"""Tells the database that was last in use from a copy of it, whose seeds may have been shown.

The mark is a number that the bot counts up each minute, as it stops, and before it shows a seed.
It writes each new mark to the database, and then to a file beside it. A copy that is put in the
database's place has fallen behind that file, or has no such file.

`pokerbot move` makes the one kind of copy whose games go on. It holds the time of the move.
"""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from bot.store.connecting import UnusableDatabase
from bot.store.files import beside
from bot.store.sql import Sql

MOVE_TAKES = 2 * 24 * 3600  # After this many seconds, a copy for moving is like any other.

_LAST_MARK = "mark"
# This file holds the last mark known to have left the write-ahead log for the database's own file.
_CHECKPOINTED_MARK = "checkpoint"

# SQLite's header has the value 1 at this offset if the database keeps no write-ahead log.
_JOURNAL_MODE_OFFSET = 18


def read(path: Path) -> int | None:
    return _read_number(beside(path, _LAST_MARK))


def write(path: Path, mark: int) -> None:
    _write_number(beside(path, _LAST_MARK), mark)


def note_checkpoint(path: Path, mark: int) -> None:
    _write_number(beside(path, _CHECKPOINTED_MARK), mark)


async def store(sql: Sql, mark: int, previous_mark: int) -> None:
    """Stores a new mark. `previous_mark` is what the file holds until `write` is called."""
    await sql.run(
        "UPDATE state SET mark = :mark, previous_mark = :previous_mark, moved_at = NULL",
        mark=mark,
        previous_mark=previous_mark,
    )


async def is_copy(path: Path, sql: Sql) -> bool:
    [state] = await sql.run("SELECT mark, previous_mark FROM state")
    return (read(path) or 0) not in (state["mark"], state["previous_mark"])


async def stored(sql: Sql) -> int:
    """Returns the mark in a database of any format."""
    return int((await _state(sql)).get("mark", 0))


async def is_moving(sql: Sql, now: float) -> bool:
    """Says whether `pokerbot move` has made or left this database within the last two days."""
    moved_at = (await _state(sql)).get("moved_at")
    return moved_at is not None and now < moved_at + MOVE_TAKES


async def note_if_copy(path: Path, sql: Sql, now: float) -> None:
    """Sets the mark's file so that `is_copy` gives the right answer after an upgrade.

    A backup keeps no write-ahead log. That gives it away even if it is of a format with no mark,
    but only until the upgrade turns the log on.
    """
    own, last = await stored(sql), read(path)
    is_backup = await sql.value("PRAGMA journal_mode") != "wal"
    if await is_moving(sql, now) and (last or 0) <= own:
        write(path, own)
    elif is_backup or (own and last is None):
        write(path, max(last or 0, own + 1))
    elif last is None:
        write(path, own)


def require_own_log(path: Path) -> None:
    """Refuses a copy that stands beside the write-ahead log of the database that it replaced.

    SQLite would mix the two as soon as it opened them. Call this before the process has opened the
    database, because closing a file drops all of a process's locks on it.
    """
    log = Path(f"{os.path.realpath(path)}-wal")
    with suppress(OSError, sqlite3.Error):  # Opening the database will then say what is wrong.
        if log.stat().st_size and _is_older_than_its_log(path):
            raise UnusableDatabase(
                f"{path} is a copy, and {log.name} beside it belongs to the database that it "
                "replaced. Move that file away, or put the copy in place with `pokerbot restore`."
            )


def _is_older_than_its_log(path: Path) -> bool:
    with path.open("rb") as file:
        file.seek(_JOURNAL_MODE_OFFSET)
        if file.read(1) == b"\x01":
            return True
    checkpointed = _read_number(beside(path, _CHECKPOINTED_MARK)) or 0
    # SQLite reads an immutable file by itself, and leaves the log alone.
    with closing(sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1", uri=True)) as alone:
        return bool(alone.execute("SELECT 1 FROM state WHERE mark < ?", [checkpointed]).fetchone())


async def _state(sql: Sql) -> dict[str, int]:
    return dict(await sql.one("SELECT * FROM state") or {})


def _read_number(file: Path) -> int | None:
    with suppress(FileNotFoundError, ValueError):
        return int(file.read_bytes())
    return None


def _write_number(file: Path, number: int) -> None:
    """Writes in place and at one width, so that no full disk or power cut can spoil the file."""
    with open(os.open(file, os.O_RDWR | os.O_CREAT, 0o600), "r+b") as opened:
        opened.write(b"%020d" % number)
        opened.flush()
        os.fsync(opened.fileno())
