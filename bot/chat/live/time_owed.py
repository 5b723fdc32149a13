"""Tells each match of each outage, once, and before anything else changes it."""

import asyncio
import math
from collections.abc import Awaitable, Callable, Coroutine, Hashable, Mapping
from typing import Any

from bot.chat.context import ServerContext
from bot.chat.live.scene import MatchRules
from bot.poker.outage import Outage
from bot.store import matches
from bot.store.database import NO_SERVER
from bot.store.matches import Match
from bot.store.sql import Sql

_COUNTING = "counting"


class TimeOwed:
    def __init__(
        self, rules: Mapping[str, MatchRules], server: Callable[[int], ServerContext]
    ) -> None:
        self._rules, self._server = rules, server
        self._uncounted: list[tuple[Outage, int | None]] = []  # with its server, if it was one's
        self._owed: dict[Match, list[Outage]] = {}
        self._shared: dict[Hashable, asyncio.Task[None]] = {}
        self.unshown: dict[Match, None] = {}  # those to attend to, whatever their deadline
        self.outages_so_far = 0

    @property
    def tasks(self) -> list[asyncio.Task[None]]:
        return list(self._shared.values())

    def add(self, outage: Outage, server_id: int | None) -> None:
        self._uncounted.append((outage, server_id))
        self.outages_so_far += 1

    def held_up(self, match: Match, outage: Outage) -> None:
        """After a failure of its own. If it is still owed time, that outage simply goes on."""
        if owed := self._owed.get(match):
            outage = Outage(owed.pop().since, outage.until)
        self._add_for(match, outage)

    def forget(self, match: Match) -> None:
        self._owed.pop(match, None)
        self.unshown.pop(match, None)

    async def count(self) -> None:
        """Finds the matches that the latest outages fell on."""
        while self._uncounted:
            await self._once(_COUNTING, self._count)

    async def pay(self, match: Match) -> None:
        await self.count()
        while match in self._owed:
            await self._once(match, lambda: self._pay(match))

    async def pay_all_in(self, server_id: int) -> None:
        """Each in a change of its own, so that one which fails holds up no other."""
        await self.count()
        if theirs := [match for match in self._owed if match.server_id == server_id]:
            await asyncio.gather(*map(self.pay, theirs), return_exceptions=True)

    def _add_for(self, match: Match, outage: Outage) -> None:
        self._owed.setdefault(match, []).append(outage)
        self.unshown[match] = None

    async def _count(self) -> None:
        how_many = len(self._uncounted)
        for match in await self._server(NO_SERVER).read(matches.due, math.inf):
            for outage, server_id in self._uncounted[:how_many]:
                if server_id in (None, match.server_id):
                    self._add_for(match, outage)
        del self._uncounted[:how_many]

    async def _pay(self, match: Match) -> None:
        owed = self._owed.get(match, [])
        paying = list(owed)

        async def resume(sql: Sql) -> None:
            for outage in paying:
                await self._rules[match.game].resume(sql, match, outage)

        await self._server(match.server_id).write(resume)
        del owed[: len(paying)]
        if not self._owed.get(match):
            self._owed.pop(match, None)

    def _once(
        self, key: Hashable, work: Callable[[], Coroutine[Any, Any, None]]
    ) -> Awaitable[None]:
        """Everyone who needs it done waits for the same attempt."""
        if key not in self._shared:
            self._shared[key] = asyncio.create_task(work())
            self._shared[key].add_done_callback(lambda _: self._shared.pop(key))
        return asyncio.shield(self._shared[key])
