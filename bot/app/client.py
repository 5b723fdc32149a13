"""The Discord client: it holds the store, and hands each interaction to its command or button."""

import asyncio
import logging

import discord
from discord import app_commands

from bot.app.registration import register
from bot.chat.answers import answer
from bot.chat.commands import ACTIONS, COMMANDS
from bot.chat.context import Interaction
from bot.chat.limit import RateLimit
from bot.chat.message import Painter
from bot.chat.referee import Referee
from bot.chat.reply import Reply, action
from bot.config import Settings
from bot.poker.odds import odds
from bot.poker.refusal import Refusal
from bot.store.database import Database
from bot.store.picks import PickTable

log = logging.getLogger(__name__)

_GRACE = 3  # seconds for the answers in flight, of the 5 that a stop may take


class PokerBot(discord.AutoShardedClient):
    def __init__(self, settings: Settings, database: Database) -> None:
        silence_voice_warnings()
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.settings = settings
        self.database = database
        self.pick_table = PickTable(database)
        self.painter = Painter()
        self.referee = Referee(self, database, self.painter)
        self.limit = RateLimit(settings.hands_per_minute)
        self.in_flight: set[asyncio.Future[None]] = set()
        self.tree = app_commands.CommandTree(
            self, allowed_installs=app_commands.AppInstallationType(guild=True, user=False)
        )
        self.tree.error(self.on_command_error)
        for command in COMMANDS:
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        odds()  # counted now, so that no player waits for it
        await register(self.tree, self.database, self.settings)
        await self.referee.start()

    async def close(self) -> None:
        """Stop listening, answer what is in flight, and only then hang up."""
        self.database.stop_waiting()
        try:
            async with asyncio.timeout(_GRACE):
                await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
                while self.in_flight:
                    await asyncio.wait(self.in_flight)
        except TimeoutError:
            log.warning("Stopping with %d answers unsent", len(self.in_flight))
            for answering in self.in_flight:
                answering.cancel()
        await self.referee.stop()
        await super().close()

    async def on_ready(self) -> None:
        log.info("Ready as %s. Servers: %d", self.user, len(self.guilds))

    async def on_interaction(self, interaction: Interaction) -> None:
        # Not `DynamicItem`, which leaves a press unanswered if its message has changed since.
        if interaction.type is discord.InteractionType.component:
            assert interaction.data, "a press always says which button"
            name, *arguments = str(interaction.data.get("custom_id")).split(":")
            pressed = ACTIONS.get(name, _unknown)
            await answer(interaction, lambda: pressed(interaction, *arguments), free=pressed.free)

    async def on_command_error(
        self, interaction: Interaction, error: app_commands.AppCommandError
    ) -> None:
        """For what fails before a command starts, such as one that Discord lists and we lack."""

        async def fail() -> Reply:
            raise error

        if interaction.type is discord.InteractionType.application_command:
            await answer(interaction, fail)


@action("unknown")
async def _unknown(*_: object) -> Reply:
    raise Refusal("I don't know that button. `/help` lists what I can do.")


def silence_voice_warnings() -> None:
    """discord.py warns that its voice libraries are missing, which would only worry a host."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
