"""Imports the bot once, and then forks a copy of itself for each line that it reads.

It answers a line with the copy's process id, and later with the copy's exit status. The copy goes
on as `python -m bot` would. `forking.py` is the other end of the pipes.
"""

import gc
import importlib
import json
import os
import runpy
import sys
from pathlib import Path

from bot.poker.odds import odds

_SHIM = Path(__file__).with_name("shim") / "sitecustomize.py"


def serve():
    for module in ("bot.cli", "bot.app.run"):
        importlib.import_module(module)
    odds()
    gc.freeze()
    # The bot sets the encoding of stdin, which it could not do once text had been read there.
    for line in sys.stdin.buffer:
        pid = os.fork()
        if pid == 0:
            become_the_bot(**json.loads(line))
        print(pid, flush=True)
        _, status = os.waitpid(pid, 0)
        print(os.waitstatus_to_exitcode(status), flush=True)


def become_the_bot(arguments, folder, environment, umask, log):
    """Never returns, since `python -m bot` ends by raising SystemExit."""
    with open(os.devnull) as nothing, open(log, "ab") as output:
        os.dup2(nothing.fileno(), sys.stdin.fileno())
        os.dup2(output.fileno(), sys.stdout.fileno())
        os.dup2(output.fileno(), sys.stderr.fileno())
    os.chdir(folder)
    os.umask(umask)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv[1:] = arguments
    runpy.run_path(str(_SHIM))
    runpy.run_module("bot", run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    serve()
