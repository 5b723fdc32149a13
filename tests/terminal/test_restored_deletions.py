"""Someone who was deleted stays deleted, whatever becomes of the database."""

import shutil
from pathlib import Path

import pytest

from bot.store.memory import hashed
from tests.support.records import dump, query
from tests.support.standin import GUILD, uid
from tests.terminal.copies import DATABASE, SAMPLES, back_up, go_to, in_use, lose, start


def is_stored(who):
    return str(uid(who)) in dump(DATABASE)


def come_back(who):
    row = f"{uid(who)}, {GUILD}, 'Back', zeroblob(32), deletions"
    query(DATABASE, f"INSERT INTO players SELECT {row} FROM state")


@pytest.mark.parametrize("loss", ["the file", "its content", "its folder", "it, to a fresh start"])
def test_a_deletion_outlives_the_loss_of_the_database(pokerbot, tmp_path, monkeypatch, loss):
    monkeypatch.setenv("POKER_BACKUPS", str(tmp_path / "disk") if loss == "its folder" else "off")
    (tmp_path / "disk").mkdir()
    go_to(tmp_path / "bot", monkeypatch)
    in_use()
    pokerbot("backup", "../copy.db")
    pokerbot("forget", "--user", uid(1))
    lose("*" if loss == "its folder" else "poker.db*")
    if loss == "its content":
        DATABASE.write_bytes(b"junk" * 1000)
    if loss == "it, to a fresh start":
        start()
        pokerbot("forget", "--server", GUILD)
    assert "Repeated 1 deletion " in pokerbot("restore", "../copy.db").out
    assert not is_stored(1) and is_stored(2)


def test_the_record_goes_with_backups_that_are_carried_to_another_machine(
    pokerbot, tmp_path, monkeypatch
):
    in_use()
    backup = back_up()
    pokerbot("forget", "--user", uid(1))
    go_to(tmp_path / "new", monkeypatch)
    assert "Repeated 1 deletion " in pokerbot("restore", backup).out and not is_stored(1)


def test_a_restore_that_finds_no_record_says_so_each_time(pokerbot, tmp_path, monkeypatch):
    in_use()
    pokerbot("backup", "copy.db")
    go_to(tmp_path / "new", monkeypatch)
    start()  # Another database's record is no record of this one.
    assert "No record of its deletions" in pokerbot("restore", "../copy.db").out


def test_a_copy_older_than_the_record_is_said_to_be(pokerbot):
    in_use()
    pokerbot("backup", "copy.db")
    query(DATABASE, "UPDATE state SET days_run = days_run + 90")
    assert "goes back only 90 days" in pokerbot("restore", "copy.db").out


def test_a_deletion_outlives_a_move_to_a_machine_where_the_bot_was_tried(
    pokerbot, tmp_path, monkeypatch
):
    in_use()
    pokerbot("backup", "copy.db")
    pokerbot("forget", "--user", uid(1))
    pokerbot("move", "moving.db")
    go_to(tmp_path / "new", monkeypatch)
    start()
    pokerbot("forget", "--server", GUILD)  # Clearing the trial's data must not clear the real.
    pokerbot("restore", "../moving.db")
    lose()
    assert "Repeated 1 deletion " in pokerbot("restore", "../copy.db").out
    assert not is_stored(1) and is_stored(2)


def test_a_copy_put_back_by_hand_has_its_deletions_repeated(pokerbot):
    in_use()
    pokerbot("backup", "copy.db")
    pokerbot("forget", "--user", uid(1))
    shutil.copy("copy.db", DATABASE)
    assert "Repeated 1 deletion " in start() and not is_stored(1)


def test_a_second_deletion_of_someone_who_came_back_is_repeated(pokerbot, monkeypatch):
    monkeypatch.setattr("bot.clock.Clock.now", lambda _: 1_800_000_000)
    in_use()
    pokerbot("forget", "--user", uid(1))
    come_back(1)
    pokerbot("backup", "copy.db")
    pokerbot("forget", "--user", uid(1))
    assert "Repeated 1 deletion " in pokerbot("restore", "copy.db").out and not is_stored(1)


def test_an_outdated_record_does_not_delete_someone_who_came_back(pokerbot):
    in_use()
    pokerbot("forget", "--user", uid(1))
    come_back(1)
    query(DATABASE, "UPDATE state SET days_run = days_run + 90")
    query(DATABASE, "DELETE FROM deletion_record")
    start()
    assert is_stored(1)


@pytest.mark.parametrize(("copy_has_it", "repeated"), [(False, 1), (True, 0)])
def test_a_deletion_that_the_last_release_remembered_is_repeated_unless_the_copy_had_it(
    pokerbot, copy_has_it, repeated
):
    for path in (DATABASE, "copy.db"):
        shutil.copy(SAMPLES / "format-15.sqlite", path)
    [(secret,)] = query(DATABASE, "SELECT secret FROM state")
    fact = hashed(secret, f"user {uid(1)} was deleted in server None")
    for path in [DATABASE, "copy.db"] if copy_has_it else [DATABASE]:
        query(path, "INSERT INTO memories VALUES (?, 2e9)", fact)
    assert f"Repeated {repeated} deletion" in pokerbot("restore", "copy.db").out
    assert is_stored(1) == copy_has_it


def test_a_backup_from_before_there_was_a_record_has_the_deletions_repeated(pokerbot):
    in_use(10)
    pokerbot("forget", "--user", uid(1))
    [from_the_upgrade] = Path().glob("*.bak")
    assert "Repeated 1 deletion " in pokerbot("restore", from_the_upgrade).out
