"""Hands each match's work to its delivery."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress

from bot.chat.context import ServerContext
from bot.chat.live import set_aside
from bot.chat.live.delivery import Delivery
from bot.chat.live.scene import MatchRules, Scene
from bot.chat.live.slow_lane import SlowLane
from bot.chat.live.writer import Writer
from bot.chat.reply import Reply, Show
from bot.chat.routes.channel_route import Channels
from bot.chat.routes.failures import Undelivered
from bot.chat.routes.interaction_route import InteractionRoute
from bot.chat.routes.payload import Painter
from bot.store.matches import Match, Unreadable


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

    async def show(self, token: InteractionRoute, show: Show) -> None:
        delivery = self.delivery(show.match)
        try:
            await delivery.answer(token, show)
        except Exception:
            delivery.refresh()  # the others must still see the change
            raise
        finally:
            if not delivery.is_open:
                self.forget(show.match)

    async def repair_pressed_message(self, token: InteractionRoute) -> None:
        """If the pressed message could not be kept true, this press is the way to reach it."""
        if token.pressed_id is None or token.pressed_privately or not token.channel.watchers:
            return
        for match, delivery in self._deliveries.items():
            if delivery.cannot_reach(token.pressed_id):
                with suppress(Undelivered):  # the press's own answer matters more
                    await self.show(token, Show(match))
                return

    async def post(self, server_id: int, channel_id: int, reply: Reply) -> int:
        """Posts a message that belongs to no match, and returns its id."""
        return await self._channels.route(channel_id).send(
            await self._painter.paint(server_id, reply)
        )

    def delivery(self, match: Match) -> Delivery:
        if match not in self._deliveries:
            writer = Writer(match, self._server(match.server_id), self._painter)
            self._deliveries[match] = Delivery(
                writer, self._scene, self._channels.route, self._slow_lane
            )
        return self._deliveries[match]

    def forget(self, match: Match) -> None:
        if delivery := self._deliveries.pop(match, None):
            delivery.close()

    async def settled(self) -> None:
        await asyncio.gather(*(delivery.settled() for delivery in self._deliveries.values()))

    def close(self) -> None:
        for match in list(self._deliveries):
            self.forget(match)

    async def _scene(self, server: ServerContext, match: Match, part: int | None) -> Scene:
        try:
            return await self._rules[match.game].scene(server, match, part)
        except Unreadable:
            return set_aside.SCENE
