"""Runs a piece of work when someone asks for it, and again when the work says that it is due."""

import asyncio
from collections.abc import Awaitable, Callable

from bot.clock import Clock


class Alarm:
    """Calls `work` after each `wake`, one call at a time.

    `work` returns the number of seconds until it should be called again, or None to wait for the
    next `wake`. It must not raise. The alarm has a task only while it is working or sleeping.
    """

    def __init__(self, clock: Clock, work: Callable[[], Awaitable[float | None]]) -> None:
        self._clock = clock
        self._work = work
        # This is true from a call of `wake` until the work next begins.
        self.is_wanted = False
        self._has_stopped = False
        self._sleep_task: asyncio.Task[None] | None = None
        self.task: asyncio.Task[None] | None = None

    @property
    def is_sleeping(self) -> bool:
        return self._sleep_task is not None and not self.is_wanted

    def wake(self) -> None:
        """Runs the work soon. If it is running now, any number of wakes cause one more run."""
        self.is_wanted = True
        if self._sleep_task:
            self._sleep_task.cancel()
        if self.task is None and not self._has_stopped:
            self.task = asyncio.create_task(self._run())

    def stop(self) -> asyncio.Task[None] | None:
        """Stops the alarm permanently. Returns the task that it cancelled, if there was one."""
        self._has_stopped = True
        if self.task:
            self.task.cancel()
        return self.task

    async def _run(self) -> None:
        try:
            while self.is_wanted:
                self.is_wanted = False
                seconds_until_due = await self._work()
                if seconds_until_due is not None and not self.is_wanted:
                    await self._sleep(seconds_until_due)
                    self.is_wanted = True
        finally:
            self.task = None

    async def _sleep(self, seconds: float) -> None:
        self._sleep_task = asyncio.create_task(self._clock.sleep(seconds))
        try:
            await asyncio.wait([self._sleep_task])
        finally:
            self._sleep_task.cancel()
            self._sleep_task = None


async def cancel(*tasks: asyncio.Task[None] | None) -> None:
    """Cancels the tasks, and waits until they have ended. A None among them is ignored."""
    running = [task for task in tasks if task]
    for task in running:
        task.cancel()
    await asyncio.gather(*running, return_exceptions=True)
