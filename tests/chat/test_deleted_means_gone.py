"""A deletion that is under way, and the bytes that it leaves."""

import asyncio
import random
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.poker.hand import Player
from bot.store import deletion, players, schema
from bot.store.deletion import DeletionTarget
from tests.support.records import assert_totals_match_a_recount, count, forget, give, query
from tests.support.simcord_room.night import Night


@pytest.fixture
def halted(monkeypatch):
    """Deletions begin, and get no further until this is undone."""
    with monkeypatch.context() as patches:
        patches.setattr(deletion, "step", lambda sql: asyncio.sleep(0, False))
        yield patches


@pytest.fixture
async def played(room, ann, bob):
    await ann.slash("poker", card="7")
    await bob.slash("poker", card="7")
    await (await Night(room, ann, bob).start()).play_to_the_end()


async def test_a_servers_deletion_is_whole_for_every_reader_at_once(
    room, ann, bob, played, halted, pokerbot
):
    boss = room.join("Boss", manager=True)
    await boss.press(await boss.slash("reset"), "Delete")
    assert count(room.path, "hands") == 2
    for command, options, empty in (
        ("leaderboard", {}, "Nobody is on this board yet.\n`/poker`"),
        ("stats", {"player": bob}, "not finished"),
        ("history", {}, "No hands"),
        ("verify", {}, "not finished"),
        ("verify", {"hand": 2}, "no finished"),
        ("verify", {"hand": 3}, "no finished"),
    ):
        assert empty in (await ann.slash(command, **options)).text
    assert "Nobody" in pokerbot("leaderboard").out and len(pokerbot("export").out.splitlines()) == 1
    assert pokerbot("export", "--format", "phh").out == ""

    assert "19 scoring hands" in (await ann.slash("poker", card="7")).text
    board = await ann.slash("leaderboard")
    assert "**1.** Ann" in board.text and "Bob" not in board.text
    halted.undo()
    assert pokerbot("backup", "copy.db").status == 0 and b"Bob" not in Path("copy.db").read_bytes()
    await forget(room.database, DeletionTarget(user_id=99))
    assert query(room.path, "SELECT user_id FROM hands") == [(ann.id,)]
    assert count(room.path, "holdem_events") == count(room.path, "deletions") == 0
    assert_totals_match_a_recount(room.path)


async def test_a_persons_deletion_is_whole_for_every_reader_at_once(
    ann, bob, played, halted, pokerbot
):
    await ann.press(await ann.slash("forget-me"), "Delete")
    seen = [await bob.slash(command) for command in ("leaderboard", "verify")]
    seen.append(await bob.slash("verify", hand=1))
    printed = pokerbot("export").out + pokerbot("export", "--format", "phh").out
    assert "Bob" in printed and "Ann" not in printed + "".join(each.text for each in seen)


async def test_someone_with_very_many_old_hands_is_asked_to_wait(
    room, ann, bob, halted, monkeypatch
):
    monkeypatch.setattr(players, "_HANDS_AT_ONCE", 3)
    await give(room.database, ann.player, "wwww")
    await ann.press(await ann.slash("forget-me"), "Delete")
    for refused in (await ann.slash("poker", card="7"), await bob.slash("duel", opponent=ann)):
        assert refused.private and "still being deleted" in refused.text
    assert count(room.path, "visible_hands") == 0


async def test_no_step_is_long(database, path):
    await give(database, Player(1, 9), "w" * 900)
    for user in range(2, 120):
        await give(database, Player(user, 9), "w")
    await database.write(9, lambda sql: deletion.begin(sql, DeletionTarget(server_id=9), 0, []))
    left = [1018, count(path, "hands")]
    while await database.write(9, deletion.step):
        left.append(count(path, "hands"))
    assert len(left) > 4 and max(map(int.__sub__, left, left[1:])) == deletion.ROWS_A_STEP
    assert count(path, "players") == 0


async def test_the_log_is_emptied_once_a_reader_lets_go(room, errors):
    member, log = room.join("Unmistakable"), Path("poker.db-wal")
    await member.slash("poker", card="7")
    with closing(sqlite3.connect(room.path, isolation_level=None)) as export:
        export.executescript("BEGIN; SELECT * FROM hands")
        assert "Deleted" in (await member.press(await member.slash("forget-me"), "Delete")).text
        await room.env.advance_time(11)
        assert b"Unmistakable" in log.read_bytes()
    await room.env.advance_time(5)
    assert b"Unmistakable" not in log.read_bytes() + room.path.read_bytes()
    assert log.stat().st_size < 100_000 and count(room.path, "jobs") == 0


async def test_no_stale_copy_reaches_a_backup_or_outlives_the_next_start(database, path, pokerbot):
    users = random.Random(1).sample(range(10**17, 10**18), 3000)

    async def enrol(sql):
        await sql.run("PRAGMA secure_delete = OFF")  # stands for the copies that it misses
        for user in users:
            await players.enrol(sql, Player(user, 9 + user % 2, f"name-of-{user}"))

    def traces(file):
        stored = Path(file).read_bytes()
        gone = [user for user in users if user % 2 == 0]
        return sum(str(user).encode() in stored or user.to_bytes(8) in stored for user in gone)

    await database.write(9, enrol)
    await forget(database, DeletionTarget(server_id=9))
    assert traces(path) and pokerbot("backup", "copy.db").status == 0 and not traces("copy.db")
    await schema.prepare(path)
    assert not traces(path) and count(path, "players") == sum(user % 2 for user in users)
