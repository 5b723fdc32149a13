"""An interaction's token: its one first response, and then 15 minutes of messages and edits.

A token is a secret, so it lives only here, in memory.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

import discord
from discord import InteractionResponseType as Kind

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
)
from bot.chat.routes.payload import Payload, to_modal
from bot.chat.routes.wire import Request, with_or_without_uploads
from bot.clock import Clock

T = TypeVar("T")

_LIFE = 14.5 * 60  # seconds; a little under Discord's, whose count began before ours
_ARRIVED_AT = "arrived_at"


def note_arrival(interaction: discord.Interaction, clock: Clock) -> None:
    """By our own clock. The time in its id is by Discord's, and the two can be seconds apart."""
    interaction.extras[_ARRIVED_AT] = clock.elapsed()


class InteractionRoute(Token):
    """Its answers try again until they are taken.

    A write that is given a `spare` makes one attempt, and only if that leaves so many requests.
    """

    def __init__(
        self, interaction: discord.Interaction, channel: ChannelRoute, *, private: bool = False
    ) -> None:
        """`private` is who will see the reply to a command, should it have to be deferred."""
        self._arrived_at: float = interaction.extras[_ARRIVED_AT]
        super().__init__(
            user_id=interaction.user.id,
            ends_at=self._arrived_at + _LIFE,
            budget=Budget(channel.wire.limits.token),
            pressed_privately=bool(interaction.message and interaction.message.flags.ephemeral),
        )
        self._interaction, self._private, self._wire = interaction, private, channel.wire
        self._lock = asyncio.Lock()  # a deferral must not cross the answer that it stands in for
        self._first: Kind | None = None  # the response that Discord took
        self._unconfirmed: Kind | None = None  # one that it may have taken
        self._original_id: int | None = None  # the message that Discord calls @original
        self._thinking = False  # a placeholder is showing
        self._maybe_filled = False  # and an attempt has been made to put an answer in it

        self.channel = channel
        self.pressed_id = interaction.message.id if interaction.message else None

    @property
    def is_answered(self) -> bool:
        return bool(self._first or self._unconfirmed)

    @property
    def is_usable(self) -> bool:
        """Discord takes nothing more from a token whose first response it has not had."""
        return self._first is not None

    @property
    def age(self) -> float:
        return self._wire.clock.elapsed() - self._arrived_at

    async def defer(self) -> None:
        """On a button this shows nothing and fixes nothing, so any message can still follow."""
        kind = Kind.deferred_message_update if self.pressed_id else Kind.deferred_channel_message
        request = partial(self._interaction.response.defer, ephemeral=self._private)
        await self._in_turn(lambda: self._respond(kind, request))

    async def ask(self, modal: Modal) -> bool:
        """False if it is too late, since a modal can only be the first response."""
        request = partial(self._interaction.response.send_modal, to_modal(modal))
        if self.pressed_id and not self.is_answered:
            self.channel.screen.modal_opened(self.user_id, self.pressed_id)
        await self._in_turn(lambda: self._respond(Kind.modal, request))
        return self._first is Kind.modal

    async def send(self, payload: Payload, spare: int | None = None) -> int:
        """A new message, and its id."""
        is_first: bool | None = None

        async def attempt() -> int:
            nonlocal is_first
            is_first = not self.is_answered if is_first is None else is_first
            return await self._send(is_first, payload)

        sent_id = await with_or_without_uploads(lambda: self._in_turn(attempt, spare), payload)
        self.channel.screen.posted(sent_id, self.user_id if payload.reply.private else None)
        return sent_id

    async def edit(self, message_id: int, payload: Payload, spare: int | None = None) -> None:
        """A message that this token sent, or the pressed one if it has sent none first."""
        attempt = partial(self._edit, message_id, payload)
        await with_or_without_uploads(lambda: self._in_turn(attempt, spare), payload)

    async def delete(self, message_id: int, spare: int | None = None) -> None:
        request = partial(self._interaction.followup.delete_message, message_id)
        is_original = message_id == self._original_id
        original = self._interaction.delete_original_response
        await self._in_turn(lambda: self._write(original if is_original else request), spare)
        self.channel.screen.removed(message_id)

    async def _in_turn(self, attempt: Callable[[], Awaitable[T]], spare: int | None = None) -> T:
        async with self._lock:
            if spare is None:
                return await self._wire.persistently(attempt)
            if wait := self.budget.wait(self._wire.clock.elapsed(), spare):
                raise NoRoom(wait)
            return await attempt()

    async def _send(self, is_first: bool, payload: Payload) -> int:
        interaction, private = self._interaction, payload.reply.private
        sent = await self._respond(
            Kind.channel_message,
            lambda: interaction.response.send_message(**payload.to_send(), ephemeral=private),
        )
        # An attempt that arrived unconfirmed counts only if it was at this very message. Taking
        # another for it could put a private text, by a later edit, into a public message.
        if sent or (is_first and self._first is Kind.channel_message):
            message_id = sent and sent.message_id
            self._original_id = message_id or (await self._original()).id
            return self._original_id
        if self._thinking:
            # A placeholder has fixed who sees it, and an edit pings nobody.
            if private == self._private and not payload.reply.pinged:
                return await self._fill_placeholder(payload)
            await self._remove_placeholder()
        if private:  # Discord gives no way to find one whose answer was lost
            return await self._follow_up(payload)
        follow_up = partial(self._follow_up, payload)
        return await self.channel.post_once(payload, follow_up, after=interaction.id)

    async def _follow_up(self, payload: Payload) -> int:
        follow_ups, elapsed = self.channel.budgets.follow_ups, self._wire.clock.elapsed
        if wait := follow_ups.wait(elapsed()):
            raise NoRoom(wait)
        sent_id, private = 0, payload.reply.private
        send = partial(self._interaction.followup.send, ephemeral=private, wait=True)
        follow_ups.spend(elapsed())
        try:
            sent_id = await self._write(lambda: send(**payload.to_send()), is_follow_up=True)
        finally:
            follow_ups.answered(elapsed(), was_taken=bool(sent_id))
        return sent_id

    async def _fill_placeholder(self, payload: Payload) -> int:
        self._maybe_filled = True
        message = await self._wire.ask(
            lambda: self._interaction.edit_original_response(**payload.to_edit())
        )
        self.budget.spend(self._wire.clock.elapsed())
        self._thinking, self._original_id = False, message.id
        return message.id

    async def _remove_placeholder(self) -> None:
        """Or a private follow-up would take its place, in public. An answer in it must stay."""
        with suppress(Gone):
            original = await self._original() if self._maybe_filled else None
            if not (original and (original.content or original.embeds)):
                await self._write(self._interaction.delete_original_response)
        self._thinking = False

    async def _original(self) -> discord.Message:
        return await self._wire.ask(self._interaction.original_response)

    async def _edit(self, message_id: int, payload: Payload) -> None:
        interaction = self._interaction
        if await self._respond(
            Kind.message_update, lambda: interaction.response.edit_message(**payload.to_edit())
        ):
            return
        if message_id == self._original_id:
            await self._write(lambda: interaction.edit_original_response(**payload.to_edit()))
        else:
            edit = partial(interaction.followup.edit_message, message_id)
            await self._write(lambda: edit(**payload.to_edit()))

    async def _write(self, request: Request, is_follow_up: bool = False) -> int:
        budget, elapsed = self.budget, self._wire.clock.elapsed
        budget.spend(elapsed())
        try:
            return await self._wire.write(
                request, lambda told: budget.learn(told, elapsed(), may_free=True)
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

    async def _respond(self, kind: Kind, request: Callable[[], Awaitable[T]]) -> T | None:
        """Makes the first response. None if there has been one, confirmed or not."""
        if self._first:
            return None
        try:
            result = await self._wire.ask(request)
        except (Interrupted, asyncio.CancelledError):
            self._unconfirmed = self._unconfirmed or kind
            raise
        except Refused as refusal:
            if not (self._unconfirmed and refusal.code in (ANSWERED, TOO_LATE)):
                raise
            self._taken(self._unconfirmed)
            return None
        self._taken(kind)
        return result

    def _taken(self, kind: Kind) -> None:
        self._first, self._thinking = kind, kind is Kind.deferred_channel_message
        if kind in (Kind.message_update, Kind.deferred_message_update):
            self._original_id = self.pressed_id
