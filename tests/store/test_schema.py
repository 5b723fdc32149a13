from pathlib import Path

import pytest

from bot.store import schema
from bot.store.connecting import UnusableDatabase
from tests.support.records import dump, query


async def test_writes_are_durable(database):
    assert await database.write(1, lambda sql: sql.value("PRAGMA journal_mode")) == "wal"
    assert await database.write(1, lambda sql: sql.value("PRAGMA synchronous")) == 2  # FULL


async def test_a_newer_database_is_refused_and_left_untouched(path):
    query(path, "PRAGMA journal_mode = DELETE")
    query(path, "PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(UnusableDatabase, match="newer pokerbot"):
        await schema.prepare(path)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


async def test_another_programs_database_is_refused():
    query("notes.db", "CREATE TABLE notes (text)")
    with pytest.raises(UnusableDatabase, match="another program's"):
        await schema.prepare(Path("notes.db"))


@pytest.mark.parametrize("where", ["no/such/folder.db", "."])
async def test_a_path_that_cannot_be_a_database_names_the_setting(where):
    with pytest.raises(UnusableDatabase, match="POKER_DATABASE"):
        await schema.prepare(Path(where), create=True)


async def test_a_migration_applies_wholly_or_not_at_all(path, monkeypatch):
    before, released = dump(path), schema.migrations()
    monkeypatch.setattr(schema, "migrations", lambda: [*released, "CREATE TABLE a (b); OOPS;"])
    with pytest.raises(UnusableDatabase, match="Could not upgrade"):
        await schema.prepare(path)
    assert dump(path) == before
    assert query(path, "PRAGMA user_version") == [(len(released),)]
