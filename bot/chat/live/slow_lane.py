"""Lets moves and turns go first when there is more to show than the processor can keep up with."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.clock import Clock

_GIVES_WAY_FOR = 0.05  # seconds at most, so that it never stands still
_ROUNDS = 2  # of the event loop, for the one before to get under way


class SlowLane:
    """Updates that can wait start one at a time, each when the bot's threads have a gap.

    That costs an idle bot nothing. In a busy one, the updates merge while they wait.
    """

    def __init__(self, clock: Clock, *gaps: Callable[[], Awaitable[None]]) -> None:
        self._clock, self._gaps, self._front = clock, gaps, asyncio.Lock()

    async def wait(self) -> None:
        async with self._front:
            for _ in range(_ROUNDS):
                await asyncio.sleep(0)
            with suppress(TimeoutError):
                async with self._clock.timeout(_GIVES_WAY_FOR):
                    for gap in self._gaps:
                        await gap()
