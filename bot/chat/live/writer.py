"""Makes one write of a match, and records what became of it."""

import hashlib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

import discord

from bot.chat.context import ServerContext
from bot.chat.live import writes
from bot.chat.live.scene import Ping, View
from bot.chat.live.sent import PINGS, PUBLIC, Leftover, Message, Reader, Sent, Wanted
from bot.chat.markup import message_link
from bot.chat.reply import Reply
from bot.chat.routes.budget import Token
from bot.chat.routes.channel_route import ChannelRoute, fingerprint
from bot.chat.routes.failures import ARCHIVED, Gone, Interrupted, NoRoom, Refused, Undelivered
from bot.chat.routes.interaction_route import InteractionRoute
from bot.chat.routes.payload import Painter, Payload
from bot.store import matches
from bot.store.matches import Match, Post, Posting


class Writer:
    def __init__(self, match: Match, server: ServerContext, painter: Painter) -> None:
        self.match, self.server, self._painter = match, server, painter
        self.wanted, self.sent = Wanted(), Sent()
        self.channel: ChannelRoute | None = None
        self._last_id = 0  # of its own posts

    async def make(self, write: writes.Write) -> None:
        """It raises if the same write is worth making again."""
        token = _route(write.token)
        match write:
            case writes.EditSeat(reader=reader, view=view):
                assert token and reader.seat
                try:
                    if write.to_sleep:
                        await self._put_to_sleep(reader.seat, view, token)
                    else:
                        await self.edit_seat(reader, reader.seat, view, token, write.spare)
                except (Gone, Refused):  # dismissed, or its token has run out
                    reader.seat = None
            case writes.SendSeat(reader=reader, view=view):
                assert token
                await self._send_unasked(reader, view, token)
            case writes.EditPublic():
                await self._edit_public(write)
            case writes.PostPublic(view=view):
                await self._post_public(view, token)
            case writes.PostPings(pings=pings):
                await self._post_pings(pings, token)
            case writes.Remove(leftover=leftover):
                await self._remove(leftover, token, write.spare)
            case writes.Find(posting=posting):
                await self._find(posting)
            case writes.Save():
                await self.save()

    async def send_seat(
        self, reader: Reader, view: View, token: InteractionRoute, spare: int | None = None
    ) -> None:
        payload = await self.paint(_with_overlay(view, reader))
        seat = Message(await token.send(payload, spare), self._now, is_private=True, token=token)
        seat.shown, seat.picture, seat.written_at = payload.reply, payload.picture, self._now
        self._note_seat(reader, seat, view)

    async def edit_seat(
        self, reader: Reader, seat: Message, view: View, token: InteractionRoute, spare: int | None
    ) -> None:
        await self.edit(seat, _with_overlay(view, reader), token, spare)
        self._note_seat(reader, seat, view)

    def replace_seat(self, reader: Reader, seat: Message | None) -> None:
        if reader.seat and reader.seat is not seat:
            self.sent.leftovers.append(Leftover(reader.seat))
            reader.replaced.append(reader.seat.id)
        reader.seat = seat

    async def edit(
        self,
        message: Message,
        reply: Reply,
        token: InteractionRoute | None,
        spare: int | None,
        is_old: bool = False,
    ) -> None:
        """With no `spare` it answers a press, and so is made even if nothing changes."""
        if reply == message.shown and spare is not None:
            return
        # A picture that the message has already is not uploaded again, or it would flash.
        is_kept = reply.picture is not None and reply.picture == message.picture
        payload = Payload(reply, keeps_picture=True) if is_kept else await self.paint(reply)
        try:
            if token:
                await token.edit(message.id, payload, spare)
            else:
                assert self.channel
                await self.channel.edit(message.id, payload, is_old=is_old)
        except Interrupted:
            message.shown = message.picture = message.view = None
            raise
        message.shown, message.picture, message.written_at = reply, payload.picture, self._now
        message.token = token or message.token

    async def post(
        self, posting: Posting, payload: Payload, send: Callable[[], Awaitable[int]]
    ) -> Message:
        """The attempt is stored first, so that after a crash or a lost answer it can be found."""
        sent = self.sent
        known = [*sent.pings, *(each.message for each in sent.leftovers), sent.public]
        newest = max((each.id for each in known if each and not each.is_private), default=0)
        posting = posting._replace(fingerprint=fingerprint(payload.reply), after=newest)
        sent.unconfirmed.append(posting)
        try:
            await self.save()
            message = Message(await send(), self._now, written_at=self._now)
        except Interrupted:
            raise
        except Exception:
            self._settle(posting)
            raise
        self._settle(posting)
        message.shown, message.picture = payload.reply, payload.picture
        return message

    def replace_public(self, message: Message, page: int) -> None:
        sent, wanted = self.sent, self.wanted
        before, is_recapped = sent.public, wanted.recap and sent.page < page == wanted.page
        sent.public, sent.page, sent.is_stored = message, page, False
        if before:
            sent.leftovers.append(Leftover(before, wanted.recap if is_recapped else self.pointer()))

    def pointer(self) -> str:
        assert self.sent.public and self.channel
        server_id = self.match.server_id
        is_direct = server_id in self.sent.readers  # where a user's id stands for the server
        link = message_link(None if is_direct else server_id, self.channel.id, self.sent.public.id)
        return f"This goes on in [a newer message]({link}). {self.wanted.footnote}".strip()

    async def paint(self, reply: Reply) -> Payload:
        return await self._painter.paint(self.match.server_id, reply)

    async def save(self) -> None:
        sent = self.sent
        post = Post(
            channel_id=self.channel.id if self.channel else None,
            message_id=sent.public.id if sent.public else None,
            page=sent.page,
            pings=tuple((ping.id, keys) for ping, keys in sent.pings.items()),
            unconfirmed=tuple(sent.unconfirmed),
            leftovers=tuple((message.id, line) for message, line in sent.leftovers if line),
        )
        sent.is_stored = True
        try:
            await self.server.write(matches.set_post, self.match, post)
        except Exception:
            sent.is_stored = False
            raise

    def restore(self, post: Post) -> None:
        sent = self.sent
        sent.public = self.known_by_id(post.message_id) if post.message_id else None
        sent.page, sent.unconfirmed = post.page, list(post.unconfirmed)
        sent.pings = {self.known_by_id(message_id): keys for message_id, keys in post.pings}
        sent.leftovers = [Leftover(self.known_by_id(each), line) for each, line in post.leftovers]

    def known_by_id(self, message_id: int, *, is_private: bool = False) -> Message:
        age = self.server.clock.now() - discord.utils.snowflake_time(message_id).timestamp()
        return Message(message_id, self._now - age, is_private)

    @property
    def _now(self) -> float:
        return self.server.clock.elapsed()

    async def _put_to_sleep(self, seat: Message, view: View, token: InteractionRoute) -> None:
        assert view.asleep
        await self.edit(seat, replace(view.asleep, private=True), token, spare=0)
        seat.view, seat.is_asleep = None, True

    async def _send_unasked(self, reader: Reader, view: View, token: InteractionRoute) -> None:
        is_again = bool(reader.seat and reader.seat.view and reader.seat.view.turn == view.turn)
        try:
            await self.send_seat(reader, view, token, spare=0)
            reader.moves_down += is_again
        except NoRoom:
            pass  # the budgets know, and the next plan finds another way
        except Undelivered as failure:
            failure.report(f"a private message of {self.match}")
            reader.send_has_failed = True

    def _note_seat(self, reader: Reader, seat: Message, view: View) -> None:
        self.replace_seat(reader, seat)
        seat.view, seat.is_asleep, reader.has_had_seat = view, False, True
        reader.has_waited = reader.has_waited and not view.resume_ping
        if view.turn:
            self.note_reached(reader, view.turn)

    def note_reached(self, reader: Reader, turn: Ping) -> None:
        if not (reader.reached and reader.reached[0] == turn):
            reader.reached, reader.has_waited = (turn, self.server.clock.now()), False

    async def _edit_public(self, write: writes.EditPublic) -> None:
        message, token, sent = write.message, _route(write.token), self.sent
        try:
            await self.edit(message, write.view.render(), token, write.spare, write.is_old)
        except Gone:
            sent.public, sent.is_stored = None, False
            return
        except Refused as refusal:
            if token:
                message.token = None
                return
            refusal.report(f"an update of {self.match}")
            message.shown, message.is_archived = None, refusal.code == ARCHIVED
        message.view = write.view
        if self.wanted.page < sent.page:
            sent.page, sent.is_stored = self.wanted.page, False

    async def _post_public(self, view: View, token: InteractionRoute | None) -> None:
        page, payload = self.wanted.page, await self.paint(view.render())
        if message := await self._post_unasked(Posting(PUBLIC, page), payload, token):
            message.view = view
            self.replace_public(message, page)
        else:
            self.sent.given_up = view

    async def _post_pings(self, pings: dict[int, Ping], token: InteractionRoute | None) -> None:
        first, keys = next(iter(pings.values())), tuple(ping.key for ping in pings.values())
        mentions = " ".join(f"<@{user_id}>" for user_id in pings)
        reply = Reply(text=f"{mentions}, {first.text}", controls=[first.button], pinged=(*pings,))
        if message := await self._post_unasked(Posting(PINGS, keys=keys), Payload(reply), token):
            self.sent.pings[message] = keys

    async def _post_unasked(
        self, posting: Posting, payload: Payload, token: InteractionRoute | None
    ) -> Message | None:
        """None if that way is barred."""
        channel = self.channel
        assert channel

        # For a few minutes, Discord answers a repeat of a nonce with the first message.
        nonce = hashlib.sha256(f"{self.match} {posting} {self._last_id}".encode()).hexdigest()[:24]

        def send() -> Awaitable[int]:
            return token.send(payload, spare=0) if token else channel.post(payload, nonce)

        try:
            message = await self.post(posting, payload, send)
        except Refused as refusal:
            refusal.report(f"a new message of {self.match}")
            if token:
                token.ends_at = self._now
            return None
        message.token, self._last_id = token, message.id
        return message

    async def _remove(self, leftover: Leftover, token: InteractionRoute | None, spare: int) -> None:
        (message, line), sent = leftover, self.sent
        keys = sent.pings.get(message)
        try:
            with suppress(Gone):
                if line:
                    await self.edit(message, Reply(text=line), token, spare)
                elif token and token.ends_at > self._now:
                    await token.delete(message.id, spare)
                elif self.channel and not message.is_private:
                    await self.channel.delete(message.id)
        except Refused:
            if token and not message.is_private:  # which leaves the channel to try
                message.token = None
                return
        if keys is None:
            sent.leftovers.remove(leftover)
        else:
            del sent.pings[message]
        sent.is_stored = sent.is_stored and message.is_private

    async def _find(self, posting: Posting) -> None:
        assert self.channel
        found = await self.channel.find(posting.fingerprint, posting.after)
        self._settle(posting)
        if found and posting.slot == PINGS:
            self.sent.pings[self.known_by_id(found.id)] = posting.keys
        elif found and (not self.sent.public or found.id > self.sent.public.id):
            self.replace_public(self.known_by_id(found.id), posting.page)

    def _settle(self, posting: Posting) -> None:
        self.sent.unconfirmed.remove(posting)
        self.sent.is_stored = False


def _with_overlay(view: View, reader: Reader) -> Reply:
    reply, overlay = replace(view.render(), private=True), reader.overlay
    if not (overlay and (overlay.text or overlay.waits_for_press)):
        return reply
    under = replace(reply, text=None) if view.text_gives_way else reply
    return replace(overlay.over(under), private=True)


def _route(token: Token | None) -> InteractionRoute | None:
    """The plan knows a token only by its budget."""
    assert token is None or isinstance(token, InteractionRoute)
    return token
