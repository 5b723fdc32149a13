"""The long runs of the tests, of which the usual run keeps a sample."""

import subprocess
import sys


def measure():
    command = [sys.executable, "-m", "pytest", "-q", "-m", "sweep"]
    run = subprocess.run(command, capture_output=True, text=True)
    yield "The sweeps", run.stdout.splitlines()[-1], "", "all pass", run.returncode == 0
