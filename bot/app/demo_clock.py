"""The clock of simcord's simulated Discord, which stands still until it is moved on."""

import discord
from discord.ext import tasks

from bot.clock import Clock


class DemoClock(Clock):
    """simcord drives `time.monotonic` and the event loop's timers by itself."""

    def now(self) -> float:
        return discord.utils.utcnow().timestamp()

    async def sleep(self, seconds: float) -> None:
        """simcord would sit out a short `asyncio.sleep` inside a press, and never show it."""
        await tasks.loop(seconds=max(seconds, 0.001), count=1)(_nothing).start()

    async def tick(self) -> float:
        """Nobody else sets this time or writes to this database, and a year passes at the start."""
        await self.sleep(10**9)
        return 0


async def _nothing() -> None:
    pass
