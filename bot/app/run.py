"""Runs the bot's process, for `pokerbot run`, from its start until a signal or a failure."""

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

# Discord closes the gateway with this code when it rejects the token.
_AUTHENTICATION_FAILED = 4004


def run(settings: Settings) -> int:
    """Runs the bot, and returns the exit status.

    The status is 0 after a signal to stop, and 1 after a failure that a restart may cure. A failure
    that the host must fix is raised instead.
    """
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
        # The file holds the token, so only its owner should be able to read it.
        with suppress(OSError):
            Path(".env").chmod(0o600)
        for mistake in settings.mistakes:
            log.warning("%s", mistake)
        await _serve(settings)


async def _serve(settings: Settings) -> None:
    """Runs the client and the chores until a signal comes or one of them fails."""
    loop = asyncio.get_running_loop()
    told_to_stop = asyncio.Event()

    def stop(*_: object) -> None:
        # A second signal must not interrupt the hands that are being finished.
        _on_stop_signal(signal.SIG_IGN)
        loop.call_soon_threadsafe(told_to_stop.set)

    _on_stop_signal(stop)
    _tune_interpreter()
    clock = Clock()
    # Leaving this block lets the bot finish its hands, and then closes the database.
    async with (
        Database.open(settings.database, clock) as database,
        PokerBot(settings, database, clock, network.connector()) as bot,
    ):
        # A signal sets an event, and does not just cancel the client's task, because a
        # cancellation is lost if it arrives while a shard is connecting.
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
                # A chore ends only if it has failed, so this raises its error.
                chore.result()
        database.stop_waiting()
        await cancel(*chores)
        with suppress(sqlite3.Error, OSError):
            await database.outdate_copies()
        if running.done():
            # This raises the client's error, if it ended with one.
            running.result()
        else:
            running.cancel()


async def _connect(bot: PokerBot, settings: Settings) -> None:
    try:
        await bot.login(settings.token)
        log.info("Database %s: %s", settings.database, await describe_contents(settings.database))
        await bot.connect()
    except discord.HTTPException as error:
        # The bot is restarted when it exits, and must send nothing until the block is over.
        if seconds := network.blocked_for(error):
            log.warning("Cloudflare has blocked this computer. Waiting %.0f s to exit", seconds)
            await bot.clock.sleep(seconds)
        raise


def _tune_interpreter() -> None:
    # While one thread computes, another waits for this interval after each of its system calls.
    # The event loop makes many such calls, so the interval is a tenth of the default.
    sys.setswitchinterval(0.0005)
    # What has been imported lives as long as the process, so the collector need not scan it.
    gc.freeze()
    # Collecting seldom lets most of a hand's objects be freed before they are ever scanned.
    # The older generations must then be collected often, or memory grows.
    gc.set_threshold(10_000, 1, 1)


def _on_stop_signal(handler: Callable[..., object] | signal.Handlers) -> None:
    # `loop.add_signal_handler` is not used, because Windows does not have it.
    for stop_signal in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop_signal, handler)
