"""The bot's own way into a channel, which needs permissions and has a rate limit."""

import asyncio
import secrets
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from weakref import WeakValueDictionary

import discord

from bot.chat.reply import Reply
from bot.chat.routes.allowance import Allowance
from bot.chat.routes.failures import NoRoom, deliver, persistently, unanswered
from bot.chat.routes.payload import Payload
from bot.chat.routes.screen import Screen
from bot.clock import Clock

_LOOKED_THROUGH = 100  # messages, for one that may have arrived


class ChannelRoute:
    """No request here is ever timed out.

    discord.py sleeps through a global rate limit inside the request, behind a gate that all the
    others wait at. Cancelling it there would leave the gate shut for good.
    """

    def __init__(self, client: discord.Client, channel_id: int, clock: Clock) -> None:
        self.id, self._client, self.clock = channel_id, client, clock
        self._channel = client.get_partial_messageable(channel_id)
        # Discord publishes neither limit. These are the usual assumptions, with a margin.
        self._writes = Allowance(clock, 5, seconds=5.5)
        self.follow_ups = Allowance(clock, 30, seconds=62)  # by all tokens, private ones included
        self.screen = Screen()
        self._unconfirmed: deque[tuple[Reply, int]] = deque(maxlen=8)

    def wait(self, spare: int = 0) -> float:
        return self._writes.wait(spare)

    async def send(self, payload: Payload) -> int:
        if payload.reply.private:
            raise ValueError("a channel would show a private reply to everyone")
        nonce = payload.reply.nonce or secrets.token_hex(8)  # the same for each attempt

        async def post(attempt: Payload) -> int:
            return (await self._channel.send(**attempt.to_send(), nonce=nonce)).id

        self._take_room()
        sent_id = await deliver(
            self.clock, lambda each: self.post_once(each, post), payload, timeout=None
        )
        self.screen.posted(sent_id)
        return sent_id

    async def edit(self, message_id: int, payload: Payload) -> None:
        if payload.reply.private:
            raise ValueError("a channel would show a private reply to everyone")
        message = self._channel.get_partial_message(message_id)
        self._take_room()
        await deliver(
            self.clock, lambda attempt: message.edit(**attempt.to_edit()), payload, timeout=None
        )

    async def delete(self, message_id: int) -> None:
        self._take_room()
        await persistently(
            self.clock, self._channel.get_partial_message(message_id).delete, timeout=None
        )

    async def post_once(
        self, payload: Payload, post: Callable[[Payload], Awaitable[int]], after: int = 0
    ) -> int:
        """Posts in public by any route, unless an attempt that got no answer did arrive.

        That attempt's message is newer than the id `after`.
        """
        reply = payload.reply
        doubt = next((each for each in self._unconfirmed if each[0] == reply), None)
        if doubt or reply.nonce:  # with a nonce, the attempt may have been before a restart
            found = await asyncio.shield(self._find(reply, doubt[1] if doubt else after))
            if doubt and doubt in self._unconfirmed:
                self._unconfirmed.remove(doubt)
            if found:
                return found
        try:
            return await post(payload)
        except BaseException as error:
            if unanswered(error):
                self._unconfirmed.append((reply, after))
            raise

    async def _find(self, reply: Reply, after: int) -> int | None:
        wanted = reply.text or "", [reply.embed.description] if reply.embed else []
        with suppress(discord.Forbidden, discord.NotFound):
            async for message in self._channel.history(limit=_LOOKED_THROUGH):
                says = message.content, [embed.description for embed in message.embeds]
                if message.id > after and message.author == self._client.user and says == wanted:
                    return message.id
        return None

    def _take_room(self) -> None:
        """Never waits: presses would wait behind the caller, and what it sent would be old."""
        if wait := self.wait():
            raise NoRoom(wait)
        self._writes.spend()


class Channels:
    """One route for all that is going on in a channel, since it shares the channel's limits."""

    def __init__(self, client: discord.Client, clock: Clock) -> None:
        self._client, self._clock = client, clock
        self._in_use: WeakValueDictionary[int, ChannelRoute] = WeakValueDictionary()

    def route(self, channel_id: int) -> ChannelRoute:
        route = self._in_use.get(channel_id)
        if route is None:
            route = self._in_use[channel_id] = ChannelRoute(self._client, channel_id, self._clock)
        return route

    def note_message(self, channel_id: int, message_id: int) -> None:
        """Of any channel. Only those where something is going on remember it."""
        if route := self._in_use.get(channel_id):
            route.screen.posted(message_id)
