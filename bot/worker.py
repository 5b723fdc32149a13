"""Computing that would stall the event loop, shared fairly between servers."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
import traceback
from collections import Counter
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from bot.alarm import Alarm
from bot.clock import Clock
from bot.fair_queue import FairQueue, Job, while_time_lasts

log = logging.getLogger(__name__)

T = TypeVar("T")
Batch = list[Job[Callable[[], Any]]]

IDLE_FOR = 5 * 60  # seconds, after which the process ends
TIME_LIMIT = 60  # seconds for one piece of work. The longest that is known takes a few
WAITING_FOR_A_MEMBER = 3  # pieces of work, with the one that is being done


class TookTooLong(Exception):
    """The work passed the time limit, and its process was killed."""


class TooManyWaiting(Exception):
    """The member who asked has as much work waiting as anyone may."""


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

    It starts when it is needed, and ends when it is idle or hangs. Work and its result are pickled.
    """

    def __init__(self, clock: Clock) -> None:
        self._clock, self._queue = clock, FairQueue(self._run_in_process, batch=1)
        self._process: ChildProcess | None = None
        self._used_at: float | None = 0  # None while it works
        self._ending = Alarm(clock, self._end_if_idle)
        self._waiting: Counter[int] = Counter()  # by user

    async def do(self, server_id: int, work: Callable[[], T]) -> T:
        result: T = await self._queue.submit(server_id, work)
        return result

    async def do_for_member(self, user_id: int, server_id: int, work: Callable[[], T]) -> T:
        """As `do`, but one member cannot fill the queue."""
        if self._waiting[user_id] >= WAITING_FOR_A_MEMBER:
            raise TooManyWaiting
        self._waiting[user_id] += 1
        try:
            return await self.do(server_id, work)
        finally:
            self._waiting[user_id] -= 1
            if not self._waiting[user_id]:
                del self._waiting[user_id]

    def get_ready(self) -> None:
        """Starts the process ahead of work that will soon come, since starting is slow."""
        if self._used_at is not None:
            self._process = self._process or new_process()
            self._used_at = self._clock.elapsed()
            self._ending.wake()

    def stop(self) -> None:
        """Gives up all its work at once, even the piece that is being done."""
        self._queue.abandon()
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
        try:
            async with self._clock.timeout(TIME_LIMIT):
                return await asyncio.wrap_future(self._process.submit(work))
        except TimeoutError:
            log.warning("A worker process gave no answer in %d s, so it is replaced", TIME_LIMIT)
            self._end()
            raise TookTooLong from None

    async def _end_if_idle(self) -> float | None:
        if self._used_at is None:
            return None
        if (left := self._used_at + IDLE_FOR - self._clock.elapsed()) > 0:
            return left
        self._end()
        return None

    def _end(self) -> None:
        if self._process:
            self._process.shutdown(wait=False)
        self._process = None


class ChildProcess:
    """One process, and a thread that talks to it.

    `ProcessPoolExecutor` cannot kill a process that hangs, and would wait for it at exit.
    """

    def __init__(self) -> None:
        # It is spawned, as on Windows and macOS anyway. A fork would copy the locks of our threads.
        spawning = multiprocessing.get_context("spawn")
        self._pipe, far_end = spawning.Pipe()
        self._process = spawning.Process(target=_serve_the_bot, args=(far_end,), daemon=True)
        with far_end:
            self._process.start()
        self._thread = ThreadPoolExecutor(1, "worker-pipe")

    def submit(self, work: Callable[[], T]) -> Future[T]:
        return self._thread.submit(self._ask, work)

    def shutdown(self, wait: bool) -> None:
        """Killing the process closes its end of the pipe, which frees the thread."""
        self._process.kill()
        self._thread.submit(self._pipe.close)
        self._thread.submit(self._process.join)
        self._thread.shutdown(wait)

    def _ask(self, work: Callable[[], T]) -> T:
        result: T
        try:
            self._pipe.send(work)
            result, error = self._pipe.recv()
        except (EOFError, OSError) as fault:
            raise BrokenExecutor("the worker process has ended") from fault
        if error:
            raise error
        return result


def new_process() -> ChildProcess:
    return ChildProcess()


def _serve_the_bot(pipe: Connection) -> None:
    def end_with_it() -> None:
        bot = multiprocessing.parent_process()
        assert bot
        bot.join()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches both, and the bot ends this one
    threading.Thread(target=end_with_it, daemon=True).start()  # even if the bot is killed
    with suppress(EOFError, ConnectionError):  # the bot has gone
        while True:
            work = pipe.recv()
            try:
                pipe.send((work(), None))
            except Exception as error:
                error.add_note(f"In the worker process:\n{traceback.format_exc()}")
                pipe.send((None, error))


def _one_by_one(jobs: Batch) -> None:
    for job in while_time_lasts(jobs):
        try:
            job.result = job.work()
        except Exception as error:
            job.error = error
