"""Waits for something to become true, in real time or in simulated time."""

import asyncio


async def until(condition, seconds=30, every=0.01):
    """Returns once `condition()` is true. Raises TimeoutError if that takes over `seconds`."""
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(every)
