"""Keeps every match moving when nobody presses anything, from the one table of deadlines."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial

from bot.alarm import Alarm, cancel
from bot.chat.context import ServerContext
from bot.chat.live.courier import Courier
from bot.chat.live.outages import Outages
from bot.chat.live.scene import DeadlineChecks, MatchRules
from bot.chat.live.time_owed import TimeOwed
from bot.clock import Clock
from bot.poker.outage import Outage
from bot.store import matches
from bot.store.database import NO_SERVER
from bot.store.matches import Match, SetAside, Unreadable
from bot.store.sql import Sql

log = logging.getLogger(__name__)

_AT_ONCE = 8  # matches that catch up after an outage, so that new commands get their turns
_RETRY_AFTER = 15  # seconds


class Referee:
    def __init__(
        self,
        clock: Clock,
        rules: Mapping[str, MatchRules],
        server: Callable[[int], ServerContext],
        courier: Courier,
        outages: Outages,
        listen: Callable[[], Awaitable[None]],
    ) -> None:
        """`listen` begins an outage if the gateway has gone silent."""
        self._clock, self._rules, self._server, self._courier = clock, rules, server, courier
        self._outages, self._listen, self._owed = outages, listen, TimeOwed(rules, server)
        self.on_match_over: Callable[[], None] = lambda: None
        outages.on_end = self._outage_ended
        self._alarm = Alarm(clock, self._attend_to_due)
        self._next_deadline = 0.0
        self._attending: dict[Match, asyncio.Task[None]] = {}
        self._catching_up = asyncio.Semaphore(_AT_ONCE)
        self._presses: dict[asyncio.Event, int] = {}  # each that has arrived, with its server

    def wake(self, by: float = 0) -> None:
        """A deadline may have been set that is earlier than the one being waited for.

        Where that deadline is known, giving it spares a look at all the others.
        """
        if not (self._alarm.is_sleeping and by >= self._next_deadline):
            self._alarm.wake()

    @contextmanager
    def waiting_for_press(self, server_id: int) -> Iterator[asyncio.Event]:
        """No deadline costs a player in that server anything until this ends, or the event is set.

        So a press counts from when it arrived, however long it then has to wait.
        """
        has_counted = asyncio.Event()
        self._presses[has_counted] = server_id
        try:
            yield has_counted
        finally:
            has_counted.set()
            del self._presses[has_counted]

    async def catch_up(self, server_id: int) -> None:
        """Before a press: its server's matches are told of any outage, such as a clock just set."""
        self._outages.now()
        with suppress(Exception):  # it is tried again, and the press may need no write
            await self._owed.pay_all_in(server_id)

    async def report_unreadable(self, server_id: int, fault: Unreadable) -> None:
        """A press could not load this match, whose deadline may be days away."""
        if isinstance(fault, SetAside):
            return
        if match := await self._server(server_id).read(matches.find, fault.number):
            self._owed.unshown[match] = None
            self.wake()
        else:
            log.error("Could not load the finished match %d", fault.number, exc_info=fault)

    async def stop(self) -> None:
        await cancel(self._alarm.stop(), *self._attending.values(), *self._owed.tasks)

    def _outage_ended(self, outage: Outage | None, server_id: int | None) -> None:
        if outage:
            self._owed.add(outage, server_id)
        self.wake()

    async def _attend_to_due(self) -> float | None:
        """Returns the seconds until the next deadline."""
        now = self._outages.now()

        async def agenda(sql: Sql) -> tuple[list[Match], float | None]:
            return await matches.due(sql, now), await matches.next_deadline(sql, now)

        try:
            await self._owed.count()
            due, deadline = await self._server(NO_SERVER).read(agenda)
        except Exception:
            log.exception("Could not read the deadlines; trying again")
            return _RETRY_AFTER
        for match in (*self._owed.unshown, *due):
            if match not in self._attending and not self._outages.affects(match.server_id):
                self._attending[match] = asyncio.create_task(self._attend(match))
        self._next_deadline = deadline or math.inf
        return deadline and deadline - self._clock.now()

    async def _attend(self, match: Match) -> None:
        try:
            await self._do_what_is_due(match)
        except Exception:
            log.exception("Could not advance %s; trying again", match)
            if not self._outages.affects(match.server_id):  # whose end wakes the referee
                await self._try_later(match)
        finally:
            del self._attending[match]
        self.wake()

    async def _do_what_is_due(self, match: Match) -> None:
        rules, is_behind = self._rules[match.game], match in self._owed.unshown
        try:
            if await (self._show_afresh(match) if is_behind else self._advance(match)):
                await self._let_go(match, rules.clear)
        except Unreadable:
            await self._server(match.server_id).write(rules.set_aside, match)
            log.exception(
                "Set aside %s of server %d, as it cannot be loaded", match, match.server_id
            )
            self._owed.forget(match)
            self._courier.delivery(match).refresh()
            await self._let_go(match)

    async def _try_later(self, match: Match) -> None:
        """Its players may have been held up too."""
        await self._clock.sleep(_RETRY_AFTER)
        now = self._outages.now()
        self._owed.held_up(match, Outage(now - _RETRY_AFTER, now))

    async def _show_afresh(self, match: Match) -> bool:
        async with self._catching_up:
            self._owed.unshown.pop(match, None)
            delivery = self._courier.delivery(match)
            delivery.clear_retries()
            is_over = await self._advance(match)
            await delivery.settled(at_most=0.25)  # its channel may be slow
            return is_over

    async def _advance(self, match: Match) -> bool:
        server_id, delivery = match.server_id, self._courier.delivery(match)

        def saw_no_outage() -> bool:
            self._outages.now()
            is_clear = not self._outages.affects(server_id)
            return is_clear and self._owed.outages_so_far == outages_before

        now, outages_before = self._outages.now(), self._owed.outages_so_far
        await self._owed.pay(match)
        checks = DeadlineChecks(
            delivery.reached_at, partial(self._hear_out, server_id), saw_no_outage
        )
        advance = self._rules[match.game].advance
        is_over = await advance(self._server(server_id), match, now, checks)
        delivery.refresh()
        return is_over

    async def _hear_out(self, server_id: int) -> None:
        """Returns once every press that has been made in this server so far has counted."""
        await self._listen()
        for has_counted in [each for each, where in self._presses.items() if where == server_id]:
            await has_counted.wait()

    async def _let_go(
        self, match: Match, clear: Callable[[Sql, Match], Awaitable[None]] | None = None
    ) -> None:
        """Once its last messages are out, it has no more deadlines."""

        async def remove(sql: Sql) -> None:
            if clear:
                await clear(sql, match)
            await matches.remove(sql, match)

        await self._courier.delivery(match).settled()  # first, so that a crash shows it again
        await self._server(match.server_id).write(remove)
        self._owed.forget(match)
        self._courier.forget(match)
        self.on_match_over()
