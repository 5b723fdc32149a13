"""Runs slow computations away from the event loop, so that the bot keeps answering.

A `Worker` is a thread, for short work such as drawing a picture. A `WorkerProcess` is a separate
process, for heavy work such as counting equity. At both, Discord servers take turns.
"""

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
from bot.fair_queue import FairQueue, QueuedWork, while_time_lasts

log = logging.getLogger(__name__)

T = TypeVar("T")
Batch = list[QueuedWork[Callable[[], Any]]]

# A worker process ends when it has had nothing to do for this long.
IDLE_SECONDS = 5 * 60
# One job may take this long. The slowest known job takes a few seconds.
TIME_LIMIT_SECONDS = 60
# Each member may have this many jobs in the queue, including one that is running.
MAX_WAITING_EACH = 3


class TookTooLong(Exception):
    """The work passed the time limit, and its process was killed."""


class TooManyWaiting(Exception):
    """The member who asked already has the most jobs in the queue that a member may have."""


class Worker:
    """Runs jobs on one thread.

    Switching to the thread costs more than most jobs do, so up to `batch` jobs are sent together.
    """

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
    """Runs heavy jobs in a child process. On a thread they would slow down live games.

    The process starts when it is needed, and is ended when it is idle or hangs. A job and its
    result travel between the processes by `pickle`.
    """

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._queue = FairQueue(self._run_in_process, batch=1)
        self._process: ChildProcess | None = None
        # This is None while a job is running.
        self._idle_since: float | None = 0
        self._idle_alarm = Alarm(clock, self._end_if_idle)
        self._waiting_by_user: Counter[int] = Counter()

    async def do(self, server_id: int, work: Callable[[], T]) -> T:
        result: T = await self._queue.submit(server_id, work)
        return result

    async def do_for_member(self, user_id: int, server_id: int, work: Callable[[], T]) -> T:
        """Runs a job as `do` does, but raises `TooManyWaiting` if the member has too many."""
        if self._waiting_by_user[user_id] >= MAX_WAITING_EACH:
            raise TooManyWaiting
        self._waiting_by_user[user_id] += 1
        try:
            return await self.do(server_id, work)
        finally:
            self._waiting_by_user[user_id] -= 1
            if not self._waiting_by_user[user_id]:
                del self._waiting_by_user[user_id]

    def get_ready(self) -> None:
        """Starts the process ahead of work that will soon come, since starting is slow."""
        if self._idle_since is not None:
            self._process = self._process or new_process()
            self._idle_since = self._clock.elapsed()
            self._idle_alarm.wake()

    def stop(self) -> None:
        """Gives up every job at once, even the one that is running."""
        self._queue.abandon()
        self._idle_alarm.stop()
        self._end_process()

    async def _run_in_process(self, jobs: Batch) -> None:
        [job] = jobs
        self._idle_since = None
        try:
            job.result = await self._attempt(job.work)
        except BrokenExecutor:
            # The process has died, perhaps killed by the system. A new one gets one more try.
            self._end_process()
            job.result = await self._attempt(job.work)
        finally:
            self._idle_since = self._clock.elapsed()
            self._idle_alarm.wake()

    async def _attempt(self, work: Callable[[], T]) -> T:
        self._process = self._process or new_process()
        try:
            async with self._clock.timeout(TIME_LIMIT_SECONDS):
                return await asyncio.wrap_future(self._process.submit(work))
        except TimeoutError:
            log.warning(
                "A worker process gave no answer in %d s, so it is replaced", TIME_LIMIT_SECONDS
            )
            self._end_process()
            raise TookTooLong from None

    async def _end_if_idle(self) -> float | None:
        """Ends a process that has been idle for long enough, or returns when to look again."""
        if self._idle_since is None:
            return None
        seconds_left = self._idle_since + IDLE_SECONDS - self._clock.elapsed()
        if seconds_left > 0:
            return seconds_left
        self._end_process()
        return None

    def _end_process(self) -> None:
        if self._process:
            self._process.shutdown(wait=False)
        self._process = None


class ChildProcess:
    """Holds one process, and a thread that sends it jobs through a pipe.

    `ProcessPoolExecutor` is not used because it cannot kill a process that hangs, and would wait
    for that process when the bot exits.
    """

    def __init__(self) -> None:
        # Forking would copy the locks that our threads hold. Windows and macOS spawn anyway.
        spawning = multiprocessing.get_context("spawn")
        self._pipe, childs_end = spawning.Pipe()
        self._process = spawning.Process(target=_serve_the_bot, args=(childs_end,), daemon=True)
        with childs_end:
            self._process.start()
        self._thread = ThreadPoolExecutor(1, "worker-pipe")

    def submit(self, work: Callable[[], T]) -> Future[T]:
        return self._thread.submit(self._ask, work)

    def shutdown(self, wait: bool) -> None:
        """Kills the process. That closes its end of the pipe, which frees the waiting thread."""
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
    """Starts a child process. Tests replace this function to avoid starting real ones."""
    return ChildProcess()


def _serve_the_bot(pipe: Connection) -> None:
    """Runs in the child process, and answers each job with a pair of its result and its error."""
    # Ctrl-C reaches both processes. The bot ends this one when it is ready to.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_the_bot, daemon=True).start()
    # These errors mean that the bot has closed its end of the pipe.
    with suppress(EOFError, ConnectionError):
        while True:
            work = pipe.recv()
            try:
                pipe.send((work(), None))
            except Exception as error:
                error.add_note(f"In the worker process:\n{traceback.format_exc()}")
                pipe.send((None, error))


def _exit_with_the_bot() -> None:
    """Ends the child process as soon as the bot's process ends, even if the bot was killed."""
    bot = multiprocessing.parent_process()
    assert bot
    bot.join()
    os._exit(0)


def _one_by_one(jobs: Batch) -> None:
    for job in while_time_lasts(jobs):
        try:
            job.result = job.work()
        except Exception as error:
            job.error = error
