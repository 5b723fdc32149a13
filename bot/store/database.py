"""The running bot's two connections: one writes, and one reads meanwhile.

SQL is written as coroutines that take an `Sql`. Each has its connection to itself until it returns,
so nothing comes between its reading and its writing. It must await nothing but that `Sql`. A change
must touch nothing else either, since it is made again if one that shares its commit fails.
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

PATIENCE = 10  # seconds that a write waits for another program's lock
_LONG_WAIT = 3  # seconds for that lock, from which play is held up
NO_SERVER = 0  # the queue for the bot's own work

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
        self._writer, self._reader, self._clock = writer, reader, clock
        self._writes = FairQueue(self._commit_together, batch=64)
        self._reads = FairQueue(self._read_together, batch=8)
        self._transaction = asyncio.Lock()  # a checkpoint must come between two
        self._marking = asyncio.Lock()
        self._patience = PATIENCE
        # Called with the seconds for which writes have been failing, or waiting for a lock.
        self.on_trouble: Callable[[float], None] = lambda seconds: None

    @staticmethod
    @asynccontextmanager
    async def open(path: Path, clock: Clock) -> AsyncIterator["Database"]:
        """Open a file that `schema.prepare` has seen to."""
        async with connect(path, timeout=0.05) as writer, connect(path, timeout=2) as reader:
            await reader.run("SELECT 1 FROM state")  # waits out any WAL recovery
            await reader.run("PRAGMA cache_size = -8000")  # kB; a huge leaderboard's index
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
        """Returns once the change is on disk. If it raises, none of it is."""
        result: T = await self._writes.submit(server_id, change, self._clock.elapsed())
        return result

    async def outdate_copies(self) -> None:
        """From now on, a start can tell any earlier copy of this database from the real one."""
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
        async def touch(sql: Sql) -> None:
            """There and back, since SQLite writes nothing for a row that stays the same."""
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
        """From now on a write fails at once if another program holds the lock."""
        self._patience = 0

    async def empty_log(self) -> bool:
        """Empties the write-ahead log, where deleted rows linger. False if a reader needs it."""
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
        """Waiting changes share one flush to disk, and one that fails is undone alone."""
        async with self._transaction:
            try:
                while jobs:
                    await self._begin(give_up_from=max(job.asked_at for job in jobs))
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
        """False as soon as one fails halfway. One that is refused before it writes is harmless."""
        sql = self._writer
        sql.clear_cache()
        for job in while_time_lasts(jobs):
            written = sql.connection.total_changes
            try:
                job.result = await job.work(sql)
            except Exception as error:
                if not sql.connection.in_transaction:
                    raise  # such as a full disk, where SQLite has undone them all
                job.error = error
                if isinstance(error, sqlite3.Error) or sql.connection.total_changes != written:
                    return False
        return True

    async def _begin(self, give_up_from: float) -> None:
        # Many short waits and not one long one, because SQLite's wait cannot be cut short.
        while True:
            try:
                await self._writer.run("BEGIN IMMEDIATE")
                return
            except sqlite3.OperationalError as error:
                busy = error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY
                waited = self._clock.elapsed() - give_up_from
                if not busy or waited > self._patience:
                    raise
                if waited > _LONG_WAIT:
                    self.on_trouble(waited)
