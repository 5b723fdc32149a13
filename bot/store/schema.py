"""Checks the database, and upgrades it to the latest format.

A format is a number: how many of the steps in `migrations/` the database has had. SQLite stores
it as `user_version`.
"""

import logging
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module, resources
from pathlib import Path
from typing import NamedTuple

import aiosqlite

from bot.clock import Clock
from bot.store import files
from bot.store.connecting import RESTORE, UnusableDatabase, connect
from bot.store.copies import marks, safety_copies
from bot.store.sql import Sql

log = logging.getLogger(__name__)

_APPLICATION_ID = 0x504F4B52
_FIRST_FORMAT_WITH_DELETIONS = 7
_FIRST_FORMAT_WITH_DELETIONS_BEFORE = 11  # Until then, that column of `players` was called `era`.


class PythonStep(NamedTuple):
    """A migration that SQL cannot express. Its module is imported only when it is applied."""

    module: str


class FromNewerVersion(UnusableDatabase):
    """The database has a format that this release does not know."""


def migrations() -> list[str | PythonStep]:
    """Returns the SQL scripts and the Python steps in order."""
    steps: list[str | PythonStep] = []
    for file in sorted(resources.files("migrations").iterdir(), key=lambda each: each.name):
        if file.name.endswith(".sql"):
            steps.append(file.read_text("utf-8"))
        elif file.name.endswith(".py") and file.name[0].isdigit():
            steps.append(PythonStep(f"migrations.{file.name.removesuffix('.py')}"))
    return steps


async def check(path: Path, *, create: bool = False, thorough: bool = False) -> int:
    """Returns the format of a sound and writable database, or raises. It changes nothing."""
    async with connect(path, create=create) as sql:
        version = await _version(path, sql)
        test = "integrity_check" if thorough else "quick_check"
        if await sql.value(f"PRAGMA {test}(1)") != "ok":
            raise UnusableDatabase(f"The database {path} is damaged. {RESTORE}")
        # SQLite opens a read-only file without complaint; only a write shows it up.
        await sql.script(f"BEGIN IMMEDIATE; PRAGMA user_version = {version}; ROLLBACK;")
        return version


async def prepare(path: Path, *, create: bool = False) -> None:
    """Checks the database before the bot starts, upgrades it after saving a copy, and cleans it."""
    version = await check(path, create=create)
    files.keep_private(path)
    if 0 < version < len(migrations()):
        copy = safety_copies.file_for_upgrade(path, version, Clock().now())
        await back_up_any_format(path, copy)
        log.info("Saved %s before upgrading the database", copy)
    async with connect(path) as sql:
        if version:
            await marks.note_if_copy(path, sql, Clock().now())
        await upgrade(path, sql)
    await files.clean(path)


async def back_up_any_format(path: Path, copy: Path) -> None:
    """Saves a copy of a database that may not have been upgraded yet, in the format that it has."""
    async with connect(path) as sql:
        version = await sql.value("PRAGMA user_version")
    if version < _FIRST_FORMAT_WITH_DELETIONS:
        await files.backup(path, copy, finish_deletions=None)
    elif version < _FIRST_FORMAT_WITH_DELETIONS_BEFORE:
        await files.backup(path, copy, files.FINISH_DELETIONS.replace("deletions_before", "era"))
    else:
        await files.backup(path, copy)


async def upgrade_if_alone(path: Path) -> None:
    """Upgrades the database for `pokerbot forget`, unless an older bot is still running on it.

    It saves no copy first, because the copy would hold whoever is about to be deleted.
    """
    async with connect(path) as sql:
        if await _version(path, sql) == len(migrations()):
            return
    await check(path)
    async with connect(path, timeout=1) as sql:
        await files.take_sole_use(path, sql)
        if await _version(path, sql):
            await marks.note_if_copy(path, sql, Clock().now())
        await upgrade(path, sql)


@asynccontextmanager
async def snapshot(path: Path) -> AsyncIterator[Sql]:
    """Opens one moment of the database to read. An old format is upgraded in a temporary copy."""
    async with connect(path) as sql:
        if await _version(path, sql) == len(migrations()):
            await sql.run("BEGIN")
            yield sql
            return
        # The backup runs on the first connection's thread, and writes to this one.
        async with aiosqlite.connect("", isolation_level=None, check_same_thread=False) as other:
            await sql.connection.backup(other)
            copy = Sql(other)
            await upgrade(path, copy)
            yield copy


async def upgrade(path: Path, sql: Sql) -> None:
    """Applies the migrations that the database lacks, each wholly or not at all."""
    version = await _version(path, sql)
    await sql.script("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;")
    for number, step in enumerate(migrations()[version:], version + 1):
        try:
            await _apply(sql, step, number)
        except sqlite3.Error as error:  # Closing the connection rolls the step back.
            raise UnusableDatabase(
                f"Could not upgrade {path} to format {number}: {error}. It is whole, at format "
                f"{number - 1}. Check the free disk space, or go back to the earlier pokerbot."
            ) from error


async def _apply(sql: Sql, step: str | PythonStep, number: int) -> None:
    if isinstance(step, PythonStep):
        await sql.run("BEGIN IMMEDIATE")
        await import_module(step.module).upgrade(sql)
        await sql.run(f"PRAGMA user_version = {number}")
        await sql.run("COMMIT")
    else:
        await sql.script(f"BEGIN IMMEDIATE;\n{step}\nPRAGMA user_version = {number};\nCOMMIT;")


async def _version(path: Path, sql: Sql) -> int:
    version: int = await sql.value("PRAGMA user_version")
    ours = await sql.value("PRAGMA application_id") == _APPLICATION_ID
    if not ours and (version or await sql.run("SELECT 1 FROM sqlite_master")):
        raise UnusableDatabase(
            f"{path} is another program's database. Set POKER_DATABASE to another file."
        )
    if version > len(migrations()):
        raise FromNewerVersion(
            f"The database {path} is from a newer pokerbot (format {version}; this one knows "
            f"up to {len(migrations())}). Upgrade pokerbot, or restore an older backup."
        )
    return version
