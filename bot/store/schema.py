"""The database's format: checking it, and bringing it up to date."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from importlib import resources
from pathlib import Path

from bot.store import files
from bot.store.connecting import RESTORE, UnusableDatabase, connect
from bot.store.sql import Sql

log = logging.getLogger(__name__)

_APPLICATION_ID = 0x504F4B52


def migrations() -> list[str]:
    """The scripts in order. A database's version is the number of them that it has had."""
    scripts = {
        f.name: f for f in resources.files("migrations").iterdir() if f.name.endswith(".sql")
    }
    return [scripts[name].read_text("utf-8") for name in sorted(scripts)]


def check(path: Path, *, create: bool = False, thorough: bool = False) -> int:
    """The version of a sound, writable database that this release knows. Changes nothing."""
    with connect(path, create=create) as sql:
        version = _version(path, sql)
        test = "integrity_check" if thorough else "quick_check"
        if sql.execute(f"PRAGMA {test}(1)").fetchall() != [("ok",)]:
            raise UnusableDatabase(f"The database {path} is damaged. {RESTORE}")
        # SQLite opens a read-only file without complaint; only a write shows it up.
        sql.executescript(f"BEGIN IMMEDIATE; PRAGMA user_version = {version}; ROLLBACK;")
        return version


def prepare(path: Path, *, create: bool = False) -> None:
    """For the bot's start: checks the database, upgrades it after saving a copy, and cleans it."""
    version = check(path, create=create)
    files.keep_private(path)
    if 0 < version < len(migrations()):
        copy = Path(f"{path}.v{version}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.bak")
        files.backup(path, copy)
        log.info("Saved %s before upgrading the database", copy)
    with connect(path) as sql:
        _upgrade(path, sql)
    files.clean(path)


def upgrade_if_alone(path: Path) -> None:
    """For a deletion, so it saves no copy. An older bot that is running would not survive it."""
    with connect(path) as sql:
        if _version(path, sql) == len(migrations()):
            return
    check(path)
    with connect(path, timeout=1) as sql:
        try:
            sql.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        except sqlite3.OperationalError:
            raise UnusableDatabase(
                f"An older pokerbot seems to be using {path}. Stop it or restart it, and try again."
            ) from None
        _upgrade(path, sql)


@contextmanager
def snapshot(path: Path) -> Iterator[Sql]:
    """One moment of the database, to read. An older one is upgraded in a temporary copy."""
    with connect(path) as connection:
        if _version(path, connection) == len(migrations()):
            connection.execute("BEGIN")
            yield Sql(connection)
            return
        with closing(sqlite3.connect("", isolation_level=None)) as copy:
            connection.backup(copy)
            _upgrade(path, copy)
            yield Sql(copy)


def _upgrade(path: Path, sql: sqlite3.Connection) -> None:
    """Applies the migrations that it lacks, each wholly or not at all."""
    version = _version(path, sql)
    sql.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;")
    for number, script in enumerate(migrations()[version:], version + 1):
        try:
            sql.executescript(
                f"BEGIN IMMEDIATE;\n{script}\nPRAGMA user_version = {number};\nCOMMIT;"
            )
        except sqlite3.Error as error:  # closing the connection rolls the script back
            if error.sqlite_errorcode == sqlite3.SQLITE_INTERRUPT:
                raise
            raise UnusableDatabase(
                f"Could not upgrade {path} to format {number}: {error}. It is whole, at format "
                f"{number - 1}. Check the free disk space, or go back to the earlier pokerbot."
            ) from error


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
