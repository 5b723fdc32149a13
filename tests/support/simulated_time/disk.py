"""Runs aiosqlite without its thread, on a disk that can be slow or full. SQLite is real."""

import asyncio
import sqlite3
from contextlib import contextmanager

import aiosqlite

from tests.support.simulated_time.loop import running_in


class Disk:
    def __init__(self):
        self.is_full = False
        # This is called when the disk refuses a write or keeps one waiting.
        self.on_holding_up = lambda: None
        # This returns the seconds that the next commit takes.
        self.commit_takes = lambda: 0.002
        self.before_commit = self.after_commit = lambda: None

    @contextmanager
    def unwatched(self):
        """Turns `after_commit` off, for commits that are not the bot's, such as a restore's."""
        check, self.after_commit = self.after_commit, lambda: None
        yield
        self.after_commit = check

    def connect(self, path, *, timeout, iter_chunk_size, **options):
        connection = _Inline(lambda: sqlite3.connect(path, timeout=0, **options), iter_chunk_size)
        connection.disk = self
        connection.timeout = timeout
        connection.process = running_in.get()
        return connection


class _Inline(aiosqlite.Connection):
    """Runs each statement at once on the event loop, where aiosqlite would use a thread."""

    _rows_committed = 0

    def __await__(self):
        self._connection = self._connector()
        if self.process:
            self.process.connections.append(self._connection)
        yield from asyncio.sleep(0).__await__()
        return self

    def stop(self):
        self._running = False

    def executescript(self, script):
        """Runs a script with flushing to disk turned off, because no test cuts the power."""
        return super().executescript(script.replace("synchronous = FULL", "synchronous = OFF"))

    async def interrupt(self):
        pass

    async def close(self):
        self._connection.close()
        self._connection = None

    async def commit(self):
        changes = self.total_changes - self._rows_committed
        self._rows_committed = self.total_changes
        if not changes:
            return await super().commit()
        await asyncio.sleep(self.disk.commit_takes())
        self.disk.before_commit()
        if self.disk.is_full:
            self.disk.on_holding_up()
            await self.rollback()
            raise _error("database or disk is full", sqlite3.SQLITE_FULL)
        await super().commit()
        self.disk.after_commit()
        return await asyncio.sleep(0)

    async def _execute(self, work, *arguments, **named):
        if self.process:
            self.process.require_alive()
        try:
            return work(*arguments, **named)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                raise
        self.disk.on_holding_up()
        # SQLite would wait this long for the lock, in real time.
        await asyncio.sleep(self.timeout)
        return work(*arguments, **named)


def _error(message, code):
    error = sqlite3.OperationalError(message)
    error.sqlite_errorcode = code
    return error
