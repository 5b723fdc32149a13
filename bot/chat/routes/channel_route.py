"""The route by which the bot writes to a channel as itself. It needs permissions there."""

import hashlib
import secrets
from collections import OrderedDict, deque
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

import discord

from bot.chat.reply import Reply
from bot.chat.routes.budget import Budget, Budgets
from bot.chat.routes.failures import (
    ARCHIVED,
    OLD_MESSAGE,
    Interrupted,
    NoRoom,
    RateLimited,
    Refused,
)
from bot.chat.routes.payload import Payload
from bot.chat.routes.screen import Screen
from bot.chat.routes.wire import Request, Wire, with_or_without_uploads

# A post that may have arrived is looked for among this many of the channel's latest messages.
_MESSAGES_SEARCHED = 100
_UNCONFIRMED_POSTS_REMEMBERED = 8
# A route is kept for this long after its last use, which is longer than any token lasts.
_ROUTE_KEPT_SECONDS = 16 * 60
# A refused kind of request is avoided for this long, as Discord bans a bot that is often refused.
_REFUSAL_HOLDS_SECONDS = 30


class _UnconfirmedPost(NamedTuple):
    """A post that got no answer. If it did arrive, its id is greater than `after`."""

    reply: Reply
    after: int


class ChannelRoute:
    """Writes to one channel, and holds the channel's budgets and screen.

    `post`, `edit` and `delete` make one attempt, and raise `NoRoom` instead of waiting for room.
    """

    def __init__(self, client: discord.Client, channel_id: int, wire: Wire) -> None:
        self.id = channel_id
        self.wire = wire
        self.budgets = Budgets(wire.limits)
        self.screen = Screen()
        # Each interaction says whether the bot may embed. If not, Discord silently drops embeds.
        self.may_embed = True
        # Each of these functions is called when a new message appears in the channel.
        self.watchers: list[Callable[[], None]] = []
        self.used_at = 0.0
        self._client = client
        self._channel = client.get_partial_messageable(channel_id)
        self._unconfirmed: deque[_UnconfirmedPost] = deque(maxlen=_UNCONFIRMED_POSTS_REMEMBERED)

    async def send(self, payload: Payload) -> int:
        """Posts a message, tries again after a brief failure, and returns the message's id.

        Every attempt has the same nonce, by which Discord recognises a repeat.
        """
        nonce = payload.reply.nonce or secrets.token_hex(8)

        def attempt() -> Awaitable[int]:
            after = payload.reply.newer_than
            return self.post_once(payload, lambda: self.post(payload, nonce), after)

        return await self.wire.persistently(attempt)

    async def post(self, payload: Payload, nonce: str) -> int:
        def request() -> Awaitable[discord.Message]:
            return self._channel.send(**payload.to_send(), nonce=nonce)

        sent_id = await self._write(self.budgets.post, request, payload)
        self.screen.posted(sent_id)
        return sent_id

    async def edit(self, message_id: int, payload: Payload, *, is_old: bool = False) -> None:
        message = self._channel.get_partial_message(message_id)
        if is_old:
            self.budgets.old_edit.spend(self.wire.clock.elapsed())
        await self._write(self.budgets.edit, lambda: message.edit(**payload.to_edit()), payload)

    async def delete(self, message_id: int) -> None:
        message = self._channel.get_partial_message(message_id)
        await self._write(self.budgets.delete, message.delete, Payload(Reply()))
        self.screen.removed(message_id)

    async def post_once(
        self, payload: Payload, post: Callable[[], Awaitable[int]], after: int = 0
    ) -> int:
        """Posts a public message by calling `post`, unless an earlier attempt did arrive.

        Returns the message's id. The earlier attempt must have an id greater than `after`.
        """
        reply = payload.reply
        earlier = next((each for each in self._unconfirmed if each.reply == reply), None)
        # A reply that brings its own nonce may have been attempted before a restart.
        if earlier or reply.nonce:
            found = await self.find(fingerprint(reply), earlier.after if earlier else after)
            if earlier and earlier in self._unconfirmed:
                self._unconfirmed.remove(earlier)
            if found:
                return found.id
        try:
            return await post()
        except Interrupted:
            self._unconfirmed.append(_UnconfirmedPost(reply, after))
            raise

    async def find(self, wanted_fingerprint: str, after: int) -> discord.Message | None:
        """Returns the bot's latest message that has this fingerprint and an id above `after`.

        Returns None if there is no such message, or if the bot may not read the channel's history.
        """

        async def search() -> discord.Message | None:
            async for message in self._channel.history(limit=_MESSAGES_SEARCHED):
                is_candidate = message.id > after and message.author == self._client.user
                if is_candidate and _fingerprint_of(message) == wanted_fingerprint:
                    return message
            return None

        with suppress(Refused):
            return await self.wire.ask(search)
        return None

    async def _write(self, budget: Budget, request: Request, payload: Payload) -> int:
        """Makes one attempt if the budget has room, and records the outcome in the budget."""
        if payload.reply.private:
            raise ValueError("a channel would show a private reply to everyone")
        elapsed = self.wire.clock.elapsed

        async def attempt() -> int:
            budget.spend(elapsed())
            # discord.py keeps a count too, which frees no request before a reset. If this budget
            # freed one sooner, the request would only sleep inside discord.py.
            return await self.wire.write(
                request, lambda headers: budget.learn(headers, elapsed(), may_free=False)
            )

        if wait := self.budgets.wait_for(budget, elapsed()):
            raise NoRoom(wait)
        try:
            return await with_or_without_uploads(attempt, payload)
        except RateLimited as limited:
            spent = self.budgets.old_edit if limited.code == OLD_MESSAGE else budget
            spent.exhaust(until=elapsed() + limited.seconds)
            raise
        except Refused as refusal:
            # An archived thread is no reason to stay away, because a post opens it again.
            if refusal.code != ARCHIVED:
                budget.refused_until = elapsed() + _REFUSAL_HOLDS_SECONDS
            raise


