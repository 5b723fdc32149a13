"""The bot's own way into a channel, which needs permissions and has rate limits."""

import hashlib
import secrets
from collections import OrderedDict, deque
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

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

_LOOKED_THROUGH = 100  # messages, for one that may have arrived
_KEPT_FOR = 16 * 60  # seconds after its last use, which outlasts any token
_REFUSAL_HOLDS = 30  # seconds, since Discord bans a bot that is refused too often


class ChannelRoute:
    """`post`, `edit` and `delete` make one attempt, and raise `NoRoom` in place of waiting."""

    def __init__(self, client: discord.Client, channel_id: int, wire: Wire) -> None:
        self.id, self.wire, self._client = channel_id, wire, client
        self._channel = client.get_partial_messageable(channel_id)
        self.budgets, self.screen = Budgets(wire.limits), Screen()
        self.may_embed = True  # by the latest interaction. If not, Discord drops them unannounced
        self.watchers: list[Callable[[], None]] = []  # told of each message
        self.used_at = 0.0
        self._unconfirmed: deque[tuple[Reply, int]] = deque(maxlen=8)

    async def send(self, payload: Payload) -> int:
        """A post that nothing else would try again. Its nonce keeps it to one."""
        nonce = payload.reply.nonce or secrets.token_hex(8)
        return await self.wire.persistently(
            lambda: self.post_once(
                payload, lambda: self.post(payload, nonce), payload.reply.newer_than
            )
        )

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
        """Posts in public by any route, unless an attempt that got no answer did arrive.

        That attempt's message is newer than the id `after`.
        """
        reply = payload.reply
        doubt = next((each for each in self._unconfirmed if each[0] == reply), None)
        if doubt or reply.nonce:  # with a nonce, the attempt may have been before a restart
            found = await self.find(fingerprint(reply), doubt[1] if doubt else after)
            if doubt and doubt in self._unconfirmed:
                self._unconfirmed.remove(doubt)
            if found:
                return found.id
        try:
            return await post()
        except Interrupted:
            self._unconfirmed.append((reply, after))
            raise

    async def find(self, wanted: str, after: int) -> discord.Message | None:
        """The bot's own message with this fingerprint. None too where it may not look."""

        async def look() -> discord.Message | None:
            async for message in self._channel.history(limit=_LOOKED_THROUGH):
                is_ours = message.id > after and message.author == self._client.user
                if is_ours and _fingerprint_of(message) == wanted:
                    return message
            return None

        with suppress(Refused):
            return await self.wire.ask(look)
        return None

    async def _write(self, budget: Budget, request: Request, payload: Payload) -> int:
        if payload.reply.private:
            raise ValueError("a channel would show a private reply to everyone")
        elapsed = self.wire.clock.elapsed

        async def attempt() -> int:
            budget.spend(elapsed())
            # discord.py holds a request back by its own count, which never rises before a reset.
            return await self.wire.write(
                request, lambda told: budget.learn(told, elapsed(), may_free=False)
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
            if refusal.code != ARCHIVED:  # a post would end that at once
                budget.refused_until = elapsed() + _REFUSAL_HOLDS
            raise


class Channels:
    """One route for all that is going on in a channel, since it shares the channel's limits."""

    def __init__(self, client: discord.Client, wire: Wire) -> None:
        self._client, self._wire = client, wire
        self._routes: OrderedDict[int, ChannelRoute] = OrderedDict()  # the longest unused first

    def route(self, channel_id: int) -> ChannelRoute:
        now, routes = self._wire.clock.elapsed(), self._routes
        while routes and next(iter(routes.values())).used_at < now - _KEPT_FOR:
            _, unused = routes.popitem(last=False)
            if unused.watchers:
                routes[unused.id], unused.used_at = unused, now
        route = routes.pop(channel_id, None) or ChannelRoute(self._client, channel_id, self._wire)
        routes[channel_id], route.used_at = route, now
        return route

    def note_message(self, channel_id: int, message_id: int) -> None:
        """Of any channel. Only those where something is going on remember it."""
        if route := self._routes.get(channel_id):
            route.screen.posted(message_id)
            for tell in route.watchers:
                tell()


def fingerprint(reply: Reply) -> str:
    """Tells a message from the bot's others, and can be stored without storing a name."""
    ids = [control.custom_id for control in reply.controls]
    return _digest(reply.text or "", ids, [reply.embed] if reply.embed else [])


def _fingerprint_of(message: discord.Message) -> str:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    ids = [control.custom_id or "" for row in rows for control in row.children]
    return _digest(message.content, ids, message.embeds)


def _digest(text: str, control_ids: list[str], embeds: Iterable[discord.Embed]) -> str:
    marks = sorted(control_ids) or [embed.description or "" for embed in embeds]
    return hashlib.sha256("\n".join((text, *marks)).encode()).hexdigest()[:16]
