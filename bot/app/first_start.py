"""Guides a host through the first start: asks for a token, checks it, and saves it in `.env`."""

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

_INSTRUCTIONS = """\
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
    """Asks until Discord accepts a token, and returns the settings with that token.

    If the input ends first, the settings are returned as they were.
    """
    print(_INSTRUCTIONS)
    while True:
        try:
            typed = getpass("Paste the token and press Enter. It will not show: ")
        except EOFError:
            return settings
        token = tidy(typed).removeprefix("DISCORD_TOKEN=").strip("'\"").removeprefix("Bot ")
        candidate = replace(settings, token=token)
        try:
            next_steps = asyncio.run(_try_token(candidate.require_token()))
        except (SetupError, discord.LoginFailure):
            print(_REJECTED)
        except network.UNREACHABLE as error:
            print(f"Cannot reach Discord. {network.what_to_check(error)} Then paste it again.")
        else:
            _save(token)
            print(*next_steps, sep="\n", flush=True)
            return candidate


async def _try_token(token: str) -> list[str]:
    """Logs in with the token, and returns the lines that tell the host what to do next."""
    silence_voice_warnings()
    intents = discord.Intents(guilds=True)
    async with discord.Client(intents=intents, connector=network.connector()) as client:
        await client.login(token)
        lines = [f"That is {client.user}. Its token is saved in .env, so keep that file secret."]
        if client.application and client.application.bot_public:
            lines.append(_IS_PUBLIC)
        return [
            *lines,
            "",
            "Open this link, choose your server, and type /poker there:",
            invite_link(client),
            "",
            "Leave this running. Ctrl-C stops the bot.",
        ]


def _save(token: str) -> None:
    """Writes the token to `.env`, keeps the file's other settings, and makes the file private."""
    file = Path(".env")
    file.touch(mode=0o600)
    file.chmod(0o600)
    set_key(file, "DISCORD_TOKEN", token, quote_mode="never")
