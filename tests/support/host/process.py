"""The bot as its own process, against the loopback stand-in for Discord."""

import asyncio
import io
import os
import sys
import time
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch

from bot.app import status
from bot.cli import main
from tests.support.standin import Discord


async def until(condition, seconds=30, every=0.01):
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(every)


class Host(Discord):
    """Starts `pokerbot` in the test's folder."""

    command = (sys.executable, "-m", "bot")

    async def launch(self, **settings):
        await self.start([*self.command, "run"], ".", **{"POKER_HANDS_PER_MINUTE": "0"} | settings)

    async def run(self, **settings):
        """Until it says that it is well and has made its first backup, which a test could race."""
        database, launched = Path(settings.get("POKER_DATABASE", "poker.db")), time.time()
        await self.launch(**settings)

        def has_settled():
            said = status.read(database)
            is_well = said and said.written_at > launched and not said.trouble
            # Saving the record of deletions is the last step of a round of backing up.
            records = database.parent.glob(f".{database.name}.*.deletions.json")
            return is_well and any(file.stat().st_mtime > launched for file in records)

        await until(has_settled, every=0.05)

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

    async def command_line(self, *arguments, **settings):
        """As `finish`, but in this process, for a command that needs none of its own."""
        with (
            patch.dict(os.environ, self.environment(**settings), clear=True),
            patch("discord.http.Route.BASE", f"http://127.0.0.1:{self.port}/api/v10"),
            redirect_stdout(io.StringIO()) as printed,
            redirect_stderr(printed),
        ):
            exit_status = await asyncio.to_thread(main, list(arguments))
        return exit_status, printed.getvalue().splitlines()

    @property
    def logged(self):
        return self.log.read_text()
