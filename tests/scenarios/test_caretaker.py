import asyncio
import signal
import sqlite3
from pathlib import Path

import pytest

from tests.support.host.simulated import DATABASE
from tests.support.records import dump
from tests.support.standin import uid

FOLDER = Path("backups")


@pytest.fixture
async def beats(host, monkeypatch):
    """The bot runs as a process would have it, and these are the times of its heartbeats."""
    times = []

    async def beat(self, url):
        times.append(host.now())

    monkeypatch.setattr("bot.app.caretaker.Caretaker._beat", beat)
    await host.run(backups=FOLDER, heartbeat_url="https://example.org")
    watching = asyncio.create_task(host.bot.caretaker.keep_watch(host.bot.is_connected))
    yield times
    watching.cancel()


async def test_the_heartbeat_comes_each_minute_and_only_while_all_is_well(
    host, beats, monkeypatch, errors
):
    await asyncio.sleep(290)
    assert len(beats) == 5
    await host.fall_silent(300)
    assert len(beats) == 5
    await asyncio.sleep(600)
    assert len(beats) > 8 and all("reconnect" in record.msg for record in errors())

    async def full():
        raise sqlite3.OperationalError("database or disk is full")

    monkeypatch.setattr(host.bot._database, "outdate_copies", full)
    beats.clear()
    await asyncio.sleep(300)
    assert not beats


async def test_someone_who_was_removed_is_still_barred_after_a_deletion_and_a_restart(host):
    await host.run()
    post = await host.slash("tournament", 99, admin=True, time="8pm")
    await host.press(post, "Enter", 1)
    menu = await host.press(
        await host.press(post, "More…", 99, admin=True), "Remove…", 99, admin=True
    )
    await host.press(await host.choose(menu, "Player1x", 99, admin=True), "Yes", 99, admin=True)
    await host.press(await host.slash("forget-me"), "Delete")
    await asyncio.sleep(5)
    await host.stop(signal.SIGKILL)
    await host.run()
    assert "cannot join it again" in (await host.press(post, "Enter", 1)).text
    assert str(uid(1)) not in dump(DATABASE)
