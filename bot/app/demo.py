"""Runs `pokerbot demo`, which shows the real bot in a browser.

The library simcord simulates Discord and serves the page. The database is a temporary file.
"""

import asyncio
import logging
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord

from bot.app.client import PokerBot
from bot.app.demo_clock import DemoClock
from bot.app.demo_page import LivePage, NextMoment, catch_up
from bot.config import Settings
from bot.logs import start_logging
from bot.store import jobs, matches, schema
from bot.store.database import NO_SERVER, Database
from bot.store.sql import Sql

_NUMBER_WORDS = "One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve"
_WELCOME = """\
Discord is simulated here: the bot is real, and nothing leaves this computer.

Open {url}

Type / in the message box, and choose /poker or /help from the list.
To play the computers, choose /holdem, set `computers`, and press Start.
To rehearse a league, choose /tournament with `day` set to "every friday 8pm". Sending "skip" as a
message then takes the time to whatever comes next.
"Viewing as" switches between the players. Player One is the host, who can manage the server.
Ctrl-C ends the demo and throws its records away."""


def demo(players: int) -> None:
    start_logging(logging.WARNING)
    with TemporaryDirectory() as folder, suppress(KeyboardInterrupt):
        asyncio.run(_run_on_new_database(Path(folder, "demo.db"), players))


async def _run_on_new_database(path: Path, players: int) -> None:
    await schema.prepare(path, create=True)
    clock = DemoClock()
    async with Database.open(path, clock) as database:

        async def next_moment() -> float | None:
            return await database.read(NO_SERVER, _next_due)

        await _serve(PokerBot(Settings(database=path), database, clock), players, next_moment)


async def _next_due(sql: Sql) -> float | None:
    """Returns the time of the earliest deadline or job, or None if nothing is planned."""
    deadline = await matches.next_deadline(sql, 0)
    job_time = await jobs.next_due(sql, 0)
    return min((moment for moment in (deadline, job_time) if moment), default=None)


async def _serve(bot: PokerBot, players: int, next_moment: NextMoment) -> None:
    async with simcord.run(bot, shard_count=1) as env:
        await catch_up(env)
        assert env.bot.user
        await env.bot.user.edit(username="pokerbot")
        server = env.create_guild("Poker night")
        channel = server.create_text_channel("poker", topic="A simulated Discord. Try /poker.")
        server.create_role("Players", mentionable=True)
        hosts = server.create_role("Hosts", permissions=discord.Permissions(manage_guild=True))
        host, *guests = [
            env.create_user(f"Player {number}") for number in _NUMBER_WORDS.split()[:players]
        ]
        members = [server.add_member(host, roles=[hosts])]
        members += [server.add_member(guest) for guest in guests]
        async with env.preview(channel, viewers=members, layout="channel") as page:
            print(_WELCOME.format(url=page.url), flush=True)
            updating = asyncio.create_task(LivePage(env, page, channel, next_moment).keep_up())
            await page.wait_closed()
            updating.cancel()
