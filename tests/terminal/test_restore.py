import shutil
import sqlite3
import time
import zoneinfo
from contextlib import closing
from pathlib import Path

import openpyxl
import pytest

from bot.poker.hand import Player
from bot.store import files, schema
from bot.store.copies import marks
from tests.support.records import count, dump, give, query
from tests.support.standin import GUILD, uid
from tests.terminal.copies import DATABASE, SAMPLES, back_up, go_to, in_use, seeds, start


@pytest.mark.parametrize("version", [8, 10])
def test_an_upgrade_is_no_copy_but_a_backup_of_that_release_is(version):
    assert not in_use(version)
    before = seeds()
    for file in Path().iterdir():
        file.unlink()
    shutil.copy(SAMPLES / f"format-{version}.sqlite", DATABASE)
    assert "in progress ended" in start() and not seeds() & before and not start()


def test_a_restore_leaves_no_seed_and_sets_the_database_aside_whole(pokerbot):
    in_use(12)
    pokerbot("backup", "copy.db")
    before, whole = seeds(), dump(DATABASE)
    done = pokerbot("restore", "copy.db")
    assert done.status == 0 and "games in progress ended" in done.out
    assert seeds() and not seeds() & before and not start()
    assert query(DATABASE, "SELECT season FROM holdem_events WHERE number = 15") == [(None,)]
    [aside] = Path().glob("*.replaced-*/poker.db")
    assert dump(aside) == whole and str(aside) in pokerbot("restore").out


@pytest.mark.parametrize("content", [b"", b"not a database" * 100, "cut short", "newer", None])
def test_a_bad_copy_changes_nothing(pokerbot, content):
    in_use(12)
    before, sound = dump(DATABASE), DATABASE.read_bytes()
    if content is not None:
        Path("copy").write_bytes(
            {"cut short": sound[:50_000], "newer": sound}.get(content, content)
        )
    if content == "newer":
        query("copy", "PRAGMA user_version = 99")
    done = pokerbot("restore", "copy")
    assert done.status == 2 and ("upgrade this one" in done.err) == (content == "newer")
    assert dump(DATABASE) == before and not list(Path().glob("*.re*")) and not start()


def test_a_restore_repeats_the_deletions_made_since_and_no_others(pokerbot):
    in_use(12)
    pokerbot("forget", "--user", uid(2))
    query(DATABASE, f"INSERT INTO players VALUES ({uid(2)}, {GUILD}, 'Back', zeroblob(32), 99)")
    pokerbot("backup", "copy.db")
    pokerbot("forget", "--user", uid(1))
    for _ in range(2):
        assert "Repeated 1 deletion " in pokerbot("restore", "copy.db").out
        assert str(uid(1)) not in dump(DATABASE) and "Back" in dump(DATABASE)
    pokerbot("forget", "--server", GUILD)
    pokerbot("restore", "copy.db")
    assert count(DATABASE, "leagues") == count(DATABASE, "servers") == 0


def test_a_destroyed_database_is_replaced_and_that_is_said(pokerbot):
    in_use(12)
    pokerbot("backup", "copy.db")
    DATABASE.write_bytes(b"junk" * 1000)
    assert "Repeat any deletions" in pokerbot("restore", "copy.db").out
    assert count(DATABASE, "leagues") == 1


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_move_lets_games_go_on_once_and_in_one_place(pokerbot, monkeypatch, tmp_path, by_hand):
    in_use(12)
    before = seeds()
    assert pokerbot("move", "moving.db").status == 0
    assert "in progress ended" in start()  # what stays behind is a copy
    Path("new").mkdir()
    monkeypatch.chdir("new")
    for goes_on in (True, False):
        if by_hand:
            shutil.copy(tmp_path / "moving.db", DATABASE)
        else:
            pokerbot("restore", tmp_path / "moving.db")
        start()
        assert (seeds() == before) == goes_on
        marks.write(DATABASE, marks.read(DATABASE) + 1)  # as a running bot does


def test_a_file_for_moving_is_a_plain_copy_after_two_days(pokerbot, monkeypatch):
    in_use(12)
    pokerbot("move", "moving.db")
    later = time.time() + marks.MOVE_TAKES + 1
    monkeypatch.setattr("bot.clock.Clock.now", lambda _: later)
    assert "in progress ended" in pokerbot("restore", "moving.db").out


