"""Runs `pokerbot demo`, which shows the real bot in a browser.

The library simcord simulates Discord and serves the page. The data is in a temporary folder,
unless the user names one.
"""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord

from bot.alarm import cancel
from bot.app.client import PokerBot
from bot.app.demo_clock import DemoClock
from bot.app.demo_folder import DemoFolder
from bot.app.demo_page import LivePage
from bot.app.demo_server import DemoServer, create_server
from bot.app.demo_time import DemoTime
from bot.config import Settings, SetupError
from bot.logs import start_logging
from bot.poker.language import ENGLISH
from bot.store import jobs, matches, schema, servers
from bot.store.database import NO_SERVER, Database
from bot.store.lock import only_bot_on
from bot.store.sql import Sql
from bot.text import translations

_INTRODUCTION = """\
Discord is simulated here: the bot is real, and nothing leaves this computer.

Open {url}

Type / in the message box, and choose a game or /help from the list."""
_HOLDEM_TIPS = """\
To play the computers, choose /holdem, set `computers`, and press Start.
To rehearse a league, choose /tournament with `day` set to "every friday 8pm"."""
_CONTROLS = """\
Send "skip" as a message to take the time to whatever comes next.
Send "#rehearsal" or "#poker" to go to that channel.
"Viewing as" switches between the players. Player One is the host, who can manage the server."""
_THROWN_AWAY = "Ctrl-C ends the demo and throws its records away. To keep them, use --data FOLDER."
_KEPT = "Ctrl-C stops the demo. Start it with the same --data to carry on."


def demo(players: int, host_settings: Settings, data: Path | None, language: str | None) -> None:
    """Runs the demo until it is stopped. `data` is the folder in which to keep its data, if any.

    With no `language`, the server keeps the one that it had.
    """
    codes = [ENGLISH.code, *translations.codes()]
    if language is not None and language not in codes:
        raise SetupError(f"There is no language {language}. Choose one of: {', '.join(codes)}.")
    games = host_settings.games
    with TemporaryDirectory() as temporary, suppress(KeyboardInterrupt):
        folder = DemoFolder(data or Path(temporary))
        if folder.database.resolve() == host_settings.database.resolve():
            raise SetupError(
                f"POKER_DATABASE names {folder.database}, so the demo will not use it. "
                "Give --data a new or empty folder."
            )
        start_logging(logging.WARNING)
        welcome = _welcome(games, is_kept=data is not None)
        asyncio.run(_serve(folder, players, games, language, welcome))


def _welcome(games: tuple[str, ...], *, is_kept: bool) -> str:
    """Returns what to print at the start, with a gap for the page's address."""
    parts = [_INTRODUCTION]
    if "holdem" in games:
        parts.append(_HOLDEM_TIPS)
    parts += [_CONTROLS, _KEPT if is_kept else _THROWN_AWAY]
    return "\n".join(parts)


async def _serve(
    folder: DemoFolder, players: int, games: tuple[str, ...], language: str | None, welcome: str
) -> None:
    async with simulated_discord(folder, players, games, language) as (env, server, time):
        preview = env.preview(server.channels[0], viewers=server.members, layout="channel")
        live_page = LivePage(env, preview, server.channels, time)
        async with preview:
            print(welcome.format(url=preview.url), flush=True)
            updating = asyncio.create_task(live_page.keep_up())
            try:
                await preview.wait_closed()
            finally:
                await cancel(updating)


@asynccontextmanager
async def simulated_discord(
    folder: DemoFolder, players: int, games: tuple[str, ...], language: str | None = None
) -> AsyncIterator[tuple[simcord.Env, DemoServer, DemoTime]]:
    """Runs the bot on the simulated Discord that the folder holds, or on a new one."""
    clock = DemoClock()
    async with only_bot_on(folder.database):
        await schema.prepare(folder.database, create=True)
        async with Database.open(folder.database, clock) as database:
            bot = PokerBot(Settings(database=folder.database, games=games), database, clock)
            env = simcord.Env(bot, shard_count=1)
            env.backend.edit_bot_profile("pokerbot")
            # The bot starts last, so that it finds its server, its messages and the right time.
            server = create_server(env, players)
            time = DemoTime(env, folder, lambda: database.read(NO_SERVER, _next_due))
            if language:
                await database.write(server.id, lambda sql: _set_language(sql, server.id, language))
            await env.start()
            try:
                with env.time_context():
                    yield env, server, time
            finally:
                time.save()
                await env.shutdown()
            env.raise_errors()


async def _set_language(sql: Sql, server_id: int, code: str) -> None:
    chosen = await servers.setup(sql, server_id)
    await servers.save(sql, server_id, chosen._replace(language_code=code))


async def _next_due(sql: Sql) -> float | None:
    """Returns the time of the earliest deadline or job, or None if nothing is planned."""
    deadline = await matches.next_deadline(sql, 0)
    job_time = await jobs.next_due(sql, 0)
    return min((moment for moment in (deadline, job_time) if moment), default=None)
