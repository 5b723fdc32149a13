"""The time, and waiting for it, in the forms that the demo's simulated clock can drive."""

import asyncio
from collections.abc import Callable

import discord
from discord.ext import tasks


def now() -> float:
    return discord.utils.utcnow().timestamp()


def timer(seconds: float) -> asyncio.Task[None]:
    """A task that ends after a while. simcord would sit out a short `asyncio.sleep` in a press."""
    return tasks.loop(seconds=max(seconds, 0.001), count=1)(_nothing).start()


def every(seconds: float, act: Callable[[], object]) -> asyncio.Task[None]:
    """A task that acts at once, and then at this interval until it is cancelled."""

    async def tick() -> None:
        act()

    return tasks.loop(seconds=seconds)(tick).start()


async def _nothing() -> None:
    pass
