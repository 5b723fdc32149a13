"""An interaction's token: its one first response, and then 15 minutes of messages and edits.

A token is a secret, so it lives only here, in memory.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import TypeVar

import discord
from discord import InteractionResponseType as Kind

from bot.chat.reply import Modal
from bot.chat.routes.allowance import Allowance
from bot.chat.routes.channel_route import ChannelRoute
from bot.chat.routes.failures import (
    ANSWERED,
    TOKEN_EXPIRED,
    TOO_LATE,
    deliver,
    persistently,
    unanswered,
)
from bot.chat.routes.payload import Payload, to_modal
from bot.clock import Clock

T = TypeVar("T")

_LIFE = 14.5 * 60  # seconds; a little under Discord's, whose count began before ours
_LAST_MINUTE = _LIFE - 60
_ARRIVED_AT = "arrived_at"


def note_arrival(interaction: discord.Interaction, clock: Clock) -> None:
    """By our own clock. The time in its id is by Discord's, and the two can be seconds apart."""
    interaction.extras[_ARRIVED_AT] = clock.elapsed()


class InteractionRoute:
    def __init__(
        self, interaction: discord.Interaction, channel: ChannelRoute, *, private: bool = False
    ) -> None:
        """`private` is who will see the reply to a command, should it have to be deferred."""
        self._interaction, self._private, self._clock = interaction, private, channel.clock
        self._arrived_at: float = interaction.extras[_ARRIVED_AT]
        self._lock = asyncio.Lock()  # a deferral must not cross the answer that it stands in for
        self._requests = Allowance(self._clock, 5, seconds=2.05)  # but for the first response
        self._has_expired = False  # by Discord's word
        self._first: Kind | None = None  # the response that Discord took
        self._unconfirmed: Kind | None = None  # one that it may have taken
        self._original_id: int | None = None  # the message that Discord calls @original
        self._thinking = False  # a placeholder is showing
        self._maybe_filled = False  # and an attempt has been made to put an answer in it

        self.user_id = interaction.user.id
        self.channel = channel
        self.pressed_id = interaction.message.id if interaction.message else None
        self.pressed_privately = bool(interaction.message and interaction.message.flags.ephemeral)

    @property
    def lasts(self) -> bool:
        return self.age < _LIFE and not self._has_expired

    @property
    def is_running_out(self) -> bool:
        return self.age > _LAST_MINUTE

    @property
    def is_answered(self) -> bool:
        return bool(self._first or self._unconfirmed)

    def wait(self, spare: int = 0) -> float:
        return self._requests.wait(spare)

    @property
    def age(self) -> float:
        return self._clock.elapsed() - self._arrived_at

    async def defer(self) -> None:
        """On a button this shows nothing and fixes nothing, so any message can still follow."""
        kind = Kind.deferred_message_update if self.pressed_id else Kind.deferred_channel_message
        request = partial(self._interaction.response.defer, ephemeral=self._private)
        async with self._lock:
            await persistently(self._clock, lambda: self._respond(kind, request))

    async def ask(self, modal: Modal) -> bool:
        """False if it is too late, since a modal can only be the first response."""
        request = partial(self._interaction.response.send_modal, to_modal(modal))
        async with self._lock:
            await persistently(self._clock, lambda: self._respond(Kind.modal, request))
        return self._first is Kind.modal

    async def send(self, payload: Payload, *, tries_again: bool = True) -> int:
        """A new message, and its id."""
        async with self._lock:
            attempt = partial(self._send, not self.is_answered)
            sent_id = await deliver(self._clock, attempt, payload, tries_again=tries_again)
        self.channel.screen.posted(sent_id, self.user_id if payload.reply.private else None)
        return sent_id

    async def edit(self, message_id: int, payload: Payload) -> None:
        """A message that this token sent, or the pressed one if it has sent none first."""
        async with self._lock:
            await deliver(self._clock, partial(self._edit, message_id), payload)

    async def delete(self, message_id: int) -> None:
        async with self._lock:
            await persistently(self._clock, partial(self._delete, message_id))

    async def _send(self, is_first: bool, payload: Payload) -> int:
        interaction, private = self._interaction, payload.reply.private
        sent = await self._respond(
            Kind.channel_message,
            lambda: interaction.response.send_message(**payload.to_send(), ephemeral=private),
        )
        # An attempt that arrived unconfirmed counts only if it was at this very message. Taking
        # another for it could put a private text, by a later edit, into a public message.
        if sent or (is_first and self._first is Kind.channel_message):
            self._original_id = (sent and sent.message_id) or (
                await self._interaction.original_response()
            ).id
            return self._original_id
        if self._thinking:
            # A placeholder has fixed who sees it, and an edit pings nobody.
            if private == self._private and not payload.reply.pinged:
                return await self._fill_placeholder(payload)
            await self._remove_placeholder()
        if private:  # Discord gives no way to find one whose answer was lost
            return await self._follow_up(payload)
        return await self.channel.post_once(payload, self._follow_up, after=interaction.id)

    async def _follow_up(self, payload: Payload) -> int:
        self.channel.follow_ups.spend()
        with self._counted():
            message = await self._interaction.followup.send(
                **payload.to_send(), ephemeral=payload.reply.private, wait=True
            )
        return message.id

    async def _fill_placeholder(self, payload: Payload) -> int:
        self._maybe_filled = True
        with self._counted():
            message = await self._interaction.edit_original_response(**payload.to_edit())
        self._thinking, self._original_id = False, message.id
        return message.id

    async def _remove_placeholder(self) -> None:
        """Or a private follow-up would take its place, in public. An answer in it must stay."""
        with suppress(discord.NotFound):
            original = await self._interaction.original_response() if self._maybe_filled else None
            if not (original and (original.content or original.embeds)):
                await self._interaction.delete_original_response()
        self._thinking = False

    async def _edit(self, message_id: int, payload: Payload) -> None:
        interaction = self._interaction
        if await self._respond(
            Kind.message_update, lambda: interaction.response.edit_message(**payload.to_edit())
        ):
            return
        with self._counted():
            if message_id == self._original_id:
                await interaction.edit_original_response(**payload.to_edit())
            else:
                await interaction.followup.edit_message(message_id, **payload.to_edit())

    async def _delete(self, message_id: int) -> None:
        with self._counted():
            if message_id == self._original_id:
                await self._interaction.delete_original_response()
            else:
                await self._interaction.followup.delete_message(message_id)

    @contextmanager
    def _counted(self) -> Iterator[None]:
        """At its end, since Discord counts a request at some time before that."""
        try:
            yield
        except discord.HTTPException as error:
            self._has_expired = self._has_expired or error.code in TOKEN_EXPIRED
            raise
        finally:
            self._requests.spend()

    async def _respond(self, kind: Kind, request: Callable[[], Awaitable[T]]) -> T | None:
        """Makes the first response. None if there has been one, confirmed or not."""
        if self._first:
            return None
        try:
            result = await request()
        except BaseException as error:
            if unanswered(error):
                self._unconfirmed = self._unconfirmed or kind
            elif self._unconfirmed and getattr(error, "code", None) in (ANSWERED, TOO_LATE):
                self._taken(self._unconfirmed)
                return None
            raise
        self._taken(kind)
        return result

    def _taken(self, kind: Kind) -> None:
        self._first, self._thinking = kind, kind is Kind.deferred_channel_message
        if kind in (Kind.message_update, Kind.deferred_message_update):
            self._original_id = self.pressed_id
