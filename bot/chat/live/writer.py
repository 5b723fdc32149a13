"""Makes the writes of one match, and tells the ledger what became of each.

Several methods take `spare`, which `InteractionRoute` explains. A planned write gives a number and
makes one attempt. An answer to an interaction gives None, and is tried again at once if it fails.
"""

import hashlib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from bot.chat.context import ServerContext
from bot.chat.live import writes
from bot.chat.live.ledger import Ledger
from bot.chat.live.scene import MENTIONS, Ping, View
from bot.chat.live.sent import PINGS, PUBLIC, Leftover, Message, Reader
from bot.chat.live.wanted import Wanted
from bot.chat.markup import message_link
from bot.chat.reply import Reply
from bot.chat.routes.budget import Token
from bot.chat.routes.channel_route import ChannelRoute, fingerprint
from bot.chat.routes.failures import ARCHIVED, Gone, Interrupted, NoRoom, Refused, Undelivered
from bot.chat.routes.interaction_route import InteractionRoute
from bot.chat.routes.payload import Painter, Payload
from bot.poker.language import say
from bot.store import matches
from bot.store.matches import Match, Posting


class Writer:
    def __init__(self, match: Match, server: ServerContext, painter: Painter) -> None:
        self.match = match
        self.server = server
        self.wanted = Wanted()
        self.ledger = Ledger(server.clock)
        # The delivery sets the channel once it knows where the match is shown.
        self.channel: ChannelRoute | None = None
        self._painter = painter
        self._sent = self.ledger.sent
        self._last_planned_post_id = 0

    async def make(self, write: writes.Write) -> None:
        """Makes a planned write. It raises only if the same write is worth making again."""
        token = _as_route(write.token)
        match write:
            case writes.EditSeat():
                assert token
                await self._edit_planned_seat(write, token)
            case writes.SendSeat(reader=reader, view=view):
                assert token
                await self._send_planned_seat(reader, view, token)
            case writes.EditPublic():
                await self._edit_public(write, token)
            case writes.PostPublic(view=view):
                await self._post_public(view, token)
            case writes.PostPings(pings_by_user=pings_by_user):
                await self._post_pings(pings_by_user, token)
            case writes.Remove(leftover=leftover):
                await self._remove(leftover, token, write.spare)
            case writes.Find(posting=posting):
                await self._find(posting)
            case writes.Save():
                await self._save()

    async def send_seat(
        self, reader: Reader, view: View, token: InteractionRoute, spare: int | None = None
    ) -> None:
        payload = await self.paint(_render_seat(view, reader))
        seat_id = await token.send(payload, spare)
        seat = Message(seat_id, posted_at=self._now, is_private=True)
        self.ledger.content_written(seat, payload.reply, payload.picture, token)
        self.ledger.seat_shown(reader, seat, view)

    async def edit_seat(
        self, reader: Reader, seat: Message, view: View, token: InteractionRoute, spare: int | None
    ) -> None:
        await self.edit(seat, _render_seat(view, reader), token, spare)
        self.ledger.seat_shown(reader, seat, view)

    async def edit(
        self,
        message: Message,
        reply: Reply,
        token: InteractionRoute | None,
        spare: int | None,
        is_old: bool = False,
    ) -> None:
        """Edits a message through the token, or through the channel if there is no token.

        A planned edit that would change nothing is skipped, but a press must always be answered.
        """
        is_answer = spare is None
        if reply == message.shown and not is_answer:
            return
        if reply.picture is not None and reply.picture == message.picture:
            # Uploading the same picture again would make it flash.
            payload = Payload(reply, keeps_picture=True)
        else:
            payload = await self.paint(reply)
        try:
            if token:
                await token.edit(message.id, payload, spare)
            else:
                assert self.channel
                await self.channel.edit(message.id, payload, is_old=is_old)
        except Interrupted:
            self.ledger.content_unknown(message)
            raise
        self.ledger.content_written(message, reply, payload.picture, token)

    async def post(
        self,
        posting: Posting,
        payload: Payload,
        token: InteractionRoute | None,
        send: Callable[[], Awaitable[int]],
    ) -> Message:
        """Posts a public message by calling `send`, which uses the token if there is one.

        The attempt is stored first. After a crash or a lost answer it stays unconfirmed, and the
        plan then looks for the message in the channel before it posts another.
        """
        posting = posting._replace(
            fingerprint=fingerprint(payload.reply), after=self._newest_public_id()
        )
        self.ledger.post_attempted(posting)
        try:
            await self._save()
            message_id = await send()
        except Interrupted:
            raise
        except Exception:
            self.ledger.post_resolved(posting)
            raise
        self.ledger.post_resolved(posting)
        message = Message(message_id, posted_at=self._now)
        self.ledger.content_written(message, payload.reply, payload.picture, token)
        return message

    def replace_public(self, message: Message, page: int) -> None:
        """Makes this the public message, and chooses the line that the previous one shrinks to."""
        has_turned_to_wanted_page = self._sent.page < page == self.wanted.page
        if self._sent.public is None:
            line = ""
        elif self.wanted.recap and has_turned_to_wanted_page:
            line = self.wanted.recap
        else:
            line = self._line_that_links_to(message)
        self.ledger.public_replaced(message, page, line)

    def line_that_links_to_public(self) -> str:
        assert self._sent.public
        return self._line_that_links_to(self._sent.public)

    async def paint(self, reply: Reply) -> Payload:
        return await self._painter.paint(self.match.server_id, reply)

    @property
    def _now(self) -> float:
        return self.server.clock.elapsed()

    def _line_that_links_to(self, message: Message) -> str:
        assert self.channel
        # In a direct message there is no server, and the user's id stands in for the server's.
        is_direct = self.match.server_id in self._sent.readers
        server_id = None if is_direct else self.match.server_id
        link = message_link(server_id, self.channel.id, message.id)
        goes_on = say("This goes on in [a newer message]({link}).", link=link)
        return f"{goes_on} {self.wanted.footnote}".strip()

    def _newest_public_id(self) -> int:
        """Returns the greatest id among the match's public messages, or 0 if it has none."""
        known = [*self._sent.pings, *(leftover.message for leftover in self._sent.leftovers)]
        if self._sent.public:
            known.append(self._sent.public)
        return max((message.id for message in known if not message.is_private), default=0)

    async def _save(self) -> None:
        post = self.ledger.begin_save(self.channel.id if self.channel else None)
        try:
            await self.server.write(matches.set_post, self.match, post)
        except Exception:
            self.ledger.save_failed()
            raise

    async def _edit_planned_seat(self, write: writes.EditSeat, token: InteractionRoute) -> None:
        seat = write.reader.seat
        assert seat
        try:
            if write.to_sleep:
                assert write.view.asleep
                await self.edit(seat, replace(write.view.asleep, private=True), token, spare=0)
                self.ledger.seat_put_to_sleep(seat)
            else:
                await self.edit_seat(write.reader, seat, write.view, token, write.spare)
        except (Gone, Refused):
            # The user has dismissed the seat, or its token has expired.
            self.ledger.seat_lost(write.reader)

    async def _send_planned_seat(self, reader: Reader, view: View, token: InteractionRoute) -> None:
        seat = reader.seat
        is_resend = bool(seat and seat.view and seat.view.turn == view.turn)
        try:
            await self.send_seat(reader, view, token, spare=0)
        except NoRoom:
            # The budgets now know of the limit, so the next plan will find another way.
            return
        except Undelivered as failure:
            failure.report(f"a private message of {self.match}")
            self.ledger.seat_send_failed(reader)
            return
        if is_resend:
            self.ledger.seat_resent(reader)

    async def _edit_public(self, write: writes.EditPublic, token: InteractionRoute | None) -> None:
        message = write.message
        try:
            await self.edit(message, write.view.render(), token, write.spare, write.is_old)
        except Gone:
            self.ledger.public_deleted()
            return
        except Refused as refusal:
            if token:
                # Without the token, the next plan tries the channel.
                self.ledger.set_token(message, None)
                return
            refusal.report(f"an update of {self.match}")
            is_archived = refusal.code == ARCHIVED
            self.ledger.public_edit_refused(message, write.view, is_archived=is_archived)
        else:
            self.ledger.public_shown(message, write.view)
        if self.wanted.page < self._sent.page:
            self.ledger.page_turned_back(self.wanted.page)

    async def _post_public(self, view: View, token: InteractionRoute | None) -> None:
        page = self.wanted.page
        payload = await self.paint(view.render())
        message = await self._post_planned(Posting(PUBLIC, page), payload, token)
        if message:
            self.ledger.public_shown(message, view)
            self.replace_public(message, page)
        else:
            self.ledger.public_post_refused(view)

    async def _post_pings(
        self, pings_by_user: dict[int, Ping], token: InteractionRoute | None
    ) -> None:
        pings = list(pings_by_user.values())
        keys = tuple(ping.key for ping in pings)
        mentions = " ".join(f"<@{user_id}>" for user_id in pings_by_user)
        reply = Reply(
            text=pings[0].text.replace(MENTIONS, mentions),
            controls=[pings[0].button],
            pinged=tuple(pings_by_user),
        )
        message = await self._post_planned(Posting(PINGS, keys=keys), Payload(reply), token)
        if message:
            self.ledger.pings_posted(message, keys)

    async def _post_planned(
        self, posting: Posting, payload: Payload, token: InteractionRoute | None
    ) -> Message | None:
        """Posts through the token, or else through the channel. Returns None if Discord refuses."""
        channel = self.channel
        assert channel

        # For a few minutes, Discord answers a repeated nonce with the first message that had it.
        # A retry therefore gets the same nonce, and each post after a success gets a new one.
        identity = f"{self.match} {posting} {self._last_planned_post_id}"
        nonce = hashlib.sha256(identity.encode()).hexdigest()[:24]

        def send() -> Awaitable[int]:
            if token:
                return token.send(payload, spare=0)
            return channel.post(payload, nonce)

        try:
            message = await self.post(posting, payload, token, send)
        except Refused as refusal:
            refusal.report(f"a new message of {self.match}")
            if token:
                # Ending the token keeps the plan from choosing it again.
                token.ends_at = self._now
            return None
        self._last_planned_post_id = message.id
        return message

    async def _remove(self, leftover: Leftover, token: InteractionRoute | None, spare: int) -> None:
        """Shrinks or deletes a leftover. It is forgotten even if no route can reach it."""
        message, line = leftover
        try:
            with suppress(Gone):
                if line:
                    await self.edit(message, Reply(text=line), token, spare)
                elif token and token.ends_at > self._now:
                    await token.delete(message.id, spare)
                elif self.channel and not message.is_private:
                    await self.channel.delete(message.id)
        except Refused:
            if token and not message.is_private:
                # Without the token, the next plan tries the channel.
                self.ledger.set_token(message, None)
                return
        self.ledger.leftover_removed(leftover)

    async def _find(self, posting: Posting) -> None:
        """Looks in the channel for an unconfirmed post, and adopts the message if it arrived."""
        assert self.channel
        found = await self.channel.find(posting.fingerprint, posting.after)
        self.ledger.post_resolved(posting)
        if found is None:
            return
        message = self.ledger.message_from_id(found.id)
        if posting.slot == PINGS:
            self.ledger.pings_posted(message, posting.keys)
        elif self._sent.public is None or message.id > self._sent.public.id:
            self.replace_public(message, posting.page)


def _render_seat(view: View, reader: Reader) -> Reply:
    """Renders a view as a private message, with the reader's overlay on top if there is one."""
    reply = replace(view.render(), private=True)
    overlay = reader.overlay
    if overlay is None or not (overlay.text or overlay.waits_for_press):
        return reply
    if view.text_gives_way:
        reply = replace(reply, text=None)
    return replace(overlay.over(reply), private=True)


def _as_route(token: Token | None) -> InteractionRoute | None:
    """Narrows the type of a token. The plan sees only `Token`, which cannot send anything."""
    assert token is None or isinstance(token, InteractionRoute)
    return token
