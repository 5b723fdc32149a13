"""The bot's one source of time.

Whatever needs to know the time, or to wait, is given a `Clock`. The demo and the tests give it a
simulated one, so that a week can pass in seconds.
"""

import asyncio
import time
from collections.abc import Callable

TICK_SECONDS = 2


class Clock:
    """Tells the computer's real time."""

    def now(self) -> float:
        """Returns Unix time, to be stored or shown. It jumps when the computer's clock is set."""
        return time.time()

    def elapsed(self) -> float:
        """Returns seconds from an arbitrary start, for measuring durations. It never jumps."""
        return time.monotonic()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    def after(self, seconds: float, act: Callable[[], object]) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(seconds, act)

    def timeout(self, seconds: float | None) -> asyncio.Timeout:
        return asyncio.timeout(seconds)

    async def tick(self) -> float:
        """Sleeps for a short time, and returns by how many seconds it overslept.

        Nothing tells a process that the computer's clock has been set, or that another program has
        written to its database. The bot therefore looks for due work after every tick.
        """
        began = self.elapsed()
        await self.sleep(TICK_SECONDS)
        return self.elapsed() - began - TICK_SECONDS
