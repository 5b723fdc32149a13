"""Does each job when it is due, and again until it has been done.

Those of one kind in one server take turns.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from typing import TypeAlias

from bot.alarm import Alarm, cancel
from bot.chat.context import ServerContext
from bot.chat.routes.failures import Undelivered
from bot.clock import Clock
from bot.store import jobs
from bot.store.database import NO_SERVER
from bot.store.jobs import Job
from bot.store.sql import Sql

log = logging.getLogger(__name__)

DoJob: TypeAlias = Callable[[ServerContext, Job], Awaitable[None]]
"""A stop can come before its row has gone, so doing it twice must do no harm."""

_RETRY_AFTER = 30  # seconds


class JobRunner:
    def __init__(
        self,
        clock: Clock,
        kinds: Mapping[str, DoJob],
        server: Callable[[int], ServerContext],
        on_done: Callable[[], None],
    ) -> None:
        self._clock, self._kinds, self._server, self._on_done = clock, kinds, server, on_done
        self._alarm = Alarm(clock, self._start_due)
        self._running: dict[tuple[str, int | None], asyncio.Task[None]] = {}

    def wake(self) -> None:
        self._alarm.wake()

    async def stop(self) -> None:
        await cancel(self._alarm.stop(), *self._running.values())

    async def _start_due(self) -> float | None:
        now, under_way = self._clock.now(), set(self._running)  # one may end during the read

        async def agenda(sql: Sql) -> tuple[list[Job], float | None]:
            return await jobs.due(sql, now), await jobs.next_due(sql, now)

        try:
            due, next_due = await self._server(NO_SERVER).read(agenda)
        except Exception:
            log.exception("Could not read the jobs; trying again")
            return _RETRY_AFTER
        for job in due:
            if (lane := (job.kind, job.server_id)) not in under_way:
                under_way.add(lane)
                self._running[lane] = asyncio.create_task(self._do(job))
        return next_due and next_due - self._clock.now()

    async def _do(self, job: Job) -> None:
        server = self._server(job.server_id or NO_SERVER)
        try:
            await self._kinds[job.kind](server, job)
            await server.write(jobs.finish, job)
            self._on_done()
        except Exception as error:
            if isinstance(error, Undelivered):
                error.report(f"the post of a {job.kind} job")
            else:
                log.exception("Could not do a %s job; trying again", job.kind)
            await self._clock.sleep(_RETRY_AFTER)
        finally:
            del self._running[job.kind, job.server_id]
        self.wake()
