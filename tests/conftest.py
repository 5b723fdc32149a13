"""The fixtures that all tests share. `tests/support/__init__.py` explains how the tests work."""

import asyncio
import compileall
import gc
import io
import ipaddress
import logging
import math
import os
import pickle
import random
import shutil
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings

import bot
from bot import fair_queue
from bot.app.client import PokerBot
from bot.cli import main
from bot.clock import Clock
from bot.config import Settings
from bot.store import players, schema
from bot.store.database import Database
from tests.support.host.forking import Forker
from tests.support.host.process import ProcessHost
from tests.support.records import apart
from tests.support.simcord_room.room import Env, Room, RoomClock

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


def pytest_configure():
    """Compiles the bot once, since each process would do so if Python may keep no bytecode."""
    compileall.compile_dir(Path(bot.__file__).parent, quiet=1)


def pytest_xdist_auto_num_workers():
    """Uses one more worker than there are cores, since some tests mostly wait."""
    return os.cpu_count() + 1


def pytest_collection():
    """Holds the garbage collector back, since reading the tests would keep it busy for seconds."""
    gc.set_threshold(1_000_000)


def pytest_collection_modifyitems(items):
    """Runs the longest tests first, so that no core is left waiting for another at the end."""
    slow = "tests/random_seasons", "tests/scenarios", "tests/test_demo", "tests/process"
    items.sort(key=lambda item: not item.nodeid.startswith(slow))


def pytest_collection_finish():
    """Keeps the garbage collector from going through every library again and again."""
    gc.freeze()
    gc.set_threshold(10_000)


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    """Fails a test that reaches beyond loopback. An audit hook would slow simcord down."""
    real_connect, real_look_up = socket.socket.connect, socket.getaddrinfo

    def allowed(host):
        if host != "localhost" and not ipaddress.ip_address(host).is_loopback:
            raise RuntimeError(f"tests stay on loopback, and {host} is not")
        return host

    def connect(sock, address):
        if isinstance(address, tuple):
            allowed(address[0])
        real_connect(sock, address)

    def look_up(host, *arguments, **named):
        return real_look_up(allowed(host), *arguments, **named)

    monkeypatch.setattr(socket.socket, "connect", connect)
    monkeypatch.setattr(socket, "getaddrinfo", look_up)


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """Keeps a developer's own .env, settings and database out of the tests."""
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith(("DISCORD_", "POKER_"))]:
        monkeypatch.delenv(name)


@pytest.fixture(autouse=True)
def repeatable_seeds(monkeypatch):
    chance = random.Random(1)
    monkeypatch.setattr(players, "secrets", SimpleNamespace(token_bytes=chance.randbytes))


@pytest.fixture(autouse=True)
def longest_batch(monkeypatch):
    """Lifts a batch's time limit, which a slow machine could pass. Call this to set one."""
    limit = partial(monkeypatch.setattr, fair_queue, "LONGEST_BATCH_SECONDS")
    limit(math.inf)
    return limit


class ThreadForAProcess(ThreadPoolExecutor):
    """Starts much sooner than a process, and still fails on whatever cannot be pickled."""

    def submit(self, work):
        return super().submit(
            lambda: pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(work))()))
        )


@pytest.fixture(autouse=True)
def no_worker_process(monkeypatch):
    """Replaces the bot's worker process with a thread. `tests/process` tests the real one."""
    monkeypatch.setattr("bot.worker.new_process", ThreadForAProcess)


@pytest.fixture(autouse=True)
def errors(caplog):
    """Any ERROR record fails the test, unless the test takes it by calling this."""
    taken = []

    def take():
        new = [
            record
            for record in caplog.get_records("setup") + caplog.get_records("call")
            if record.levelno >= logging.ERROR and record not in taken
        ]
        taken.extend(new)
        return new

    yield take
    assert not take()


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    path = tmp_path_factory.mktemp("empty") / "poker.db"
    apart(asyncio.run, schema.prepare(path, create=True))
    return path


@pytest.fixture
def path(tmp_path, empty_database):
    """Returns the path of an empty database. It is copied, because migrating one is slow."""
    return shutil.copy(empty_database, tmp_path / "poker.db")


@pytest.fixture
async def database(path):
    async with Database.open(path, Clock()) as database:
        yield database


@pytest.fixture
async def room(database, path, caplog):
    # `simcord.run` must end in the context in which it began, and a fixture does not.
    env = Env(PokerBot(Settings(), database, RoomClock()), shard_count=1, settle_timeout=30)
    await env.start()
    yield Room(env, database, path)
    await env.shutdown()
    logged = [record.exc_info[1] for record in caplog.get_records("call") if record.exc_info]
    assert [error for error in env.errors if error not in logged] == []


@pytest.fixture
def ann(room):
    return room.join("Ann")


@pytest.fixture
def bob(room):
    return room.join("Bob")


@pytest.fixture
def cy(room):
    return room.join("Cy")


@pytest.fixture(scope="session")
def forker():
    if sys.platform != "linux":
        pytest.skip("needs Linux's signals and resource limits")
    with closing(Forker()) as forker:
        yield forker


@pytest.fixture
async def host(path, forker, monkeypatch):
    # The system's certificates are slow to load, and none of them is the stand-in's.
    monkeypatch.setenv("SSL_CERT_FILE", os.devnull)
    async with ProcessHost(strict=True, forker=forker) as host:
        yield host
        assert not host.unknown


@pytest.fixture
def pokerbot(capsys, monkeypatch):
    def run(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        status = apart(main, [str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run
