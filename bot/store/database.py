"""The running bot's two connections: one that writes, and one that reads meanwhile."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import aiosqlite

PATIENCE = 10  # seconds that a write waits for another program's lock

_WRITER_SETUP = """
    PRAGMA synchronous = FULL;
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;
"""


class Transaction:
    """Each call is one trip to the connection's thread, which costs more than most SQL."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def run(self, statement: str, *values: object) -> list[Any]:
        return list(await self._connection.execute_fetchall(statement, values))

    async def one(self, statement: str, *values: object) -> Any:
        """The first row, or None."""
        return next(iter(await self.run(statement, *values)), None)

    async def run_many(self, statement: str, rows: list[tuple[object, ...]]) -> None:
        if rows:
            async with self._connection.executemany(statement, rows):
                pass


class Database:
    def __init__(self, writer: aiosqlite.Connection, reader: aiosqlite.Connection) -> None:
        self._writer, self._reader = writer, reader
        # Coroutines on one connection share its transaction, so they must take turns.
        self._writing, self._reading = asyncio.Lock(), asyncio.Lock()
        self._patience = PATIENCE

    @staticmethod
    @asynccontextmanager
    async def open(path: Path) -> AsyncIterator["Database"]:
        """Open a file that `schema.prepare` has seen to."""
        async with (
            aiosqlite.connect(path, isolation_level=None, timeout=0.05) as writer,
            aiosqlite.connect(path, isolation_level=None, timeout=2) as reader,
        ):
            await reader.execute_fetchall("SELECT 1 FROM state")  # waits out any WAL recovery
            await reader.execute_fetchall("PRAGMA cache_size = -8000")  # kB; a huge board's index
            await writer.executescript(_WRITER_SETUP)
            database = Database(writer, reader)
            try:
                yield database
            finally:
                async with database._writing:  # never close in the middle of a transaction
                    pass

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Transaction]:
        """One consistent view of what is committed."""
        async with self._reading:
            try:
                await self._reader.execute_fetchall("BEGIN")
                yield Transaction(self._reader)
            finally:
                await self._reader.rollback()

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Transaction]:
        """All on disk when the block ends, or else none of it."""
        asked_at = time.perf_counter()
        async with self._writing:
            try:
                await self._begin(asked_at)
                yield Transaction(self._writer)
                await self._writer.commit()
            except BaseException:
                await self._writer.rollback()
                raise

    def stop_waiting(self) -> None:
        """From now on a write fails at once if another program holds the lock."""
        self._patience = 0

    async def scrub(self) -> None:
        """Empty the write-ahead log, where deleted rows linger, unless a reader still needs it."""
        async with self._writing:
            await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    async def _begin(self, asked_at: float) -> None:
        # Many short waits and not one long one, because SQLite's wait cannot be cut short.
        while True:
            try:
                await self._writer.execute_fetchall("BEGIN IMMEDIATE")
                return
            except sqlite3.OperationalError as error:
                busy = error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY
                if not busy or time.perf_counter() - asked_at > self._patience:
                    raise
