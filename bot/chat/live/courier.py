"""Keeps every match's messages true: by token, else through the channel, else at the next press."""

import asyncio
import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress

from bot.chat import clock
from bot.chat.context import ServerContext
from bot.chat.live.delivery import Delivery
from bot.chat.live.scene import MatchRules
from bot.chat.reply import Reply, Show
from bot.chat.routes.channel_route import Channels
from bot.chat.routes.failures import Interrupted, NoRoom, Undelivered
from bot.chat.routes.interaction_route import InteractionRoute
from bot.chat.routes.payload import Painter, Payload
from bot.store.matches import Match

log = logging.getLogger(__name__)

_RETRIES = (1, 2, 4, 8, 15, 30)  # seconds, and then the last for as long as Discord is silent


class Courier:
    def __init__(
        self,
        channels: Channels,
        rules: Mapping[str, MatchRules],
        server: Callable[[int], ServerContext],
        painter: Painter,
    ) -> None:
        self._rules, self._server, self._painter = rules, server, painter
        self._deliveries: dict[Match, Delivery] = {}
        self._channels = channels
        self._outdated: set[Match] = set()
        self._changed: set[Match] = set()  # since their deliveries last looked
        self._retrying: dict[Match, asyncio.Task[None]] = {}  # each with its latest wait
        self._interrupted: set[Match] = set()
        self.updating: dict[Match, asyncio.Task[None]] = {}

    async def show(self, token: InteractionRoute, show: Show) -> None:
        try:
            await self._delivery(show.match).answer(token, show)
        finally:
            self._update_soon(show.match)

    async def mend(self, token: InteractionRoute) -> None:
        """If the pressed message could not be kept true, this press is the way to reach it."""
        if token.pressed_id is None:
            return
        for match, delivery in self._deliveries.items():
            if delivery.is_stale_on(token.pressed_id):
                with suppress(Undelivered):  # the press's own answer matters more
                    await self.show(token, Show(match))
                return

    def refresh(self, match: Match, token: InteractionRoute | None = None) -> asyncio.Task[None]:
        """Changes that come while an update is under way are merged into one more."""
        if token:
            self._delivery(match).offer(token)
        self._changed.add(match)
        return self._update_soon(match)

    async def post(self, channel_id: int, reply: Reply) -> None:
        """A text that belongs to no match."""
        channel = self._channels.route(channel_id)
        while True:
            try:
                await channel.send(Payload(reply))
                return
            except NoRoom as full:
                await clock.timer(full.seconds)

    def was_interrupted(self, match: Match) -> bool:
        """Whether Discord has gone silent on this match since this was last asked, or still is."""
        interrupted = match in self._interrupted
        if match not in self._retrying:
            self._interrupted.discard(match)
        return interrupted

    def forget(self, match: Match) -> None:
        self._deliveries.pop(match, None)
        self._interrupted.discard(match)

    def _update_soon(self, match: Match) -> asyncio.Task[None]:
        self._outdated.add(match)
        if wait := self._retrying.get(match):
            wait.cancel()
        if match not in self.updating:
            self.updating[match] = asyncio.create_task(self._update(match))
        return self.updating[match]

    async def _update(self, match: Match) -> None:
        delivery, retries = self._delivery(match), iter(_RETRIES)
        try:
            while match in self._outdated:
                self._outdated.discard(match)
                if wait := await self._attempt(match, delivery, retries):
                    self._outdated.add(match)
                    self._retrying[match] = clock.timer(wait)
                    await asyncio.wait([self._retrying[match]])
        finally:
            self._retrying.pop(match, None)
            del self.updating[match]
            if not delivery.is_open:
                self.forget(match)

    async def _attempt(self, match: Match, delivery: Delivery, retries: Iterator[int]) -> float:
        """The seconds until another attempt could do better, or 0 if none will."""
        changed = match in self._changed
        self._changed.discard(match)
        try:
            await delivery.update(look_again=changed)
            return 0
        except NoRoom as full:
            return full.seconds
        except Undelivered as failure:
            failure.report(f"an update of {match.game} {match.number}")
            if not isinstance(failure, Interrupted):
                return 0
            at_length = _RETRIES[-1]
        except Exception:
            log.exception("Could not show %s %d", match.game, match.number)
            at_length = 0  # our own fault, which waiting will not cure
        self._interrupted.add(match)
        return next(retries, at_length)

    def _delivery(self, match: Match) -> Delivery:
        if match not in self._deliveries:
            self._deliveries[match] = Delivery(
                match,
                self._rules[match.game].scene,
                self._server(match.server_id),
                self._painter,
                self._channels.route,
            )
        return self._deliveries[match]
