"""The process for heavy work: it starts on demand, and never outlives its use or the bot."""

import asyncio
import os
import signal
from pathlib import Path

import pytest

from bot import worker
from bot.clock import Clock
from tests.host import until


def is_running(pid):
    status = Path(f"/proc/{pid}/stat")
    return status.exists() and status.read_text().split()[2] != "Z"


def children(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [child for each in lists for child in each.read_text().split()]


@pytest.fixture(autouse=True)
def no_worker_process():
    """Here it is the real one."""


@pytest.mark.parametrize("sig", [signal.SIGTERM, signal.SIGKILL])
async def test_it_starts_with_the_first_draw_and_ends_with_the_bot(host, sig):
    await host.run()
    hand = await host.slash("draw")
    assert not children(host.process.pid)
    assert "Coach" in (await host.press(hand, "Draw", wait=30)).text
    started = children(host.process.pid)
    assert started
    await host.stop(sig)
    await until(lambda: not any(map(is_running, started)))


async def test_it_ends_when_idle_and_comes_back_even_from_a_kill(host, monkeypatch):
    apart = worker.WorkerProcess(Clock())
    first = await apart.do(1, os.getpid)
    assert first == await apart.do(1, os.getpid) != os.getpid()
    monkeypatch.setattr(worker, "IDLE_FOR", 0.05)
    await apart.do(1, os.getpid)
    await until(lambda: not is_running(first))

    monkeypatch.setattr(worker, "IDLE_FOR", 300)
    os.kill(await apart.do(1, os.getpid), signal.SIGKILL)
    await asyncio.sleep(0.2)
    assert await apart.do(1, os.getpid) != os.getpid()
    apart.stop()
