"""The one path from a command or a button to Discord: on time, and whatever goes wrong."""

import asyncio
import functools
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any, Concatenate, ParamSpec

import discord

from bot.chat.context import Interaction, now
from bot.chat.message import Message
from bot.chat.reply import Reply
from bot.chat.words import as_typed
from bot.poker.refusal import Refusal

log = logging.getLogger(__name__)

DEFER_AFTER = 1.5  # seconds; the rest of Discord's 3 is for the network, both ways
APOLOGY = Reply(
    text="Sorry, something went wrong. Please try again; `/history` has every hand that counted.",
    private=True,
)
_TOO_LATE, _ANSWERED = 10062, 40060

P = ParamSpec("P")
Work = Callable[[], Awaitable[Reply]]
Command = Callable[Concatenate[Interaction, P], Coroutine[Any, Any, Reply]]
Callback = Callable[Concatenate[Interaction, P], Coroutine[Any, Any, None]]


def publicly(command: Command[P]) -> Callback[P]:
    """Lets a slash command simply return its `Reply`, or raise a `Refusal`."""
    return _answered(command, private=False)


def privately(command: Command[P]) -> Callback[P]:
    """The same, for a reply that only the caller may see, even when it has to be deferred."""
    return _answered(command, private=True)


def _answered(command: Command[P], private: bool) -> Callback[P]:
    @functools.wraps(command)
    async def callback(interaction: Interaction, /, *args: P.args, **options: P.kwargs) -> None:
        await answer(interaction, lambda: command(interaction, *args, **options), private=private)

    return callback


async def answer(
    interaction: Interaction, work: Work, *, private: bool = False, free: bool = False
) -> None:
    """Do the work and send its reply. Unless it is `free`, it counts towards the rate limit."""
    in_flight, answering = interaction.client.in_flight, asyncio.current_task()
    assert answering
    in_flight.add(answering)
    answering.add_done_callback(in_flight.discard)

    working = asyncio.create_task(_attempt(interaction, work, free))
    await asyncio.wait([working], timeout=DEFER_AFTER)
    if not working.done():
        with _logged(interaction):
            # On a button this shows nothing and fixes nothing, so any reply can still follow.
            await interaction.response.defer(ephemeral=private)
    message, message_id = await working, None
    try:
        message_id = await _send(interaction, message, private)
        log.debug("Answered interaction %s", interaction.id)
    except Exception as error:
        _log(interaction, error)
        if not _unanswerable(error):
            with _logged(interaction):
                await _send(interaction, Message(APOLOGY), private)
    if message.reply.then:
        with _logged(interaction):
            await message.reply.then(message_id)


async def _attempt(interaction: Interaction, work: Work, free: bool) -> Message:
    try:
        if not free:
            interaction.client.limit.spend(interaction.user.id, now())
        may_attach = interaction.guild_id is None or interaction.app_permissions.attach_files
        return await interaction.client.painter.illustrate(await work(), may_attach)
    except Refusal as refusal:
        return Message(Reply(text=refusal.worded(as_typed), private=True))
    except Exception as error:
        _log(interaction, error)
        return Message(APOLOGY)


async def _send(interaction: Interaction, message: Message, private: bool) -> int | None:
    """Returns the id of a message that it made."""
    deferred, in_place = interaction.response.is_done(), message.reply.in_place
    private = private or message.reply.private
    if not deferred and in_place:
        await interaction.response.edit_message(**message.to_edit())
        return None
    if not deferred:
        sent = await interaction.response.send_message(**message.to_send(), ephemeral=private)
        return sent.message_id
    if in_place or interaction.type is discord.InteractionType.application_command:
        return (await interaction.edit_original_response(**message.to_edit())).id
    return (await interaction.followup.send(**message.to_send(), ephemeral=private, wait=True)).id


@contextmanager
def _logged(interaction: Interaction) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        _log(interaction, error)


def _log(interaction: Interaction, error: Exception) -> None:
    if _unanswerable(error):
        log.warning("Discord would not take an answer to %s: %s", interaction.id, error)
    else:
        log.error("Interaction %s failed", interaction.id, exc_info=error)


def _unanswerable(error: Exception) -> bool:
    return isinstance(error, discord.HTTPException) and error.code in (_TOO_LATE, _ANSWERED)
