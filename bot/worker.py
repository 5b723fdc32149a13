"""A thread for computing that would stall the event loop, shared fairly between servers."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from bot.fair_queue import FairQueue, Job, while_time_lasts

T = TypeVar("T")


class Worker:
    """Up to `batch` waiting jobs share one trip to the thread, which costs more than most jobs."""

    def __init__(self, name: str, *, batch: int) -> None:
        self._thread = ThreadPoolExecutor(1, name)
        self._queue = FairQueue(self._run_in_thread, batch=batch)

    async def do(self, server_id: int, work: Callable[[], T]) -> T:
        result: T = await self._queue.submit(server_id, work)
        return result

    async def idle(self) -> None:
        await self._queue.idle()

    async def _run_in_thread(self, jobs: list[Job[Callable[[], Any]]]) -> None:
        await asyncio.get_running_loop().run_in_executor(self._thread, _one_by_one, jobs)


def _one_by_one(jobs: list[Job[Callable[[], Any]]]) -> None:
    for job in while_time_lasts(jobs):
        try:
            job.result = job.work()
        except Exception as error:
            job.error = error