class Channels:
    """Keeps one route for each channel in use, so that all its writes share the same budgets."""

    def __init__(self, client: discord.Client, wire: Wire) -> None:
        self._client = client
        self._wire = wire
        # The route that has gone unused for longest comes first.
        self._routes: OrderedDict[int, ChannelRoute] = OrderedDict()

    def route(self, channel_id: int) -> ChannelRoute:
        now = self._wire.clock.elapsed()
        self._drop_unused_routes(now)
        if channel_id not in self._routes:
            self._routes[channel_id] = ChannelRoute(self._client, channel_id, self._wire)
        route = self._routes[channel_id]
        self._mark_used(route, now)
        return route

    def note_message(self, channel_id: int, message_id: int) -> None:
        """Records a new message from anyone. It is ignored if its channel has no route."""
        if route := self._routes.get(channel_id):
            route.screen.posted(message_id)
            for notify in route.watchers:
                notify()

    def _drop_unused_routes(self, now: float) -> None:
        """Drops each route that has gone unused for long, unless a match is watching it."""
        while self._routes:
            oldest = next(iter(self._routes.values()))
            if oldest.used_at >= now - _ROUTE_KEPT_SECONDS:
                return
            if oldest.watchers:
                self._mark_used(oldest, now)
            else:
                del self._routes[oldest.id]

    def _mark_used(self, route: ChannelRoute, now: float) -> None:
        route.used_at = now
        self._routes.move_to_end(route.id)


def fingerprint(reply: Reply) -> str:
    """Returns a hash by which the reply's message can be recognised in a channel.

    Unlike the message's text, the hash can be stored without storing anyone's name.
    """
    control_ids = [control.custom_id for control in reply.controls]
    return _digest(reply.text or "", control_ids, [reply.embed] if reply.embed else [])


def _fingerprint_of(message: discord.Message) -> str:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    control_ids = [control.custom_id or "" for row in rows for control in row.children]
    return _digest(message.content, control_ids, message.embeds)


def _digest(text: str, control_ids: list[str], embeds: Iterable[discord.Embed]) -> str:
    """Hashes a message's text with its control ids or, if it has no controls, with its embeds."""
    if control_ids:
        parts = [text, *sorted(control_ids)]
    else:
        parts = [text, *(embed.description or "" for embed in embeds)]
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:16]
