"""At a terminal with no token set: asks for one, checks it, and saves it."""

import asyncio
from dataclasses import replace
from getpass import getpass
from pathlib import Path

import discord
from dotenv import set_key

from bot.app import network
from bot.app.registration import invite_link
from bot.app.undocumented import silence_voice_warnings
from bot.config import Settings, SetupError
from bot.poker.reading import tidy

_HOW = """\
pokerbot needs a token from Discord, once.

1. Open https://discord.com/developers/applications and choose New Application.
2. On its Installation page, set Install Link to None.
3. On its Bot page, turn off Public Bot, choose Reset Token, and copy the token.
"""
_REJECTED = (
    "Discord does not know that token. Copy it from the Bot page; it is not the client secret."
)
_IS_PUBLIC = "Anyone can add this bot to their own server. To stop that, turn off Public Bot."


def with_token(settings: Settings) -> Settings:
    print(_HOW)
    while True:
        try:
            typed = getpass("Paste the token and press Enter. It will not show: ")
        except EOFError:
            return settings
        pasted = tidy(typed).removeprefix("DISCORD_TOKEN=").strip("'\"").removeprefix("Bot ")
        settings = replace(settings, token=pasted)
        try:
            said = asyncio.run(_checked(settings.require_token()))
        except (SetupError, discord.LoginFailure):
            print(_REJECTED)
            settings = replace(settings, token="")
        except network.UNREACHABLE as error:
            print(f"Cannot reach Discord. {network.what_to_check(error)} Then paste it again.")
            settings = replace(settings, token="")
        else:
            _save(pasted)
            print(*said, sep="\n", flush=True)
            return settings


async def _checked(token: str) -> list[str]:
    silence_voice_warnings()
    intents = discord.Intents(guilds=True)
    async with discord.Client(intents=intents, connector=network.connector()) as client:
        await client.login(token)
        is_public = bool(client.application and client.application.bot_public)
        return [
            f"That is {client.user}. Its token is saved in .env, so keep that file secret.",
            *[_IS_PUBLIC] * is_public,
            "",
            "Open this link, choose your server, and type /poker there:",
            invite_link(client),
            "",
            "Leave this running. Ctrl-C stops the bot.",
        ]


def _save(token: str) -> None:
    """Any other settings stay."""
    file = Path(".env")
    file.touch(mode=0o600)
    file.chmod(0o600)
    set_key(file, "DISCORD_TOKEN", token, quote_mode="never")
