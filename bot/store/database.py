"""The running bot's two connections, each on its own thread: one writes, and one reads meanwhile.

SQL is written as plain functions that take an `Sql`. Each is run whole, so nothing comes between
its reading and its writing.
"""

import logging
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

from bot.store.sql import Sql
from bot.worker import Job, Worker

log = logging.getLogger(__name__)

T = TypeVar("T")

PATIENCE = 10  # seconds that a write waits for another program's lock
NO_SERVER = 0  # the queue for the bot's own work

_WRITER_SETUP = """
    PRAGMA synchronous = FULL;
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;
    PRAGMA journal_size_limit = 8000000;
    PRAGMA temp_store = MEMORY;
"""


class Database:
    def __init__(self, writer: Sql, reader: Sql) -> None:
        self._writer, self._reader = writer, reader
        self._writing = Worker("writer", batch=64, run=self._commit_together)
        self._reading = Worker("reader", batch=8, run=self._read_together)
        self._patience = PATIENCE

    @staticmethod
    @contextmanager
    def open(path: Path) -> Iterator["Database"]:
        """Open a file that `schema.prepare` has seen to."""
        with _connection(path, timeout=0.05) as writer, _connection(path, timeout=2) as reader:
            reader.execute("SELECT 1 FROM state").fetchall()  # waits out any WAL recovery
            reader.execute("PRAGMA cache_size = -8000")  # kB; a huge leaderboard's index
            writer.executescript(_WRITER_SETUP)
            database = Database(Sql(writer), Sql(reader))
            try:
                yield database
            finally:
                database.stop_waiting()
                database._writing.close()
                database._reading.close()

    async def read(self, server_id: int, query: Callable[[Sql], T]) -> T:
        """Runs the query on one consistent view of what is committed."""
        return await self._reading.do(server_id, lambda: query(self._reader))

    async def write(self, server_id: int, change: Callable[[Sql], T]) -> T:
        """Returns once the change is on disk. If it raises, none of it is."""
        return await self._writing.do(server_id, lambda: change(self._writer))

    def stop_waiting(self) -> None:
        """From now on a write fails at once if another program holds the lock."""
        self._patience = 0

    async def scrub(self) -> bool:
        """Empties the write-ahead log, where deleted rows linger. False if a reader needs it."""
        try:
            busy = await self._writing.between_batches(
                lambda: self._writer.value("PRAGMA wal_checkpoint(TRUNCATE)")
            )
        except sqlite3.Error as error:
            log.warning("Could not empty the write-ahead log: %s", error)
            return False
        return not busy

    def _read_together(self, jobs: list[Job]) -> None:
        self._reader.run("BEGIN")
        try:
            for job in jobs:
                job.attempt()
        finally:
            self._reader.connection.rollback()

    def _commit_together(self, jobs: list[Job]) -> None:
        """Waiting changes share one flush to disk, and one that fails is undone alone."""
        sql = self._writer
        self._begin(give_up_from=max(job.asked_at for job in jobs))
        try:
            for job in jobs:
                sql.run("SAVEPOINT change")
                job.attempt()
                if job.error and not sql.connection.in_transaction:
                    raise job.error  # such as a full disk, where SQLite has undone them all
                if job.error:
                    sql.run("ROLLBACK TO change")
                sql.run("RELEASE change")
            sql.connection.commit()
        finally:
            sql.connection.rollback()

    def _begin(self, give_up_from: float) -> None:
        # Many short waits and not one long one, because SQLite's wait cannot be cut short.
        while True:
            try:
                self._writer.run("BEGIN IMMEDIATE")
                return
            except sqlite3.OperationalError as error:
                busy = error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY
                if not busy or time.perf_counter() - give_up_from > self._patience:
                    raise


def _connection(path: Path, timeout: float) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(path, timeout, isolation_level=None, check_same_thread=False))
