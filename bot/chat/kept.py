"""A message that has been sent, and the ways that are left to reach it."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

from bot.chat.channel import Channel
from bot.chat.failures import Gone, Interrupted, Refused, Undelivered
from bot.chat.payload import Payload
from bot.chat.reply import Reply
from bot.chat.token import Token

T = TypeVar("T")
Route: TypeAlias = Token | Channel


@dataclass
class KeptMessage:
    id: int
    page: int
    channel: Channel | None  # None for a private message, which only a token can reach
    token: Token | None = None  # the newest that can edit it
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
        if isinstance(route, Channel) or (route and route.lasts):
            try:
                return await request(route)
            except (Refused, Interrupted) as error:
                if not isinstance(failure, Interrupted):  # which says that there is still hope
                    failure = error
    raise failure
