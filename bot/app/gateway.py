"""Whether presses can reach the bot. discord.py takes a minute to notice a silent connection."""

import asyncio
from contextlib import suppress

import discord

from bot.app.undocumented import TimingClient
from bot.chat.live.outages import Outages

# All in seconds.
_STILL_HOLDS = 1  # what was heard this lately needs no asking, which keeps to Discord's limit
_ANSWERS_IN = 2
_LONGEST_SILENCE = 50  # of a sound connection, whose heartbeats come about every 41


class Gateway:
    def __init__(self, client: TimingClient, outages: Outages) -> None:
        self._client, self._clock, self._outages = client, client.clock, outages
        self._heard_at: dict[int, float] = {}  # by shard
        self._waiting: dict[int, asyncio.Future[None]] = {}
        self.is_real = False  # the demo's has no socket
        outages.begin("start", seconds_ago=None)

    def connected(self, shard_id: int) -> None:
        if self.is_real:
            self._client.on_each_frame(shard_id, lambda: self._heard(shard_id))
            self._heard(shard_id)
        self._outages.end(f"shard {shard_id}")
        if len(self._heard_at) >= (self._client.shard_count or 1) or not self.is_real:
            self._outages.end("start")

    def disconnected(self, shard_id: int) -> None:
        silence = self._silence(shard_id)
        self._outages.begin(f"shard {shard_id}", silence if silence > _LONGEST_SILENCE else 0)

    async def listen(self) -> None:
        """Begins an outage unless every shard is heard from."""
        await asyncio.gather(*map(self._listen_to, self._heard_at))

    async def _listen_to(self, shard_id: int) -> None:
        if not await self._answers(shard_id):
            self._outages.until_it_works(
                f"shard {shard_id}",
                lambda: self._answers(shard_id),
                seconds_ago=min(self._silence(shard_id), _LONGEST_SILENCE),
                is_never_routine=True,
            )

    async def _answers(self, shard_id: int) -> bool:
        if self._silence(shard_id) < _STILL_HOLDS:
            return True
        if not (heard := self._waiting.get(shard_id)):
            heard = self._waiting[shard_id] = asyncio.get_running_loop().create_future()
            self._clock.after(_ANSWERS_IN, heard.cancel)
            heard.add_done_callback(lambda _: self._waiting.pop(shard_id))
            with suppress(OSError, RuntimeError, discord.ConnectionClosed):
                await self._client.send_heartbeat(shard_id)
        await asyncio.wait([heard])
        return not heard.cancelled()

    def _heard(self, shard_id: int) -> None:
        self._heard_at[shard_id] = self._clock.elapsed()
        if (waiting := self._waiting.get(shard_id)) and not waiting.done():
            waiting.set_result(None)

    def _silence(self, shard_id: int) -> float:
        now = self._clock.elapsed()
        return now - self._heard_at.get(shard_id, now)
