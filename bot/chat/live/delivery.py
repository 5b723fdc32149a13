"""Makes one match's messages say what its scene does."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.chat.context import ServerContext
from bot.chat.live.scene import ReadScene, Scene
from bot.chat.live.sent_message import Route, SentMessage, first_that_works
from bot.chat.reply import Place, Reply, Show
from bot.chat.routes.channel_route import ChannelRoute
from bot.chat.routes.failures import Gone, Refused, Undelivered
from bot.chat.routes.interaction_route import InteractionRoute
from bot.chat.routes.payload import Painter, Payload
from bot.store import matches
from bot.store.matches import Match, Post


class Delivery:
    def __init__(
        self,
        match: Match,
        look: ReadScene,
        server: ServerContext,
        painter: Painter,
        open_channel: Callable[[int], ChannelRoute],
    ) -> None:
        self._match, self._look, self._server = match, look, server
        self._painter, self._open_channel = painter, open_channel
        # Looking and writing go in turn, or an older scene could arrive last and stay.
        self._turn = asyncio.Lock()
        self._latest: Scene | None = None
        self._stored: Post | None = None
        self._channel: ChannelRoute | None = None
        self._public: SentMessage | None = None
        self._ping: SentMessage | None = None
        self._private: dict[int, SentMessage] = {}
        self._tokens: dict[
            int, InteractionRoute
        ] = {}  # each user's newest, and the newest of all last
        self._last_line: dict[int, Reply] = {}  # of the latest message to be shrunk, by its id
        self._leftovers: list[tuple[SentMessage, Reply | None]] = []  # to shrink, or to delete

    @property
    def is_open(self) -> bool:
        """False for a match that had been cleared away before this look at it."""
        return self._stored is not None

    def is_stale_on(self, message_id: int | None) -> bool:
        """Whether this is the public message, and the last write to it failed."""
        public = self._public
        return bool(
            public and public.id == message_id and not (public.shown or self._turn.locked())
        )

    def offer(self, token: InteractionRoute) -> None:
        others = {u: each for u, each in self._tokens.items() if u != token.user_id and each.lasts}
        self._tokens = others | {token.user_id: token}

    async def answer(self, token: InteractionRoute, show: Show) -> None:
        """Writes the one message that answers an interaction. `update` sees to the rest."""
        async with self._turn:
            scene = await self._scene()
            self.offer(token)
            if show.place is Place.BOTTOM:
                await self._answer_at_bottom(token, show, scene)
            elif show.place is Place.PRIVATE or token.pressed_privately:
                await self._answer_privately(token, show, scene)
            else:
                await self._answer_in_place(token, scene)

    async def update(self, look_again: bool) -> None:
        """Tries every message, and then raises the failure that matters most, if any."""
        async with self._turn:
            scene = self._latest if self._latest and not look_again else await self._scene()
            failures = await _attempts(self._update_public(scene))
            users = {*self._private, *scene.private}
            failures += await _attempts(
                self._update_ping(scene), *(self._update_private(user, scene) for user in users)
            )
            await self._store()
            failures += await _attempts(*(self._tidy(each) for each in self._leftovers))
        if failures:
            raise min(failures, key=lambda failure: isinstance(failure, Refused | Gone))

    async def _scene(self) -> Scene:
        if self._stored is None and (post := await self._server.read(matches.post, self._match)):
            self._stored = post
            self._channel = self._open_channel(post.channel_id) if post.channel_id else None
            if post.message_id:
                self._public = SentMessage(post.message_id, post.page, self._channel)
            if post.ping_id:
                self._ping = SentMessage(post.ping_id, post.page, self._channel)
        self._latest = None
        self._latest = await self._look(self._server, self._match)
        return self._latest

    async def _store(self) -> None:
        public, ping = self._public, self._ping
        post = Post(
            channel_id=self._channel.id if self._channel else None,
            message_id=public.id if public else None,
            page=public.page if public else 0,
            ping_id=ping.id if ping else None,
        )
        if self._stored not in (None, post):
            await self._server.write(matches.set_post, self._match, post)
            self._stored = post

    async def _answer_at_bottom(self, token: InteractionRoute, show: Show, scene: Scene) -> None:
        reply = replace(scene.public, text=show.note, ping=show.ping)
        message_id = await token.send(await self._paint(reply))
        self._channel = self._open_channel(token.channel.id)
        self._move_to(
            SentMessage(message_id, scene.page, self._channel, token, scene.public), scene
        )

    async def _answer_in_place(self, token: InteractionRoute, scene: Scene) -> None:
        assert token.pressed_id, "only a press is answered in place"
        if self._public and token.pressed_id < self._public.id:  # it has made way for a newer one
            line = self._last_line.get(token.pressed_id) or self._pointer()
            await token.edit(token.pressed_id, Payload(line))
            return
        if self._public is None or token.pressed_id != self._public.id:  # its id was never stored
            self._channel = self._open_channel(token.channel.id)
            self._move_to(SentMessage(token.pressed_id, scene.page, self._channel), scene)
        assert self._public
        self._public.token = token
        if self._public.page >= scene.page:
            await self._public.edit(await self._paint(scene.public))
        else:
            await token.defer()  # so that it can both send the new page and shrink this one

    async def _answer_privately(self, token: InteractionRoute, show: Show, scene: Scene) -> None:
        theirs = scene.private.get(token.user_id)
        reply = theirs or scene.public
        payload = await self._paint(replace(reply, text=show.note or reply.text, private=True))
        if token.pressed_id and token.pressed_privately:
            await token.edit(message_id := token.pressed_id, payload)
        else:
            message_id = await token.send(payload)
        before = self._private.pop(token.user_id, None)
        if before and before.id != message_id:
            self._leftovers.append((before, None))
        if theirs:
            self._private[token.user_id] = SentMessage(message_id, scene.page, None, token, theirs)

    async def _update_public(self, scene: Scene) -> None:
        public = self._public
        if public and public.page >= scene.page:
            if public.shown == scene.public:
                return
            with suppress(Gone):
                await public.edit(await self._paint(scene.public))
                return
            self._public = public = None
        if public or scene.unasked:
            try:
                self._move_to(await self._send(scene.public, scene, self._routes()), scene)
            except Refused:
                if public:  # the next press on it must still find the game
                    public.shown = None
                raise

    async def _update_private(self, user_id: int, scene: Scene) -> None:
        kept, reply = self._private.get(user_id), scene.private.get(user_id)
        if kept and (reply is None or kept.page != scene.page):
            self._leftovers.append((self._private.pop(user_id), None))
            kept = None
        if reply is None:
            return
        with suppress(
            Gone, Refused
        ):  # dismissed, or its token has run out; a button brings it back
            if kept and kept.shown != reply:
                await kept.edit(await self._paint(reply))
            elif not kept and scene.unasked:
                routes = [self._tokens.get(user_id)]
                sent = await self._send(replace(reply, private=True), scene, routes)
                self._private[user_id] = replace(sent, channel=None, shown=reply)

    async def _update_ping(self, scene: Scene) -> None:
        # After a restart, what a ping says is not known; it is still not sent twice.
        if self._ping and (scene.ping is None or self._ping.shown not in (None, scene.ping)):
            self._leftovers.append((self._ping, None))
            self._ping = None
        if scene.ping and not self._ping:
            self._ping = await self._send(scene.ping, scene, self._routes())

    async def _tidy(self, leftover: tuple[SentMessage, Reply | None]) -> None:
        message, line = leftover
        with suppress(Gone, Refused):
            await (message.edit(Payload(line)) if line else message.delete())
        self._leftovers.remove(leftover)

    async def _send(
        self, reply: Reply, scene: Scene, routes: Sequence[Route | None]
    ) -> SentMessage:
        payload = await self._paint(reply)

        async def send(via: Route) -> SentMessage:
            token = via if isinstance(via, InteractionRoute) else None
            return SentMessage(await via.send(payload), scene.page, self._channel, token, reply)

        return await first_that_works(routes, send)

    def _routes(self) -> list[Route | None]:
        """For a new public message: the newest token from its channel, else the channel."""
        channel = self._channel
        here = [t for t in self._tokens.values() if channel and t.channel.id == channel.id]
        return [*here[-1:], channel]

    def _move_to(self, message: SentMessage, scene: Scene) -> None:
        before, self._public = self._public, message
        if before:
            recapped = scene.recap and before.page == scene.page - 1
            line = Reply(text=scene.recap) if recapped else self._pointer()
            self._last_line = {before.id: line}
            self._leftovers.append((before, line))

    def _pointer(self) -> Reply:
        assert self._public and self._channel
        direct = self._match.server_id in self._tokens  # where a user's id stands for the server
        server = "@me" if direct else self._match.server_id
        link = f"https://discord.com/channels/{server}/{self._channel.id}/{self._public.id}"
        return Reply(text=f"This game goes on in [a newer message]({link}).")

    async def _paint(self, reply: Reply) -> Payload:
        return await self._painter.paint(self._match.server_id, reply)


async def _attempts(*writes: Awaitable[None]) -> list[Undelivered]:
    failures = []
    for result in await asyncio.gather(*writes, return_exceptions=True):
        if isinstance(result, Undelivered):
            failures.append(result)
        elif isinstance(result, BaseException):
            raise result
    return failures
