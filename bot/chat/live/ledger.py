"""The one owner of every change to `Sent`, and to the messages and readers in it.

The rest of delivery tells the ledger what has happened, and the ledger decides what that means for
the record. No method waits or talks to Discord, so other tasks never see half of a change.

A token is not the ledger's. `Sent` refers to tokens, but each token knows by itself when it ends.
"""

from collections.abc import Mapping
from typing import TypeVar

import discord

from bot.chat.live.scene import Ping, View
from bot.chat.live.sent import Leftover, Message, Reader, Retry, Sent, Slot, TurnReached
from bot.chat.reply import Overlay, Reply
from bot.chat.routes.budget import Token
from bot.chat.routes.screen import Screen
from bot.clock import Clock
from bot.pictures.canvas import Picture
from bot.store.matches import Post, Posting

K = TypeVar("K")
V = TypeVar("V")

# Each failure in a row waits longer. The last wait repeats for as long as the write fails.
_RETRY_SECONDS = (0.2, 1, 2, 4, 8, 15, 30)
_REPLACED_SEATS_REMEMBERED = 4


class Ledger:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.sent = Sent()

    # The channel

    def moved_to(self, screen: Screen | None) -> None:
        """Records a change of channel, and drops the tokens that send to the old channel."""
        if screen:
            self.sent.screen = screen
        for reader in self.sent.readers.values():
            reader.token = None

    def set_may_embed(self, may_embed: bool) -> None:
        self.sent.may_embed = may_embed

    # Slots

    def slot_taken(self, slot: Slot) -> None:
        self.sent.under_way = {*self.sent.under_way, slot}

    def slot_freed(self, slot: Slot) -> None:
        self.sent.under_way = self.sent.under_way - {slot}

    def write_succeeded(self, slot: Slot) -> None:
        self.sent.retries = _without(self.sent.retries, slot)

    def write_failed(self, slot: Slot, earlier_failures: int, turn: Ping | None) -> None:
        wait = _RETRY_SECONDS[min(earlier_failures, len(_RETRY_SECONDS) - 1)]
        retry = Retry(self._clock.elapsed() + wait, earlier_failures + 1, turn)
        self.sent.retries = {**self.sent.retries, slot: retry}

    def clear_retries(self) -> None:
        self.sent.retries = {}

    # Readers

    def reader(self, user_id: int) -> Reader:
        """Returns the user's record, which is added if the user is new to the match."""
        if user_id not in self.sent.readers:
            self.sent.readers = {**self.sent.readers, user_id: Reader(user_id)}
        return self.sent.readers[user_id]

    def forget_reader(self, user_id: int) -> None:
        self.sent.readers = _without(self.sent.readers, user_id)

    def token_received(self, token: Token) -> None:
        self.reader(token.user_id).token = token

    def set_watching(self, reader: Reader, part: int | None) -> None:
        reader.watching = part

    def set_overlay(self, reader: Reader, overlay: Overlay | None) -> None:
        reader.overlay = overlay

    def private_view_changed(self, reader: Reader, before: View | None, view: View | None) -> None:
        """Records what follows from a newly wanted view. A user with no view loses their seat."""
        if reader.overlay and not _overlay_stays(reader.overlay, before, view):
            reader.overlay = None
        if before and before.turn and (view is None or view.turn != before.turn):
            # A modal is of no use once its turn is over, so its seat need not be kept for it.
            self.sent.screen.modal_closed(reader.user_id)
        if view is None:
            self._replace_seat(reader, None)
            return
        if view.is_waiting_for_play:
            reader.is_waiting_for_play = True
        is_same_turn = before is not None and before.turn == view.turn
        if view.turn and not is_same_turn:
            reader.turn_since = self._clock.elapsed()
            reader.times_resent = 0
            reader.send_has_failed = False

    def turn_reached(self, reader: Reader, turn: Ping) -> None:
        """Records when the player was shown this turn. Only the first time counts."""
        if reader.reached and reader.reached.turn == turn:
            return
        reader.reached = TurnReached(turn, self._clock.now())
        reader.is_waiting_for_play = False

    # Any message

    def message_from_id(self, message_id: int, *, is_private: bool = False) -> Message:
        """Returns a record for a message of unknown content. Its id tells when it was posted."""
        age = self._clock.now() - discord.utils.snowflake_time(message_id).timestamp()
        return Message(message_id, self._clock.elapsed() - age, is_private)

    def content_written(
        self, message: Message, reply: Reply, picture: Picture | None, token: Token | None
    ) -> None:
        """Records that Discord took this content, through the token or else through the channel."""
        message.shown = reply
        message.picture = picture
        message.written_at = self._clock.elapsed()
        if token:
            message.token = token

    def content_unknown(self, message: Message) -> None:
        """Records that an edit got no answer, so that the plan writes the message again."""
        message.shown = None
        message.picture = None
        message.view = None

    def set_token(self, message: Message, token: Token | None) -> None:
        message.token = token

    # Seats

    def seat_shown(self, reader: Reader, seat: Message, view: View) -> None:
        """Records that `seat` shows the view. Any other seat of the reader becomes a leftover."""
        self._replace_seat(reader, seat)
        seat.view = view
        seat.is_asleep = False
        reader.has_had_seat = True
        if view.resume_ping:
            reader.is_waiting_for_play = False
        if view.turn:
            self.turn_reached(reader, view.turn)

    def seat_resent(self, reader: Reader) -> None:
        reader.times_resent += 1

    def seat_send_failed(self, reader: Reader) -> None:
        reader.send_has_failed = True

    def seat_put_to_sleep(self, seat: Message) -> None:
        seat.view = None
        seat.is_asleep = True

    def seat_lost(self, reader: Reader) -> None:
        reader.seat = None

    def _replace_seat(self, reader: Reader, seat: Message | None) -> None:
        if reader.seat and reader.seat is not seat:
            self.sent.leftovers = [*self.sent.leftovers, Leftover(reader.seat)]
            replaced = [*reader.replaced_seat_ids, reader.seat.id]
            reader.replaced_seat_ids = replaced[-_REPLACED_SEATS_REMEMBERED:]
        reader.seat = seat

    # The public message

    def public_shown(self, message: Message, view: View) -> None:
        message.view = view

    def public_note_shown(self, message: Message, reply_without_note: Reply) -> None:
        """Leaves a note out of the record, so that the note stays until the reply changes."""
        message.shown = reply_without_note

    def public_replaced(self, message: Message, page: int, line_for_previous: str) -> None:
        """Makes this the public message. The previous one, if any, will shrink to the line."""
        sent = self.sent
        if sent.public:
            sent.leftovers = [*sent.leftovers, Leftover(sent.public, line_for_previous)]
        sent.public = message
        sent.page = page
        sent.is_stored = False

    def public_deleted(self) -> None:
        self.sent.public = None
        self.sent.is_stored = False

    def public_edit_refused(self, message: Message, view: View, *, is_archived: bool) -> None:
        """Records that the view cannot be written to the message, so that it is not tried again."""
        message.view = view
        message.shown = None
        message.is_archived = is_archived

    def public_post_refused(self, view: View) -> None:
        self.sent.refused_view = view

    def page_turned_back(self, page: int) -> None:
        self.sent.page = page
        self.sent.is_stored = False

    # Posts, pings and leftovers

    def post_attempted(self, posting: Posting) -> None:
        self.sent.unconfirmed = [*self.sent.unconfirmed, posting]

    def post_resolved(self, posting: Posting) -> None:
        """Records that it is now known whether the post arrived."""
        unconfirmed = list(self.sent.unconfirmed)
        unconfirmed.remove(posting)
        self.sent.unconfirmed = unconfirmed
        self.sent.is_stored = False

    def pings_posted(self, message: Message, keys: tuple[str, ...]) -> None:
        self.sent.pings = {**self.sent.pings, message: keys}

    def leftover_removed(self, leftover: Leftover) -> None:
        """Forgets a replaced message or an outdated ping, once it has been deleted or shrunk."""
        sent = self.sent
        if leftover.message in sent.pings:
            sent.pings = _without(sent.pings, leftover.message)
        else:
            sent.leftovers = [each for each in sent.leftovers if each is not leftover]
        if not leftover.message.is_private:
            sent.is_stored = False

    # The database

    def restore(self, post: Post) -> None:
        """Takes up the public messages that the database has for the match."""
        sent = self.sent
        sent.public = self.message_from_id(post.message_id) if post.message_id else None
        sent.page = post.page
        sent.unconfirmed = post.unconfirmed
        sent.pings = {self.message_from_id(message_id): keys for message_id, keys in post.pings}
        sent.leftovers = [
            Leftover(self.message_from_id(message_id), line) for message_id, line in post.leftovers
        ]

    def begin_save(self, channel_id: int | None) -> Post:
        """Returns what the database should hold, and counts that as stored from now on.

        A change that is made during the save therefore leads to another save.
        """
        sent = self.sent
        sent.is_stored = True
        return Post(
            channel_id=channel_id,
            message_id=sent.public.id if sent.public else None,
            page=sent.page,
            pings=tuple((message.id, keys) for message, keys in sent.pings.items()),
            unconfirmed=tuple(sent.unconfirmed),
            leftovers=tuple((message.id, line) for message, line in sent.leftovers if line),
        )

    def save_failed(self) -> None:
        self.sent.is_stored = False


def _overlay_stays(overlay: Overlay, before: View | None, view: View | None) -> bool:
    """Returns whether an overlay is still shown after the view under it has been read again.

    Every overlay goes when a turn of its reader begins or ends, or when the view becomes final.
    A question survives any other change, but a mere note goes as soon as play moves on.
    """
    if before is None or view is None:
        return False
    if view.turn != before.turn or view.is_final != before.is_final:
        return False
    return overlay.waits_for_press or view.moment == before.moment


def _without(mapping: Mapping[K, V], key: K) -> dict[K, V]:
    remaining = dict(mapping)
    remaining.pop(key, None)
    return remaining
