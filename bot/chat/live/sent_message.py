"""A message that has been sent, and the ways that are left to reach it."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

from bot.chat.reply import Reply
from bot.chat.routes.channel_route import ChannelRoute
from bot.chat.routes.failures import Gone, Interrupted, Refused, Undelivered
from bot.chat.routes.interaction_route import InteractionRoute
from bot.chat.routes.payload import Payload

T = TypeVar("T")
Route: TypeAlias = InteractionRoute | ChannelRoute


@dataclass
class SentMessage:
    id: int
    page: int
    channel: ChannelRoute | None  # None for a private message, which only a token can reach
    token: InteractionRoute | None = None  # the newest that can edit it
    shown: Reply | None = None  # None when that is not known

    async def edit(self, payload: Payload) -> None:
        self.shown = None
        await first_that_works([self.token, self.channel], lambda via: via.edit(self.id, payload))
        self.shown = payload.reply

    async def delete(self) -> None:
        with suppress(Gone, Refused):
            await first_that_works([self.token, self.channel], lambda via: via.delete(self.id))


async def first_that_works(
    routes: Iterable[Route | None], request: Callable[[Route], Awaitable[T]]
) -> T:
    failure: Undelivered = Refused("no token of a press is left, and nothing else reaches it")
    for route in routes:
        if isinstance(route, ChannelRoute) or (route and route.lasts):
            try:
                return await request(route)
            except (Refused, Interrupted) as error:
                if not isinstance(failure, Interrupted):  # which says that there is still hope
                    failure = error
    raise failure
