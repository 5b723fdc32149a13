"""Moves the demo's time, which is the real time plus all that the user has skipped."""

from collections.abc import Awaitable, Callable

import simcord

from bot.app.demo_folder import DemoFolder
from bot.clock import Clock

# Such a function returns the Unix time at which the bot will next do something by itself.
NextMoment = Callable[[], Awaitable[float | None]]


class DemoTime:
    def __init__(self, env: simcord.Env, folder: DemoFolder, next_moment: NextMoment) -> None:
        """Loads the folder into a simulation that has not started, and sets its time."""
        self._env = env
        self._folder = folder
        self.next_moment = next_moment
        self._real_clock = Clock()
        self._seconds_skipped = folder.load(env, self._real_clock.now())
        env.backend.advance_clock(self._seconds_behind())

    async def catch_up(self) -> None:
        """Moves the simulated time on, and lets the bot do all that falls due on the way."""
        await self._env.advance_time(self._seconds_behind())

    def skip_to(self, moment: float) -> None:
        """Makes the next `catch_up` go on to this Unix time."""
        self._seconds_skipped += max(0, moment - self._env.now().timestamp())
        self.save()

    def save(self) -> None:
        """Saves the simulated Discord as it is at this time."""
        self._folder.save(self._env, self._seconds_skipped)

    def _seconds_behind(self) -> float:
        wanted = self._real_clock.now() + self._seconds_skipped
        return max(0, wanted - self._env.now().timestamp())
