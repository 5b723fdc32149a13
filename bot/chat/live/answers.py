"""The one write that answers a command or a press. A first response is outside every limit."""

from contextlib import suppress
from dataclasses import replace

from bot.chat.live.plan import FRESH_FOR
from bot.chat.live.sent import PUBLIC, Reader
from bot.chat.live.writer import Writer
from bot.chat.reply import Reply, Show
from bot.chat.routes.failures import Gone
from bot.chat.routes.interaction_route import InteractionRoute
from bot.chat.routes.payload import Payload
from bot.store.matches import Posting


async def with_seat(writer: Writer, reader: Reader, token: InteractionRoute, show: Show) -> None:
    view, seat = writer.wanted.private.get(reader.user_id), reader.seat
    if view is None:
        await _with_copy(writer, token, show)
        return
    pressed_id = token.pressed_id if token.pressed_privately else None
    if pressed_id and pressed_id not in reader.replaced and not _comes_down(writer, reader, token):
        if not (seat and seat.id == pressed_id):  # a spare, or one from before a restart
            seat = writer.known_by_id(pressed_id, is_private=True)
        with suppress(Gone):
            await writer.edit_seat(reader, seat, view, token, spare=None)
            return
    await writer.send_seat(reader, view, token)


async def at_bottom(writer: Writer, token: InteractionRoute, show: Show) -> None:
    view, page = writer.wanted.public, writer.wanted.page
    assert view, "a match's first scene is of the whole"
    reply = view.render()
    payload = await writer.paint(replace(reply, text=show.note, pinged=show.pinged))
    message = await writer.post(Posting(PUBLIC, page), payload, lambda: token.send(payload))
    message.token, message.view, message.shown = token, view, reply  # the note stays till a change
    writer.replace_public(message, page)


async def in_place(writer: Writer, token: InteractionRoute) -> None:
    sent, view, pressed_id = writer.sent, writer.wanted.public, token.pressed_id
    assert view and pressed_id, "only a press is answered in place"
    if sent.public and pressed_id < sent.public.id:  # it has made way for a newer one
        lines = (line for message, line in sent.leftovers if message.id == pressed_id)
        await token.edit(pressed_id, Payload(Reply(text=next(lines, writer.pointer()))))
        return
    if not (sent.public and sent.public.id == pressed_id):  # its id was never stored
        writer.replace_public(writer.known_by_id(pressed_id), writer.wanted.page)
    assert sent.public
    message = sent.public
    if writer.wanted.page > sent.page:
        await token.defer()  # so that it can both send the new page and shrink this one
        message.token = token
    else:
        await writer.edit(message, view.render(), token, spare=None)
        message.view = view


def _comes_down(writer: Writer, reader: Reader, token: InteractionRoute) -> bool:
    """Only if the seat that was pressed can then be deleted."""
    seat, now = reader.seat, writer.server.clock.elapsed()
    if not (seat and seat.id == token.pressed_id and seat.live_token(now)) or token.is_answered:
        return False
    is_buried = token.channel.screen.is_buried(seat.id, reader.user_id)
    return is_buried or now >= seat.posted_at + FRESH_FOR


async def _with_copy(writer: Writer, token: InteractionRoute, show: Show) -> None:
    """For someone who has no private view."""
    assert writer.wanted.public
    reply = writer.wanted.public.render()
    payload = await writer.paint(replace(reply, text=show.note or reply.text, private=True))
    if token.pressed_id and token.pressed_privately:
        await token.edit(token.pressed_id, payload)
    else:
        await token.send(payload)
