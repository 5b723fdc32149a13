"""Computing that would stall the event loop, shared fairly between servers."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from typing import Any, TypeVar

from bot.alarm import Alarm
from bot.clock import Clock
from bot.fair_queue import FairQueue, Job, while_time_lasts

T = TypeVar("T")
Batch = list[Job[Callable[[], Any]]]

IDLE_FOR = 5 * 60  # seconds, after which the process ends


class Worker:
    """A thread. Up to `batch` jobs share one trip to it, which costs more than most of them."""

    def __init__(self, name: str, *, batch: int) -> None:
        self._thread = ThreadPoolExecutor(1, name)
        self._queue = FairQueue(self._run_in_thread, batch=batch)

    async def do(self, server_id: int, work: Callable[[], T]) -> T:
        result: T = await self._queue.submit(server_id, work)
        return result

    async def idle(self) -> None:
        await self._queue.idle()

    async def _run_in_thread(self, jobs: Batch) -> None:
        await asyncio.get_running_loop().run_in_executor(self._thread, _one_by_one, jobs)


class WorkerProcess:
    """For heavy work, which on a thread would share the interpreter with live play.

    It starts when it is needed and ends when it is idle. Work and its result are pickled.
    """

    def __init__(self, clock: Clock) -> None:
        self._clock, self._queue = clock, FairQueue(self._run_in_process, batch=1)
        self._process: Executor | None = None
        self._used_at: float | None = 0  # None while it works
        self._ending = Alarm(clock, self._end_if_idle)

    async def do(self, server_id: int, work: Callable[[], T]) -> T:
        result: T = await self._queue.submit(server_id, work)
        return result

    def stop(self) -> None:
        self._ending.stop()
        self._end()

    async def _run_in_process(self, jobs: Batch) -> None:
        [job] = jobs
        self._used_at = None
        try:
            job.result = await self._attempt(job.work)
        except BrokenExecutor:  # as when the system has killed it
            self._end()
            job.result = await self._attempt(job.work)
        finally:
            self._used_at = self._clock.elapsed()
            self._ending.wake()

    async def _attempt(self, work: Callable[[], T]) -> T:
        self._process = self._process or new_process()
        return await asyncio.wrap_future(self._process.submit(work))

    async def _end_if_idle(self) -> float | None:
        if self._used_at is None:
            return None
        if (left := self._used_at + IDLE_FOR - self._clock.elapsed()) > 0:
            return left
        self._end()
        return None

    def _end(self) -> None:
        if self._process:
            self._process.shutdown(wait=False, cancel_futures=True)
        self._process = None


def new_process() -> Executor:
    """Spawned, as it is on Windows and macOS anyway. A fork would copy the bot's threads' locks."""
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _serve_the_bot)


def _serve_the_bot() -> None:
    def end_with_it() -> None:
        bot = multiprocessing.parent_process()
        assert bot
        bot.join()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches both, and the bot ends this one
    threading.Thread(target=end_with_it, daemon=True).start()  # even if the bot is killed


def _one_by_one(jobs: Batch) -> None:
    for job in while_time_lasts(jobs):
        try:
            job.result = job.work()
        except Exception as error:
            job.error = error
