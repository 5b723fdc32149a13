"""The time. Wall time, elapsed time and every wait come from the one clock that is handed in."""

import asyncio
import time
from collections.abc import Callable

TICK = 2  # seconds


class Clock:
    """The computer's own. The demo and the tests have others, which jump to what is next due."""

    def now(self) -> float:
        """Unix time, for what is stored or shown. A host can set it, so it may jump."""
        return time.time()

    def elapsed(self) -> float:
        """Seconds since some moment, for measuring. It never jumps."""
        return time.monotonic()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    def after(self, seconds: float, act: Callable[[], object]) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(seconds, act)

    def timeout(self, seconds: float | None) -> asyncio.Timeout:
        return asyncio.timeout(seconds)

    async def tick(self) -> float:
        """Waits until something may have changed unannounced, and says how long it overslept.

        Nothing tells a process that the time has been set, or that another wrote to its database.
        """
        began = self.elapsed()
        await self.sleep(TICK)
        return self.elapsed() - began - TICK