def test_games_go_on_after_a_move_that_was_run_twice(pokerbot, monkeypatch, tmp_path):
    in_use(12)
    before = seeds()
    for file in ("lost.db", "lost.db", "moving.db"):
        pokerbot("move", file)
    go_to(tmp_path / "new", monkeypatch)
    assert "go on" in pokerbot("restore", "../moving.db").out
    assert not start() and seeds() == before
    monkeypatch.chdir(tmp_path)
    assert "in progress ended" in start()


def test_a_move_says_so_if_it_has_to_end_the_games(pokerbot):
    in_use(12)
    pokerbot("backup", "copy.db")
    shutil.copy("copy.db", DATABASE)
    assert "in progress ended" in pokerbot("move", "moving.db").out


def test_games_go_on_where_the_bot_was_tried_for_longer_than_it_has_run(
    pokerbot, monkeypatch, tmp_path
):
    in_use(12)
    before = seeds()
    pokerbot("move", "moving.db")
    go_to(tmp_path / "new", monkeypatch)
    start()
    marks.write(DATABASE, 1000)
    assert "go on" in pokerbot("restore", "../moving.db").out
    assert not start() and seeds() == before


def test_a_restore_needs_no_room_on_the_disk_of_the_backups(pokerbot, monkeypatch):
    def write_whole(path, text):
        if path.parent.name == "backups":
            raise OSError("No space left on device")
        real_write(path, text)

    in_use(12)
    backup, real_write = back_up(), files.write_whole
    monkeypatch.setattr(files, "write_whole", write_whole)
    assert pokerbot("restore", backup).status == 0


def test_a_file_for_moving_that_cannot_be_spent_is_to_be_deleted(pokerbot):
    in_use(12)
    pokerbot("move", "moving.db")
    with closing(sqlite3.connect("moving.db")) as file, file:
        file.execute(
            "CREATE TRIGGER stuck BEFORE UPDATE ON state WHEN old.moved_at AND "
            "new.mark = old.mark AND new.moved_at IS NULL "
            "BEGIN SELECT raise(FAIL, 'read-only'); END"
        )
    assert "Delete moving.db" in pokerbot("restore", "moving.db").out


def test_an_old_sqlite_is_named_by_the_bot_and_the_doctor(pokerbot, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    assert "FAIL  database: pokerbot needs SQLite 3.35" in pokerbot("doctor", "--offline").out


async def test_a_lock_at_the_start_may_pass_and_damage_may_not(path, monkeypatch):
    connect = schema.connect
    monkeypatch.setattr(schema, "connect", lambda path, **how: connect(path, **how, timeout=0.01))
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(schema.UnusableDatabase) as locked:
            await schema.prepare(path)
    Path(path).write_bytes(b"junk" * 1000)
    with pytest.raises(schema.UnusableDatabase) as damaged:
        await schema.prepare(path)
    assert locked.value.is_temporary and not damaged.value.is_temporary


def test_time_zones_come_from_the_package(pokerbot):
    zoneinfo.reset_tzpath(["/usr/share/zoneinfo"])
    pokerbot("classify", "as ks qs js ts")
    assert zoneinfo.TZPATH == ()


async def test_a_workbook_keeps_ids_whole_and_names_as_text(pokerbot, database, monkeypatch):
    await give(database, Player(uid(1), GUILD, "=1+1"), "wlw")
    monkeypatch.setattr("bot.terminal.workbook.ROWS_A_SHEET", 3)
    assert pokerbot("export", "--output", "hands.XLSX").status == 0
    first, second = openpyxl.load_workbook("hands.XLSX")
    cells = {head.value: cell for head, cell in zip(first[1], first[2], strict=True)}
    assert (cells["user_id"].value, cells["hand"].value) == (str(uid(1)), 1)
    assert (cells["name"].value, cells["name"].data_type) == ("=1+1", "s")
    assert (first.max_row, second.max_row) == (3, 2)
    assert Path("hands.XLSX").stat().st_mode & 0o077 == 0
    assert pokerbot("export", "--format", "phh", "--output", "other.xlsx").status == 2


def test_a_file_for_moving_is_spent_by_its_restore_and_by_play_since(
    pokerbot, monkeypatch, tmp_path
):
    in_use(12)
    pokerbot("move", "moving.db")
    shutil.copy("moving.db", "duplicate.db")
    assert "go on" in pokerbot("restore", "moving.db").out
    assert "ended" in pokerbot("restore", "duplicate.db").out
    Path("third").mkdir()
    monkeypatch.chdir("third")
    assert "ended" in pokerbot("restore", tmp_path / "moving.db").out
