"""Guides a host through the first start: asks for a token and the games, for `.env`."""

import asyncio
from dataclasses import replace
from getpass import getpass
from pathlib import Path

import discord
from dotenv import set_key

from bot.app import network
from bot.app.registration import invite_link
from bot.app.undocumented import silence_voice_warnings
from bot.config import GAME_NAMES, Settings, SetupError, is_set, read_games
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
# Windows' classic console types this character for Ctrl+V, and pastes nothing.
_CTRL_V = "\x16"
_HOW_TO_PASTE = (
    "Nothing was pasted. If Ctrl+V does not paste in this window, right-click in it instead."
)
_GAMES = """
Which games do you want? To change them later, edit POKER_GAMES in .env.

  poker   One quick hand against the house, with a leaderboard
  draw    Swap cards to beat the house, with a coach
  duel    Five-card draw against a friend
  daily   Three puzzles a day
  holdem  Hold'em tables, tournaments and a league
"""


def ask(settings: Settings) -> Settings:
    """Asks until Discord accepts a token, then asks for the games, and returns the new settings.

    If the input ends before there is a token, the settings are returned as they were.
    """
    print(_INSTRUCTIONS)
    while True:
        try:
            typed = getpass("Paste the token and press Enter. It will not show: ")
        except EOFError:
            return settings
        pasted = tidy(typed.replace(_CTRL_V, ""))
        if not pasted:
            print(_HOW_TO_PASTE)
            continue
        token = pasted.removeprefix("DISCORD_TOKEN=").strip("'\"").removeprefix("Bot ")
        candidate = replace(settings, token=token)
        try:
            about_the_bot, link = asyncio.run(_try_token(candidate.require_token()))
        except (SetupError, discord.LoginFailure):
            print(_REJECTED)
        except network.UNREACHABLE as error:
            print(f"Cannot reach Discord. {network.what_to_check(error)} Then paste it again.")
        else:
            break
    _save("DISCORD_TOKEN", token)
    print(*about_the_bot, sep="\n")
    if not is_set("POKER_GAMES"):
        candidate = replace(candidate, games=_ask_for_games())
    print(f"\nOpen this link, choose your server, and type /{candidate.games[0]} there:\n{link}")
    print("\nLeave this running. Ctrl-C stops the bot.", flush=True)
    return candidate


def _ask_for_games() -> tuple[str, ...]:
    """Asks until the answer is a list of games, and saves that list."""
    print(_GAMES)
    while True:
        try:
            typed = input("Type their names, such as poker, or just press Enter for all: ")
            games = read_games(typed.strip() or "all")
        except EOFError:
            return GAME_NAMES
        except SetupError as error:
            print(error)
        else:
            _save("POKER_GAMES", "all" if games == GAME_NAMES else ",".join(games))
            return games


async def _try_token(token: str) -> tuple[list[str], str]:
    """Logs in with the token, and returns some lines about its bot, and the invite link."""
    silence_voice_warnings()
    intents = discord.Intents(guilds=True)
    async with discord.Client(intents=intents, connector=network.connector()) as client:
        await client.login(token)
        lines = [f"That is {client.user}. Its token is saved in .env, so keep that file secret."]
        if client.application and client.application.bot_public:
            lines.append(_IS_PUBLIC)
        return lines, invite_link(client)


def _save(name: str, value: str) -> None:
    """Writes a setting to `.env`, keeps the file's other settings, and makes the file private."""
    file = Path(".env")
    file.touch(mode=0o600)
    file.chmod(0o600)
    set_key(file, name, value, quote_mode="never")
