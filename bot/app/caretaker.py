"""Checks each minute that the bot is well.

The result goes into the status file, for `pokerbot doctor`. While all is well, the caretaker also
fetches POKER_HEARTBEAT_URL, so that the host's monitoring service notices when the bot stops.
"""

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

_START_POLL_SECONDS = 0.1
_HEARTBEAT_TIMEOUT_SECONDS = 10


class Caretaker:
    def __init__(self, settings: Settings, database: Database, clock: Clock) -> None:
        self._settings = settings
        self._database = database
        self._clock = clock
        self._trouble: str | None = "It is starting"
        self._last_heartbeat_failed = False
        self._time = SteadyTime(clock)
        self.safekeeper = Safekeeper(database, settings.backups, clock, self._time)
        self.safekeeper.on_round_over = self._write_status

    async def keep_watch(self, is_connected: Callable[[], Awaitable[bool]]) -> None:
        """Waits for the first connection, and then checks the bot each minute until cancelled."""
        self._write_status()
        while not await is_connected():
            await self._clock.sleep(_START_POLL_SECONDS)
        while True:
            began = self._clock.elapsed()
            self._trouble = await self._examine(is_connected)
            self._write_status()
            if not self._trouble and (url := self._settings.heartbeat_url):
                await self._beat(url)
            next_check = began + status.INTERVAL_SECONDS
            await self._clock.sleep(max(0, next_check - self._clock.elapsed()))

    async def _examine(self, is_connected: Callable[[], Awaitable[bool]]) -> str | None:
        """Does the database's routine upkeep, which also shows whether it can be written to.

        Returns what is wrong with the bot, or None if it is well.
        """
        try:
            await self._database.write(NO_SERVER, lambda sql: memory.expire(sql, self._time.now()))
            await self._database.outdate_copies()
            await self._database.checkpoint()
        except (sqlite3.Error, OSError) as error:
            return f"It cannot write to its database: {error}"
        if not await is_connected():
            return "It is not connected to Discord"
        return None

    def _write_status(self) -> None:
        current = Status(self._clock.now(), self._trouble, self.safekeeper.trouble)
        # If the file cannot be written, the doctor will report that it is out of date.
        with suppress(OSError):
            status.write(self._database.path, current)

    async def _beat(self, url: str) -> None:
        """Fetches the heartbeat address. Only the first of a run of failures is logged."""
        try:
            async with (
                self._clock.timeout(_HEARTBEAT_TIMEOUT_SECONDS),
                aiohttp.ClientSession(connector=network.connector()) as session,
                session.get(url) as response,
            ):
                fault = None if response.ok else f"status {response.status}"
        except (OSError, aiohttp.ClientError, ValueError) as error:
            # The error's message may quote the address, which is a secret.
            fault = type(error).__name__
        if fault and not self._last_heartbeat_failed:
            log.warning("Could not fetch POKER_HEARTBEAT_URL: %s", fault)
        self._last_heartbeat_failed = bool(fault)
