"""One user's one private message in a match. Only their own tokens can reach it."""

import asyncio
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import replace

from bot.chat.live.match_channel import MatchChannel
from bot.chat.live.scene import Ping, View
from bot.chat.live.sent_message import SPARE, URGENT, SentMessage, Spare
from bot.chat.live.updater import Updater
from bot.chat.reply import Overlay, Reply
from bot.chat.routes.failures import Gone, Interrupted, NoRoom, Refused, Undelivered
from bot.chat.routes.interaction_route import InteractionRoute

_FOLLOW_UPS_SPARED = 10  # of a channel's 30 a minute, for those whose time is running out


class PrivateMessage:
    def __init__(
        self, where: MatchChannel, user_id: int, pings_changed: Callable[[], None]
    ) -> None:
        self._where, self.user_id, self._pings_changed = where, user_id, pings_changed
        self._lock = asyncio.Lock()  # or an older view could arrive last, and stay
        self._message: SentMessage | None = None
        self._view: View | None = None
        self._overlay: Overlay | None = None
        self._sent_for: Hashable = None  # the last occasion on which it was sent anew unasked
        self._missed: Ping | None = None  # a turn that it could not show
        self._reached: dict[str, float] = {}  # the latest turn's key, and when it got to them
        self.watching: int | None = None
        self.updating = Updater(where.clock, where.name, self._update)

    @property
    def pings(self) -> list[Ping]:
        """Those that are due now."""
        view = self._view
        if view is None:
            return []
        if view.turn and (view.hurry or view.turn == self._missed):
            return [*view.pings, view.turn]
        return list(view.pings)

    @property
    def is_reachable(self) -> bool:
        return bool(self._message and self._message.is_reachable)

    @property
    def has_view(self) -> bool:
        return self._view is not None

    def reached_at(self, key: str) -> float | None:
        return self._reached.get(key)

    def note_reached(self, ping: Ping) -> None:
        if self._view and ping == self._view.turn and ping.key not in self._reached:
            self._reached = {ping.key: self._where.clock.now()}

    def note_unreached(self) -> None:
        """Discord is not answering, so they cannot move either."""
        self._reached = {}

    def show(self, view: View | None) -> None:
        before, self._view = self._view, view
        if self._overlay and not (before and view and _outlasts(self._overlay, before, view)):
            self._overlay = None
        self.look_again()

    def look_again(self) -> None:
        if self._view and self._view.turn:
            self.updating.wake()
        else:
            self.updating.wake_through(self._where.slow_lane)

    async def answer(self, token: InteractionRoute, overlay: Overlay | None) -> None:
        """A first response is outside every limit, so this is where a buried one comes down."""
        self._overlay = overlay
        async with self._lock:
            view, message = self._view, self._message
            if view is None:
                return
            pressed_id = token.pressed_id if token.pressed_privately else None
            if pressed_id and message and pressed_id != message.id:
                message = None  # a spare, or one from before a restart: it takes over
            can_come_down = message and message.is_reachable and not token.is_answered
            if pressed_id and not (can_come_down and self._is_buried):
                await self._answer_in_place(token, message or SentMessage(pressed_id, None), view)
            else:
                await self._send(token, view)
            self._note_shown(view)

    async def _answer_in_place(
        self, token: InteractionRoute, message: SentMessage, view: View
    ) -> None:
        self._replace_message(message)
        message.token = token
        await self._edit(message, view, self._reply(view))

    async def _update(self) -> None:
        async with self._lock:
            view = self._view
            if view is None:
                self._replace_message(None)
                return
            try:
                await self._write(view)
            except Interrupted:
                self.note_unreached()
                self._note_missed(view)
                raise
            except NoRoom:
                if not self.is_reachable:
                    self._note_missed(view)
                raise
            if self.is_reachable:
                self._note_shown(view)
            else:
                self._note_missed(view)

    async def _write(self, view: View) -> None:
        if await self._sent_anew(view):
            return
        message = self._message
        if message is None or message.token is None or not message.is_reachable:
            return
        message.require_due(view, self._where.clock.elapsed())
        is_running_out = message.token.is_running_out and not (view.turn or view.is_final)
        reply = view.asleep if is_running_out and view.asleep else self._reply(view)
        if message.shown == reply:
            return
        message.require_room(URGENT if view.turn else Spare(SPARE))
        try:
            await self._edit(message, view, reply)
        except (Gone, Refused):  # dismissed, or its token has run out
            self._message = None
            await self._sent_anew(view)

    async def _sent_anew(self, view: View) -> bool:
        """If it is missing, or buried on their turn. New messages are scarce, so once for each."""
        token, occasion = self._where.token_of(self.user_id), (view.turn, view.hurry)
        if not (token and view.unasked) or occasion == self._sent_for:
            return False
        if self.is_reachable:
            wait = token.channel.follow_ups.wait(SPARE if view.hurry else _FOLLOW_UPS_SPARED)
            if not (view.turn and self._is_buried) or wait or token.wait():
                self._sent_for = occasion if view.turn else self._sent_for
                return False
        elif self._sent_for and not view.turn:
            return False
        elif wait := max(token.channel.follow_ups.wait(SPARE), token.wait()):
            raise NoRoom(wait)
        self._sent_for = occasion
        # Not tried again: if only the answer was lost, a second would stay as a spare.
        with suppress(Undelivered):
            await self._send(token, view, tries_again=False)
            return True
        return False

    async def _send(self, token: InteractionRoute, view: View, tries_again: bool = True) -> None:
        payload = await self._where.paint(self._reply(view))
        message_id = await token.send(payload, tries_again=tries_again)
        self._replace_message(
            SentMessage(message_id, None, token).showing(payload, view, self._where.clock.elapsed())
        )
        self._sent_for = view.turn, view.hurry

    async def _edit(self, message: SentMessage, view: View, reply: Reply) -> None:
        payload = await self._where.paint(reply, over=message)
        await message.edit(payload)
        message.showing(payload, view, self._where.clock.elapsed())

    def _reply(self, view: View) -> Reply:
        reply = view.render()
        return replace(self._overlay.over(reply) if self._overlay else reply, private=True)

    def _replace_message(self, message: SentMessage | None) -> None:
        if self._message and self._message is not message:
            self._where.retire(self._message)
        self._message = message

    @property
    def _is_buried(self) -> bool:
        assert self._message and self._message.token
        return self._message.token.channel.screen.is_buried(self._message.id, self.user_id)

    def _note_shown(self, view: View) -> None:
        if view.turn:
            self.note_reached(view.turn)
        if self._missed:
            self._missed = None
            self._pings_changed()

    def _note_missed(self, view: View) -> None:
        if view.turn:
            self._missed = view.turn
            self._pings_changed()


def _outlasts(overlay: Overlay, before: View, view: View) -> bool:
    """A question stays until a turn of theirs begins or ends, and a note until play moves on."""
    if view.turn != before.turn or view.is_final != before.is_final:
        return False
    return overlay.waits_for_press or view.moment == before.moment
