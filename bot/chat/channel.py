"""The bot's own way into a channel, which needs permissions and has a rate limit."""

import asyncio
import secrets
import time
from collections import deque

import discord

from bot.chat.failures import deliver, persistently
from bot.chat.payload import Payload

_WRITES, _WINDOW = 5, 5.5  # Discord does not publish it; five in 5 seconds is the usual assumption


class Channel:
    def __init__(self, client: discord.Client, channel_id: int) -> None:
        self.id = channel_id
        self._channel = client.get_partial_messageable(channel_id)
        self._turn = asyncio.Lock()
        self._written_at: deque[float] = deque(maxlen=_WRITES)

    async def send(self, payload: Payload) -> int:
        nonce = payload.reply.nonce or secrets.token_hex(8)  # the same for each attempt
        await self._wait_for_room()
        sent = await deliver(lambda p: self._channel.send(**p.to_send(), nonce=nonce), payload)
        return sent.id

    async def edit(self, message_id: int, payload: Payload) -> None:
        message = self._channel.get_partial_message(message_id)
        await self._wait_for_room()
        await deliver(lambda p: message.edit(**p.to_edit()), payload)

    async def delete(self, message_id: int) -> None:
        await self._wait_for_room()
        await persistently(self._channel.get_partial_message(message_id).delete)

    async def _wait_for_room(self) -> None:
        async with self._turn:
            if len(self._written_at) == _WRITES:
                await asyncio.sleep(self._written_at[0] + _WINDOW - time.monotonic())
            self._written_at.append(time.monotonic())
