"""`pokerbot run`: the life of the process."""

import asyncio
import gc
import logging
import signal
import sqlite3
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import discord

from bot.alarm import cancel
from bot.app import network
from bot.app.client import PokerBot
from bot.app.startup import prepare_database
from bot.clock import Clock
from bot.config import TOKEN_REJECTED, Settings, SetupError
from bot.logs import start_logging
from bot.store.connecting import UnusableDatabase
from bot.store.database import Database
from bot.store.lock import only_bot_on
from bot.terminal.contents import describe_contents

log = logging.getLogger(__name__)

_AUTHENTICATION_FAILED = 4004


def run(settings: Settings) -> int:
    """The exit status: 0 after a signal, and 1 for a failure that a restart may cure."""
    start_logging(settings.log_level, settings.require_token())
    try:
        with suppress(KeyboardInterrupt):
            _on_stop_signal(signal.default_int_handler)
            asyncio.run(_start(settings))
    except discord.LoginFailure:
        raise SetupError(TOKEN_REJECTED) from None
    except SetupError:
        raise
    except UnusableDatabase as fault:
        if not fault.is_temporary:
            raise
        log.error("%s", fault)
        return 1
    except network.UNREACHABLE as error:
        if isinstance(error, discord.ConnectionClosed) and error.code == _AUTHENTICATION_FAILED:
            raise SetupError(TOKEN_REJECTED) from None
        log.error("Cannot talk to Discord: %r. %s", error, network.what_to_check(error))
        return 1
    except Exception:
        log.exception("The bot failed")
        return 1
    log.info("Stopped")
    return 0


async def _start(settings: Settings) -> None:
    async with only_bot_on(settings.database):
        await prepare_database(settings, Clock().now())
        with suppress(OSError):  # it holds the token
            Path(".env").chmod(0o600)
        for mistake in settings.mistakes:
            log.warning("%s", mistake)
        await _serve(settings)


async def _serve(settings: Settings) -> None:
    loop, told_to_stop = asyncio.get_running_loop(), asyncio.Event()

    def stop(*_: object) -> None:
        _on_stop_signal(signal.SIG_IGN)  # a second signal must not cut the hands in flight short
        loop.call_soon_threadsafe(told_to_stop.set)

    _on_stop_signal(stop)
    _tune_interpreter()
    clock = Clock()
    # Leaving this block lets the bot finish its hands, and then closes the database.
    async with (
        Database.open(settings.database, clock) as database,
        PokerBot(settings, database, clock, network.connector()) as bot,
    ):
        # Cancelling alone is not enough: one that lands as a shard connects is swallowed.
        running = asyncio.create_task(_connect(bot, settings))
        stopping = asyncio.create_task(told_to_stop.wait())
        chores = [
            asyncio.create_task(bot.caretaker.keep_watch(bot.is_connected)),
            asyncio.create_task(bot.caretaker.safekeeper.keep_copies()),
        ]
        await asyncio.wait([running, stopping, *chores], return_when=asyncio.FIRST_COMPLETED)
        for chore in chores:
            if chore.done():
                running.cancel()
                chore.result()  # A chore ends only by a fault, which this raises.
        database.stop_waiting()
        await cancel(*chores)
        with suppress(sqlite3.Error, OSError):
            await database.outdate_copies()
        if not running.cancel():
            running.result()


async def _connect(bot: PokerBot, settings: Settings) -> None:
    try:
        await bot.login(settings.token)
        log.info("Database %s: %s", settings.database, await describe_contents(settings.database))
        await bot.connect()
    except discord.HTTPException as error:
        if seconds := network.blocked_for(error):  # a restart must not come before it is over
            log.warning("Cloudflare has blocked this computer. Waiting %.0f s to exit", seconds)
            await bot.clock.sleep(seconds)
        raise


def _tune_interpreter() -> None:
    # A thread that computes keeps the others waiting this long at each of their many system calls.
    sys.setswitchinterval(0.0005)
    gc.freeze()  # the libraries are here to stay, so spare the collector from scanning them
    # Seldom, so that most of a hand's objects are gone unscanned; then thoroughly, or memory grows.
    gc.set_threshold(10_000, 1, 1)


def _on_stop_signal(handler: Callable[..., object] | signal.Handlers) -> None:
    # Not `loop.add_signal_handler`, which Windows lacks.
    for stop_signal in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop_signal, handler)
