"""Handles the database's files: keeps them private, copies them, and clears out deleted bytes."""

import asyncio
import glob
import logging
import os
import sqlite3
import stat
from contextlib import suppress
from pathlib import Path

from bot.store.connecting import UnusableDatabase, connect
from bot.store.sql import Sql

log = logging.getLogger(__name__)

FINISH_DELETIONS = """
    DELETE FROM players WHERE EXISTS (
        SELECT 1 FROM deletions WHERE serial > deletions_before
            AND coalesce(deletions.user_id, players.user_id) = players.user_id
            AND coalesce(deletions.server_id, players.server_id) = players.server_id
    );
    DELETE FROM deletions
"""


class InUse(UnusableDatabase):
    """Another program has the database open."""


def beside(path: Path, kind: str) -> Path:
    """Returns the path of one of the bot's hidden files, next to where the database really is."""
    real = Path(os.path.realpath(path))
    return real.with_name(f".{real.name}.{kind}")


def with_side_files(path: Path) -> list[Path]:
    """Returns the database's file, its write-ahead log, and the index of that log."""
    return [path, Path(f"{path}-wal"), Path(f"{path}-shm")]


def remove_database(path: Path) -> None:
    for file in (*with_side_files(path), Path(f"{path}-journal")):
        file.unlink(missing_ok=True)


def replace_database(path: Path, new: Path) -> None:
    """Puts a closed database in the place of one that has had `fold_in_log`, or is beyond use."""
    flush(new)
    for side_file in with_side_files(path)[1:]:
        side_file.unlink(missing_ok=True)
    new.replace(path)
    _flush_folder(path.parent)


def write_whole(path: Path, text: str) -> None:
    """Writes a file for its owner alone. A crash leaves either the old content or the new."""
    unfinished = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    try:
        unfinished.touch(mode=0o600)
        unfinished.write_text(text, "utf-8")
        flush(unfinished)
        unfinished.replace(path)
        _flush_folder(path.parent)
    finally:
        unfinished.unlink(missing_ok=True)


def flush(path: Path) -> None:
    """Waits until a file is on the disk, so that a power cut cannot empty it."""
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def _flush_folder(folder: Path) -> None:
    """Waits until a rename in this folder is on the disk, on the systems that allow it."""
    with suppress(OSError):  # Windows cannot open a folder, and some network disks refuse.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


async def take_sole_use(path: Path, sql: Sql) -> None:
    """Keeps every other program off the database until this connection closes."""
    try:
        await sql.script("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise InUse(
            f"An older pokerbot seems to be using {path}. Stop it or restart it, and try again."
        ) from None


async def fold_in_log(path: Path) -> None:
    """Moves all that the write-ahead log holds into the database's own file."""
    async with connect(path, timeout=1) as sql:
        await take_sole_use(path, sql)
        await sql.run("PRAGMA wal_checkpoint(TRUNCATE)")


def keep_private(path: Path) -> None:
    """Takes away other users' access to the database and its copies, which hold secret seeds.

    SQLite gives any new side file the permissions of the database itself.
    """
    upgrade_copies = path.parent.glob(f"{glob.escape(path.name)}.v*.bak")
    for file in (*with_side_files(path), *upgrade_copies):
        try:
            with suppress(FileNotFoundError):
                mode = file.stat().st_mode
                if mode & (stat.S_IRWXG | stat.S_IRWXO):
                    file.chmod(mode & stat.S_IRWXU)
        except OSError as error:
            log.warning("Others may read %s, which holds secret seeds: %s", file, error.strerror)


async def backup(path: Path, copy: Path, finish_deletions: str | None = FINISH_DELETIONS) -> None:
    """Saves one moment of the database to a new file, while play goes on.

    The script `finish_deletions` rids the copy of anyone whose deletion is still under way.
    """
    async with connect(path) as sql:
        try:
            copy.touch(mode=0o600, exist_ok=False)
        except OSError as error:
            raise UnusableDatabase(
                f"Cannot back up to {copy}: {error.strerror}. "
                "It must be a new file, in a folder that this user may write."
            ) from error
        try:
            # SQLite's backup API would copy whole pages, with the deleted bytes that they hold.
            await sql.run("VACUUM INTO :copy", copy=os.fspath(copy.absolute()))
            if finish_deletions:
                await _run_if_deleting(copy, finish_deletions)
            await asyncio.to_thread(flush, copy)
        except BaseException:
            copy.unlink()  # Half a backup must not pass for a whole one.
            raise


async def clean(path: Path) -> None:
    """Rewrites the file if anyone has been deleted since it was last rewritten.

    `PRAGMA secure_delete` is not enough, because it misses the stale rows that a page split leaves.
    """
    async with connect(path) as sql:
        serial = await sql.value(
            """SELECT deletions FROM state
                WHERE cleaned_after < deletions AND NOT EXISTS (SELECT 1 FROM deletions)"""
        )
        if serial is None:
            return
        try:
            await sql.run("VACUUM")
            await sql.run("UPDATE state SET cleaned_after = :serial", serial=serial)
            await sql.run("PRAGMA wal_checkpoint(TRUNCATE)")
        except sqlite3.OperationalError as error:
            log.warning(
                "Could not clean %s of deleted data: %s. The next start will try", path, error
            )


async def _run_if_deleting(copy: Path, script: str) -> None:
    async with connect(copy) as sql:
        if await sql.one("SELECT 1 FROM deletions"):
            await sql.script(f"PRAGMA foreign_keys = ON; {script}; VACUUM")
