"""A message that has been sent, and the ways that are left to reach it."""

from collections.abc import Awaitable, Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias, TypeVar

from bot.chat.live.scene import View
from bot.chat.reply import Reply
from bot.chat.routes.channel_route import ChannelRoute
from bot.chat.routes.failures import Interrupted, NoRoom, Refused, Undelivered
from bot.chat.routes.interaction_route import InteractionRoute
from bot.chat.routes.payload import Payload
from bot.pictures.canvas import Picture

T = TypeVar("T")
Route: TypeAlias = InteractionRoute | ChannelRoute

SPARE = 2  # requests of a limit that what can wait leaves for what cannot


class Spare(NamedTuple):
    """The requests that a write leaves for more urgent ones."""

    of_token: int = 0
    of_channel: int = 0

    def wait(self, route: Route) -> float:
        return route.wait(self.of_channel if isinstance(route, ChannelRoute) else self.of_token)


URGENT = Spare()


@dataclass(eq=False)
class SentMessage:
    id: int
    channel: ChannelRoute | None  # None for a private message, which only a token can reach
    token: InteractionRoute | None = None  # the newest that can edit it
    shown: Reply | None = None  # None when that is not known
    picture: Picture | None = None  # the one that has been uploaded to it
    moment: Hashable = None
    written_at: float = 0

    @property
    def is_reachable(self) -> bool:
        return bool(self.channel or (self.token and self.token.lasts))

    def showing(self, payload: Payload, view: View, now: float) -> "SentMessage":
        self.shown, self.picture = payload.reply, payload.picture
        self.moment, self.written_at = view.moment, now
        return self

    def require_due(self, view: View, now: float) -> None:
        """Within one moment, changes are merged so as to keep to the view's lag."""
        wait = self.written_at + view.lag - now
        if self.shown and view.moment == self.moment and wait > 0:
            raise NoRoom(wait)

    def require_room(self, spare: Spare) -> None:
        """For asking before the picture is drawn."""
        waits = [spare.wait(route) for route in _usable([self.token, self.channel])]
        if wait := min(waits, default=0.0):
            raise NoRoom(wait)

    async def edit(self, payload: Payload, spare: Spare = URGENT) -> None:
        async def edit(via: Route) -> None:
            self.shown = self.picture = None
            await via.edit(self.id, payload)

        await first_that_works([self.token, self.channel], edit, spare)

    async def delete(self) -> None:
        await first_that_works([self.token, self.channel], lambda via: via.delete(self.id))


async def post(
    payload: Payload, routes: Iterable[Route | None], channel: ChannelRoute
) -> SentMessage:
    """A new public message."""

    async def send(via: Route) -> SentMessage:
        token = via if isinstance(via, InteractionRoute) else None
        if token and (wait := channel.follow_ups.wait()):
            raise NoRoom(wait)
        return SentMessage(await via.send(payload), channel, token)

    return await first_that_works(routes, send)


async def first_that_works(
    routes: Iterable[Route | None], request: Callable[[Route], Awaitable[T]], spare: Spare = URGENT
) -> T:
    failure: Undelivered = Refused("no token of a press is left, and nothing else reaches it")
    for route in _usable(routes):
        try:
            if wait := spare.wait(route):
                raise NoRoom(wait)
            return await request(route)
        except (Refused, Interrupted, NoRoom) as error:
            if isinstance(failure, Refused):  # the others say that there is still hope
                failure = error
    raise failure


def _usable(routes: Iterable[Route | None]) -> list[Route]:
    return [each for each in routes if isinstance(each, ChannelRoute) or (each and each.lasts)]
