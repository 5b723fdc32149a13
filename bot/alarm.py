"""Work that is done when it is asked for, and again when it says."""

import asyncio
from collections.abc import Awaitable, Callable

from bot.clock import Clock


class Alarm:
    """It has a task only while there is something to do or to wait for."""

    def __init__(self, clock: Clock, work: Callable[[], Awaitable[float | None]]) -> None:
        """`work` returns the seconds until it is next due, or None. It must not raise."""
        self._clock, self._work = clock, work
        self.is_wanted = self._has_stopped = False
        self._nap: asyncio.Task[None] | None = None
        self.task: asyncio.Task[None] | None = None

    @property
    def is_napping(self) -> bool:
        return self._nap is not None and not self.is_wanted

    def wake(self) -> None:
        """Wakes that come while the work is under way are merged into one more round."""
        self.is_wanted = True
        if self._nap:
            self._nap.cancel()
        if self.task is None and not self._has_stopped:
            self.task = asyncio.create_task(self._run())

    def stop(self) -> asyncio.Task[None] | None:
        """For good. Returns the task that was cancelled, if there was one."""
        self._has_stopped = True
        if self.task:
            self.task.cancel()
        return self.task

    async def _run(self) -> None:
        try:
            while self.is_wanted:
                self.is_wanted = False
                wait = await self._work()
                if wait is not None and not self.is_wanted:
                    await self._sleep(wait)
                    self.is_wanted = True
        finally:
            self.task = None

    async def _sleep(self, seconds: float) -> None:
        self._nap = asyncio.create_task(self._clock.sleep(seconds))
        try:
            await asyncio.wait([self._nap])
        finally:
            self._nap.cancel()
            self._nap = None


async def cancel(*tasks: asyncio.Task[None] | None) -> None:
    """Returns once they have ended."""
    running = [task for task in tasks if task]
    for task in running:
        task.cancel()
    await asyncio.gather(*running, return_exceptions=True)
