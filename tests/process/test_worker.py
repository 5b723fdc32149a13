"""The process for heavy work: it starts on demand, and never outlives its use or the bot."""

import asyncio
import os
import signal
from functools import partial
from pathlib import Path

import pytest

from bot import worker
from bot.clock import Clock
from bot.poker.holdem.analysis.equity_input import read_question
from bot.poker.language import ENGLISH, call_in
from bot.poker.refusal import Refusal
from bot.text import translations
from bot.text.figures import listed
from tests.support.languages.catalogues import catalogues_in, use_catalogues, write_catalogue
from tests.support.waiting import until


def read_while_it_lasts(path):
    """Returns a file of /proc, or no text if its process or thread has ended meanwhile."""
    try:
        return path.read_text()
    except (FileNotFoundError, ProcessLookupError):
        return ""


def is_running(pid):
    """Returns false for a process that has gone, or that has ended and is still listed."""
    about = read_while_it_lasts(Path(f"/proc/{pid}/stat"))
    return bool(about) and about.split()[2] != "Z"


def children(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [child for each in lists for child in read_while_it_lasts(each).split()]


@pytest.fixture(autouse=True)
def no_worker_process():
    """Here it is the real one."""


@pytest.mark.parametrize("sig", [signal.SIGTERM, signal.SIGKILL])
async def test_it_starts_when_the_first_draw_is_dealt_and_ends_with_the_bot(host, sig):
    await host.run()
    assert not children(host.process.pid)
    hand = await host.slash("draw")
    assert children(host.process.pid)
    assert "Coach" in (await host.press(hand, "Draw", wait=30)).text
    started = children(host.process.pid)
    assert started
    await host.stop(sig)
    await until(lambda: not any(map(is_running, started)))


async def test_it_ends_when_idle_and_comes_back_even_from_a_kill(host, monkeypatch):
    apart = worker.WorkerProcess(Clock())
    first = await apart.do(1, os.getpid)
    assert first == await apart.do(1, os.getpid) != os.getpid()
    monkeypatch.setattr(worker, "IDLE_SECONDS", 0.05)
    await apart.do(1, os.getpid)
    await until(lambda: not is_running(first))

    monkeypatch.setattr(worker, "IDLE_SECONDS", 300)
    os.kill(await apart.do(1, os.getpid), signal.SIGKILL)
    await asyncio.sleep(0.2)
    assert await apart.do(1, os.getpid) != os.getpid()
    apart.stop()


@pytest.fixture
async def apart():
    process = worker.WorkerProcess(Clock())
    yield process
    process.stop()


async def test_a_process_that_hangs_is_killed_and_the_next_work_gets_a_new_one(apart, monkeypatch):
    hung = await apart.do(1, os.getpid)
    os.kill(hung, signal.SIGSTOP)
    with monkeypatch.context() as patch, pytest.raises(worker.TookTooLong):
        patch.setattr(worker, "TIME_LIMIT_SECONDS", 0.05)
        await apart.do(1, partial(len, bytes(10**7)))  # more than the pipe can hold
    await until(lambda: not is_running(hung), 5)
    assert await apart.do(1, os.getpid) != hung


async def test_what_the_work_raises_comes_back_from_the_process(apart):
    with pytest.raises(Refusal, match="Zz"):
        await apart.do(1, partial(read_question, ["Zz AsAh"], "", ""))


async def test_sigterm_ends_the_bot_and_both_its_workers_while_they_hang(host):
    await host.run()
    first, second = await host.slash("draw"), await host.slash("draw", 2)
    await asyncio.gather(
        host.press(first, "Draw", wait=30), host.slash("equity", hands="nonsense", wait=30)
    )
    workers = [
        pid
        for pid in children(host.process.pid)
        if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()
    ]
    assert len(workers) == 2
    for pid in workers:
        os.kill(int(pid), signal.SIGSTOP)
    try:
        unanswered = await asyncio.gather(
            host.press(second, "Draw", 2, wait=0.2),
            *(host.slash("equity", hands="AsAh KdKc", wait=0.2) for _ in range(2)),
            return_exceptions=True,
        )
        assert [type(each) for each in unanswered] == [TimeoutError] * 3
        assert await host.stop() == 0
        await until(lambda: not any(map(is_running, workers)), 5)
    finally:
        for pid in filter(is_running, workers):
            os.kill(int(pid), signal.SIGKILL)


async def test_it_speaks_the_language_of_each_job(tmp_path):
    for code in ("de", "fr"):
        write_catalogue(
            tmp_path, code, [("{all_but_last} and {last}", None, f"{{last}} in {code}")]
        )
    process = worker.WorkerProcess(Clock())
    try:
        await process.do(1, partial(use_catalogues, tmp_path))
        with catalogues_in(tmp_path):
            languages = [translations.load(code) for code in ("de", "fr", ENGLISH.code)]
        jobs = [partial(call_in, each, partial(listed, ["Ann", "Bob"])) for each in languages]
        said = await asyncio.gather(*(process.do(*job) for job in enumerate(jobs)))
    finally:
        process.stop()
    assert said == ["Bob in de", "Bob in fr", "Ann and Bob"]
