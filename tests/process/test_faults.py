import asyncio
import os
import re
import signal
import sqlite3
from contextlib import asynccontextmanager, closing, contextmanager
from pathlib import Path

import pytest

from tests.support.crowd import Crowd
from tests.support.records import assert_totals_match_a_recount, count, dump, query
from tests.support.standin import TOKEN
from tests.support.waiting import until

DATABASE = Path("poker.db")
FORMAT_1 = Path(__file__).parents[1] / "databases/format-1.sqlite"


def results(host):
    """Each hand that a player saw: its number and both hands."""
    shown = r"You: `(.*?)`.*House: `(.*?)`.*Hand (\d+)"
    found = (re.search(shown, reply.text, re.DOTALL) for reply in list(host.replies.values()))
    return {(int(match[3]), match[1], match[2]) for match in found if match}


def stored():
    return set(query(DATABASE, "SELECT number, cards, house FROM hands"))


@asynccontextmanager
async def load(host, players=30, pause=0):
    """Everyone plays hand after hand until the block ends, with `pause` seconds between."""

    async def play(who):
        for _ in range(2000):
            await host.slash("poker", who, card="7", wait=30)
            await asyncio.sleep(pause)

    playing = [asyncio.create_task(play(who)) for who in range(1, players + 1)]
    await until(lambda: len(host.replies) > 10 * players)
    try:
        yield playing
    finally:
        for task in playing:
            task.cancel()
        await asyncio.gather(*playing, return_exceptions=True)


@contextmanager
def locked():
    with closing(sqlite3.connect(DATABASE, isolation_level=None)) as other_program:
        other_program.execute("BEGIN EXCLUSIVE")
        yield


async def test_kill_9_under_load_loses_no_result_that_a_player_saw(host):
    for _ in range(2):
        await host.run()
        async with load(host):
            await host.stop(signal.SIGKILL)
        assert len(results(host)) > 200 and results(host) <= stored()
        host.replies.clear()
    assert_totals_match_a_recount(DATABASE)
    assert query(DATABASE, "PRAGMA integrity_check") == [("ok",)]


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
async def test_a_stop_under_load_answers_every_stored_hand_and_closes_the_database(host, stop):
    await host.run()
    async with load(host):
        assert await host.stop(stop) == 0
    assert not Path("poker.db-wal").exists()
    assert results(host) == stored()
    assert not re.search("ERROR|WARNING", host.logged)


async def test_a_stop_does_not_wait_for_a_locked_database(host):
    await host.run()
    with locked():
        hand = asyncio.create_task(host.slash("poker", card="7"))
        await until(lambda: any(reply.acked for reply in host.replies.values()))
        assert await host.stop() == 0
    assert "Sorry, something" in (await hand).text and not stored()


async def test_a_failed_write_gets_an_apology_and_play_goes_on_afterwards(host):
    import resource

    await host.run()
    await host.slash("poker", card="7")
    _, no_limit = resource.getrlimit(resource.RLIMIT_FSIZE)
    full = Path("poker.db-wal").stat().st_size  # the system now refuses to let it grow
    resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, (full, no_limit))
    failed = await host.slash("poker", card="7")
    assert failed.private and "Sorry, something" in failed.text
    [error] = [line for line in host.logged.splitlines() if " ERROR " in line]
    assert "Traceback" in error and "sqlite3.OperationalError" in error

    resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, (no_limit, no_limit))
    await host.slash("poker", card="7")
    assert len(stored()) == 2 and results(host) == stored()
    assert_totals_match_a_recount(DATABASE)


@pytest.mark.parametrize("offset", [0, 3 * 4096])
async def test_a_corrupt_database_is_named_and_left_alone(host, path, offset):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(b"\xff" * 4096)
    before = path.read_bytes()
    status, [line] = await host.finish("run")
    assert status == 2 and "Restore a backup" in line
    assert path.read_bytes() == before


async def test_a_read_only_database_is_named(host, path):
    path.chmod(0o444)
    if os.geteuid() == 0:  # root may write anything, until it gives that up
        host.command = ("setpriv", "--bounding-set=-dac_override", *host.command)
    status, [line] = await host.finish("run")
    assert status == 2 and "Let this user write" in line


async def test_a_migration_that_fails_halfway_changes_nothing(host):
    DATABASE.write_bytes(FORMAT_1.read_bytes())
    query(DATABASE, "CREATE TABLE duels (in_the_way)")  # the script makes `draws` first
    before = dump(DATABASE)
    status, lines = await host.finish("run")
    assert status == 2 and "Could not upgrade" in lines[-1]
    [backup] = Path().glob("poker.db.v1-*.bak")
    assert dump(DATABASE) == dump(backup) == before

    query(DATABASE, "DROP TABLE duels")
    await host.run()
    assert "Swap cards" in (await host.slash("draw")).text


async def test_play_goes_on_through_a_backup_and_an_export(host):
    await host.run()
    async with load(host, players=5, pause=0.03) as playing:
        before = len(results(host))
        assert (await host.finish("backup", "copy.db"))[0] == 0
        status, rows = await host.finish("export")
        assert not any(task.done() and task.exception() for task in playing)
    assert status == 0 and before <= count("copy.db", "hands") < len(rows) <= len(stored()) + 1
    assert_totals_match_a_recount("copy.db")
    assert not re.search("ERROR|WARNING", host.logged)


async def test_a_duel_and_a_draw_outlive_kill_9_and_settle_once(host):
    await host.run()
    draw = await host.slash("draw")
    table = await host.press(await host.slash("duel", opponent=2), "Accept", 2)
    hands = [await host.press(table, "My hand", who) for who in (1, 2)]
    await host.stop(signal.SIGKILL)
    await host.run()
    again = await host.press(table, "My hand", 2)
    assert again.text.split("<t:")[0] == hands[1].text.split("<t:")[0]  # its time begins anew
    presses = [(draw, 1), (hands[0], 1), (hands[1], 2)] * 2
    await asyncio.gather(*(host.press(on, "Draw", who) for on, who in presses))
    assert await host.stop() == 0
    assert "Head to head" in host.messages[table.message_id].text
    assert count(DATABASE, "hands") == 3 and "ERROR" not in host.logged


async def test_debug_logs_are_a_line_an_event_and_hold_no_secret(host):
    await host.run(POKER_LOG_LEVEL="debug")
    for command, options in (("poker", {"card": "7"}), ("draw", {}), ("duel", {"opponent": 2})):
        await host.slash(command, name="Two\nlines", **options)
    await host.stop()
    seeds = " UNION ".join(f"SELECT seed FROM {table}" for table in ("players", "draws", "duels"))
    secrets = [form for (s,) in query(DATABASE, seeds) for form in (s.hex(), repr(s)[2:30])]
    assert not [secret for secret in (TOKEN, *secrets) if secret in host.logged]
    assert " DEBUG " in host.logged
    assert all(re.match(r"\S+Z [A-Z]+ \S+: ", line) for line in host.logged.splitlines())


async def test_a_hand_of_holdem_outlives_kill_9_with_the_same_cards(host):
    await host.run()
    crowd = Crowd(host)
    await crowd.open(3)
    await until(lambda: crowd.to_act)
    await crowd.move("Raise to 40")

    async def seats():
        shown = [await host.slash("holdem", who) for who in range(1, 4)]
        return [re.sub("<t:.*>", "", seat.text) for seat in shown]

    before = await seats()
    await host.stop(signal.SIGKILL)
    await host.run()
    assert await seats() == before and "raised to 40" in before[0]
