"""Keeps every match moving when nobody presses anything, from the one table of deadlines."""

import asyncio
import logging
import math
from collections.abc import Callable, Mapping

from bot.chat import clock
from bot.chat.context import ServerContext
from bot.chat.live.courier import Courier
from bot.chat.live.scene import MatchRules
from bot.store import matches
from bot.store.database import NO_SERVER
from bot.store.matches import Match
from bot.store.sql import Sql

log = logging.getLogger(__name__)

TICK = 2  # seconds between looks at the clock, which can jump while a sleep knows nothing of it
_SLACK = 3  # seconds that the clock may be out before that counts as an outage
_AT_ONCE = 8  # matches that catch up after an outage, so that new commands get their turns
_RETRY_AFTER = 15  # seconds


class Referee:
    def __init__(
        self,
        rules: Mapping[str, MatchRules],
        server: Callable[[int], ServerContext],
        courier: Courier,
    ) -> None:
        self._rules, self._server, self._courier = rules, server, courier
        self._watching: asyncio.Task[None] | None = None
        self._nap: asyncio.Task[None] | None = None
        self._nap_ends = 0.0
        self._attending: dict[Match, asyncio.Task[None]] = {}
        self._held = True  # while players cannot reach the bot
        self._woken = False
        self._outage = False  # there has been one, and the matches have not been told
        self._owed_time: set[Match] = set()
        self._last_look = 0.0
        self._catching_up = asyncio.Semaphore(_AT_ONCE)

    def hold(self) -> None:
        self._held = True

    def resume(self) -> None:
        """At the start and after any outage: every match is attended to and shown afresh."""
        self._held, self._outage = False, True
        self.wake()

    def wake(self, by: float = 0) -> None:
        """A deadline may have been set that is earlier than the one being waited for.

        Where that deadline is known, giving it spares a look at all the others.
        """
        if self._nap and not self._nap.done() and by >= self._nap_ends > 0:
            return
        self._woken = True
        if self._nap:
            self._nap.cancel()
        if self._watching is None or self._watching.done():
            self._last_look = clock.now()
            self._watching = asyncio.create_task(self._watch())

    async def look_every(self, seconds: float) -> None:
        while True:
            await asyncio.sleep(seconds)
            self.wake()

    async def stop(self) -> None:
        self.hold()
        tasks = [task for task in (self._watching, self._nap, *self._attending.values()) if task]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _watch(self) -> None:
        """Ends when there is nothing to wait for, until the next `wake`."""
        while self._woken and not self._held:
            self._woken = False
            try:
                deadline = await self._attend_to_due()
            except Exception:
                log.exception("Could not read the deadlines; trying again")
                deadline = clock.now() + _RETRY_AFTER
            if deadline is not None:
                await self._nap_until(deadline)
                self._woken = True

    async def _attend_to_due(self) -> float | None:
        """Returns the next deadline."""
        now = self._look_at_clock()
        outage = self._outage

        async def agenda(sql: Sql) -> tuple[list[Match], float | None]:
            return await matches.due(sql, math.inf if outage else now), await matches.next_deadline(
                sql, now
            )

        due, deadline = await self._server(NO_SERVER).read(agenda)
        if outage:
            self._outage = False
            self._owed_time.update(due)
        for match in due:
            if match not in self._attending:
                self._attending[match] = asyncio.create_task(self._attend(match, now))
        return deadline

    async def _nap_until(self, deadline: float) -> None:
        left = deadline - self._look_at_clock()
        if self._woken:
            return
        self._nap_ends = deadline
        self._nap, ticking = clock.timer(left), clock.every(TICK, self._look_at_clock)
        try:
            await asyncio.wait([self._nap])
        finally:
            ticking.cancel()

    def _look_at_clock(self) -> float:
        now, before = clock.now(), self._last_look
        self._last_look = now
        if not -_SLACK <= now - before <= TICK + _SLACK:
            log.warning("The clock jumped by %+.0f s, or the bot was held up", now - before)
            self._outage = True
            self.wake()
        return now

    async def _attend(self, match: Match, now: float) -> None:
        try:
            if match in self._owed_time:
                over = await self._catch_up(match)
            else:
                over = await self._advance(match, now)
            if over:
                await self._clear_away(match)
        except Exception:
            log.exception("Could not advance %s %d; trying again", match.game, match.number)
            self._owed_time.add(match)
            await clock.timer(_RETRY_AFTER)
        finally:
            del self._attending[match]
        self.wake()

    async def _catch_up(self, match: Match) -> bool:
        async with self._catching_up:
            self._owed_time.discard(match)
            now = clock.now()
            await self._server(match.server_id).write(self._rules[match.game].resume, match, now)
            over = await self._advance(match, now)
            # Not for long: its channel may be slow.
            await self._courier.shown(match, timeout=0.25)
            return over

    async def _advance(self, match: Match, now: float) -> bool:
        server, reached = self._server(match.server_id), self._courier.reached(match)
        over = await self._rules[match.game].advance(server, match, now, reached)
        self._courier.refresh(match)
        return over

    async def _clear_away(self, match: Match) -> None:
        async def clear(sql: Sql) -> None:
            await self._rules[match.game].clear(sql, match)
            await matches.remove(sql, match)

        await self._courier.shown(match)  # first, so that after a crash it is shown again
        await self._server(match.server_id).write(clear)
        self._courier.forget(match)
