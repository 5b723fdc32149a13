"""Lets a slash command take a `Context`, and simply return its answer or raise a `Refusal`."""

import functools
from collections.abc import Callable, Coroutine, Mapping
from typing import Any, Concatenate, ParamSpec, TypeAlias

import discord
from discord import app_commands

from bot.chat.context import Context, ServerContext
from bot.chat.interactions.audience import Audience
from bot.chat.interactions.responder import Responder
from bot.chat.reply import Response
from bot.poker.language import Sentence, speaking
from bot.poker.refusal import Refusal

P = ParamSpec("P")
Command: TypeAlias = app_commands.Command[Any, ..., None]
Body = Callable[Concatenate[Context, P], Coroutine[Any, Any, Response]]
Callback = Callable[Concatenate[discord.Interaction, P], Coroutine[Any, Any, None]]
Suggest = Callable[[ServerContext, str], Coroutine[Any, Any, Mapping[str, str]]]
Choices: TypeAlias = list[app_commands.Choice[str]]

TURNED_OFF = Sentence("The bot's host has turned that off. `/help` shows what you can play.")

# Discord sets these limits on the suggestions for an option.
MOST_SUGGESTIONS = 25
_LONGEST_SUGGESTION = 100


class Tree(app_commands.CommandTree[discord.Client]):
    """A command tree that attaches the responder to each interaction before its command runs."""

    def __init__(self, client: discord.Client, responder: Responder) -> None:
        in_servers = app_commands.AppInstallationType(guild=True, user=False)
        super().__init__(client, allowed_installs=in_servers)
        self._responder = responder

    async def interaction_check(self, interaction: discord.Interaction) -> bool:
        interaction.extras[Responder] = self._responder
        return True

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Answers a command that could not start. An app may still offer one that has gone."""

        async def fail(_: Context) -> Response:
            if isinstance(error, app_commands.CommandNotFound):
                raise Refusal(TURNED_OFF())
            raise error

        if interaction.type is discord.InteractionType.application_command:
            self._responder.answer(interaction, fail, audience=Audience.CALLER)


def copy_of(command: Command) -> Command:
    """Returns a new command like this one, whose options can be given other choices or words.

    The copy has only what the decorators beneath `app_commands.command` gave the original.
    """
    return app_commands.command(name=command.name, description=command.description)(
        command.callback
    )


def publicly(body: Body[P]) -> Callback[P]:
    """Decorates a command whose answer the whole channel sees, unless the server is quiet."""
    return _answered(body, Audience.CHANNEL_UNLESS_QUIET)


def together(body: Body[P]) -> Callback[P]:
    """Decorates a command that several people play together. It is public in a quiet server too."""
    return _answered(body, Audience.CHANNEL)


def privately(body: Body[P]) -> Callback[P]:
    """Decorates a command whose answer only the caller may see."""
    return _answered(body, Audience.CALLER)


def _answered(body: Body[P], audience: Audience) -> Callback[P]:
    @functools.wraps(body)
    async def callback(
        interaction: discord.Interaction, /, *args: P.args, **options: P.kwargs
    ) -> None:
        responder: Responder = interaction.extras[Responder]
        responder.answer(interaction, lambda ctx: body(ctx, *args, **options), audience=audience)

    return callback


def suggesting(body: Suggest) -> Callable[[discord.Interaction, str], Coroutine[Any, Any, Choices]]:
    """Decorates an autocomplete function, which maps each value that it suggests to a label."""

    async def callback(interaction: discord.Interaction, typed: str) -> Choices:
        responder: Responder = interaction.extras[Responder]
        server = responder.server_of(interaction)
        with speaking(server.language):
            labels = await body(server, typed)
        return [
            app_commands.Choice(name=label[:_LONGEST_SUGGESTION], value=value[:_LONGEST_SUGGESTION])
            for value, label in list(labels.items())[:MOST_SUGGESTIONS]
        ]

    return callback
