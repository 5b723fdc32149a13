"""Lets moves and turns go first when there is more to show than the processor can keep up with."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.clock import Clock

# The front of the lane waits no longer than this, so the lane moves even if the bot is never idle.
_LONGEST_WAIT_SECONDS = 0.05
# The previous update gets this many rounds of the event loop in which to hand its work to a thread.
_HEAD_START_ROUNDS = 2


class SlowLane:
    """A queue for updates that can wait. They leave it one at a time, when the threads are idle.

    An idle bot loses no time by this. In a busy bot, the updates merge while they wait.
    """

    def __init__(self, clock: Clock, *idle_waits: Callable[[], Awaitable[None]]) -> None:
        """Takes a function for each busy part of the bot, which returns when that part is idle."""
        self._clock = clock
        self._idle_waits = idle_waits
        self._front = asyncio.Lock()

    async def wait(self) -> None:
        """Returns when it is the caller's turn to start its updates."""
        async with self._front:
            for _ in range(_HEAD_START_ROUNDS):
                await asyncio.sleep(0)
            with suppress(TimeoutError):
                async with self._clock.timeout(_LONGEST_WAIT_SECONDS):
                    for wait_until_idle in self._idle_waits:
                        await wait_until_idle()
