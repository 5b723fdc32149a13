"""Keeps duels moving when nobody presses anything: deadlines, and the public message."""

import asyncio
import logging
from weakref import WeakValueDictionary

import discord

from bot.chat.commands import duel_views
from bot.chat.context import now
from bot.chat.message import Painter
from bot.store import duels
from bot.store.database import Database

log = logging.getLogger(__name__)

_RETRY_AFTER = 15  # seconds


class Referee:
    def __init__(self, client: discord.Client, database: Database, painter: Painter) -> None:
        self._client, self._database, self._painter = client, database, painter
        self._watching: set[asyncio.Task[None]] = set()
        self._editing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def start(self) -> None:
        """Deadlines live in the database, so one that passed while the bot was off is due now."""
        async with self._database.read() as sql:
            for number in await duels.numbers(sql):
                self.watch(number)

    async def stop(self) -> None:
        for task in self._watching:
            task.cancel()
        await asyncio.gather(*self._watching, return_exceptions=True)

    def watch(self, number: int) -> None:
        task = asyncio.create_task(self._watch(number))
        self._watching.add(task)
        task.add_done_callback(self._watching.discard)

    async def announce(self, number: int) -> None:
        async with self._database.read() as sql:
            post = await duels.post(sql, number)
        if post:
            await self.rewrite(post)

    async def rewrite(self, post: duels.Post) -> None:
        """Brings a public message up to date. If that fails, its next button press does it."""
        message = self._client.get_partial_messageable(post.channel_id).get_partial_message(
            post.message_id
        )
        # In turn, or "has drawn" could arrive after the showdown and replace it.
        async with self._editing.setdefault(post.number, asyncio.Lock()):
            reply = await duel_views.public(self._database, post.server_id, post.number)
            for may_attach in (True, False):
                try:
                    drawn = await self._painter.illustrate(reply, may_attach)
                    await message.edit(**drawn.to_edit())
                    return
                except discord.NotFound:  # the message or its channel has been deleted
                    return
                except discord.Forbidden:
                    continue
            log.warning("May not edit duel %d in channel %d", post.number, post.channel_id)

    async def _watch(self, number: int) -> None:
        while True:
            try:
                await self._see_out(number)
                return
            except Exception:
                log.exception("Could not end duel %d; trying again", number)
                await asyncio.sleep(_RETRY_AFTER)

    async def _see_out(self, number: int) -> None:
        while True:
            time = now()
            duel = await duels.play(self._database, number, time, lambda duel: duel)
            if duel is None or time >= duel.deadline:
                break
            await asyncio.sleep(duel.deadline - time)  # accepting moves it, so look again after
        await self.announce(number)
        async with self._database.write() as sql:  # last, so that a crash repeats the rest
            await duels.remove(sql, number)
