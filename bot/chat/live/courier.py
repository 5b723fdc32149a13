"""The way into delivery for the rest of the bot. It keeps one `Delivery` for each match."""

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
        self._channels = channels
        self._rules = rules
        self._server = server
        self._painter = painter
        self._slow_lane = slow_lane
        self._deliveries: dict[Match, Delivery] = {}

    async def show(self, token: InteractionRoute, show: Show) -> None:
        """Answers an interaction with a match as it now stands."""
        delivery = self.delivery(show.match)
        try:
            await delivery.answer(token, show)
        except Exception:
            # The answer has failed, but the other users must still see the change.
            delivery.refresh()
            raise
        finally:
            # A delivery that did not open has no messages to keep true.
            if not delivery.is_open:
                self.forget(show.match)

    async def repair_pressed_message(self, token: InteractionRoute) -> None:
        """Updates the pressed public message through this press, if no other route could."""
        if token.pressed_id is None or token.pressed_privately:
            return
        if not token.channel.watchers:
            # No match is shown in this channel.
            return
        for match, delivery in self._deliveries.items():
            if delivery.cannot_reach(token.pressed_id):
                # A failed repair must not keep the press from getting its real answer.
                with suppress(Undelivered):
                    await self.show(token, Show(match))
                return

    async def post(self, server_id: int, channel_id: int, reply: Reply) -> int:
        """Posts a message that belongs to no match, and returns its id."""
        channel = self._channels.route(channel_id)
        payload = await self._painter.paint(server_id, reply)
        return await channel.send(payload)

    def delivery(self, match: Match) -> Delivery:
        """Returns the match's delivery, which is made when it is first needed."""
        if match not in self._deliveries:
            writer = Writer(match, self._server(match.server_id), self._painter)
            self._deliveries[match] = Delivery(
                writer, self._read_scene, self._channels.route, self._slow_lane
            )
        return self._deliveries[match]

    def forget(self, match: Match) -> None:
        if delivery := self._deliveries.pop(match, None):
            delivery.close()

    async def settled(self) -> None:
        """Waits until no match has anything left to write."""
        await asyncio.gather(*(delivery.settled() for delivery in self._deliveries.values()))

    def close(self) -> None:
        for match in list(self._deliveries):
            self.forget(match)

    async def _read_scene(self, server: ServerContext, match: Match, part: int | None) -> Scene:
        try:
            return await self._rules[match.game].scene(server, match, part)
        except Unreadable:
            return set_aside.scene()
