"""The bot on the stand-in in simulated time, started and killed as its process would be."""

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
from bot.store.database import Database
from tests.support.simulated_time.disk import Disk
from tests.support.simulated_time.loop import SimulatedClock, running_in
from tests.support.simulated_time.network import Session
from tests.support.standin.gateway import Gateway
from tests.support.standin.shapes import TOKEN

DATABASE, BACKUPS = Path("poker.db"), Path("backups")
A_MONDAY = 1_799_064_000  # 2027-01-04, at noon UTC


class Process:
    """All that one run of the bot holds, so that a kill can take it away in an instant."""

    def __init__(self):
        self.is_alive, self.told_to_stop = True, asyncio.Event()
        self.tasks, self.connections, self.sockets = {}, [], []

    def adopt(self, task):
        self.tasks[task] = None
        task.add_done_callback(self._reap)
        if not self.is_alive:
            task.cancel()

    def require_alive(self):
        if not self.is_alive:
            raise asyncio.CancelledError

    def kill(self):
        self.is_alive = False
        for connection in self.connections:
            connection.close()
        for socket in self.sockets:
            socket.closed = True
        for task in list(self.tasks):
            task.cancel()

    def _reap(self, task):
        del self.tasks[task]
        if not (self.is_alive or task.cancelled()):
            task.exception()  # what the dead raise is heard by nobody


class SimulatedHost(Gateway, logging.Handler):
    """It needs a `SimulatedLoop`. The same seed gives the same cards and the same timing."""

    def __init__(self, seed=0, start=A_MONDAY):
        Gateway.__init__(self, strict=True)
        logging.Handler.__init__(self)
        self.clock, self.disk, self.process = SimulatedClock(start), Disk(), None
        self.records, self._seed, self._patches = [], seed, ExitStack()
        self.on_record = self.records.append

    def elapsed(self):
        return self.clock.elapsed()

    def now(self):
        return self.clock.true_time()

    async def __aenter__(self):
        asyncio.get_running_loop().chance.seed(f"threads {self._seed}")
        chance = random.Random(f"cards {self._seed}")
        secrets = SimpleNamespace(token_bytes=chance.randbytes, randbits=chance.getrandbits)
        for name, stand_in in {
            "aiohttp.ClientSession": partial(Session, self),
            "aiohttp.TCPConnector": lambda **_: None,
            "aiosqlite.connect": self.disk.connect,
            "discord.backoff.random": SimpleNamespace(Random=lambda: _Steady()),
            "bot.store.players.secrets": secrets,
            "bot.games.daily.commands.secrets": secrets,
            "bot.games.holdem.computers.Random": lambda: chance,
            "bot.worker.new_process": SimulatedWorkerProcess,
            "bot.fair_queue.LONGEST_BATCH_SECONDS": float("inf"),
        }.items():
            self._patches.enter_context(patch(name, stand_in))
        self._patches.enter_context(patch.object(KeepAliveHandler, "start", lambda _: None))
        logging.getLogger().addHandler(self)
        return self

    async def __aexit__(self, *_):
        await self.stop(signal.SIGKILL)
        logging.getLogger().removeHandler(self)
        self._patches.close()

    def emit(self, record):
        process = running_in.get()
        if process is None or process.is_alive:
            self.on_record(record)

    @property
    def logged(self):
        return "\n".join(f"{each.levelname} {self.format(each)}" for each in self.records)

    async def run(self, **settings):
        self.ready, self.process, context = asyncio.Event(), Process(), Context()
        context.run(running_in.set, self.process)
        chosen = Settings(**{"hands_per_minute": 0} | settings)
        self.main = asyncio.create_task(self._main(self.process, chosen), context=context)
        connecting = asyncio.create_task(self.ready.wait())
        await asyncio.wait([connecting, self.main], return_when=asyncio.FIRST_COMPLETED)
        connecting.cancel()
        if self.main.done() and not self.main.cancelled():
            self.main.result()

    async def stop(self, sig=signal.SIGTERM):
        if not self.process:
            return
        if sig is not signal.SIGKILL and self.process.is_alive:
            self.process.told_to_stop.set()
            await self.main
        self.process.kill()
        while self.process.tasks:
            await asyncio.sleep(0)
            self.process.kill()

    async def fall_silent(self, seconds):
        """discord.py gives up on a connection after a minute in which it hears nothing."""
        await self.ws.send_json({"op": 11})  # the last heartbeat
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
                await asyncio.sleep(0.1)  # So that no test races the first round's write.
                running = asyncio.create_task(self.bot.connect())
                await process.told_to_stop.wait()
                running.cancel()
                keeping.cancel()


class SimulatedWorkerProcess(Executor):
    def submit(self, work):
        return asyncio.get_running_loop().run_in_executor(None, work)


class _Steady(random.Random):
    def seed(self, *_):
        super().seed(0)
