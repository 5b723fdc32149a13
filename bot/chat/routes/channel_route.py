"""The bot's own way into a channel, which needs permissions and has a rate limit."""

import secrets
import time
from collections import deque

import discord

from bot.chat.routes.failures import NoRoom, deliver, persistently
from bot.chat.routes.payload import Payload

_WRITES, _WINDOW = 5, 5.5  # Discord does not publish it; five in 5 seconds is the usual assumption


class ChannelRoute:
    def __init__(self, client: discord.Client, channel_id: int) -> None:
        self.id = channel_id
        self._channel = client.get_partial_messageable(channel_id)
        self._written_at: deque[float] = deque(maxlen=_WRITES)

    async def send(self, payload: Payload) -> int:
        nonce = payload.reply.nonce or secrets.token_hex(8)  # the same for each attempt
        self._take_room()
        sent = await deliver(lambda p: self._channel.send(**p.to_send(), nonce=nonce), payload)
        return sent.id

    async def edit(self, message_id: int, payload: Payload) -> None:
        message = self._channel.get_partial_message(message_id)
        self._take_room()
        await deliver(lambda p: message.edit(**p.to_edit()), payload)

    async def delete(self, message_id: int) -> None:
        self._take_room()
        await persistently(self._channel.get_partial_message(message_id).delete)

    def _take_room(self) -> None:
        """Never waits: presses would wait behind the caller, and what it sent would be old."""
        now = time.monotonic()
        if len(self._written_at) == _WRITES and now < self._written_at[0] + _WINDOW:
            raise NoRoom(self._written_at[0] + _WINDOW - now)
        self._written_at.append(now)
