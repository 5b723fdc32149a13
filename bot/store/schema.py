"""The database as a file: checking it, copying it and bringing it up to date."""

import logging
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path

from bot.store.sql import Sql

log = logging.getLogger(__name__)

_APPLICATION_ID = 0x504F4B52
_RESTORE = "Restore a backup, or set POKER_DATABASE to another file."
_FIXES = {
    sqlite3.SQLITE_BUSY: "Close the other program that is writing to it.",
    sqlite3.SQLITE_CANTOPEN: "Set POKER_DATABASE to a file in a folder that this user may write.",
    sqlite3.SQLITE_FULL: "Free some disk space.",
    sqlite3.SQLITE_IOERR: "Check the disk and its free space.",
    sqlite3.SQLITE_READONLY: "Let this user write to the file and to its folder.",
}


class UnusableDatabase(Exception):
    """Says in one line what is wrong with the file and what to do."""


def migrations() -> list[str]:
    """The scripts in order. A database's version is the number of them that it has had."""
    scripts = {f.name: f for f in files("migrations").iterdir() if f.name.endswith(".sql")}
    return [scripts[name].read_text("utf-8") for name in sorted(scripts)]


@contextmanager
def connect(path: Path, *, create: bool = False) -> Iterator[sqlite3.Connection]:
    """A blocking connection, for work outside the event loop, whose errors name their fix."""
    try:
        if not create and not os.path.exists(path):  # Path.exists can raise
            raise UnusableDatabase(
                f"There is no database at {path}. Use the bot's folder, or set POKER_DATABASE."
            )
        with closing(sqlite3.connect(path, timeout=10, isolation_level=None)) as sql:
            yield sql
    except sqlite3.Error as error:
        raise explained(path, error) from error


@contextmanager
def snapshot(path: Path) -> Iterator[Sql]:
    """One moment of the database, for a terminal command that only reads."""
    require_current(path)
    with connect(path) as connection:
        connection.execute("BEGIN")
        yield Sql(connection)


def explained(path: Path, error: sqlite3.Error) -> UnusableDatabase:
    fix = _FIXES.get(error.sqlite_errorcode & 0xFF, _RESTORE)  # the low byte is the primary code
    return UnusableDatabase(f"Cannot use the database {path}: {error}. {fix}")


def check(path: Path, *, create: bool = False, thorough: bool = False) -> int:
    """The version of a sound, writable database that this release knows. Changes nothing."""
    with connect(path, create=create) as sql:
        version = _version(path, sql)
        test = "integrity_check" if thorough else "quick_check"
        if sql.execute(f"PRAGMA {test}(1)").fetchall() != [("ok",)]:
            raise UnusableDatabase(f"The database {path} is damaged. {_RESTORE}")
        # SQLite opens a read-only file without complaint; only a write shows it up.
        sql.executescript(f"BEGIN IMMEDIATE; PRAGMA user_version = {version}; ROLLBACK;")
        return version


def require_current(path: Path) -> None:
    """For a quick visit to a database: it reads one page, unless there is an upgrade to make."""
    with connect(path) as sql:
        outdated = _version(path, sql) < len(migrations())
    if outdated:
        prepare(path)


def prepare(path: Path, *, create: bool = False) -> None:
    """Check the database and apply the migrations that it lacks, each wholly or not at all."""
    version, scripts = check(path, create=create), migrations()
    if 0 < version < len(scripts):
        copy = Path(f"{path}.v{version}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.bak")
        backup(path, copy)
        log.info("Saved %s before upgrading the database", copy)
    with connect(path) as sql:
        sql.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;")
        for number, script in enumerate(scripts[version:], version + 1):
            try:
                sql.executescript(
                    f"BEGIN IMMEDIATE;\n{script}\nPRAGMA user_version = {number};\nCOMMIT;"
                )
            except sqlite3.Error as error:  # closing the connection rolls the script back
                raise UnusableDatabase(
                    f"Could not upgrade {path} to format {number}: {error}. It is whole, at format "
                    f"{number - 1}. Check the free disk space, or go back to the earlier pokerbot."
                ) from error


def backup(path: Path, copy: Path) -> None:
    """Copy one moment of the database to a new file. In WAL mode, play goes on meanwhile."""
    with connect(path) as source:
        try:
            copy.touch(mode=0o600, exist_ok=False)  # it will hold secret seeds
        except OSError as error:
            raise UnusableDatabase(
                f"Cannot back up to {copy}: {error.strerror}. "
                "It must be a new file, in a folder that this user may write."
            ) from error
        try:
            with closing(sqlite3.connect(copy)) as target:
                source.backup(target)
        except BaseException:
            copy.unlink()  # half a backup must not pass for one
            raise


def _version(path: Path, sql: sqlite3.Connection) -> int:
    version: int = sql.execute("PRAGMA user_version").fetchone()[0]
    ours = sql.execute("PRAGMA application_id").fetchone() == (_APPLICATION_ID,)
    if not ours and (version or sql.execute("SELECT 1 FROM sqlite_master").fetchall()):
        raise UnusableDatabase(
            f"{path} is another program's database. Set POKER_DATABASE to another file."
        )
    if version > len(migrations()):
        raise UnusableDatabase(
            f"The database {path} is from a newer pokerbot (format {version}; this one knows "
            f"up to {len(migrations())}). Upgrade pokerbot, or restore an older backup."
        )
    return version
