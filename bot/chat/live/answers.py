"""The one write that answers a command or a press.

An answer does not wait for the plan. It is normally the interaction's first response, which counts
against no rate limit.
"""

from contextlib import suppress
from dataclasses import replace

from bot.chat.live.plan import FRESH_SECONDS
from bot.chat.live.sent import PUBLIC, Reader
from bot.chat.live.writer import Writer
from bot.chat.reply import Reply, Show
from bot.chat.routes.failures import Gone
from bot.chat.routes.interaction_route import InteractionRoute
from bot.chat.routes.payload import Payload
from bot.store.matches import Posting


async def with_seat(writer: Writer, reader: Reader, token: InteractionRoute, show: Show) -> None:
    """Answers with the user's seat, by editing the pressed message or by sending a new seat."""
    view = writer.wanted.private.get(reader.user_id)
    if view is None:
        await _with_copy_of_public(writer, token, show)
        return
    pressed_id = token.pressed_id
    if pressed_id and _should_edit_pressed_seat(writer, reader, token):
        seat = reader.seat
        if seat is None or seat.id != pressed_id:
            # The user has pressed a seat that is not on record, such as one from before a restart.
            seat = writer.ledger.message_from_id(pressed_id, is_private=True)
        with suppress(Gone):
            await writer.edit_seat(reader, seat, view, token, spare=None)
            return
    await writer.send_seat(reader, view, token)


async def at_bottom(writer: Writer, token: InteractionRoute, show: Show) -> None:
    """Answers with a new public message, which takes the place of the previous one."""
    view = writer.wanted.public
    page = writer.wanted.page
    assert view, "a match's first scene is of the whole"
    reply = view.render()
    payload = await writer.paint(replace(reply, text=show.note, pinged=show.pinged))
    message = await writer.post(Posting(PUBLIC, page), payload, token, lambda: token.send(payload))
    writer.ledger.public_shown(message, view)
    writer.ledger.public_note_shown(message, reply)
    writer.replace_public(message, page)


async def in_place(writer: Writer, token: InteractionRoute) -> None:
    """Answers a press on a public message by editing that message."""
    sent = writer.ledger.sent
    view = writer.wanted.public
    pressed_id = token.pressed_id
    assert view and pressed_id, "only a press is answered in place"
    if sent.public and pressed_id < sent.public.id:
        await _shrink_replaced_message(writer, token, pressed_id)
        return
    message = sent.public
    if message is None or message.id != pressed_id:
        # The bot posted the pressed message, but its id was never stored.
        message = writer.ledger.message_from_id(pressed_id)
        writer.replace_public(message, writer.wanted.page)
    if writer.wanted.page > sent.page:
        # The plan will post the new page and shrink this message. A deferred token can do both.
        await token.defer()
        writer.ledger.set_token(message, token)
    else:
        await writer.edit(message, view.render(), token, spare=None)
        writer.ledger.public_shown(message, view)


def _should_edit_pressed_seat(writer: Writer, reader: Reader, token: InteractionRoute) -> bool:
    """Returns whether the press was on a private message that should stay where it is.

    A seat that is buried or old is better sent again at the bottom of the channel. That is done
    only if the new seat can be the first response, and the old seat's token can still delete it.
    """
    if not token.pressed_privately or token.pressed_id in reader.replaced_seat_ids:
        return False
    seat = reader.seat
    now = writer.server.clock.elapsed()
    if seat is None or seat.id != token.pressed_id:
        return True
    if token.is_answered or not seat.live_token(now):
        return True
    is_buried = token.channel.screen.is_buried(seat.id, reader.user_id)
    is_old = now >= seat.posted_at + FRESH_SECONDS
    return not (is_buried or is_old)


async def _shrink_replaced_message(
    writer: Writer, token: InteractionRoute, message_id: int
) -> None:
    """Answers a press on an earlier public message by shrinking that message to its one line."""
    leftovers = writer.ledger.sent.leftovers
    planned_lines = (line for message, line in leftovers if message.id == message_id)
    line = next(planned_lines, writer.line_that_links_to_public())
    await token.edit(message_id, Payload(Reply(text=line)))


async def _with_copy_of_public(writer: Writer, token: InteractionRoute, show: Show) -> None:
    """Answers a user who has no seat with a private copy of the public message, never updated."""
    assert writer.wanted.public
    reply = writer.wanted.public.render()
    payload = await writer.paint(replace(reply, text=show.note or reply.text, private=True))
    if token.pressed_id and token.pressed_privately:
        await token.edit(token.pressed_id, payload)
    else:
        await token.send(payload)
