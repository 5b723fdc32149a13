"""Backs the database up, lets old copies go, and says whether the bot is well."""

import logging
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import suppress

import aiohttp

from bot.app import network, status
from bot.app.status import Status
from bot.chat.context import ServerContext
from bot.clock import Clock
from bot.config import Settings
from bot.store import backups, jobs, memory
from bot.store.connecting import UnusableDatabase
from bot.store.database import NO_SERVER, Database
from bot.store.jobs import Job
from bot.store.sql import Sql

log = logging.getLogger(__name__)

# All in seconds.
_RETRY_AFTER = 3600
_WHILE_STARTING = 0.1
_HEARTBEAT_TAKES = 10


class Caretaker:
    def __init__(self, settings: Settings, database: Database, clock: Clock) -> None:
        self._settings, self._database, self._clock = settings, database, clock
        self._trouble: str | None = "It is starting"
        self._backup_trouble: str | None = None
        self._heartbeat_fails = False

    async def plan_backups(self) -> None:
        """At a start: a day after the last, or at once."""
        made = backups.listed(self._database.path, self._settings.backups)
        now = self._clock.now()
        await self._back_up_at(min(made[0].made_at, now) + backups.DAY if made else now)

    async def back_up(self, server: ServerContext, job: Job) -> None:
        """A failure is told of and tried again, and stops nothing."""
        if (folder := self._settings.backups) is None:
            return
        try:
            log.info("Saved %s", await backups.make(self._database.path, folder, self._clock.now()))
            self._backup_trouble = None
        except (UnusableDatabase, OSError) as error:
            self._backup_trouble = f"The last backup failed: {error}"
            log.warning("%s", self._backup_trouble)
        self._tell()
        wait = _RETRY_AFTER if self._backup_trouble else backups.DAY
        await self._back_up_at(self._clock.now() + wait)

    async def keep_watch(self, is_connected: Callable[[], Awaitable[bool]]) -> None:
        self._tell()
        while not await is_connected():
            await self._clock.sleep(_WHILE_STARTING)
        while True:
            began = self._clock.elapsed()
            self._trouble = await self._examine(is_connected)
            self._tell()
            self._let_copies_go()
            if not self._trouble and (url := self._settings.heartbeat_url):
                await self._beat(url)
            await self._clock.sleep(max(0, began + status.EVERY - self._clock.elapsed()))

    async def _examine(self, is_connected: Callable[[], Awaitable[bool]]) -> str | None:
        try:
            await self._database.write(NO_SERVER, lambda sql: memory.expire(sql, self._clock.now()))
            await self._database.outdate_copies()
        except (sqlite3.Error, OSError) as error:
            return f"It cannot write to its database: {error}"
        return None if await is_connected() else "It is not connected to Discord"

    def _tell(self) -> None:
        with suppress(OSError):  # the doctor then finds it out of date
            now = Status(self._clock.now(), self._trouble, self._backup_trouble)
            status.write(self._database.path, now)

    def _let_copies_go(self) -> None:
        try:
            backups.expire(self._database.path, self._settings.backups, self._clock.now())
        except OSError as error:
            log.warning("Could not delete an old copy of the database: %s", error)

    async def _beat(self, url: str) -> None:
        """An error's own words can quote the address, so only its kind is logged."""
        try:
            async with (
                self._clock.timeout(_HEARTBEAT_TAKES),
                aiohttp.ClientSession(connector=network.connector()) as session,
                session.get(url) as response,
            ):
                fault = None if response.ok else f"status {response.status}"
        except (OSError, aiohttp.ClientError, ValueError) as error:
            fault = type(error).__name__
        if fault and not self._heartbeat_fails:
            log.warning("Could not fetch POKER_HEARTBEAT_URL: %s", fault)
        self._heartbeat_fails = bool(fault)

    async def _back_up_at(self, due: float) -> None:
        """In place of any other that has a time. One that a night has asked for stays."""

        async def plan(sql: Sql) -> None:
            await sql.run("DELETE FROM jobs WHERE kind = :kind AND due > 0", kind=backups.JOB)
            if self._settings.backups:
                await jobs.add(sql, backups.JOB, due)

        await self._database.write(NO_SERVER, plan)
