"""Runs the bot in simulated time, where it is started and killed as its process would be."""

import asyncio
import logging
import random
import signal
from concurrent.futures import Executor
from contextlib import ExitStack
from contextvars import Context
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from discord.gateway import KeepAliveHandler

from bot.app.client import PokerBot
from bot.app.startup import prepare_database
from bot.config import Settings
from bot.pictures.card_rows import CardRows
from bot.pictures.oval import OvalTable
from bot.poker.cards import symbols
from bot.store.database import Database
from tests.support.host import Host
from tests.support.simulated_time.disk import Disk
from tests.support.simulated_time.loop import SimulatedClock, running_in
from tests.support.simulated_time.network import Session
from tests.support.simulated_time.process import SimulatedProcess
from tests.support.standin.gateway import HEARTBEAT_ACK
from tests.support.standin.shapes import TOKEN

DATABASE = Path("poker.db")
BACKUPS = Path("backups")
# This is 2027-01-04, at noon UTC.
A_MONDAY = 1_799_064_000


class SimulatedHost(Host, logging.Handler):
    """Needs a `SimulatedLoop`. The same seed gives the same cards and the same timing.

    Without `draws_cards`, a picture of a table or of a hand is not drawn. Its file holds the cards
    that it would show, as text, which is quicker and lets a check read them.
    """

    def __init__(self, seed=0, start=A_MONDAY, *, draws_cards=False):
        Host.__init__(self, strict=True)
        logging.Handler.__init__(self)
        self.clock = SimulatedClock(start)
        self.disk = Disk()
        self.process = None
        self._seed = seed
        self._draws_cards = draws_cards
        self._patches = ExitStack()
        self.records = []
        self.on_record = self.records.append

    def elapsed(self):
        return self.clock.elapsed()

    def now(self):
        return self.clock.true_time()

    async def __aenter__(self):
        asyncio.get_running_loop().chance.seed(f"threads {self._seed}")
        chance = random.Random(f"cards {self._seed}")
        secrets = SimpleNamespace(token_bytes=chance.randbytes, randbits=chance.getrandbits)
        for name, replacement in {
            "aiohttp.ClientSession": partial(Session, self),
            "aiohttp.TCPConnector": lambda **_: None,
            "aiosqlite.connect": self.disk.connect,
            "discord.backoff.random": SimpleNamespace(Random=_RepeatableRandom),
            "bot.store.players.secrets": secrets,
            "bot.games.daily.commands.secrets": secrets,
            "bot.games.holdem.computers.Random": lambda: chance,
            "bot.worker.new_process": SimulatedWorkerProcess,
            "bot.fair_queue.LONGEST_BATCH_SECONDS": float("inf"),
        }.items():
            self._patches.enter_context(patch(name, replacement))
        self._patches.enter_context(patch.object(KeepAliveHandler, "start", lambda _: None))
        if not self._draws_cards:
            self._patches.enter_context(patch.object(OvalTable, "png", _cards_on_table))
            self._patches.enter_context(patch.object(CardRows, "png", _cards_in_rows))
        logging.getLogger().addHandler(self)
        return self

    async def __aexit__(self, *_):
        await self.stop(signal.SIGKILL)
        logging.getLogger().removeHandler(self)
        self._patches.close()

    def emit(self, record):
        """Takes a record from `logging`, unless it comes from a bot that has been killed."""
        process = running_in.get()
        if process is None or process.is_alive:
            self.on_record(record)

    @property
    def logged(self):
        return "\n".join(f"{each.levelname} {self.format(each)}" for each in self.records)

    async def run(self, **settings):
        self.ready = asyncio.Event()
        self.process = SimulatedProcess()
        context = Context()
        context.run(running_in.set, self.process)
        chosen = Settings(**{"hands_per_minute": 0} | settings)
        self.main = asyncio.create_task(self._main(self.process, chosen), context=context)
        connecting = asyncio.create_task(self.ready.wait())
        await asyncio.wait([connecting, self.main], return_when=asyncio.FIRST_COMPLETED)
        connecting.cancel()
        if self.main.done() and not self.main.cancelled():
            self.main.result()

    async def stop(self, stop_signal=signal.SIGTERM):
        if not self.process:
            return
        if stop_signal is not signal.SIGKILL and self.process.is_alive:
            self.process.told_to_stop.set()
            await self.main
        self.process.kill()
        while self.process.tasks:
            await asyncio.sleep(0)
            self.process.kill()

    async def fall_silent(self, seconds):
        """Silences the gateway. discord.py gives up on it a minute after the last heartbeat."""
        await self.ws.send_json({"op": HEARTBEAT_ACK})
        self.is_silent = True
        asyncio.get_running_loop().call_later(60, self.ws.time_out)
        await asyncio.sleep(seconds)
        self.is_silent = False

    async def _main(self, process, settings):
        await prepare_database(settings, self.clock.now())
        async with Database.open(DATABASE, self.clock) as database:
            self.bot = PokerBot(settings, database, self.clock)
            async with self.bot:
                await self.bot.login(TOKEN)
                keeping = asyncio.create_task(self.bot.caretaker.safekeeper.keep_copies())
                # This pause keeps tests from racing the first round of backups.
                await asyncio.sleep(0.1)
                running = asyncio.create_task(self.bot.connect())
                await process.told_to_stop.wait()
                running.cancel()
                keeping.cancel()


class SimulatedWorkerProcess(Executor):
    """Does the work of the bot's worker process on the simulated event loop."""

    def submit(self, work):
        return asyncio.get_running_loop().run_in_executor(None, work)


class _RepeatableRandom(random.Random):
    """Ignores discord.py's request for a fresh seed, so that its pauses repeat too."""

    def seed(self, *_):
        super().seed(0)


def _cards_on_table(picture):
    in_seats = [card for seat in picture.seats for card in seat.cards]
    return symbols([*picture.board, *picture.dimmed, *in_seats]).encode()


def _cards_in_rows(picture):
    return symbols(card for row in picture.rows for card in row.cards).encode()
