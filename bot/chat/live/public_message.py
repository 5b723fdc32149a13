"""A match's one public message."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from bot.chat.live.match_channel import MatchChannel
from bot.chat.live.scene import Scene, View
from bot.chat.live.sent_message import SPARE, URGENT, SentMessage, Spare, post
from bot.chat.live.updater import Updater
from bot.chat.markup import message_link
from bot.chat.reply import Reply, Show
from bot.chat.routes.failures import Gone, Refused
from bot.chat.routes.interaction_route import InteractionRoute
from bot.chat.routes.payload import Payload


class PublicMessage:
    def __init__(self, where: MatchChannel, store: Callable[[], Awaitable[None]]) -> None:
        """`store` saves which message it is."""
        self._where, self._store = where, store
        self._lock = asyncio.Lock()  # or an older view could arrive last, and stay
        self._last_line: dict[int, Reply] = {}  # of the latest message to be shrunk, by its id
        self._scene = Scene(None)
        self.message: SentMessage | None = None
        self.page = 0
        self.updating = Updater(where.clock, where.name, self._update)

    @property
    def view(self) -> View:
        assert self._scene.public, "a match's first scene is of the whole"
        return self._scene.public

    def show(self, scene: Scene) -> None:
        self._scene = scene
        self.look_again()

    def look_again(self) -> None:
        self.updating.wake_through(self._where.slow_lane)

    def is_stale(self, message_id: int) -> bool:
        """Whether this is the message, and the last write to it failed."""
        message = self.message
        return bool(
            message and message.id == message_id and not (message.shown or self._lock.locked())
        )

    async def answer_at_bottom(self, token: InteractionRoute, show: Show) -> None:
        async with self._lock:
            scene, view = self._scene, self.view
            reply = view.render()
            payload = await self._where.paint(replace(reply, text=show.note, pinged=show.pinged))
            message = SentMessage(await token.send(payload), token.channel, token)
            message.showing(
                payload, view, self._where.clock.elapsed()
            ).shown = reply  # the note stays until the next change
            self._where.move_to(token.channel)
            self._move_to(message, scene)

    async def answer_in_place(self, token: InteractionRoute) -> None:
        assert token.pressed_id, "only a press is answered in place"
        async with self._lock:
            if self.message and token.pressed_id < self.message.id:  # it made way for a newer one
                line = self._last_line.get(token.pressed_id) or self._pointer()
                await token.edit(token.pressed_id, Payload(line))
                return
            if self.message is None or token.pressed_id != self.message.id:  # its id was not stored
                self._where.move_to(token.channel)
                self._move_to(SentMessage(token.pressed_id, token.channel), self._scene)
            assert self.message
            self.message.token = token
            if self.page >= self._scene.page:
                await self._edit(self.message, self.view, URGENT)
            else:
                await token.defer()  # so that it can both send the new page and shrink this one

    async def _update(self) -> None:
        async with self._lock:
            await self._write()
        await self._store()

    async def _write(self) -> None:
        scene, view, message = self._scene, self.view, self.message
        if message and self.page >= scene.page:
            if message.shown == view.render():
                return
            message.require_due(view, self._where.clock.elapsed())
            spare = Spare(SPARE, SPARE if view.lag else 0)  # its token may be a seat's as well
            message.require_room(spare)
            with suppress(Gone):
                await self._edit(message, view, spare)
                return
            self.message = message = None
        channel = self._where.channel
        if channel and (message or view.unasked):
            payload = await self._where.paint(view.render())
            try:
                sent = await post(payload, [self._where.newest_token, channel], channel)
            except Refused:
                if message:  # the next press on it must still find the game
                    message.shown = None
                raise
            self._move_to(sent.showing(payload, view, self._where.clock.elapsed()), scene)

    async def _edit(self, message: SentMessage, view: View, spare: Spare) -> None:
        payload = await self._where.paint(view.render(), over=message)
        await message.edit(payload, spare)
        message.showing(payload, view, self._where.clock.elapsed())

    def _move_to(self, message: SentMessage, scene: Scene) -> None:
        before, page_before = self.message, self.page
        self.message, self.page = message, scene.page
        if before:
            is_recapped = scene.recap and page_before < scene.page
            line = Reply(text=scene.recap) if is_recapped else self._pointer()
            self._last_line = {before.id: line}
            self._where.retire(before, line)

    def _pointer(self) -> Reply:
        assert self.message and self._where.channel
        server_id = self._where.match.server_id
        is_direct = self._where.token_of(server_id)  # where a user's id stands for the server
        link = message_link(
            None if is_direct else server_id, self._where.channel.id, self.message.id
        )
        return Reply(text=f"This game goes on in [a newer message]({link}).")
