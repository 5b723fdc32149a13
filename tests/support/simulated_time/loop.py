"""An event loop whose time jumps to the next thing that is due, and that has no threads."""

import asyncio
import random
import selectors
from contextvars import ContextVar

from bot.clock import TICK_SECONDS, Clock

# This holds the `SimulatedProcess` that the current task belongs to, or None outside the bot.
running_in = ContextVar("running_in", default=None)

_MOST_ROUNDS_IN_ONE_INSTANT = 200_000


class Stuck(Exception):
    """Every task waits for something that cannot happen, or some task never waits at all."""


class _JumpingSelector(selectors.SelectSelector):
    """Moves the time forward whenever the event loop would wait."""

    def __init__(self):
        super().__init__()
        self.time, self._rounds = 1000.0, 0

    def select(self, timeout=None):
        self._rounds = 0 if timeout else self._rounds + 1
        if timeout is None or self._rounds > _MOST_ROUNDS_IN_ONE_INSTANT:
            raise Stuck("something spins" if timeout == 0 else "nothing is left that could happen")
        self.time += timeout
        return []


class SimulatedLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        self._jumps = _JumpingSelector()
        super().__init__(self._jumps)
        # A float cannot hold several months to the nanosecond.
        self._clock_resolution = 1e-6
        self.chance = random.Random(0)
        # This returns the simulated seconds that a piece of work on a thread takes.
        self.work_takes = lambda chance: 0.001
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
    process = running_in.get() if context is None else context.get(running_in)
    if process:
        process.adopt(task)
    return task


class SimulatedClock(Clock):
    """Is the clock of the bot's computer. `jump` makes it wrong, and `true_time` stays right."""

    def __init__(self, start):
        self._loop = asyncio.get_running_loop()
        self._offset = start - self._loop.time()
        self.error = 0
        self._changed = asyncio.Event()

    def true_time(self):
        return self._offset + self._loop.time()

    def now(self):
        return self.true_time() + self.error

    def elapsed(self):
        return self._loop.time()

    async def tick(self):
        """Ticks only after a jump, because no other tick could find anything new."""
        await self._changed.wait()
        self._changed.clear()
        await self.sleep(self._loop.chance.uniform(0, TICK_SECONDS))
        return 0

    def jump(self, seconds):
        self.error += seconds
        self._changed.set()
