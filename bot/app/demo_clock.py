"""The clock for simcord's simulated Discord, where time passes only when simcord is told so."""

import discord
from discord.ext import tasks

from bot.clock import Clock


class DemoClock(Clock):
    """Reads simcord's time. The other methods work unchanged, as simcord patches what they use."""

    def now(self) -> float:
        return discord.utils.utcnow().timestamp()

    async def sleep(self, seconds: float) -> None:
        """Sleeps by means of discord.py's `tasks.loop`.

        simcord would wait for a short `asyncio.sleep` to end before it finished handling a press.
        The page would then never show what players see during the sleep.
        """
        await tasks.loop(seconds=max(seconds, 0.001), count=1)(_nothing).start()

    async def tick(self) -> float:
        """Sleeps, in effect, for ever.

        Ticks are not needed, since nothing else sets this clock or writes to this database. They
        would also be slow, because the simulated time jumps far ahead when the demo starts.
        """
        await self.sleep(10**9)
        return 0


async def _nothing() -> None:
    pass
