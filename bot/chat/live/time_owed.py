"""Tells each match of each outage, once, and before anything else changes it."""

import asyncio
import math
from collections import defaultdict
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
        self._owed: defaultdict[int, list[tuple[Match, Outage]]] = defaultdict(list)  # by server
        self._shared: dict[Hashable, asyncio.Task[None]] = {}
        self.unshown: dict[Match, None] = {}  # those to attend to, whatever their deadline
        self.outages_so_far = 0

    @property
    def tasks(self) -> list[asyncio.Task[None]]:
        return list(self._shared.values())

    def add(self, outage: Outage, server_id: int | None) -> None:
        self._uncounted.append((outage, server_id))
        self.outages_so_far += 1

    def add_for(self, match: Match, outage: Outage) -> None:
        self._owed[match.server_id].append((match, outage))
        self.unshown[match] = None

    async def count(self) -> None:
        """Finds the matches that the latest outages fell on."""
        while self._uncounted:
            await self._once(_COUNTING, self._count)

    async def pay(self, server_id: int) -> None:
        await self.count()
        while server_id in self._owed:
            await self._once(server_id, lambda: self._pay(server_id))

    async def _count(self) -> None:
        how_many = len(self._uncounted)
        for match in await self._server(NO_SERVER).read(matches.due, math.inf):
            for outage, server_id in self._uncounted[:how_many]:
                if server_id in (None, match.server_id):
                    self.add_for(match, outage)
        del self._uncounted[:how_many]

    async def _pay(self, server_id: int) -> None:
        owed = list(self._owed[server_id])

        async def resume(sql: Sql) -> None:
            for match, outage in owed:
                await self._rules[match.game].resume(sql, match, outage)

        await self._server(server_id).write(resume)
        del self._owed[server_id][: len(owed)]
        if not self._owed[server_id]:
            del self._owed[server_id]

    def _once(
        self, key: Hashable, work: Callable[[], Coroutine[Any, Any, None]]
    ) -> Awaitable[None]:
        """Everyone who needs it done waits for the same attempt."""
        if key not in self._shared:
            self._shared[key] = asyncio.create_task(work())
            self._shared[key].add_done_callback(lambda _: self._shared.pop(key))
        return asyncio.shield(self._shared[key])
