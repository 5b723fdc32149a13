"""Notices when players cannot play, and says so once they can again."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable

from bot.alarm import cancel
from bot.clock import Clock
from bot.poker.outage import Outage

log = logging.getLogger(__name__)

ROUTINE_BREAK_SECONDS = 3
_TRIES_EVERY = 2  # seconds, while something is down


class Outages:
    """Each cause begins and ends by itself. A cause that is a number is that one server."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._since: dict[Hashable, float | None] = {}  # in elapsed time; None if not known
        self._trying: dict[Hashable, asyncio.Task[None]] = {}
        self._clock_offset: float | None = None  # of wall time from elapsed time
        # Called with None for a routine break, and with the server if it was only one's.
        self.on_end: Callable[[Outage | None, int | None], None] = lambda outage, server_id: None

    def affects(self, server_id: int) -> bool:
        return any(cause == server_id or not isinstance(cause, int) for cause in self._since)

    def begin(self, cause: Hashable, seconds_ago: float | None = 0) -> None:
        since = None if seconds_ago is None else self._clock.elapsed() - seconds_ago
        self._since.setdefault(cause, since)

    def end(self, cause: Hashable, *, is_never_routine: bool = False) -> None:
        if cause not in self._since:
            return
        now, since = self.now(), self._since.pop(cause)
        outage: Outage | None = Outage(None, now)
        if since is not None:
            length = self._clock.elapsed() - since
            is_routine = length <= ROUTINE_BREAK_SECONDS and not is_never_routine
            outage = None if is_routine else Outage(now - length, now)
            if outage:
                log.warning("Play goes on after an outage of %.0f s (%s)", length, cause)
        self.on_end(outage, cause if isinstance(cause, int) else None)

    def until_it_works(
        self,
        cause: Hashable,
        works: Callable[[], Awaitable[bool]],
        seconds_ago: float = 0,
        *,
        is_never_routine: bool = False,
    ) -> None:
        async def keep_trying() -> None:
            while not await works():
                await self._clock.sleep(_TRIES_EVERY)
            del self._trying[cause]
            self.end(cause, is_never_routine=is_never_routine)

        if cause not in self._trying and "stopping" not in self._since:
            self.begin(cause, seconds_ago)
            self._trying[cause] = asyncio.create_task(keep_trying())

    def now(self) -> float:
        """The wall time. If it has been set since it was last read, that is an outage."""
        now, before = self._clock.now(), self._clock_offset
        self._clock_offset = now - self._clock.elapsed()
        if before is not None and abs(jump := self._clock_offset - before) > ROUTINE_BREAK_SECONDS:
            log.warning("The clock jumped by %+.0f s", jump)
            self.on_end(Outage(now - jump, now), None)
        return now

    async def stop(self) -> None:
        self.begin("stopping")
        await cancel(*self._trying.values())
