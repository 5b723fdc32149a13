"""`pokerbot run`: the life of the process."""

import asyncio
import logging
from contextlib import suppress

import aiohttp
import discord

from bot.chat.client import PokerBot
from bot.config import TOKEN_HELP, Settings, SetupError
from bot.logs import start_logging
from bot.store import schema
from bot.store.database import Database

log = logging.getLogger(__name__)


def run(settings: Settings) -> int:
    start_logging(token=settings.require_token())
    schema.prepare(settings.database, create=True)
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(_serve(settings))
    except discord.LoginFailure:
        raise SetupError(f"Discord rejected DISCORD_TOKEN. {TOKEN_HELP}") from None
    except (OSError, aiohttp.ClientError, discord.DiscordException) as error:
        log.error("Cannot talk to Discord: %s. Check the network and start again.", error)
        return 1
    return 0


async def _serve(settings: Settings) -> None:
    async with Database.open(settings.database) as database, PokerBot(settings, database) as bot:
        await bot.start(settings.token)
