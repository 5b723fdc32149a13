"""What a copy needs before it is played on: new seeds, and the deletions made since.

Each function returns the sentences that tell the host what it did.
"""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from bot.games.catalog import GAMES, LEAVES
from bot.leagues.feature import LEAGUES
from bot.store import deletion, deletion_record, memory, players, servers
from bot.store.connecting import connect
from bot.store.copies import marks, record_files
from bot.store.deletion import DeletionTarget
from bot.store.deletion_record import DeletionRecord
from bot.store.sql import Sql
from bot.text.english import count


async def revive_in_place(database: Path, folder: Path | None, now: float) -> list[str]:
    """Revives a copy that was put in place by hand. Returns nothing if the database is no copy."""
    async with changing(database) as sql:
        is_copy = await marks.is_copy(database, sql)
        own = await deletion_record.read(sql)
        records = await record_files.find(database, deletion_record.database_id(own.secret), folder)
        # This is done for any database, because the bot is about to write over those records.
        deletions = await repeat_deletions(sql, records, now)
        if not is_copy:
            return []
        last_mark = marks.read(database) or 0
        await marks.store(sql, last_mark, previous_mark=last_mark)
        return [await drop_seeds(sql, now), deletions]


async def drop_seeds(sql: Sql, now: float) -> str:
    await players.replace_seeds(sql)
    ended = sum([await game.drop_seeds(sql, now) for game in GAMES])
    if not ended:
        return "Its seeds may have been shown since, so there are new ones."
    return (
        "Its seeds may have been shown since, so there are new ones, and "
        f"{count(ended, 'game')} in progress ended with no points."
    )


async def repeat_deletions(sql: Sql, records: Sequence[DeletionRecord], now: float) -> str:
    """Makes the deletions that these records list and that the database has not had."""
    if not records:
        return (
            "No record of its deletions was found, so anyone who was deleted after the copy was "
            "made is back. Repeat any deletions made since, with `pokerbot forget`."
        )
    own = await deletion_record.read(sql)
    missed: set[bytes] = set()
    for record in records:
        missed |= await deletion_record.merge(sql, record)
    repeated = await _delete(sql, own.secret, missed, now) if missed else 0
    days_run = max(record.days_run for record in (own, *records))
    await sql.run("UPDATE state SET days_run = :days_run", days_run=days_run)
    if days_run - own.days_run < deletion_record.DAYS_KEPT:
        return f"Repeated {count(repeated, 'deletion')} made since."
    return (
        f"Repeated {count(repeated, 'deletion')} made since. The record goes back only "
        f"{deletion_record.DAYS_KEPT} days, so repeat any older ones with `pokerbot forget`."
    )


@asynccontextmanager
async def changing(path: Path) -> AsyncIterator[Sql]:
    """Opens one transaction on a database that the bot is not running on."""
    async with connect(path) as sql:
        sql.add_hooks(LEAGUES.hooks)
        await sql.script("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; BEGIN IMMEDIATE")
        yield sql
        await sql.connection.commit()


async def _delete(sql: Sql, secret: bytes, hashes: set[bytes], now: float) -> int:
    """A hash cannot be turned back into an id, so everyone in the database is tried against it."""
    repeated = 0
    for whose in await _all_that_could_be_deleted(sql):
        if memory.hashed(secret, whose.deleted) in hashes:
            await deletion.begin_unrecorded(sql, whose, now, LEAVES)
            repeated += 1
        server_id = whose.server_id if whose.user_id is None else None
        if server_id and memory.hashed(secret, deletion.server_forgotten(server_id)) in hashes:
            await servers.remove(sql, server_id)
    while await deletion.step(sql):
        pass
    return repeated


async def _all_that_could_be_deleted(sql: Sql) -> list[DeletionTarget]:
    rows = await sql.run("SELECT user_id, server_id FROM players")
    user_ids = {row["user_id"] for row in rows}
    server_ids = {row["server_id"] for row in rows} | await servers.all_ids(sql)
    return [
        *(DeletionTarget(server_id=server_id) for server_id in sorted(server_ids)),
        *(DeletionTarget(user_id=user_id) for user_id in sorted(user_ids)),
        *(DeletionTarget(row["user_id"], row["server_id"]) for row in rows),
    ]
