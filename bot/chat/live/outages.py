"""Keeps track of the times in which players cannot play, and reports each one when it ends.

Each outage has a *cause*, such as "the database", and causes begin and end independently. A cause
that is a number is a server's id, and affects only that server. Any other cause affects them all.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable

from bot.alarm import cancel
from bot.clock import Clock
from bot.poker.outage import Outage

log = logging.getLogger(__name__)

# A break that is no longer than this is routine, and no match is told of it.
ROUTINE_BREAK_SECONDS = 3
_PROBE_EVERY_SECONDS = 2
_STOPPING = "stopping"


class Outages:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        # Each present cause has the elapsed time at which it began, or None if that is not known.
        self._began_at: dict[Hashable, float | None] = {}
        self._probes: dict[Hashable, asyncio.Task[None]] = {}
        # This is the wall time minus the elapsed time. It changes when the computer's clock is set.
        self._clock_offset: float | None = None
        # This is called when a cause ends. It gets the outage, or None after a routine break, and
        # the id of the server, or None if every server was affected.
        self.on_end: Callable[[Outage | None, int | None], None] = lambda outage, server_id: None

    def affects(self, server_id: int) -> bool:
        """Returns whether the players of this server cannot play at present."""
        return any(_server_of(cause) in (None, server_id) for cause in self._began_at)

    def begin(self, cause: Hashable, seconds_ago: float | None = 0) -> None:
        """Begins an outage, unless this cause already has one. None means an unknown time ago."""
        began_at = None if seconds_ago is None else self._clock.elapsed() - seconds_ago
        self._began_at.setdefault(cause, began_at)

    def end(self, cause: Hashable, *, is_never_routine: bool = False) -> None:
        """Ends and reports the outage of this cause, if it has one."""
        if cause not in self._began_at:
            return
        now = self.now()
        began_at = self._began_at.pop(cause)
        outage = None
        if began_at is None:
            outage = Outage(None, now)
        else:
            length = self._clock.elapsed() - began_at
            if length > ROUTINE_BREAK_SECONDS or is_never_routine:
                log.warning("Play goes on after an outage of %.0f s (%s)", length, cause)
                outage = Outage(now - length, now)
        self.on_end(outage, _server_of(cause))

    def until_it_works(
        self,
        cause: Hashable,
        works: Callable[[], Awaitable[bool]],
        seconds_ago: float = 0,
        *,
        is_never_routine: bool = False,
    ) -> None:
        """Begins an outage, and calls `works` in the background until it returns True to end it."""

        async def probe() -> None:
            while not await works():
                await self._clock.sleep(_PROBE_EVERY_SECONDS)
            del self._probes[cause]
            self.end(cause, is_never_routine=is_never_routine)

        if cause not in self._probes and _STOPPING not in self._began_at:
            self.begin(cause, seconds_ago)
            self._probes[cause] = asyncio.create_task(probe())

    def now(self) -> float:
        """Returns the wall time. If the clock has jumped since the last call, reports an outage."""
        now = self._clock.now()
        previous_offset = self._clock_offset
        self._clock_offset = now - self._clock.elapsed()
        if previous_offset is not None:
            jump = self._clock_offset - previous_offset
            if abs(jump) > ROUTINE_BREAK_SECONDS:
                log.warning("The clock jumped by %+.0f s", jump)
                self.on_end(Outage(now - jump, now), None)
        return now

    async def stop(self) -> None:
        """Begins an outage that never ends, so that no deadline costs anyone during a shutdown."""
        self.begin(_STOPPING)
        await cancel(*self._probes.values())


def _server_of(cause: Hashable) -> int | None:
    return cause if isinstance(cause, int) else None
