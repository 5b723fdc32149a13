"""Makes one match's messages say what its scene does."""

import asyncio
from dataclasses import replace
from itertools import count

from bot.chat.context import ServerContext
from bot.chat.live.match_channel import MatchChannel
from bot.chat.live.pings import Pings
from bot.chat.live.private_message import PrivateMessage
from bot.chat.live.public_message import PublicMessage
from bot.chat.live.scene import ReadScene, Scene
from bot.chat.live.sent_message import SentMessage
from bot.chat.live.updater import Updater
from bot.chat.reply import Overlay, Place, Show
from bot.chat.routes.channel_route import Channels
from bot.chat.routes.interaction_route import InteractionRoute
from bot.store import matches
from bot.store.matches import Post


class Delivery:
    def __init__(
        self, where: MatchChannel, read_scene: ReadScene, server: ServerContext, channels: Channels
    ) -> None:
        self._where, self._read_scene = where, read_scene
        self._server, self._channels = server, channels
        self._stored: Post | None = None
        self._readers: dict[int, PrivateMessage] = {}
        self._pings = Pings(where, self._readers.values(), self._store)
        self.public = PublicMessage(where, self._store)
        self.looking = Updater(where.clock, where.name, self._look)
        self._offered: list[InteractionRoute] = []  # tokens, until it is known where it is shown
        # Scenes can come back out of order, so each message knows which it has. None is the public.
        self._looks = count(1)
        self._last_look: dict[int | None, int] = {}
        self.answers_under_way = 0

    @property
    def is_open(self) -> bool:
        """False for a match that had been cleared away before this look at it."""
        return self._stored is not None

    @property
    def tasks(self) -> list[asyncio.Task[None]]:
        updaters = self.looking, self.public.updating, self._pings.updating, self._where.tidying
        private = (reader.updating for reader in self._readers.values())
        return [updater.task for updater in (*updaters, *private) if updater.task]

    def reached_at(self, key: str) -> float | None:
        return next(filter(None, (each.reached_at(key) for each in self._readers.values())), None)

    def offer(self, token: InteractionRoute) -> None:
        self._offered.append(token)

    async def answer(self, token: InteractionRoute, show: Show) -> None:
        """Writes the one message that answers an interaction. The updaters see to the rest."""
        is_private = show.place is Place.PRIVATE or (
            show.place is Place.PRESSED and token.pressed_privately
        )
        reader = self._reader(token.user_id)
        if is_private:
            reader.watching = show.watching
        # The updaters that this wakes start only once the answer has taken its message's turn.
        await self._look(show.part)
        is_in_its_channel = token.pressed_id and not token.pressed_privately
        if is_in_its_channel and self.is_open and self.answers_under_way == 1:
            # Its first message may have arrived with no word back, and left it with no channel.
            self._where.move_to(self._where.channel or token.channel)
        overlay = show.overlay or (Overlay(show.note) if show.note else None)
        try:
            if is_private and reader.has_view:
                await reader.answer(token, overlay)
            elif is_private:
                await self._answer_with_copy(token, show)
            elif show.place is Place.BOTTOM:
                await self.public.answer_at_bottom(token, show)
            else:
                await self.public.answer_in_place(token)
        finally:
            self._where.offer(token)
            self.public.look_again()
            reader.look_again()
            self._pings.look_again()

    async def _answer_with_copy(self, token: InteractionRoute, show: Show) -> None:
        """For someone who has no private view."""
        reply = self.public.view.render()
        payload = await self._where.paint(
            replace(reply, text=show.note or reply.text, private=True)
        )
        if token.pressed_id and token.pressed_privately:
            await token.edit(token.pressed_id, payload)
        else:
            await token.send(payload)

    async def _look(self, part: int | None = None) -> None:
        if self._stored is None:
            await self._open()
        if None not in self._last_look:
            part = None
        look = next(self._looks)
        scene = await self._read_scene(self._server, self._where.match, part)
        while self._offered:
            self._where.offer(self._offered.pop(0))
        self._show_privately(scene, look, is_whole=part is None)
        if scene.public and self._is_newest(None, look):
            self.public.show(scene)
        self._pings.look_again()

    def _show_privately(self, scene: Scene, look: int, is_whole: bool) -> None:
        for user_id in scene.players:
            self._reader(user_id)
        for user_id, reader in list(self._readers.items()):
            view = scene.private(user_id, reader.watching)
            if (view or is_whole) and self._is_newest(user_id, look):
                reader.show(view)
            is_gone = is_whole and not (user_id in scene.players or reader.is_reachable)
            if is_gone and not self.answers_under_way:
                del self._readers[user_id], self._last_look[user_id]

    def _is_newest(self, user_id: int | None, look: int) -> bool:
        self._last_look[user_id] = max(look, self._last_look.get(user_id, 0))
        return self._last_look[user_id] == look

    def _reader(self, user_id: int) -> PrivateMessage:
        if user_id not in self._readers:
            self._readers[user_id] = PrivateMessage(self._where, user_id, self._pings.look_again)
        return self._readers[user_id]

    async def _open(self) -> None:
        post = await self._server.read(matches.post, self._where.match)
        if post is None or self._stored:
            return
        self._stored = post
        if post.channel_id:
            channel = self._channels.route(post.channel_id)
            self._where.move_to(channel)
            self._pings.sent = {SentMessage(id, channel): list(keys) for id, keys in post.pings}
            if post.message_id:
                self.public.message, self.public.page = (
                    SentMessage(post.message_id, channel),
                    post.page,
                )

    async def _store(self) -> None:
        channel, message = self._where.channel, self.public.message
        post = Post(
            channel_id=channel.id if channel else None,
            message_id=message.id if message else None,
            page=self.public.page,
            pings=tuple((ping.id, tuple(keys)) for ping, keys in self._pings.sent.items()),
        )
        if self._stored not in (None, post):
            await self._server.write(matches.set_post, self._where.match, post)
            self._stored = post
