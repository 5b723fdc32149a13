"""The bot as its own process, against the loopback stand-in for Discord."""

import asyncio
import sys

from tests.standin import Discord


async def until(condition, seconds=30, every=0.01):
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(every)


class Host(Discord):
    """Starts `pokerbot` in the test's folder."""

    command = (sys.executable, "-m", "bot")

    async def run(self, **settings):
        await self.start([*self.command, "run"], ".", **{"POKER_HANDS_PER_MINUTE": "0"} | settings)

    async def finish(self, *arguments, **settings):
        """Run a command to its end, beside any running bot: its status and its lines."""
        process = await asyncio.create_subprocess_exec(
            *self.command,
            *arguments,
            env=self.environment(**settings),
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        try:
            printed, _ = await asyncio.wait_for(process.communicate(), 30)
        finally:
            if process.returncode is None:
                process.kill()
        return process.returncode, printed.decode().splitlines()

    @property
    def logged(self):
        return self.log.read_text()
