"""Keeps every match moving when nobody presses anything, from the one table of deadlines."""

import asyncio
import logging
import math
from collections.abc import Callable, Mapping

from bot.alarm import Alarm, cancel
from bot.chat.context import ServerContext
from bot.chat.live.courier import Courier
from bot.chat.live.scene import MatchRules
from bot.clock import Clock
from bot.store import matches
from bot.store.database import NO_SERVER
from bot.store.matches import Match
from bot.store.sql import Sql

log = logging.getLogger(__name__)

_SLACK = 3  # seconds that the clock may be out before that counts as an outage
_AT_ONCE = 8  # matches that catch up after an outage, so that new commands get their turns
_RETRY_AFTER = 15  # seconds


class Referee:
    def __init__(
        self,
        clock: Clock,
        rules: Mapping[str, MatchRules],
        server: Callable[[int], ServerContext],
        courier: Courier,
    ) -> None:
        self._clock, self._rules, self._server, self._courier = clock, rules, server, courier
        self._alarm = Alarm(clock, self._attend_to_due)
        self._next_deadline = 0.0
        self._attending: dict[Match, asyncio.Task[None]] = {}
        self._held = True  # while players cannot reach the bot
        self._outage = False  # there has been one, and the matches have not been told
        self._owed_time: set[Match] = set()
        self._clock_offset = 0.0  # of wall time from elapsed time
        self._catching_up = asyncio.Semaphore(_AT_ONCE)

    def hold(self) -> None:
        self._held = True

    def resume(self) -> None:
        """At the start and after any outage: every match is attended to and shown afresh."""
        self._held, self._outage = False, True
        self._clock_offset = self._clock.now() - self._clock.elapsed()
        self.wake()

    def wake(self, by: float = 0) -> None:
        """A deadline may have been set that is earlier than the one being waited for.

        Where that deadline is known, giving it spares a look at all the others.
        """
        if not (self._alarm.is_napping and by >= self._next_deadline):
            self._alarm.wake()

    def ticked(self, overslept: float) -> None:
        if overslept > _SLACK:
            log.warning("The bot was held up for %.0f s", overslept)
            self._outage = True
        self.wake()

    async def stop(self) -> None:
        self.hold()
        await cancel(self._alarm.task, *self._attending.values())

    async def _attend_to_due(self) -> float | None:
        """Returns the seconds until the next deadline."""
        if self._held:
            return None
        now, outage = self._look_at_clock(), self._outage

        async def agenda(sql: Sql) -> tuple[list[Match], float | None]:
            due = await matches.due(sql, math.inf if outage else now)
            return due, await matches.next_deadline(sql, now)

        try:
            due, deadline = await self._server(NO_SERVER).read(agenda)
        except Exception:
            log.exception("Could not read the deadlines; trying again")
            return _RETRY_AFTER
        if outage:
            self._outage = False
            self._owed_time.update(due)
        for match in due:
            if match not in self._attending:
                self._attending[match] = asyncio.create_task(self._attend(match, now))
        self._next_deadline = deadline or math.inf
        return deadline and deadline - self._clock.now()

    def _look_at_clock(self) -> float:
        now, before = self._clock.now(), self._clock_offset
        self._clock_offset = now - self._clock.elapsed()
        if abs(jump := self._clock_offset - before) > _SLACK:
            log.warning("The clock jumped by %+.0f s", jump)
            self._outage = True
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
            await self._clock.sleep(_RETRY_AFTER)
        finally:
            del self._attending[match]
        self.wake()

    async def _catch_up(self, match: Match) -> bool:
        async with self._catching_up:
            self._owed_time.discard(match)
            now = self._clock.now()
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
