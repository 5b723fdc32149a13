"""Watches the gateway, which is the websocket on which Discord sends commands and presses.

A connection can go silent without closing, and discord.py takes a minute to notice. Nobody should
run out of time in that minute. So before a deadline is enforced, `Gateway.listen` sends a heartbeat
on each connection, or shard. If no answer comes, an outage begins.
"""

import asyncio
from contextlib import suppress

import discord

from bot.app.undocumented import TimingClient
from bot.chat.live.outages import Outages

# A shard that was heard from this recently gets no heartbeat. Discord limits how many we may send.
_RECENT_SECONDS = 1
_ANSWER_TIMEOUT_SECONDS = 2
# A working connection is never silent for this long, as it has a heartbeat about every 41 seconds.
_LONGEST_SILENCE_SECONDS = 50


class Gateway:
    def __init__(self, client: TimingClient, outages: Outages) -> None:
        self._client = client
        self._clock = client.clock
        self._outages = outages
        self._heard_at_by_shard: dict[int, float] = {}
        self._awaited_answers: dict[int, asyncio.Future[None]] = {}
        # This stays false in the demo, whose simulated Discord has no websocket.
        self.is_real = False
        outages.begin("start", seconds_ago=None)

    def connected(self, shard_id: int) -> None:
        if self.is_real:
            self._client.on_each_frame(shard_id, lambda: self._note_frame(shard_id))
            self._note_frame(shard_id)
        self._outages.end(f"shard {shard_id}")
        all_have_connected = len(self._heard_at_by_shard) >= (self._client.shard_count or 1)
        if all_have_connected or not self.is_real:
            self._outages.end("start")

    def disconnected(self, shard_id: int) -> None:
        """Begins an outage. After an unusually long silence, it is dated from the last frame."""
        silence = self._seconds_silent(shard_id)
        seconds_ago = silence if silence > _LONGEST_SILENCE_SECONDS else 0
        self._outages.begin(f"shard {shard_id}", seconds_ago)

    async def listen(self) -> None:
        """Checks that every shard still hears Discord, and begins an outage if one does not."""
        await asyncio.gather(*map(self._listen_to, self._heard_at_by_shard))

    async def _listen_to(self, shard_id: int) -> None:
        if not await self._answers(shard_id):
            self._outages.until_it_works(
                f"shard {shard_id}",
                lambda: self._answers(shard_id),
                seconds_ago=min(self._seconds_silent(shard_id), _LONGEST_SILENCE_SECONDS),
                is_never_routine=True,
            )

    async def _answers(self, shard_id: int) -> bool:
        """Returns whether the shard was just heard from, or else answers a heartbeat in time."""
        if self._seconds_silent(shard_id) < _RECENT_SECONDS:
            return True
        # Callers that ask at the same time share one heartbeat.
        heard = self._awaited_answers.get(shard_id)
        if heard is None:
            heard = asyncio.get_running_loop().create_future()
            self._awaited_answers[shard_id] = heard
            self._clock.after(_ANSWER_TIMEOUT_SECONDS, heard.cancel)
            heard.add_done_callback(lambda _: self._awaited_answers.pop(shard_id))
            with suppress(OSError, RuntimeError, discord.ConnectionClosed):
                await self._client.send_heartbeat(shard_id)
        await asyncio.wait([heard])
        return not heard.cancelled()

    def _note_frame(self, shard_id: int) -> None:
        self._heard_at_by_shard[shard_id] = self._clock.elapsed()
        waiting = self._awaited_answers.get(shard_id)
        if waiting and not waiting.done():
            waiting.set_result(None)

    def _seconds_silent(self, shard_id: int) -> float:
        now = self._clock.elapsed()
        return now - self._heard_at_by_shard.get(shard_id, now)
