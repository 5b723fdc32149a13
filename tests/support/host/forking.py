"""Starts the bot's process without importing everything again, which is most of a start's cost."""

import asyncio
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

_SERVER = Path(__file__).with_name("fork_server.py")


class Forker:
    """Has `fork_server.py` start one bot at a time."""

    def __init__(self):
        self._server = subprocess.Popen(
            [sys.executable, "-P", _SERVER],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self._reader = ThreadPoolExecutor(1)
        self._latest = None

    @property
    def is_free(self):
        return self._latest is None or self._latest.returncode is not None

    async def start(self, arguments, environment, log):
        """Runs `python -m bot` in the current folder, with its output added to the file `log`."""
        order = {
            "arguments": arguments,
            "folder": os.getcwd(),
            "environment": environment,
            "umask": _umask(),
            "log": str(log.resolve()),
        }
        print(json.dumps(order), file=self._server.stdin, flush=True)
        pid, ending = self._next_number(), self._next_number()
        self._latest = ForkedProcess(await asyncio.wrap_future(pid), ending)
        return self._latest

    def close(self):
        self._server.kill()
        self._reader.shutdown()
        self._server.communicate()

    def _next_number(self):
        return self._reader.submit(lambda: int(self._server.stdout.readline()))


class ForkedProcess:
    """Has the parts of `asyncio.subprocess.Process` that the tests use."""

    def __init__(self, pid, ending):
        self.pid = pid
        self._ending = ending

    @property
    def returncode(self):
        return self._ending.result() if self._ending.done() else None

    def send_signal(self, number):
        with suppress(ProcessLookupError):
            os.kill(self.pid, number)

    async def wait(self):
        return await asyncio.shield(asyncio.wrap_future(self._ending))


def _umask():
    """Reads the umask, which can only be done by setting it."""
    umask = os.umask(0o077)
    os.umask(umask)
    return umask
