"""A queue that servers share fairly: they take turns, so a busy one delays only itself."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

Work = TypeVar("Work")

LONGEST_BATCH = 0.1  # seconds of work, since a job that arrives meanwhile must wait for all of it


@dataclass(slots=True)
class Job(Generic[Work]):
    server_id: int
    work: Work
    ticket: asyncio.Future[Any]
    asked_at: float
    result: Any = None
    error: Exception | None = None
    postponed: bool = False


def while_time_lasts(jobs: list[Job[Work]]) -> Iterator[Job[Work]]:
    """The jobs of a batch, and at least one of each server's. The rest go back into the queue."""
    # This measures work and waits for nothing, so it needs no clock that can be simulated.
    ends, served = time.perf_counter() + LONGEST_BATCH, set()
    for job in jobs:
        job.postponed = job.server_id in served and time.perf_counter() >= ends
        if not job.postponed:
            served.add(job.server_id)
            yield job


class FairQueue(Generic[Work]):
    """Hands waiting jobs to `run` in batches. It gives each job its result or its error.

    Any that `while_time_lasts` postpones are handed to it again in a later batch.
    Nobody waits for a batch to fill: it is what arrived during the one before.
    """

    def __init__(self, run: Callable[[list[Job[Work]]], Awaitable[None]], *, batch: int) -> None:
        self._run, self._batch = run, batch
        self._queues: dict[int, deque[Job[Work]]] = {}  # the server whose turn is next comes first
        self._working: asyncio.Task[None] | None = None

    async def submit(self, server_id: int, work: Work, asked_at: float = 0) -> Any:
        ticket = asyncio.get_running_loop().create_future()
        self._queues.setdefault(server_id, deque()).append(Job(server_id, work, ticket, asked_at))
        if self._working is None or self._working.done():
            self._working = asyncio.create_task(self._work_until_idle())
        return await ticket

    async def idle(self) -> None:
        """Waits until it has run out of work."""
        if self._working and not self._working.done():
            await asyncio.wait([self._working])

    async def close(self) -> None:
        """Waits for the jobs in hand, with any that get postponed, and drops the rest."""
        self._queues.clear()
        await self.idle()

    def abandon(self) -> None:
        """Drops every job, and does not wait for those in hand."""
        self._queues.clear()
        if self._working:
            self._working.cancel()

    async def _work_until_idle(self) -> None:
        while jobs := self._next_batch():
            try:
                await self._run(jobs)
            except Exception as error:
                for job in jobs:
                    job.error, job.postponed = error, False
            self._put_back([job for job in jobs if job.postponed])
            for job in jobs:
                if job.postponed or job.ticket.cancelled():
                    continue
                if job.error:
                    job.ticket.set_exception(job.error)
                else:
                    job.ticket.set_result(job.result)

    def _put_back(self, jobs: list[Job[Work]]) -> None:
        """Ahead of their servers' later jobs."""
        for job in reversed(jobs):
            self._queues.setdefault(job.server_id, deque()).appendleft(job)

    def _next_batch(self) -> list[Job[Work]]:
        jobs: list[Job[Work]] = []
        while self._queues and len(jobs) < self._batch:
            server_id = next(iter(self._queues))
            queue = self._queues.pop(server_id)
            jobs.append(queue.popleft())
            if queue:
                self._queues[server_id] = queue
        return jobs
