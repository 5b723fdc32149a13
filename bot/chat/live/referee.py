"""Keeps every match moving when nobody presses anything.

The referee sleeps until the earliest deadline in the `matches` table. For each match that is due,
it has the game do what is due, and then has the match's delivery show the result. When a match is
over and its last messages are out, the referee removes it from the table.

A deadline must not cost a player who could not play. So the referee leaves a server's matches alone
during an outage, and tells them of the outage before it advances them again. It also lets a game
wait for the presses that have arrived but have not yet been applied.
"""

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
from bot.poker.language import speaking
from bot.poker.outage import Outage
from bot.store import matches
from bot.store.database import NO_SERVER
from bot.store.matches import Match, SetAside, Unreadable
from bot.store.sql import Sql

log = logging.getLogger(__name__)

# After an outage only a few matches catch up at a time, so that new commands are still answered.
_MATCHES_CATCHING_UP_AT_ONCE = 8
# A match that is catching up waits this long at most for its messages, as its channel may be slow.
_CATCH_UP_SECONDS = 0.25
_RETRY_SECONDS = 15


class Referee:
    def __init__(
        self,
        clock: Clock,
        rules: Mapping[str, MatchRules],
        server: Callable[[int], ServerContext],
        courier: Courier,
        outages: Outages,
        check_gateway: Callable[[], Awaitable[None]],
    ) -> None:
        """Takes, as `check_gateway`, a function that begins an outage if the gateway is silent."""
        self._clock = clock
        self._rules = rules
        self._server = server
        self._courier = courier
        self._outages = outages
        self._check_gateway = check_gateway
        self._time_owed = TimeOwed(rules, server)
        self.on_match_over: Callable[[], None] = lambda: None
        outages.on_end = self._outage_ended
        self._alarm = Alarm(clock, self._attend_to_due_matches)
        self._next_deadline = 0.0
        self._attending: dict[Match, asyncio.Task[None]] = {}
        self._catching_up = asyncio.Semaphore(_MATCHES_CATCHING_UP_AT_ONCE)
        # Each press that has arrived has an event, which is set once the press has been applied.
        self._server_id_by_press: dict[asyncio.Event, int] = {}

    def wake(self, by: float = 0) -> None:
        """Has the deadlines read again, because an earlier one may have been set.

        A caller that knows the new deadline gives it as `by`. Nothing is read if the referee is
        going to wake by then in any case.
        """
        will_wake_in_time = self._alarm.is_sleeping and by >= self._next_deadline
        if not will_wake_in_time:
            self._alarm.wake()

    @contextmanager
    def waiting_for_press(self, server_id: int) -> Iterator[asyncio.Event]:
        """Keeps deadlines from costing this server's players anything while a press is handled.

        The hold lasts until the block ends or the yielded event is set. A press therefore counts
        from when it arrived, however long it then has to wait.
        """
        has_counted = asyncio.Event()
        self._server_id_by_press[has_counted] = server_id
        try:
            yield has_counted
        finally:
            has_counted.set()
            del self._server_id_by_press[has_counted]

    async def catch_up(self, server_id: int) -> None:
        """Tells a server's matches of any outage that has ended, before a press can change them."""
        # Reading the time reports an outage if the clock has just been set.
        self._outages.now()
        # After a failure the time is still owed, and the press may not need to write anything.
        with suppress(Exception):
            await self._time_owed.pay_all_in(server_id)

    async def report_unreadable(self, server_id: int, fault: Unreadable) -> None:
        """Attends now to a match that a press could not load, as its deadline may be days away."""
        if isinstance(fault, SetAside):
            return
        if match := await self._server(server_id).read(matches.find, fault.number):
            self._time_owed.mark_behind(match)
            self.wake()
        else:
            log.error("Could not load the finished match %d", fault.number, exc_info=fault)

    async def stop(self) -> None:
        await cancel(self._alarm.stop(), *self._attending.values(), *self._time_owed.tasks)

    def _outage_ended(self, outage: Outage | None, server_id: int | None) -> None:
        if outage:
            self._time_owed.add(outage, server_id)
        self.wake()

    async def _attend_to_due_matches(self) -> float | None:
        """Starts a task for each match that is due or behind, and returns the seconds to sleep."""
        now = self._outages.now()

        async def read_deadlines(sql: Sql) -> tuple[list[Match], float | None]:
            return await matches.due(sql, now), await matches.next_deadline(sql, now)

        try:
            await self._time_owed.assign_outages()
            due, next_deadline = await self._server(NO_SERVER).read(read_deadlines)
        except Exception:
            log.exception("Could not read the deadlines; trying again")
            return _RETRY_SECONDS
        for match in (*self._time_owed.matches_behind, *due):
            if match not in self._attending and not self._outages.affects(match.server_id):
                self._attending[match] = asyncio.create_task(self._attend(match))
        if next_deadline is None:
            self._next_deadline = math.inf
            return None
        self._next_deadline = next_deadline
        return next_deadline - self._clock.now()

    async def _attend(self, match: Match) -> None:
        try:
            with speaking(self._server(match.server_id).language):
                await self._do_what_is_due(match)
        except Exception:
            log.exception("Could not advance %s; trying again", match)
            # During an outage no pause is needed, because the match is left alone until it ends.
            if not self._outages.affects(match.server_id):
                await self._pause_after_failure(match)
        finally:
            del self._attending[match]
        self.wake()

    async def _do_what_is_due(self, match: Match) -> None:
        rules = self._rules[match.game]
        try:
            if match in self._time_owed.matches_behind:
                is_over = await self._advance_after_outage(match)
            else:
                is_over = await self._advance(match)
            if is_over:
                await self._remove(match, rules.clear)
        except Unreadable:
            await self._server(match.server_id).write(rules.set_aside, match)
            log.exception(
                "Set aside %s of server %d, as it cannot be loaded", match, match.server_id
            )
            self._time_owed.forget(match)
            self._courier.delivery(match).refresh()
            await self._remove(match)

    async def _pause_after_failure(self, match: Match) -> None:
        """Waits, and counts the wait as an outage, since the players may have been held up too."""
        await self._clock.sleep(_RETRY_SECONDS)
        now = self._outages.now()
        self._time_owed.add_after_failure(match, Outage(now - _RETRY_SECONDS, now))

    async def _advance_after_outage(self, match: Match) -> bool:
        """Advances a match that is behind, when its turn comes. Returns whether it is over."""
        async with self._catching_up:
            self._time_owed.mark_caught_up(match)
            delivery = self._courier.delivery(match)
            delivery.clear_retries()
            is_over = await self._advance(match)
            await delivery.settled(at_most=_CATCH_UP_SECONDS)
            return is_over

    async def _advance(self, match: Match) -> bool:
        """Has the game do what is due, and has that shown. Returns whether the match is over."""
        server_id = match.server_id
        delivery = self._courier.delivery(match)
        now = self._outages.now()
        outages_before = self._time_owed.outages_so_far

        def saw_no_outage() -> bool:
            # Reading the time reports an outage if the clock has just been set.
            self._outages.now()
            if self._outages.affects(server_id):
                return False
            return self._time_owed.outages_so_far == outages_before

        await self._time_owed.pay(match)
        checks = DeadlineChecks(
            reached_at=delivery.reached_at,
            wait_for_presses=partial(self._wait_for_presses, server_id),
            saw_no_outage=saw_no_outage,
        )
        is_over = await self._rules[match.game].advance(self._server(server_id), match, now, checks)
        delivery.refresh()
        return is_over

    async def _wait_for_presses(self, server_id: int) -> None:
        """Returns once every press that has been made in this server so far has been applied."""
        await self._check_gateway()
        for has_counted, pressed_in in list(self._server_id_by_press.items()):
            if pressed_in == server_id:
                await has_counted.wait()

    async def _remove(
        self, match: Match, clear: Callable[[Sql, Match], Awaitable[None]] | None = None
    ) -> None:
        """Waits for the match's last messages, and then takes it out of the table of deadlines.

        In this order, a crash in between leaves the match to be shown again after the restart.
        """

        async def remove(sql: Sql) -> None:
            if clear:
                await clear(sql, match)
            await matches.remove(sql, match)

        await self._courier.delivery(match).settled()
        await self._server(match.server_id).write(remove)
        self._time_owed.forget(match)
        self._courier.forget(match)
        self.on_match_over()
