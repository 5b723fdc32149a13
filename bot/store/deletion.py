"""Deletes people. Foreign keys take along all that is stored about them."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from bot.store.database import NO_SERVER, Database
from bot.store.matches import Match
from bot.store.sql import Sql


class Whose(NamedTuple):
    """One person everywhere, one server, or one person in one server."""

    user_id: int | None = None
    server_id: int | None = None

    def where(self, user_column: str = "user_id") -> str:
        """The condition that finds them, to run with this value's fields."""
        if self.user_id is None and self.server_id is None:
            raise ValueError("name a user, a server or both")
        tests = {
            f"{user_column} = :user_id": self.user_id,
            "server_id = :server_id": self.server_id,
        }
        return " AND ".join(test for test, value in tests.items() if value is not None)


Leave = Callable[[Sql, Whose, float], list[Match]]
"""Takes people out of one game's matches, and says which ones that changed."""


class Forgotten(NamedTuple):
    records: int
    name: str  # on one of them
    changed: list[Match]


async def forget(
    database: Database, whose: Whose, now: float, leaves: Iterable[Leave]
) -> Forgotten:
    def delete(sql: Sql) -> Forgotten:
        them = f"players WHERE {whose.where()}"
        records = sql.value(f"SELECT count(*) FROM {them}", **whose._asdict())
        name = sql.value(f"SELECT name FROM {them} LIMIT 1", **whose._asdict()) or ""
        changed = [match for leave in leaves for match in leave(sql, whose, now)]
        sql.run(f"DELETE FROM {them}", **whose._asdict())
        return Forgotten(records, name, changed)

    forgotten = await database.write(whose.server_id or NO_SERVER, delete)
    await database.scrub()
    return forgotten
