"""The list of past deletions, which a restore repeats so that nobody deleted comes back.

A deletion is listed only as a hash of who was deleted, keyed by the database's secret.
"""

from typing import NamedTuple

from bot.store import jobs, memory
from bot.store.sql import Sql

JOB = "deletion-record"  # This job copies the list to its files.
DAYS_KEPT = 90  # Only the days on which the bot ran are counted.


class PastDeletion(NamedTuple):
    hash: bytes
    made_at: int
    kept_until_day: int


class DeletionRecord(NamedTuple):
    secret: bytes
    days_run: int
    deletions: tuple[PastDeletion, ...]


def database_id(secret: bytes) -> str:
    """Returns a name that a database shares with its copies alone, and that is safe to show."""
    return memory.hashed(secret, "the id of this database").hex()[:16]


async def add(sql: Sql, fact: str, now: float) -> None:
    """Lists a deletion. A second one of the same person gets a later time, even within a second."""
    await sql.run(
        """INSERT INTO deletion_record (hash, made_at, kept_until_day)
            SELECT :hash, max(:now, coalesce(max(made_at) + 1, 0)),
                (SELECT days_run FROM state) + :days_kept
            FROM deletion_record WHERE hash = :hash""",
        hash=await memory.hash_of(sql, fact),
        now=int(now),
        days_kept=DAYS_KEPT,
    )
    await jobs.add(sql, JOB, due=0)


async def read(sql: Sql) -> DeletionRecord:
    [state] = await sql.run("SELECT secret, days_run FROM state")
    rows = await sql.run("SELECT hash, made_at, kept_until_day FROM deletion_record")
    deletions = tuple(PastDeletion(**row) for row in rows)
    return DeletionRecord(state["secret"], state["days_run"], deletions)


async def merge(sql: Sql, other: DeletionRecord) -> set[bytes]:
    """Takes in another record of this database, and returns the hashes of what was news to it."""
    own = await read(sql)
    known = {(each.hash, each.made_at) for each in own.deletions}
    news = [
        each
        for each in other.deletions
        # The other record may be the older one, and list deletions that this one has let expire.
        if (each.hash, each.made_at) not in known and each.kept_until_day > own.days_run
    ]
    for each in news:
        await sql.insert("deletion_record", **each._asdict())
    return {each.hash for each in news}


async def expire(sql: Sql) -> None:
    await sql.run(
        "DELETE FROM deletion_record WHERE kept_until_day <= (SELECT days_run FROM state)"
    )
