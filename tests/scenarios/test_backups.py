"""The bot's own backups and old copies, over simulated weeks."""

import asyncio
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.app import doctor
from bot.config import Settings
from bot.store import schema
from bot.store.copies import record_files, safety_copies
from tests.support.crowd import Crowd
from tests.support.host.simulated import A_MONDAY, DATABASE
from tests.support.records import count, query
from tests.support.waiting import until

HOUR, DAY, FOLDER = 3600, 24 * 3600, Path("backups")


async def days_backed_up():
    """Returns the day of each backup, counted from the first Monday, in the order of making."""
    made = await record_files.backups_of(DATABASE, FOLDER)
    assert {copy.path for copy in made} == set(FOLDER.glob("*.db"))
    return [int(copy.made_at // DAY - A_MONDAY // DAY) for copy in reversed(made)]


async def run_for(host, seconds, **settings):
    await host.run(**{"backups": FOLDER} | settings)
    await asyncio.sleep(seconds)
    await host.stop()


async def test_one_backup_is_kept_for_each_of_the_last_seven_days_on_which_the_bot_ran(host):
    await run_for(host, 4 * DAY)
    await run_for(host, 60)
    assert await days_backed_up() == [0, 1, 2, 3, 4]
    await asyncio.sleep(100 * DAY)
    await run_for(host, 3 * DAY)
    assert await days_backed_up() == [2, 3, 4, 104, 105, 106, 107]


@pytest.mark.parametrize("error", [30 * DAY, -30 * DAY, 3650 * DAY])
async def test_a_clock_that_is_wrong_for_an_hour_costs_nothing(host, error):
    upgrade_copy = safety_copies.file_for_upgrade(DATABASE, 15, A_MONDAY)
    await host.run(backups=FOLDER)
    await host.slash("poker", card="7")
    await host.press(await host.slash("forget-me"), "Delete")
    await asyncio.sleep(6 * DAY)
    upgrade_copy.touch()
    query(DATABASE, "INSERT INTO memories VALUES (x'00', ?)", host.now() + DAY)
    watching = asyncio.create_task(host.bot.caretaker.keep_watch(host.bot.is_connected))
    host.clock.jump(error)
    await asyncio.sleep(HOUR + 60)
    host.clock.jump(-error)
    watching.cancel()
    assert await days_backed_up() == [0, 1, 2, 3, 4, 5, 6]
    assert count(DATABASE, "deletion_record") == count(DATABASE, "memories") == 1
    await asyncio.sleep(2 * DAY)
    assert await days_backed_up() == [2, 3, 4, 5, 6, 7, 8] and upgrade_copy.exists()


async def test_a_start_with_a_wrong_clock_counts_as_one_day_and_backups_go_on(host):
    await run_for(host, 6 * DAY)
    host.clock.jump(30 * DAY)
    await run_for(host, HOUR)
    host.clock.jump(-30 * DAY)
    await run_for(host, DAY)
    assert await days_backed_up() == [2, 3, 4, 5, 36, 6, 7]


async def test_a_clock_that_stays_where_it_was_set_is_believed(host):
    await host.run(backups=FOLDER)
    await asyncio.sleep(60)
    host.clock.jump(30 * DAY)
    await asyncio.sleep(9 * HOUR)
    assert await days_backed_up() == [0, 30]


async def test_the_backup_after_a_tournament_replaces_that_days(host):
    await host.run(backups=FOLDER)
    for played in (1, 2):
        crowd, post = Crowd(host), await host.slash("tournament", 99, admin=True)
        await crowd.press_all(post, "Enter", [1, 2])
        await host.press(post, "Start", 99, admin=True)
        crowd.play()
        await until(lambda played=played: host.logged.count("Saved") > played, 600, every=1)
        await crowd.stop()
        assert await days_backed_up() == [0]
        [backup] = FOLDER.glob("*.db")
        assert query(backup, "SELECT count(*) FROM holdem_events WHERE stage = 'over'") == [
            (played,)
        ]


async def test_copies_that_were_set_aside_go_after_seven_days_of_running(host):
    replaced = safety_copies.folder_for_replaced(DATABASE, 0)
    replaced.mkdir()
    own = [replaced / "poker.db", safety_copies.file_for_upgrade(DATABASE, 10, 0)]
    hosts = [Path(f"{own[1]}.mine"), Path("poker.db.v10-31122026-040000-000001.bak")]
    for file in (*own, *hosts):
        file.touch()
    await run_for(host, 3 * DAY, backups=None)
    await asyncio.sleep(100 * DAY)
    await run_for(host, 2 * DAY, backups=None)
    assert all(file.exists() for file in own)
    await run_for(host, DAY, backups=None)
    assert not (replaced.exists() or own[1].exists()) and all(file.exists() for file in hosts)


async def test_a_deletion_is_recorded_at_once_and_for_ninety_days_of_running(host):
    async def in_the_files():
        [own_id] = await record_files.possible_ids(DATABASE)
        return [len(each.deletions) for each in await record_files.find(DATABASE, own_id, FOLDER)]

    await host.run(backups=FOLDER)
    await host.slash("poker", card="7")
    await host.press(await host.slash("forget-me"), "Delete")
    await asyncio.sleep(1)
    assert await in_the_files() == [1, 1]
    query(DATABASE, "UPDATE state SET days_run = days_run + 88")
    await asyncio.sleep(DAY)
    assert await in_the_files() == [1, 1]
    await asyncio.sleep(DAY)
    assert await in_the_files() == [0, 0]


@pytest.mark.parametrize("fault", ["too full", "damaged"])
async def test_a_failed_backup_stops_nothing_is_told_of_and_is_tried_again(
    host, monkeypatch, fault
):
    async def check(path, **_):
        raise schema.UnusableDatabase("It is damaged")

    await host.run(backups=FOLDER)
    await asyncio.sleep(60)
    files_before = set(FOLDER.iterdir())
    with monkeypatch.context() as patch:
        if fault == "too full":
            patch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10 << 20))
        else:
            patch.setattr(schema, "check", check)
        await asyncio.sleep(DAY)
    finding = await doctor._check_backups(Settings(backups=FOLDER))
    assert fault in host.logged and fault in finding.text and not finding.passed
    assert set(FOLDER.iterdir()) == files_before
    assert "Record:" in (await host.slash("poker", card="7")).text
    await asyncio.sleep(HOUR)
    assert await days_backed_up() == [0, 1]
    assert (await doctor._check_backups(Settings(backups=FOLDER))).passed
