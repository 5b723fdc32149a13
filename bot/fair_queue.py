"""A queue in which Discord servers take turns, so that a busy server delays only itself.

Each server has its own line of jobs. A batch is made by taking one job from each line in turn. The
queue never waits for a batch to fill: a batch holds whatever arrived while the last one ran.
"""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

Work = TypeVar("Work")

# A job that arrives during a batch must wait for the whole batch, so batches are kept short.
LONGEST_BATCH_SECONDS = 0.1


@dataclass(slots=True)
class QueuedWork(Generic[Work]):
    """Holds one job. The code that runs the job fills in its `result` or its `error`."""

    server_id: int
    work: Work
    future: asyncio.Future[Any]
    asked_at: float
    result: Any = None
    error: Exception | None = None
    postponed: bool = False


def while_time_lasts(jobs: list[QueuedWork[Work]]) -> Iterator[QueuedWork[Work]]:
    """Yields the jobs of a batch that should be run now, and marks the others as postponed.

    Once the batch has run for too long, a job is postponed if its server has already been served
    in this batch. Every server therefore gets at least one job done.
    """
    # This measures work and waits for nothing, so it needs no clock that can be simulated.
    deadline = time.perf_counter() + LONGEST_BATCH_SECONDS
    served: set[int] = set()
    for job in jobs:
        job.postponed = job.server_id in served and time.perf_counter() >= deadline
        if not job.postponed:
            served.add(job.server_id)
            yield job


class FairQueue(Generic[Work]):
    """Passes waiting jobs to `run`, at most `batch` of them at a time.

    `run` must give each job a result or an error, unless `while_time_lasts` has postponed the job.
    A postponed job comes again in a later batch. If `run` raises, every job of the batch fails.
    """

    def __init__(
        self, run: Callable[[list[QueuedWork[Work]]], Awaitable[None]], *, batch: int
    ) -> None:
        self._run = run
        self._batch_size = batch
        # The keys are the ids of servers, in the order of their turns.
        self._queues: dict[int, deque[QueuedWork[Work]]] = {}
        self._working: asyncio.Task[None] | None = None

    async def submit(self, server_id: int, work: Work, asked_at: float = 0) -> Any:
        """Adds work to a server's line, and returns its result once it has been run."""
        future = asyncio.get_running_loop().create_future()
        self._queues.setdefault(server_id, deque()).append(
            QueuedWork(server_id, work, future, asked_at)
        )
        if self._working is None or self._working.done():
            self._working = asyncio.create_task(self._work_until_idle())
        return await future

    async def idle(self) -> None:
        """Waits until the queue has run out of work."""
        if self._working and not self._working.done():
            await asyncio.wait([self._working])

    async def close(self) -> None:
        """Drops the waiting jobs, and waits for those of the current batch, even if postponed."""
        self._queues.clear()
        await self.idle()

    def abandon(self) -> None:
        """Drops the waiting jobs and cancels the current batch, without waiting for it."""
        self._queues.clear()
        if self._working:
            self._working.cancel()

    async def _work_until_idle(self) -> None:
        while jobs := self._next_batch():
            try:
                await self._run(jobs)
            except Exception as error:
                for job in jobs:
                    job.error = error
                    job.postponed = False
            self._put_back([job for job in jobs if job.postponed])
            for job in jobs:
                if job.postponed or job.future.cancelled():
                    continue
                if job.error:
                    job.future.set_exception(job.error)
                else:
                    job.future.set_result(job.result)

    def _put_back(self, jobs: list[QueuedWork[Work]]) -> None:
        """Puts postponed jobs back at the front of their servers' lines."""
        for job in reversed(jobs):
            self._queues.setdefault(job.server_id, deque()).appendleft(job)

    def _next_batch(self) -> list[QueuedWork[Work]]:
        jobs: list[QueuedWork[Work]] = []
        while self._queues and len(jobs) < self._batch_size:
            server_id = next(iter(self._queues))
            queue = self._queues.pop(server_id)
            jobs.append(queue.popleft())
            if queue:
                # Adding the key again sends this server to the back of the order.
                self._queues[server_id] = queue
        return jobs
