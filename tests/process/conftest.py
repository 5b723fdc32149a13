"""These tests run the bot as its own process, against the loopback stand-in for Discord."""

import asyncio
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tests.standin import Discord


class Host(Discord):
    """Starts `pokerbot` in the test's folder."""

    command = (sys.executable, "-m", "bot")

    async def run(self, **settings):
        await self.start([*self.command, "run"], ".", **settings)

    async def finish(self, *arguments, **settings):
        """Run a command to its end: its exit status, and the lines that it printed."""
        with suppress(FileNotFoundError):
            Path("bot.log").unlink()
        await self.spawn([*self.command, *arguments], ".", **settings)
        return await asyncio.wait_for(self.process.wait(), 20), self.logged.splitlines()

    @property
    def logged(self):
        return self.log.read_text()


@pytest.fixture
async def host():
    if sys.platform != "linux":
        pytest.skip("needs Linux's signals and resource limits")
    async with Host() as host:
        yield host
        assert not host.unknown
