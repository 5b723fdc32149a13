"""Tells the database that was last in use from a copy of it, whose seeds may have been shown.

The bot counts up a mark in the database and then in a file beside it: each minute, as it stops,
and before it shows a seed. A copy that is put back has fallen behind that file, or has none.
"""

import os
from contextlib import suppress
from pathlib import Path

from bot.store.files import beside
from bot.store.sql import Sql

MOVE_TAKES = 2 * 24 * 3600  # seconds at most, after which a copy for moving is like any other


def read(path: Path) -> int | None:
    with suppress(FileNotFoundError, ValueError):
        return int(beside(path, "mark").read_bytes())
    return None


def write(path: Path, mark: int) -> None:
    """In place and at one width, so that neither a full disk nor a power cut can spoil it."""
    with open(os.open(beside(path, "mark"), os.O_RDWR | os.O_CREAT, 0o600), "r+b") as file:
        file.write(b"%020d" % mark)
        file.flush()
        os.fsync(file.fileno())


def remove(path: Path) -> None:
    beside(path, "mark").unlink(missing_ok=True)


async def note_if_copy(path: Path, sql: Sql, now: float) -> None:
    """Before an upgrade hides the sign of an older format's backup: it has no write-ahead log."""
    own, is_moving = await _stored(sql, now)
    is_backup, last = await sql.value("PRAGMA journal_mode") != "wal", read(path)
    if is_moving and (last or 0) <= own:
        write(path, own)
    elif is_backup or (own and last is None):
        write(path, max(last or 0, own + 1))
    elif last is None:
        write(path, own)


async def is_copy(path: Path, sql: Sql) -> bool:
    """The database is one ahead if the bot died between the two writes."""
    return await sql.value("SELECT mark FROM state") - (read(path) or 0) not in (0, 1)


async def is_moving_here(path: Path, copy: Sql, now: float) -> bool:
    own, is_moving = await _stored(copy, now)
    return is_moving and (read(path) or 0) <= own


async def store(sql: Sql, mark: int) -> None:
    await sql.run("UPDATE state SET mark = :mark, moved_at = NULL", mark=mark)


async def _stored(sql: Sql, now: float) -> tuple[int, bool]:
    """For a database of any format."""
    state = dict(await sql.one("SELECT * FROM state") or {})
    return state.get("mark", 0), now < (state.get("moved_at") or 0) + MOVE_TAKES
