"""A queue that servers share fairly: they take turns, so a busy one delays only itself."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

Work = TypeVar("Work")


@dataclass(slots=True)
class Job(Generic[Work]):
    work: Work
    ticket: asyncio.Future[Any]
    asked_at: float = field(default_factory=time.perf_counter)
    result: Any = None
    error: Exception | None = None


class FairQueue(Generic[Work]):
    """Hands waiting jobs to `run` in batches. It gives each job its result or its error.

    Nobody waits for a batch to fill: it is what arrived during the one before.
    """

    def __init__(self, run: Callable[[list[Job[Work]]], Awaitable[None]], *, batch: int) -> None:
        self._run, self._batch = run, batch
        self._queues: dict[int, deque[Job[Work]]] = {}  # the server whose turn is next comes first
        self._working: asyncio.Task[None] | None = None

    async def submit(self, server_id: int, work: Work) -> Any:
        ticket = asyncio.get_running_loop().create_future()
        self._queues.setdefault(server_id, deque()).append(Job(work, ticket))
        if self._working is None or self._working.done():
            self._working = asyncio.create_task(self._work_until_idle())
        return await ticket

    async def idle(self) -> None:
        """Waits until it has run out of work."""
        if self._working and not self._working.done():
            await asyncio.wait([self._working])

    async def close(self) -> None:
        """Waits for the batch in hand, and starts no other."""
        self._queues.clear()
        await self.idle()

    async def _work_until_idle(self) -> None:
        while jobs := self._next_batch():
            try:
                await self._run(jobs)
            except Exception as error:
                for job in jobs:
                    job.error = error
            for job in jobs:
                if job.ticket.cancelled():
                    continue
                if job.error:
                    job.ticket.set_exception(job.error)
                else:
                    job.ticket.set_result(job.result)

    def _next_batch(self) -> list[Job[Work]]:
        jobs: list[Job[Work]] = []
        while self._queues and len(jobs) < self._batch:
            server_id = next(iter(self._queues))
            queue = self._queues.pop(server_id)
            jobs.append(queue.popleft())
            if queue:
                self._queues[server_id] = queue
        return jobs
