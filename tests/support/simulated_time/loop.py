"""An event loop whose time jumps to the next thing that is due, and that has no threads."""

import asyncio
import random
import selectors
from contextvars import ContextVar

from bot.clock import TICK_SECONDS, Clock

running_in = ContextVar("running_in", default=None)  # the bot's process, or None for the world

_SPINNING = 200_000  # rounds in which no time passes


class Stuck(Exception):
    pass


class _Jumps(selectors.SelectSelector):
    def __init__(self):
        super().__init__()
        self.time, self._rounds = 1000.0, 0

    def select(self, timeout=None):
        self._rounds = 0 if timeout else self._rounds + 1
        if timeout is None or self._rounds > _SPINNING:
            raise Stuck("something spins" if timeout == 0 else "nothing is left that could happen")
        self.time += timeout
        return []


class SimulatedLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        self._jumps = _Jumps()
        super().__init__(self._jumps)
        self._clock_resolution = 1e-6  # a float cannot hold months in nanoseconds
        self.chance = random.Random(0)
        self.work_takes = lambda chance: 0.001  # seconds, for what a thread would do
        self.set_task_factory(_task_of_its_process)

    def time(self):
        return self._jumps.time

    def run_in_executor(self, executor, work, *arguments):
        async def run():
            result = work(*arguments)
            await asyncio.sleep(self.work_takes(self.chance))
            return result

        return self.create_task(run())


def _task_of_its_process(loop, coroutine, context=None, **named):
    task = asyncio.Task(coroutine, loop=loop, context=context, **named)
    if process := context.get(running_in) if context is not None else running_in.get():
        process.adopt(task)
    return task


class SimulatedClock(Clock):
    """The host's clock, which can be wrong."""

    def __init__(self, start):
        self._loop = asyncio.get_running_loop()
        self._offset, self.error = start - self._loop.time(), 0
        self._changed = asyncio.Event()

    def true_time(self):
        return self._offset + self._loop.time()

    def now(self):
        return self.true_time() + self.error

    def elapsed(self):
        return self._loop.time()

    async def tick(self):
        """Of the computer's ticks, only the one after a change could find anything."""
        await self._changed.wait()
        self._changed.clear()
        await self.sleep(self._loop.chance.uniform(0, TICK_SECONDS))
        return 0

    def jump(self, seconds):
        self.error += seconds
        self._changed.set()
