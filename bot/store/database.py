"""Runs the bot's queries and changes on two connections, so that reading never waits for writing.

A query or a change is a coroutine that takes an `Sql`. It has the connection to itself until it
returns, so nothing can come between its reading and its writing. It must await nothing but that
`Sql`.

Changes that are waiting are committed together, because flushing to disk is the slow part. If one
of them fails after it has written something, the whole batch is rolled back and the others are made
again. A change must therefore have no effect outside the database.
"""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from bot.clock import Clock
from bot.fair_queue import FairQueue, QueuedWork, while_time_lasts
from bot.store.connecting import connect
from bot.store.copies import marks
from bot.store.sql import Sql

log = logging.getLogger(__name__)

T = TypeVar("T")
Batch: TypeAlias = list[QueuedWork[Callable[[Sql], Awaitable[Any]]]]

# A write waits this long for another program's lock, and then fails.
LOCK_WAIT_SECONDS = 10
# A wait for that lock which lasts longer than this holds up play, and so counts as an outage.
_LONG_WAIT_SECONDS = 3
# The bot's own work queues under this id, which no server has.
NO_SERVER = 0

_WRITER_SETUP = """
    PRAGMA synchronous = FULL;
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;
    PRAGMA journal_size_limit = 8000000;
    PRAGMA temp_store = MEMORY;
"""


class Database:
    def __init__(self, path: Path, writer: Sql, reader: Sql, clock: Clock) -> None:
        self.path = path
        self._writer = writer
        self._reader = reader
        self._clock = clock
        self._writes = FairQueue(self._commit_together, batch=64)
        self._reads = FairQueue(self._read_together, batch=8)
        # A checkpoint takes this lock too, because it cannot run inside a transaction.
        self._transaction = asyncio.Lock()
        self._marking = asyncio.Lock()
        self._lock_wait_seconds = LOCK_WAIT_SECONDS
        # This is called with the seconds for which writes have failed, or waited for a lock.
        self.on_trouble: Callable[[float], None] = lambda seconds: None

    @staticmethod
    @asynccontextmanager
    async def open(path: Path, clock: Clock) -> AsyncIterator["Database"]:
        """Opens a database that `schema.prepare` has checked and upgraded."""
        async with connect(path, timeout=0.05) as writer, connect(path, timeout=2) as reader:
            # After a crash, the first read waits until SQLite has recovered the write-ahead log.
            await reader.run("SELECT 1 FROM state")
            # A cache of 8 MB holds the index of a huge leaderboard.
            await reader.run("PRAGMA cache_size = -8000")
            await writer.script(_WRITER_SETUP)
            database = Database(path, writer, reader, clock)
            try:
                yield database
            finally:
                database.stop_waiting()
                await database._writes.close()
                await database._reads.close()

    def add_hooks(self, hooks: object) -> None:
        """Adds the hooks to both connections. See `Sql.add_hooks`."""
        self._writer.add_hooks(hooks)
        self._reader.add_hooks(hooks)

    async def read(self, server_id: int, query: Callable[[Sql], Awaitable[T]]) -> T:
        """Runs the query on one consistent view of what is committed."""
        result: T = await self._reads.submit(server_id, query)
        return result

    async def write(self, server_id: int, change: Callable[[Sql], Awaitable[T]]) -> T:
        """Makes the change and returns once it is on disk. If it raises, nothing was stored."""
        result: T = await self._writes.submit(server_id, change, self._clock.elapsed())
        return result

    async def outdate_copies(self) -> None:
        """Counts up the mark, so that a start can tell every earlier copy from this database."""
        async with self._marking:
            last = marks.read(self.path) or 0
            await self.write(NO_SERVER, lambda sql: marks.store(sql, last + 1, previous_mark=last))
            await asyncio.to_thread(marks.write, self.path, last + 1)

    async def checkpoint(self) -> None:
        """Copies the write-ahead log into the database's file, and notes the mark that it has.

        A start can then tell if an older file has been put beside this one's log.
        """
        async with self._transaction:
            mark = await marks.stored(self._writer)
            [(_, pages, copied)] = await self._writer.run("PRAGMA wal_checkpoint(PASSIVE)")
        if copied == pages >= 0:  # A reader, such as an export, can hold some pages back.
            await asyncio.to_thread(marks.note_checkpoint, self.path, mark)

    async def is_writable(self) -> bool:
        """Says whether a write succeeds now."""

        async def touch(sql: Sql) -> None:
            # SQLite writes nothing for an unchanged row, so this changes one and changes it back.
            for step in (1, -1):
                await sql.run("UPDATE state SET deletions = deletions + :step", step=step)

        try:
            await self.write(NO_SERVER, touch)
        except sqlite3.Error:
            return False
        return True

    async def idle(self) -> None:
        """Waits for a gap in the writing, and then in the reading."""
        await self._writes.idle()
        await self._reads.idle()

    def stop_waiting(self) -> None:
        """Makes every later write fail at once if another program holds the lock."""
        self._lock_wait_seconds = 0

    async def empty_log(self) -> bool:
        """Empties the write-ahead log, where deleted rows linger.

        Returns False if that has to wait, as when another program is still reading the log.
        """
        try:
            async with self._transaction:
                busy = await self._writer.value("PRAGMA wal_checkpoint(TRUNCATE)")
        except sqlite3.Error as error:
            log.warning("Could not empty the write-ahead log: %s", error)
            return False
        return not busy

    async def _read_together(self, jobs: Batch) -> None:
        self._reader.clear_cache()
        await self._reader.run("BEGIN")
        try:
            for job in jobs:
                try:
                    job.result = await job.work(self._reader)
                except Exception as error:
                    job.error = error
        finally:
            await self._reader.connection.rollback()

    async def _commit_together(self, jobs: Batch) -> None:
        """Makes a batch of changes in one transaction, and starts again without any that fails."""
        async with self._transaction:
            try:
                while jobs:
                    await self._begin(waiting_since=max(job.asked_at for job in jobs))
                    if await self._make_changes(jobs):
                        await self._writer.connection.commit()
                        return
                    # Starting again is rare, and cheaper than a savepoint for every change.
                    await self._writer.connection.rollback()
                    jobs = [job for job in jobs if not job.error]
            except BaseException as error:
                if isinstance(error, sqlite3.OperationalError):
                    self.on_trouble(self._clock.elapsed() - min(job.asked_at for job in jobs))
                await self._writer.connection.rollback()
                raise

    async def _make_changes(self, jobs: Batch) -> bool:
        """Makes each change in turn, and returns False if the transaction must be rolled back.

        That is so when a change fails after it has written. One that is refused earlier leaves the
        others standing.
        """
        sql = self._writer
        sql.clear_cache()
        for job in while_time_lasts(jobs):
            written = sql.connection.total_changes
            try:
                job.result = await job.work(sql)
            except Exception as error:
                if not sql.connection.in_transaction:
                    raise  # SQLite has undone the whole batch, as it does when the disk is full.
                job.error = error
                if isinstance(error, sqlite3.Error) or sql.connection.total_changes != written:
                    return False
        return True

    async def _begin(self, waiting_since: float) -> None:
        """Takes the write lock, waiting a while if another program holds it."""
        # This waits many times briefly, because a wait inside SQLite cannot be cut short.
        while True:
            try:
                await self._writer.run("BEGIN IMMEDIATE")
                return
            except sqlite3.OperationalError as error:
                busy = error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY
                waited = self._clock.elapsed() - waiting_since
                if not busy or waited > self._lock_wait_seconds:
                    raise
                if waited > _LONG_WAIT_SECONDS:
                    self.on_trouble(waited)
