"""Work that is done again whenever it is asked for, and until Discord has taken it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator

from bot.chat import clock
from bot.chat.routes.failures import Interrupted, NoRoom, Undelivered

log = logging.getLogger(__name__)

_RETRIES = (1, 2, 4, 8, 15, 30)  # seconds, and then the last for as long as Discord is silent


class Errand:
    """Each message has its own, so that a slow write holds up no other."""

    def __init__(self, what: str, attempt: Callable[[], Awaitable[None]]) -> None:
        """`attempt` raises `NoRoom` to be called again later."""
        self._what, self._attempt = what, attempt
        self._is_wanted = False
        self._nap: asyncio.Task[None] | None = None
        self.task: asyncio.Task[None] | None = None

    def wake(self) -> None:
        """Wakes that come while an attempt is under way are merged into one more."""
        self._is_wanted = True
        if self._nap:
            self._nap.cancel()
        if self.task is None:
            self.task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        retries = iter(_RETRIES)
        try:
            while self._is_wanted:
                self._is_wanted = False
                wait = await self._try(retries)
                if wait and not self._is_wanted:
                    self._is_wanted, self._nap = True, clock.timer(wait)
                    await asyncio.wait([self._nap])
        finally:
            self.task = self._nap = None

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
