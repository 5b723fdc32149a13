"""Deletes people without holding up anybody's game.

A deletion begins by adding a row to `deletions`, which hides its people from every reader at once.
Their rows are then removed in short steps. Foreign keys take along all that is stored about a
player, but one player can have too many hands for one step, so the hands go first.

Each deletion has a serial number, and each player's row notes how many deletions came before it.
Someone who plays again in the meantime has a newer row, which the deletion leaves alone.
"""

from collections.abc import Awaitable, Callable, Iterable
from typing import NamedTuple

from bot.store import deletion_record, jobs, players, servers
from bot.store.sql import Sql

JOB = "deletion"
ROWS_A_STEP = 400

# Apart from their hands, a player has about this many rows.
_ROWS_A_PLAYER = 8


class DeletionTarget(NamedTuple):
    """Names who is deleted: one person everywhere, a whole server, or one person in one server."""

    user_id: int | None = None
    server_id: int | None = None

    @property
    def deleted(self) -> str:
        """Returns the fact whose hash the record of deletions stores. Its wording must never
        change.
        """
        return f"user {self.user_id} was deleted in server {self.server_id}"

    def where(self, user_column: str = "user_id") -> str:
        """Returns the SQL condition that finds these people. Run it with this value's fields."""
        if self.user_id is None and self.server_id is None:
            raise ValueError("name a user, a server or both")
        tests = {
            f"{user_column} = :user_id": self.user_id,
            "server_id = :server_id": self.server_id,
        }
        return " AND ".join(test for test, value in tests.items() if value is not None)


Leave = Callable[[Sql, DeletionTarget, float], Awaitable[None]]
"""A function of this type takes people out of one game's matches."""


class DeletionResult(NamedTuple):
    records: int
    name: str  # This is the name on one of the deleted records.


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
    their_rows = f"visible_players WHERE {whose.where()}"
    values = whose._asdict()
    records = await sql.value(f"SELECT count(*) FROM {their_rows}", **values)
    name = await sql.value(f"SELECT name FROM {their_rows} LIMIT 1", **values) or ""
    for leave in leaves:
        await leave(sql, whose, now)
    serial = await sql.value("UPDATE state SET deletions = deletions + 1 RETURNING deletions")
    await sql.insert("deletions", serial=serial, **values)
    sql.clear_cache()
    if whose.user_id is not None:
        # Their totals go now, so that the ranks of the players around them are right at once.
        await sql.run(f"DELETE FROM totals WHERE {whose.where()}", **values)
    if whose.user_id is not None and whose.server_id in (None, whose.user_id):
        # A person's direct messages are stored as a server that has the person's own id.
        await servers.remove(sql, whose.user_id)
    await jobs.add(sql, JOB, due=0)
    await step(sql)
    return DeletionResult(records, name)


def server_forgotten(server_id: int) -> str:
    """Returns the fact whose hash the record of deletions stores. Its wording must never change."""
    return f"the settings of server {server_id} were deleted"


async def forget_server(sql: Sql, server_id: int, now: float) -> None:
    """Deletes the server's settings and leagues, which `begin` leaves."""
    await deletion_record.add(sql, server_forgotten(server_id), now)
    await servers.remove(sql, server_id)


async def step(sql: Sql) -> bool:
    """Does a little of the newest deletion, and says whether any work is left.

    The newest goes first, so that one member's deletion never waits for a whole server's.
    """
    row = await sql.one(
        "SELECT serial, user_id, server_id FROM deletions ORDER BY serial DESC LIMIT 1"
    )
    if row is None:
        return False
    whose = DeletionTarget(row["user_id"], row["server_id"])
    rows_left = ROWS_A_STEP
    to_delete = await sql.run(
        f"""SELECT user_id, server_id, name FROM players
            WHERE {whose.where()} AND deletions_before < :serial LIMIT :n""",
        **row,
        n=rows_left // _ROWS_A_PLAYER + 1,
    )
    for player in to_delete:
        hands_deleted = await players.purge(sql, players.from_row(player), rows_left)
        rows_left -= hands_deleted + _ROWS_A_PLAYER
        if rows_left <= 0:
            return True
    await sql.run("DELETE FROM deletions WHERE serial = :serial", serial=row["serial"])
    return bool(await sql.one("SELECT 1 FROM deletions"))
