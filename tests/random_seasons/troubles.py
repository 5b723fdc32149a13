"""The ways that the world misbehaves. Each notes the time in which nobody could play."""

import asyncio
import signal
import sqlite3
from contextlib import ExitStack, closing, contextmanager

from tests.support.host.simulated import BACKUPS, DATABASE
from tests.support.standin import GUILD


class Troubles:
    def __init__(self, world):
        self.world, self.host, self.chance = world, world.host, world.chance
        # Each outage is its start and its end, in elapsed seconds. The end is None while it lasts.
        self.outages = []
        self.last_start = self.last_disk_fault = 0
        # This is the share of requests that fail.
        self._failing = 0.0
        self._is_down = False
        self.host.trouble = self._decide

    def seconds_lost_since(self, then):
        now = self.host.elapsed()
        return sum(max(0, (until or now) - max(since, then)) for since, until in self.outages)

    async def any_one(self):
        kinds = [
            *[self.killed_at_a_commit] * 3,
            *(self.restart, self.flaky_answers, self.flaky_answers, self.rate_limited),
            *(self.reconnect, self.reconnect, self.clock_jumps),
            *(self.gateway_falls_silent, self.server_is_unavailable, self.discord_is_down),
            *(self.disk_is_full, self.database_is_locked),
        ]
        trouble = self.chance.choice(kinds)
        self.world.note(f"Trouble: {trouble.__name__}")
        await trouble()

    async def killed_at_a_commit(self):
        """Kills the bot just before a commit, or just after one."""
        disk, killed = self.host.disk, asyncio.Event()
        hook = self.chance.choice(["before_commit", "after_commit"])
        usual, commits = getattr(disk, hook), iter(range(self.chance.randrange(6)))

        def kill():
            usual()
            if next(commits, None) is None:
                self.host.process.kill()
                killed.set()
                raise asyncio.CancelledError

        setattr(disk, hook, kill)
        await asyncio.wait([waiting := asyncio.create_task(killed.wait())], timeout=120)
        waiting.cancel()
        setattr(disk, hook, usual)
        await self.restart(signal.SIGKILL)

    async def restart(self, sig=signal.SIGTERM):
        with self._outage():
            await self.host.stop(sig)
            await asyncio.sleep(self.chance.choice([1, 5, 40, 200]))
            self.world.note("The bot starts")
            await self.host.run(backups=BACKUPS)
            self.last_start = self.host.elapsed()

    async def flaky_answers(self):
        self._failing = 0.1
        await asyncio.sleep(60)
        self._failing = 0

    async def discord_is_down(self):
        """Fails every request. Presses still arrive, so a turn already shown can be played."""
        self._is_down = True
        await asyncio.sleep(self.chance.choice([10, 60]))
        self._is_down = False

    async def rate_limited(self):
        self.host.limit_all(seconds := self.chance.uniform(1, 12))
        await asyncio.sleep(seconds)

    async def reconnect(self):
        await self.host.reconnect()

    async def gateway_falls_silent(self):
        with self._outage():
            await self.host.fall_silent(self.chance.choice([61, 100]))
            while self.host.ws.closed:
                await asyncio.sleep(1)

    async def server_is_unavailable(self):
        with self._outage(), self.world.hushed():
            for guild in (GUILD, GUILD + 1):
                await self.host.describe(guild)
                await self.host.leave(guild, unavailable=True)
            await asyncio.sleep(self.chance.choice([20, 100]))
            for guild in (GUILD, GUILD + 1):
                await self.host.describe(guild)

    async def disk_is_full(self):
        with self._disk_fault():
            self.host.disk.is_full = True
            await asyncio.sleep(self.chance.choice([5, 25, 90]))
            self.host.disk.is_full = False

    async def database_is_locked(self):
        with self._disk_fault(), closing(sqlite3.connect(DATABASE, timeout=0)) as other_program:
            while not _locks(other_program):
                await asyncio.sleep(0.05)
            await asyncio.sleep(self.chance.choice([2, 15, 56]))

    async def clock_jumps(self):
        """Sets the bot's clock wrong, and puts it right a little later."""
        self.host.clock.jump(seconds := self.chance.choice([-1500, -30, 30, 1500]))
        await asyncio.sleep(self.chance.uniform(10, 300))
        self.host.clock.jump(-seconds)

    def _decide(self, method, path, body, files):
        if self._is_down:
            return 503, 0
        if self._failing and self.chance.random() < self._failing:
            return self.chance.choice(["drop", "lose", (502, 0), (503, 0)])
        return None

    @contextmanager
    def _disk_fault(self):
        """Counts a fault of the disk as an outage, from the first write that it holds up."""
        with ExitStack() as outage:

            def begin():
                outage.enter_context(self._outage())
                self.host.disk.on_holding_up = lambda: None

            self.host.disk.on_holding_up, self.last_disk_fault = begin, float("inf")
            yield
            self.host.disk.on_holding_up, self.last_disk_fault = lambda: None, self.host.elapsed()

    @contextmanager
    def _outage(self):
        self.outages = [*self.outages[-20:], outage := [self.host.elapsed(), None]]
        yield
        outage[1] = self.host.elapsed()


def _locks(connection):
    try:
        connection.execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError:
        return False
    return True
