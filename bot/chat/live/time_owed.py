"""Tells each match of each outage exactly once, before a deadline or a press changes the match.

An outage that has ended is first *assigned* to every match that it affected. The match is then
*owed* that time, and is *paid* by calling its game's `resume` in a transaction. The match is also
marked as *behind*, which has the referee advance and show it whatever its deadline is.
"""

import asyncio
import math
from collections.abc import Awaitable, Callable, Collection, Coroutine, Hashable, Mapping
from typing import Any

from bot.chat.context import ServerContext
from bot.chat.live.scene import MatchRules
from bot.poker.outage import Outage
from bot.store import matches
from bot.store.database import NO_SERVER
from bot.store.matches import Match
from bot.store.sql import Sql

_ASSIGNING = "assigning"


class TimeOwed:
    def __init__(
        self, rules: Mapping[str, MatchRules], server: Callable[[int], ServerContext]
    ) -> None:
        self._rules = rules
        self._server = server
        # Each outage is listed with the id of its server, or None if it affected every server.
        self._unassigned: list[tuple[Outage, int | None]] = []
        self._owed: dict[Match, list[Outage]] = {}
        # This dictionary is used as a set that keeps its order.
        self._behind: dict[Match, None] = {}
        self._shared_tasks: dict[Hashable, asyncio.Task[None]] = {}
        self.outages_so_far = 0

    @property
    def tasks(self) -> list[asyncio.Task[None]]:
        return list(self._shared_tasks.values())

    @property
    def matches_behind(self) -> Collection[Match]:
        return self._behind.keys()

    def mark_behind(self, match: Match) -> None:
        self._behind[match] = None

    def mark_caught_up(self, match: Match) -> None:
        self._behind.pop(match, None)

    def add(self, outage: Outage, server_id: int | None) -> None:
        """Adds an outage of one server, or of every server if `server_id` is None."""
        self._unassigned.append((outage, server_id))
        self.outages_so_far += 1

    def add_after_failure(self, match: Match, outage: Outage) -> None:
        """Adds an outage of one match. If the match is still owed time, that outage is extended."""
        if owed := self._owed.get(match):
            outage = Outage(owed.pop().since, outage.until)
        self._owe(match, outage)

    def forget(self, match: Match) -> None:
        self._owed.pop(match, None)
        self._behind.pop(match, None)

    async def assign_outages(self) -> None:
        """Assigns each new outage to the matches that it affected."""
        while self._unassigned:
            await self._run_shared(_ASSIGNING, self._assign)

    async def pay(self, match: Match) -> None:
        """Returns once the match has been told of every outage so far."""
        await self.assign_outages()
        while match in self._owed:
            await self._run_shared(match, lambda: self._pay(match))

    async def pay_all_in(self, server_id: int) -> None:
        """Pays each match of a server separately, so that one failure holds up no other match."""
        await self.assign_outages()
        payments = [self.pay(match) for match in self._owed if match.server_id == server_id]
        if payments:
            await asyncio.gather(*payments, return_exceptions=True)

    def _owe(self, match: Match, outage: Outage) -> None:
        self._owed.setdefault(match, []).append(outage)
        self.mark_behind(match)

    async def _assign(self) -> None:
        # An outage that is added during the read is left for the next call.
        assigning = list(self._unassigned)
        all_matches = await self._server(NO_SERVER).read(matches.due, math.inf)
        for match in all_matches:
            for outage, server_id in assigning:
                if server_id in (None, match.server_id):
                    self._owe(match, outage)
        del self._unassigned[: len(assigning)]

    async def _pay(self, match: Match) -> None:
        owed = self._owed.get(match, [])
        # An outage that is added during the write is left for the next call.
        paying = list(owed)

        async def resume(sql: Sql) -> None:
            for outage in paying:
                await self._rules[match.game].resume(sql, match, outage)

        await self._server(match.server_id).write(resume)
        del owed[: len(paying)]
        if not self._owed.get(match):
            self._owed.pop(match, None)

    def _run_shared(
        self, key: Hashable, work: Callable[[], Coroutine[Any, Any, None]]
    ) -> Awaitable[None]:
        """Starts the work unless it is already running under this key. All callers wait for it."""
        if key not in self._shared_tasks:
            task = asyncio.create_task(work())
            task.add_done_callback(lambda _: self._shared_tasks.pop(key))
            self._shared_tasks[key] = task
        return asyncio.shield(self._shared_tasks[key])
