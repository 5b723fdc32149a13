"""The route through an interaction's token: one first response, then 15 minutes of other writes.

Callers just send, edit or delete. This module works out which of Discord's requests that takes:

- If the interaction has had no response, the write is made as the first response.
- A deferred command shows a "thinking" *placeholder*, which the first message fills or replaces.
- Any other new message is a follow-up.

A first response whose answer was lost is *unconfirmed*. If Discord then says that the interaction
has already been answered, that response did arrive, and it is not made again.

A token is a secret, so it is kept only here, in memory.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

import discord
from discord import InteractionResponseType as ResponseType

from bot.chat.reply import Modal
from bot.chat.routes.budget import Budget, Token
from bot.chat.routes.channel_route import ChannelRoute
from bot.chat.routes.failures import (
    ANSWERED,
    TOKEN_EXPIRED,
    TOO_LATE,
    Gone,
    Interrupted,
    NoRoom,
    RateLimited,
    Refused,
    Undelivered,
)
from bot.chat.routes.payload import Payload, to_modal
from bot.chat.routes.wire import Request, with_or_without_uploads
from bot.clock import Clock

T = TypeVar("T")

# This is a little under Discord's 15 minutes, which began before the interaction arrived here.
_TOKEN_LIFE_SECONDS = 14.5 * 60
_ARRIVED_AT = "arrived_at"


def note_arrival(interaction: discord.Interaction, clock: Clock) -> None:
    """Records when an interaction arrived, by the bot's clock.

    The time in the interaction's id is by Discord's clock, and the two can be seconds apart.
    """
    interaction.extras[_ARRIVED_AT] = clock.elapsed()


class InteractionRoute(Token):
    """Writes through one interaction's token, one request at a time.

    A write with no `spare` waits for room, and is tried again after a brief failure. A write with a
    `spare` makes one attempt, and raises `NoRoom` unless it leaves that many requests unused.
    """

    def __init__(
        self, interaction: discord.Interaction, channel: ChannelRoute, *, private: bool = False
    ) -> None:
        """Takes, as `private`, whether a deferred command's placeholder is to be private."""
        self._arrived_at: float = interaction.extras[_ARRIVED_AT]
        super().__init__(
            user_id=interaction.user.id,
            ends_at=self._arrived_at + _TOKEN_LIFE_SECONDS,
            budget=Budget(channel.wire.limits.token),
            pressed_privately=bool(interaction.message and interaction.message.flags.ephemeral),
        )
        self.channel = channel
        # This is the id of the message that was pressed, or None for a command.
        self.pressed_id = interaction.message.id if interaction.message else None
        # This is true if the interaction is a choice in a menu.
        self.is_choice = "values" in (interaction.data or {})

        self._interaction = interaction
        self._is_placeholder_private = private
        self._wire = channel.wire
        # Without this lock, a deferral and the real answer could both try to be the first response.
        self._lock = asyncio.Lock()
        # These are the kinds of first response that Discord has taken, and that it may have taken.
        self._first_response: ResponseType | None = None
        self._unconfirmed_response: ResponseType | None = None
        # This is the id of the message that Discord calls "@original".
        self._original_id: int | None = None
        self._has_placeholder = False
        self._may_have_filled_placeholder = False

    @property
    def is_answered(self) -> bool:
        """Returns whether a first response has arrived, or may have arrived."""
        return bool(self._first_response or self._unconfirmed_response)

    @property
    def is_usable(self) -> bool:
        """Returns whether Discord has the first response, without which it takes nothing more."""
        return self._first_response is not None

    @property
    def age(self) -> float:
        """Returns the seconds since the interaction arrived."""
        return self._wire.clock.elapsed() - self._arrived_at

    async def defer(self) -> None:
        """Makes a first response that only gains time, unless there has already been one.

        A command then shows a placeholder. A press shows nothing, and any message can still follow.
        """
        kind = (
            ResponseType.deferred_message_update
            if self.pressed_id
            else ResponseType.deferred_channel_message
        )
        request = partial(self._interaction.response.defer, ephemeral=self._is_placeholder_private)
        await self._in_turn(lambda: self._respond(kind, request))

    async def ask(self, modal: Modal) -> bool:
        """Opens a modal. Returns False if it is too late, as a modal must be the first response."""
        request = partial(self._interaction.response.send_modal, to_modal(modal))
        if self.pressed_id and not self.is_answered:
            self.channel.screen.modal_opened(self.user_id, self.pressed_id)
        await self._in_turn(lambda: self._respond(ResponseType.modal, request))
        return self._first_response is ResponseType.modal

    async def send(self, payload: Payload, spare: int | None = None) -> int:
        """Sends a new message, and returns its id."""
        # The first attempt finds out whether this message is to be the first response.
        is_first: bool | None = None

        async def attempt() -> int:
            nonlocal is_first
            if is_first is None:
                is_first = not self.is_answered
            return await self._send(is_first, payload)

        sent_id = await with_or_without_uploads(lambda: self._in_turn(attempt, spare), payload)
        self.channel.screen.posted(sent_id, self.user_id if payload.reply.private else None)
        return sent_id

    async def edit(self, message_id: int, payload: Payload, spare: int | None = None) -> None:
        """Edits a message that this token sent, or the message that was pressed.

        The pressed message cannot be edited if the first response was a new message.
        """
        attempt = partial(self._edit, message_id, payload)
        await with_or_without_uploads(lambda: self._in_turn(attempt, spare), payload)

    async def send_apart(self, payload: Payload) -> None:
        """Answers with a new message, and leaves the pressed message ready to be used again.

        A menu goes on showing what was chosen until it is drawn again, and Discord sends nothing
        when that is chosen a second time. Drawing it makes the answer a follow-up, so it is left
        as it is while follow-ups are scarce, since answers and seats would have to wait.
        """
        follow_ups = self.channel.budgets.follow_ups
        if self.is_choice and follow_ups.has_plenty(self._wire.clock.elapsed()):
            # The answer matters more than the menu, so it is sent even if this fails.
            with suppress(Undelivered):
                await self._in_turn(self._redraw_controls, spare=0)
        await self.send(payload)

    async def delete(self, message_id: int, spare: int | None = None) -> None:
        request: Request
        if message_id == self._original_id:
            request = self._interaction.delete_original_response
        else:
            request = partial(self._interaction.followup.delete_message, message_id)
        await self._in_turn(lambda: self._write(request), spare)
        self.channel.screen.removed(message_id)

    async def _in_turn(self, attempt: Callable[[], Awaitable[T]], spare: int | None = None) -> T:
        """Waits for the token's earlier writes to end, and then makes this one as `spare` says."""
        async with self._lock:
            if spare is None:
                return await self._wire.persistently(attempt)
            if wait := self.budget.wait(self._wire.clock.elapsed(), spare):
                raise NoRoom(wait)
            return await attempt()

    async def _send(self, is_first: bool, payload: Payload) -> int:
        """Makes one attempt at a new message, in whichever way the token's state allows."""
        interaction = self._interaction
        private = payload.reply.private
        sent = await self._respond(
            ResponseType.channel_message,
            lambda: interaction.response.send_message(**payload.to_send(), ephemeral=private),
        )
        # An unconfirmed response that did arrive counts only if it was this very message. If
        # another were mistaken for it, a later edit could put private text in a public message.
        if sent or (is_first and self._first_response is ResponseType.channel_message):
            if sent and sent.message_id:
                self._original_id = sent.message_id
            else:
                self._original_id = (await self._fetch_original()).id
            return self._original_id
        if self._has_placeholder:
            # Filling the placeholder is an edit, which cannot change who sees it or ping anyone.
            if private == self._is_placeholder_private and not payload.reply.pinged:
                return await self._fill_placeholder(payload)
            await self._remove_placeholder()
        if private:
            # Discord gives no way to look for a private message whose answer was lost.
            return await self._follow_up(payload)
        follow_up = partial(self._follow_up, payload)
        return await self.channel.post_once(payload, follow_up, after=interaction.id)

    async def _follow_up(self, payload: Payload) -> int:
        follow_ups = self.channel.budgets.follow_ups
        elapsed = self._wire.clock.elapsed
        if wait := follow_ups.wait(elapsed()):
            raise NoRoom(wait)
        send = partial(self._interaction.followup.send, ephemeral=payload.reply.private, wait=True)
        sent_id = 0
        follow_ups.spend(elapsed())
        try:
            sent_id = await self._write(lambda: send(**payload.to_send()), is_follow_up=True)
        finally:
            follow_ups.answered(elapsed(), was_taken=bool(sent_id))
        return sent_id

    async def _fill_placeholder(self, payload: Payload) -> int:
        self._may_have_filled_placeholder = True
        message = await self._wire.ask(
            lambda: self._interaction.edit_original_response(**payload.to_edit())
        )
        self.budget.spend(self._wire.clock.elapsed())
        self._has_placeholder = False
        self._original_id = message.id
        return message.id

    async def _remove_placeholder(self) -> None:
        """Deletes the placeholder, unless an unconfirmed attempt has put an answer in it.

        If it stayed, the next follow-up would fill it, and a private one could be shown in public.
        """
        with suppress(Gone):
            original = await self._fetch_original() if self._may_have_filled_placeholder else None
            holds_answer = original and (original.content or original.embeds)
            if not holds_answer:
                await self._write(self._interaction.delete_original_response)
        self._has_placeholder = False

    async def _fetch_original(self) -> discord.Message:
        return await self._wire.ask(self._interaction.original_response)

    async def _edit(self, message_id: int, payload: Payload) -> None:
        interaction = self._interaction
        first_response = await self._respond(
            ResponseType.message_update,
            lambda: interaction.response.edit_message(**payload.to_edit()),
        )
        if first_response:
            return
        if message_id == self._original_id:
            await self._write(lambda: interaction.edit_original_response(**payload.to_edit()))
        else:
            edit = partial(interaction.followup.edit_message, message_id)
            await self._write(lambda: edit(**payload.to_edit()))

    async def _redraw_controls(self) -> None:
        """Gives the pressed message the controls that it had, unless an answer has been sent."""
        interaction = self._interaction
        assert interaction.message, "A menu is on a message."
        view = discord.ui.View.from_message(interaction.message, timeout=None)
        # discord.py would keep a view in memory if it had not been stopped.
        view.stop()
        update = partial(interaction.response.edit_message, view=view)
        await self._respond(ResponseType.message_update, update)
        if self._first_response is ResponseType.deferred_message_update:
            await self._write(partial(interaction.edit_original_response, view=view))

    async def _write(self, request: Request, is_follow_up: bool = False) -> int:
        """Makes one request that counts against the token's budget, and records the outcome."""
        budget = self.budget
        elapsed = self._wire.clock.elapsed
        budget.spend(elapsed())
        try:
            return await self._wire.write(
                request, lambda headers: budget.learn(headers, elapsed(), may_free=True)
            )
        except RateLimited as limited:
            if is_follow_up:
                follow_ups = self.channel.budgets.follow_ups
                follow_ups.refused(elapsed(), limited.seconds, was_too_fast=limited.was_too_fast)
            else:
                budget.exhaust(until=elapsed() + limited.seconds)
            raise
        except Refused as refusal:
            if refusal.code in TOKEN_EXPIRED:
                self.ends_at = elapsed()
            raise

    async def _respond(self, kind: ResponseType, request: Callable[[], Awaitable[T]]) -> T | None:
        """Makes the first response. Returns None if Discord turns out to have had one already."""
        if self._first_response:
            return None
        try:
            result = await self._wire.ask(request)
        except (Interrupted, asyncio.CancelledError):
            if self._unconfirmed_response is None:
                self._unconfirmed_response = kind
            raise
        except Refused as refusal:
            if self._unconfirmed_response and refusal.code in (ANSWERED, TOO_LATE):
                self._record_first_response(self._unconfirmed_response)
                return None
            raise
        self._record_first_response(kind)
        return result

    def _record_first_response(self, kind: ResponseType) -> None:
        self._first_response = kind
        self._has_placeholder = kind is ResponseType.deferred_channel_message
        if kind in (ResponseType.message_update, ResponseType.deferred_message_update):
            self._original_id = self.pressed_id
