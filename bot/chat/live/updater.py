"""Work that is done again whenever it is asked for, and until Discord has taken it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator

from bot.chat.live.slow_lane import SlowLane
from bot.chat.routes.failures import Interrupted, NoRoom, Undelivered
from bot.clock import Clock

log = logging.getLogger(__name__)

_RETRIES = (1, 2, 4, 8, 15, 30)  # seconds, and then the last for as long as Discord is silent


class Updater:
    """Each message has its own, so that a slow write holds up no other."""

    def __init__(self, clock: Clock, what: str, attempt: Callable[[], Awaitable[None]]) -> None:
        """`attempt` raises `NoRoom` to be called again later."""
        self._clock, self._what, self._attempt = clock, what, attempt
        self._is_wanted = False
        self._nap: asyncio.Task[None] | None = None
        self._running: asyncio.Task[None] | None = None
        self._queueing: asyncio.Task[None] | None = None

    @property
    def task(self) -> asyncio.Task[None] | None:
        return self._running or self._queueing

    def wake(self) -> None:
        """Wakes that come while an attempt is under way are merged into one more."""
        self._is_wanted = True
        if self._nap:
            self._nap.cancel()
        if self._running is None:
            self._running = asyncio.create_task(self._run())

    def wake_through(self, lane: SlowLane) -> None:
        """For work that can wait. A plain `wake` meanwhile is not held up by it."""
        if self._queueing is None:
            self._queueing = asyncio.create_task(self._queue_up(lane))

    async def _queue_up(self, lane: SlowLane) -> None:
        await lane.wait()
        self._queueing = None
        self.wake()

    async def _run(self) -> None:
        retries = iter(_RETRIES)
        try:
            while self._is_wanted:
                self._is_wanted = False
                wait = await self._try(retries)
                if wait and not self._is_wanted:
                    self._is_wanted = True
                    self._nap = asyncio.create_task(self._clock.sleep(wait))
                    await asyncio.wait([self._nap])
        finally:
            self._running = self._nap = None

    async def _try(self, retries: Iterator[int]) -> float:
        """The seconds until another attempt could do better, or 0 if none will."""
        try:
            await self._attempt()
        except NoRoom as full:
            return full.seconds
        except Undelivered as failure:
            failure.report(f"an update of {self._what}")
            return next(retries, _RETRIES[-1]) if isinstance(failure, Interrupted) else 0
        except Exception:
            log.exception("Could not show %s", self._what)
            return next(retries, 0)
        return 0
