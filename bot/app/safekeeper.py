"""Looks after the copies of the database while the bot runs.

Once an hour, and when a tournament ends, the safekeeper makes a round. It makes a backup if one is
due, deletes the copies that have expired, and saves the record of deletions. `bot.store.copies`
explains these files.
"""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from pathlib import Path

from bot.app.steady_time import SteadyTime
from bot.chat.context import ServerContext
from bot.chat.jobs import DoJob
from bot.clock import Clock
from bot.store import deletion_record, state
from bot.store.connecting import UnusableDatabase
from bot.store.copies import backups, record_files, safety_copies
from bot.store.copies.copy import Copy
from bot.store.database import NO_SERVER, Database
from bot.store.jobs import Job
from bot.store.sql import Sql

log = logging.getLogger(__name__)

# Whatever fails in one round is tried again in the next.
_SECONDS_BETWEEN_ROUNDS = 3600


class Safekeeper:
    def __init__(
        self, database: Database, folder: Path | None, clock: Clock, time: SteadyTime
    ) -> None:
        """`folder` is where the backups go, or None if the host has turned them off."""
        self._database = database
        self._folder = folder
        self._clock = clock
        self._time = time
        self._one_at_a_time = asyncio.Lock()
        self._backup_is_wanted = False
        self.trouble: str | None = None
        self.on_round_over: Callable[[], None] = lambda: None

    @property
    def jobs(self) -> dict[str, DoJob]:
        """Returns the jobs that run when a tournament has ended or someone has been deleted."""
        return {backups.JOB: self._after_tournament, deletion_record.JOB: self._after_deletion}

    async def keep_copies(self) -> None:
        while True:
            await self._make_round()
            await self._clock.sleep(_SECONDS_BETWEEN_ROUNDS)

    async def _after_tournament(self, server: ServerContext, job: Job) -> None:
        self._backup_is_wanted = True
        await self._make_round()

    async def _after_deletion(self, server: ServerContext, job: Job) -> None:
        async with self._one_at_a_time:
            await _attempt("Could not save the record of deletions", self._save_record)

    async def _make_round(self) -> None:
        """Does whatever is due. A failure is logged and shown by the doctor, and stops nothing."""
        async with self._one_at_a_time:
            troubles = [
                await _attempt("The last backup failed", self._back_up_if_due),
                await _attempt("Could not delete an old copy", self._delete_expired),
                await _attempt("Could not save the record of deletions", self._save_record),
            ]
        failures = [trouble for trouble in troubles if trouble]
        self.trouble = failures[0] if failures else None
        self.on_round_over()

    async def _back_up_if_due(self) -> None:
        if self._folder is None:
            return
        now = self._time.now()
        record = await self._database.read(NO_SERVER, deletion_record.read)
        own_id = deletion_record.database_id(record.secret)
        index = await backups.index_of(self._database.path, own_id, self._folder)
        if self._backup_is_wanted or not backups.has_backup_of(index, now):
            log.info("Saved %s", await backups.make(index, now))
            self._backup_is_wanted = False

    async def _delete_expired(self) -> None:
        """Counts today as a day of running, and deletes what has been kept for enough such days.

        That covers old entries in the record of deletions, and the copies that an upgrade or a
        restore has left beside the database.
        """
        today = datetime.fromtimestamp(self._time.now(), UTC).date()
        present = safety_copies.listed(self._database.path)

        async def count_today(sql: Sql) -> list[Copy]:
            await state.count_day_run(sql, today)
            await deletion_record.expire(sql)
            return await safety_copies.expired(sql, present)

        for copy in await self._database.write(NO_SERVER, count_today):
            safety_copies.delete(copy)

    async def _save_record(self) -> None:
        record = await self._database.read(NO_SERVER, deletion_record.read)
        await record_files.save(record, self._database.path, self._folder)


async def _attempt(failure: str, work: Callable[[], Awaitable[None]]) -> str | None:
    """Returns None if the work succeeds. Otherwise logs and returns what went wrong."""
    try:
        await work()
    except (UnusableDatabase, OSError, sqlite3.Error) as error:
        log.warning("%s: %s", failure, error)
        return f"{failure}: {error}"
    return None
