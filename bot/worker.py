"""A thread for work that would stall the event loop, shared fairly between servers."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, TypeVar

T = TypeVar("T")


@dataclass(slots=True)
class Job:
    work: Callable[[], Any]
    ticket: asyncio.Future[Any]
    asked_at: float = field(default_factory=time.perf_counter)
    result: Any = None
    error: Exception | None = None

    def attempt(self) -> None:
        try:
            self.result = self.work()
        except Exception as error:
            self.error = error


def one_by_one(jobs: list[Job]) -> None:
    for job in jobs:
        job.attempt()


class Worker:
    """Jobs that wait together share one trip to the thread, which costs more than most jobs.

    Nobody waits for a batch to fill: it is what arrived during the one before, taken from each
    server in turn, so that a busy server delays only itself.
    """

    def __init__(
        self, name: str, *, batch: int, run: Callable[[list[Job]], None] = one_by_one
    ) -> None:
        self._thread = ThreadPoolExecutor(1, name)
        self._batch, self._run = batch, run
        self._queues: dict[int, deque[Job]] = {}  # the server whose turn is next comes first
        self._working: asyncio.Task[None] | None = None

    async def do(self, server_id: int, work: Callable[[], T]) -> T:
        ticket: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._queues.setdefault(server_id, deque()).append(Job(work, ticket))
        if self._working is None or self._working.done():
            self._working = asyncio.create_task(self._work_until_idle())
        return await ticket

    async def between_batches(self, work: Callable[[], T]) -> T:
        """On the same thread, but alone, and ahead of whatever waits."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    def close(self) -> None:
        """Waits for the batch in hand, and starts no other."""
        self._queues.clear()
        self._thread.shutdown()

    async def _work_until_idle(self) -> None:
        while jobs := self._next_batch():
            try:
                await asyncio.get_running_loop().run_in_executor(self._thread, self._run, jobs)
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

    def _next_batch(self) -> list[Job]:
        jobs: list[Job] = []
        while self._queues and len(jobs) < self._batch:
            server_id = next(iter(self._queues))
            queue = self._queues.pop(server_id)
            jobs.append(queue.popleft())
            if queue:
                self._queues[server_id] = queue
        return jobs
