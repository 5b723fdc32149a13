"""Does each row of the `jobs` table when it is due, and tries again until it succeeds.

Jobs run at the same time, except that a server's jobs of one kind run one after another.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from typing import TypeAlias

from bot.alarm import Alarm, cancel
from bot.chat.context import ServerContext
from bot.chat.routes.failures import Undelivered
from bot.clock import Clock
from bot.poker.language import speaking
from bot.store import jobs
from bot.store.database import NO_SERVER
from bot.store.jobs import Job
from bot.store.sql import Sql

log = logging.getLogger(__name__)

DoJob: TypeAlias = Callable[[ServerContext, Job], Awaitable[None]]
"""Does a job. The bot can stop before the job's row is removed, so a repeat must do no harm."""

_RETRY_SECONDS = 30


class JobRunner:
    def __init__(
        self,
        clock: Clock,
        kinds: Mapping[str, DoJob],
        server: Callable[[int], ServerContext],
        on_done: Callable[[ServerContext], None],
    ) -> None:
        """`on_done` is called after each attempt at a job, with the context that the job used."""
        self._clock = clock
        self._kinds = kinds
        self._server = server
        self._on_done = on_done
        self._alarm = Alarm(clock, self._start_due)
        # The keys are each running job's kind and server.
        self._running: dict[tuple[str, int | None], asyncio.Task[None]] = {}

    def wake(self) -> None:
        """Has the runner look at the table again, because a job may have been added."""
        self._alarm.wake()

    async def stop(self) -> None:
        await cancel(self._alarm.stop(), *self._running.values())

    async def _start_due(self) -> float | None:
        """Starts the jobs that are due, and returns the seconds until the next one, if any."""
        now = self._clock.now()
        # This is copied before the read. A job that ends meanwhile may still be among the rows,
        # and must not be started again.
        busy = set(self._running)

        async def read_jobs(sql: Sql) -> tuple[list[Job], float | None]:
            return await jobs.due(sql, now), await jobs.next_due(sql, now)

        try:
            due, next_due = await self._server(NO_SERVER).read(read_jobs)
        except Exception:
            log.exception("Could not read the jobs; trying again")
            return _RETRY_SECONDS
        for job in due:
            key = job.kind, job.server_id
            if key not in busy:
                busy.add(key)
                self._running[key] = asyncio.create_task(self._run(job))
        if next_due is None:
            return None
        return next_due - self._clock.now()

    async def _run(self, job: Job) -> None:
        server = self._server(NO_SERVER if job.server_id is None else job.server_id)
        try:
            has_succeeded = await self._attempt(server, job)
            self._on_done(server)
            if not has_succeeded:
                await self._clock.sleep(_RETRY_SECONDS)
        finally:
            del self._running[job.kind, job.server_id]
        self.wake()

    async def _attempt(self, server: ServerContext, job: Job) -> bool:
        """Does the job and removes its row. If that fails, logs why and returns False."""
        try:
            with speaking(server.language):
                await self._kinds[job.kind](server, job)
            await server.write(jobs.finish, job)
        except Undelivered as failure:
            failure.report(f"the post of a {job.kind} job")
            return False
        except Exception:
            log.exception("Could not do a %s job; trying again", job.kind)
            return False
        return True
