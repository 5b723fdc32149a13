"""Keeps every match's messages true: by token, else through the channel, else at the next press."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress

from bot.chat.context import ServerContext
from bot.chat.live.delivery import Delivery
from bot.chat.live.match_channel import MatchChannel
from bot.chat.live.scene import MatchRules, Reached
from bot.chat.live.slow_lane import SlowLane
from bot.chat.reply import Reply, Show
from bot.chat.routes.channel_route import Channels
from bot.chat.routes.failures import NoRoom, Undelivered
from bot.chat.routes.interaction_route import InteractionRoute
from bot.chat.routes.payload import Painter, Payload
from bot.store.matches import Match


class Courier:
    def __init__(
        self,
        channels: Channels,
        rules: Mapping[str, MatchRules],
        server: Callable[[int], ServerContext],
        painter: Painter,
        slow_lane: SlowLane,
    ) -> None:
        self._channels, self._rules, self._server = channels, rules, server
        self._painter, self._slow_lane = painter, slow_lane
        self._deliveries: dict[Match, Delivery] = {}

    @property
    def tasks(self) -> list[asyncio.Task[None]]:
        return [task for delivery in self._deliveries.values() for task in delivery.tasks]

    async def show(self, token: InteractionRoute, show: Show) -> None:
        delivery = self._delivery(show.match)
        delivery.answers_under_way += 1
        try:
            await delivery.answer(token, show)
        except Exception:
            delivery.looking.wake()  # the others must still see the change
            raise
        finally:
            delivery.answers_under_way -= 1
            if not delivery.is_open:
                self.forget(show.match)

    async def mend(self, token: InteractionRoute) -> None:
        """If the pressed message could not be kept true, this press is the way to reach it."""
        if token.pressed_id is None or token.pressed_privately:
            return
        for match, delivery in self._deliveries.items():
            if delivery.public.is_stale(token.pressed_id):
                with suppress(Undelivered):  # the press's own answer matters more
                    await self.show(token, Show(match))
                return

    def refresh(self, match: Match, token: InteractionRoute | None = None) -> None:
        delivery = self._delivery(match)
        if token:
            delivery.offer(token)
        delivery.looking.wake()

    async def shown(self, match: Match, timeout: float | None = None) -> None:
        """Waits until its messages say what they should, or for so many seconds at a time."""
        while tasks := self._delivery(match).tasks:
            _, pending = await asyncio.wait(tasks, timeout=timeout)
            if pending:
                return

    def reached(self, match: Match) -> Reached:
        return self._delivery(match).reached_at

    async def post(self, channel_id: int, reply: Reply) -> None:
        """A text that belongs to no match."""
        channel = self._channels.route(channel_id)
        while True:
            try:
                await channel.send(Payload(reply))
                return
            except NoRoom as full:
                await channel.clock.sleep(full.seconds)

    def forget(self, match: Match) -> None:
        self._deliveries.pop(match, None)

    def _delivery(self, match: Match) -> Delivery:
        if match not in self._deliveries:
            server = self._server(match.server_id)
            self._deliveries[match] = Delivery(
                MatchChannel(match, self._painter, self._slow_lane, server.clock),
                self._rules[match.game].scene,
                server,
                self._channels,
            )
        return self._deliveries[match]
