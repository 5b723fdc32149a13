import asyncio
import shutil
import signal
import sqlite3
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.app import doctor
from bot.config import Settings
from bot.store import backups, schema
from tests.crowd import Crowd
from tests.host import until
from tests.records import count, dump
from tests.simulation.host import A_MONDAY, DATABASE
from tests.standin import uid

DAY, FOLDER = backups.DAY, Path("backups")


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


def ages(host):
    return [int((host.now() - made_at) / DAY) for made_at, _ in backups.listed(DATABASE, FOLDER)]


async def test_it_backs_up_each_day_through_a_restart_and_after_a_night(host):
    await host.run(backups=FOLDER)
    await asyncio.sleep(1.5 * DAY)
    await host.stop()
    await host.run(backups=FOLDER)
    await asyncio.sleep(DAY)
    assert ages(host) == [0, 1, 2]
    crowd, post = Crowd(host), await host.slash("tournament", 99, admin=True)
    await crowd.press_all(post, "Enter", [1, 2])
    await host.press(post, "Start", 99, admin=True)
    crowd.play()
    await until(lambda: len(ages(host)) == 4, 600, every=1)
    await crowd.stop()
    assert count(backups.listed(DATABASE, FOLDER)[0].path, "season_totals") == 2


def test_every_copy_of_its_own_expires_after_a_week_but_the_newest_backup():
    FOLDER.mkdir()
    Path("poker.db.replaced-20261201-000000-1").mkdir()
    old = ["backups/poker-20261201-000000.db", "poker.db.v10-20261201-000000-000001.bak"]
    kept = [
        "backups/poker-20261202-000000.db",
        "backups/mine.db",
        "poker.db.v10-20270101-000000-1.bak",
    ]
    for name in (*old, *kept, "poker.db.replaced-20261201-000000-1/poker.db"):
        Path(name).touch()
    backups.expire(DATABASE, FOLDER, A_MONDAY)
    assert {str(each) for each in Path().rglob("*")} == {"backups", *kept}


@pytest.mark.parametrize("fault", ["too full", "damaged"])
async def test_a_failed_backup_stops_nothing_is_told_of_and_is_tried_again(
    host, monkeypatch, fault
):
    async def check(path, **_):
        raise schema.UnusableDatabase("It is damaged")

    await host.run(backups=FOLDER)
    await asyncio.sleep(DAY - 60)
    with monkeypatch.context() as patch:
        if fault == "too full":
            patch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10 << 20))
        else:
            patch.setattr(schema, "check", check)
        await asyncio.sleep(120)
    finding = doctor._backups(Settings(backups=FOLDER))
    assert fault in host.logged and fault in finding.text and not finding.passed
    assert (
        len(list(FOLDER.iterdir())) == 1 and "Record:" in (await host.slash("poker", card="7")).text
    )
    await asyncio.sleep(3600)
    assert ages(host) == [0, 1] and doctor._backups(Settings(backups=FOLDER)).passed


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
