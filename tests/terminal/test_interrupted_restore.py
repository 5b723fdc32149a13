"""A restore that is killed leaves the old database or the new one, and can be run again.

A kill is staged by copying the whole folder before and after each change to a file in it.
"""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.store.copies import marks
from tests.support.records import count, query
from tests.terminal.copies import DATABASE, go_to, in_use, seeds, start


def folders_at_each_step(run, monkeypatch, scratch):
    here, folders = Path.cwd(), []

    def photograph():
        folders.append(shutil.copytree(here, scratch / f"killed-{len(folders)}"))

    def watched(change):
        def step(*arguments, **named):
            result = change(*arguments, **named)
            photograph()
            return result

        return step

    with monkeypatch.context() as patch:
        for name in ("rename", "replace", "unlink"):
            patch.setattr(os, name, watched(getattr(os, name)))
        patch.setattr(marks, "write", watched(marks.write))
        patch.setattr(shutil, "copy", watched(shutil.copy))
        run()
    return folders


def leave_a_change_in_the_log():
    """Leaves the files as a killed bot would, with a name that only the write-ahead log has."""
    with closing(sqlite3.connect(DATABASE, isolation_level=None)) as bot:
        bot.execute("UPDATE players SET name = 'Latest'")
        files = {path: path.read_bytes() for path in Path().glob("poker.db*")}
    for path, content in files.items():
        path.write_bytes(content)


@pytest.mark.parametrize("command", ["backup", "move"])
def test_a_restore_that_is_killed_at_any_step_leaves_one_whole_database(
    pokerbot, monkeypatch, tmp_path, command
):
    go_to(tmp_path / "first", monkeypatch)
    in_use()
    hands, before = count(DATABASE, "hands"), seeds()
    (tmp_path / "second").mkdir()
    pokerbot(command, tmp_path / "second" / "copy.db")
    go_to(tmp_path / "second", monkeypatch)
    in_use(10)
    old_seeds = seeds()
    leave_a_change_in_the_log()

    found = []
    for folder in folders_at_each_step(
        lambda: pokerbot("restore", "copy.db"), monkeypatch, tmp_path
    ):
        again = shutil.copytree(folder, f"{folder}-again")
        monkeypatch.chdir(folder)
        assert not start(), "the start took it for a copy, and ended its games"
        is_old = query(DATABASE, "SELECT DISTINCT name FROM players") == [("Latest",)]
        found.append("old" if is_old else "new")
        if is_old:
            assert seeds() == old_seeds
        else:
            assert count(DATABASE, "hands") == hands and (seeds() == before) == (command == "move")
        if found[-2:] != [found[-1]] * 2:  # To save time, it is run again once from each side.
            monkeypatch.chdir(again)
            assert pokerbot("restore", "copy.db").status == 0 and not start()
            assert count(DATABASE, "hands") == hands and (seeds() == before) == (command == "move")
    assert found[0] == "old" and found[-1] == "new"


def test_a_restore_waits_until_no_other_program_has_the_database_open(pokerbot):
    in_use()
    pokerbot("backup", "copy.db")
    before = seeds()
    with closing(sqlite3.connect(DATABASE)) as other:
        other.execute("SELECT * FROM state").fetchall()
        done = pokerbot("restore", "copy.db")
    assert done.status == 2 and "Close it first" in done.err and seeds() == before
