"""Checks each minute that the bot is well, and says so to the doctor and the host's monitor."""

import logging
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import suppress

import aiohttp

from bot.app import network, status
from bot.app.safekeeper import Safekeeper
from bot.app.status import Status
from bot.app.steady_time import SteadyTime
from bot.clock import Clock
from bot.config import Settings
from bot.store import memory
from bot.store.database import NO_SERVER, Database

log = logging.getLogger(__name__)

# All in seconds.
_WHILE_STARTING = 0.1
_HEARTBEAT_TAKES = 10


class Caretaker:
    def __init__(self, settings: Settings, database: Database, clock: Clock) -> None:
        self._settings, self._database, self._clock = settings, database, clock
        self._trouble: str | None = "It is starting"
        self._heartbeat_fails = False
        self._time = SteadyTime(clock)
        self.safekeeper = Safekeeper(database, settings.backups, clock, self._time)
        self.safekeeper.on_round_over = self._tell

    async def keep_watch(self, is_connected: Callable[[], Awaitable[bool]]) -> None:
        self._tell()
        while not await is_connected():
            await self._clock.sleep(_WHILE_STARTING)
        while True:
            began = self._clock.elapsed()
            self._trouble = await self._examine(is_connected)
            self._tell()
            if not self._trouble and (url := self._settings.heartbeat_url):
                await self._beat(url)
            await self._clock.sleep(max(0, began + status.EVERY - self._clock.elapsed()))

    async def _examine(self, is_connected: Callable[[], Awaitable[bool]]) -> str | None:
        try:
            await self._database.write(NO_SERVER, lambda sql: memory.expire(sql, self._time.now()))
            await self._database.outdate_copies()
            await self._database.checkpoint()
        except (sqlite3.Error, OSError) as error:
            return f"It cannot write to its database: {error}"
        return None if await is_connected() else "It is not connected to Discord"

    def _tell(self) -> None:
        with suppress(OSError):  # the doctor then finds it out of date
            now = Status(self._clock.now(), self._trouble, self.safekeeper.trouble)
            status.write(self._database.path, now)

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
