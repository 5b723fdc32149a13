"""Deletes people: at once for every reader, and then in steps short enough to stall nobody.

Foreign keys take along all that is stored about a player. Only hands can be too many for that.
"""

from collections.abc import Awaitable, Callable, Iterable
from typing import NamedTuple

from bot.store import deletion_record, jobs, players, servers
from bot.store.matches import Match
from bot.store.sql import Sql

JOB = "deletion"
ROWS_A_STEP = 400

_ROWS_A_PLAYER = 8  # roughly, apart from their hands


class DeletionTarget(NamedTuple):
    """One person everywhere, one server, or one person in one server."""

    user_id: int | None = None
    server_id: int | None = None

    @property
    def deleted(self) -> str:
        """As a fact to remember."""
        return f"user {self.user_id} was deleted in server {self.server_id}"

    def where(self, user_column: str = "user_id") -> str:
        """The condition that finds them, to run with this value's fields."""
        if self.user_id is None and self.server_id is None:
            raise ValueError("name a user, a server or both")
        tests = {
            f"{user_column} = :user_id": self.user_id,
            "server_id = :server_id": self.server_id,
        }
        return " AND ".join(test for test, value in tests.items() if value is not None)


Leave = Callable[[Sql, DeletionTarget, float], Awaitable[list[Match]]]
"""Takes people out of one game's matches, and says which ones that changed."""


class DeletionResult(NamedTuple):
    records: int
    name: str  # on one of them
    changed: list[Match]


async def begin(
    sql: Sql, whose: DeletionTarget, now: float, leaves: Iterable[Leave]
) -> DeletionResult:
    """Starts a deletion, and records it so that a restore can repeat it."""
    forgotten = await begin_unrecorded(sql, whose, now, leaves)
    # Nothing is stored about a person who had no records, not even a hash.
    if forgotten.records or whose.user_id is None:
        await deletion_record.add(sql, whose.deleted, now)
    return forgotten


async def begin_unrecorded(
    sql: Sql, whose: DeletionTarget, now: float, leaves: Iterable[Leave]
) -> DeletionResult:
    """Hides their rows and takes the first step, which is usually all. A job takes any more."""
    them, values = f"visible_players WHERE {whose.where()}", whose._asdict()
    records = await sql.value(f"SELECT count(*) FROM {them}", **values)
    name = await sql.value(f"SELECT name FROM {them} LIMIT 1", **values) or ""
    changed = [match for leave in leaves for match in await leave(sql, whose, now)]
    serial = await sql.value("UPDATE state SET deletions = deletions + 1 RETURNING deletions")
    await sql.insert("deletions", serial=serial, **values)
    sql.clear_cache()
    if whose.user_id is not None:  # so that the ranks around them are right at once
        await sql.run(f"DELETE FROM totals WHERE {whose.where()}", **values)
    if whose.user_id is not None and whose.server_id in (None, whose.user_id):
        await servers.remove(sql, whose.user_id)  # their direct messages
    await jobs.add(sql, JOB, due=0)
    await step(sql)
    return DeletionResult(records, name, changed)


def server_forgotten(server_id: int) -> str:
    """A fact to remember."""
    return f"the settings of server {server_id} were deleted"


async def forget_server(sql: Sql, server_id: int, now: float) -> None:
    """Its own rows, which `begin` leaves."""
    await deletion_record.add(sql, server_forgotten(server_id), now)
    await servers.remove(sql, server_id)


async def step(sql: Sql) -> bool:
    """A little of the newest deletion, so that a small one never waits. True if more is left."""
    row = await sql.one(
        "SELECT serial, user_id, server_id FROM deletions ORDER BY serial DESC LIMIT 1"
    )
    if row is None:
        return False
    whose, budget = DeletionTarget(row["user_id"], row["server_id"]), ROWS_A_STEP
    doomed = await sql.run(
        f"""SELECT user_id, server_id, name FROM players
            WHERE {whose.where()} AND deletions_before < :serial LIMIT :n""",
        **row,
        n=budget // _ROWS_A_PLAYER + 1,
    )
    for player in doomed:
        budget -= await players.purge(sql, players.from_row(player), budget) + _ROWS_A_PLAYER
        if budget <= 0:
            return True
    await sql.run("DELETE FROM deletions WHERE serial = :serial", serial=row["serial"])
    return bool(await sql.one("SELECT 1 FROM deletions"))
