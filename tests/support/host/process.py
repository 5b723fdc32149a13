"""Runs the bot as its own process, which reaches the stand-in over a loopback socket."""

import asyncio
import io
import os
import signal
import sys
import time
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch

from bot.app import status
from bot.cli import main
from tests.support.host import Host
from tests.support.standin import TOKEN
from tests.support.standin.loopback import LoopbackServer
from tests.support.waiting import until

_SHIM = Path(__file__).with_name("shim")


class ProcessHost(Host):
    """Its settings are environment variables. A value of None leaves that variable unset.

    Given a `Forker`, it has that start the bot, unless the test has chosen a `command` or TLS.
    """

    command = (sys.executable, "-m", "bot")

    def __init__(self, strict=False, forker=None):
        super().__init__(strict)
        self.forker = forker
        self.server = LoopbackServer(self)
        self.process = None

    async def __aenter__(self):
        await self.server.open()
        return self

    async def __aexit__(self, *_):
        await self.stop(signal.SIGKILL)
        await self.server.close()

    async def run(self, **settings):
        """Also waits for the bot's first round of backups, which a test could otherwise race."""
        database = Path(settings.get("POKER_DATABASE", "poker.db"))
        launched = time.time()
        await self.launch(**settings)

        def has_settled():
            said = status.read(database)
            is_well = said and said.written_at > launched and not said.trouble
            # Saving the record of deletions is the last step of a round of backing up.
            records = database.parent.glob(f".{database.name}.*.deletions.json")
            return is_well and any(file.stat().st_mtime > launched for file in records)

        await until(has_settled, every=0.05)

    async def stop(self, stop_signal=signal.SIGTERM):
        """Returns the exit status of the process, or None if none was started."""
        if self.process is None:
            return None
        if self.process.returncode is None:
            self.process.send_signal(stop_signal)
        return await asyncio.wait_for(self.process.wait(), 15)

    @property
    def logged(self):
        return self._log.read_text()

    async def launch(self, **settings):
        """Starts the bot, and returns as soon as it has connected."""
        settings = {"POKER_HANDS_PER_MINUTE": "0"} | settings
        if not self._can_fork:
            await self.start([*self.command, "run"], ".", **settings)
            return
        self.ready = asyncio.Event()
        self._log = Path("bot.log")
        self._log.touch()
        self.process = await self.forker.start(["run"], self.environment(**settings), self._log)
        await self._connected()

    @property
    def _can_fork(self):
        # aiohttp loads certificates as it is imported, which a test of TLS has to see.
        is_usual = self.command == ProcessHost.command and not self.server.tls_port
        return is_usual and self.forker is not None and self.forker.is_free

    async def start(self, command, folder, **settings):
        """Starts any discord.py program in a folder, and returns as soon as it has connected."""
        self.ready = asyncio.Event()
        self._log = Path(folder, "bot.log")
        with self._log.open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                *command, cwd=folder, env=self.environment(**settings), stdout=log, stderr=log
            )
        await self._connected()

    async def _connected(self):
        try:
            await asyncio.wait_for(self.ready.wait(), 15)
        except TimeoutError:
            raise RuntimeError(f"the bot never connected: {self.logged}") from None

    async def finish(self, *arguments, **settings):
        """Runs a `pokerbot` command in a new process, and returns its exit status and its lines."""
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
        """Does what `finish` does, but inside the test's own process, which is much quicker."""
        with (
            patch.dict(os.environ, self.environment(**settings), clear=True),
            patch("discord.http.Route.BASE", f"http://127.0.0.1:{self.server.port}/api/v10"),
            redirect_stdout(io.StringIO()) as printed,
            redirect_stderr(printed),
        ):
            exit_status = await asyncio.to_thread(main, list(arguments))
        return exit_status, printed.getvalue().splitlines()

    def environment(self, **settings):
        """Returns the environment variables that point a process at this stand-in."""
        variables = {key: value for key, value in os.environ.items() if "proxy" not in key.lower()}
        variables |= {"PYTHONPATH": str(_SHIM), "DISCORD_TOKEN": TOKEN}
        if self.server.tls_port:
            variables |= {"STANDIN_PORT": str(self.server.tls_port), "STANDIN_TLS": "1"}
        else:
            variables["STANDIN_PORT"] = str(self.server.port)
        return {key: value for key, value in (variables | settings).items() if value is not None}

    def rss_mb(self):
        """Returns the megabytes of memory that the process holds."""
        about = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(about.split("VmRSS:")[1].split()[0]) / 1024
