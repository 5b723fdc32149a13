"""What a copy needs before it is played on: new seeds, and the deletions made since."""

import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path

from bot.clock import Clock
from bot.games.catalog import GAMES, LEAVES
from bot.store import deletion, marks, memory, players
from bot.store.connecting import connect
from bot.store.deletion import Whose
from bot.store.sql import Sql
from bot.text.english import count


async def make_safe(database: Path) -> int | None:
    """For a copy put in place by hand: how many games that ended. None if it is no copy."""
    async with changing(database) as sql:
        if not await marks.is_copy(database, sql):
            return None
        await marks.store(sql, marks.read(database) or 0)
        return await drop_seeds(sql, Clock().now())


async def drop_seeds(sql: Sql, now: float) -> int:
    await players.replace_seeds(sql)
    return sum([await game.drop_seeds(sql, now) for game in GAMES])


async def catch_up(sql: Sql, replaced: Path, now: float) -> str:
    """With the deletions that were made since the copy, and the numbers that were used."""
    try:
        with closing(sqlite3.connect(f"{replaced.as_uri()}?mode=ro", uri=True)) as old:
            [(secret, last_number)] = old.execute("SELECT secret, last_hand_number FROM state")
            remembered = set(old.execute("SELECT hash, until FROM memories"))
    except (sqlite3.Error, ValueError):
        return "The replaced database cannot be read. Repeat any deletions made since the copy."
    known = {(row["hash"], row["until"]) for row in await sql.run("SELECT * FROM memories")}
    since, repeated = {each for each, _ in remembered - known}, 0
    await sql.run(
        "UPDATE state SET secret = :secret, last_hand_number = max(last_hand_number, :number)",
        secret=secret,
        number=last_number,
    )
    for whose in await _all_that_could_be_deleted(sql):
        if memory.hashed(secret, whose.deleted) in since:
            await deletion.begin(sql, whose, now, LEAVES)
            repeated += 1
        server_id = whose.server_id if whose.user_id is None else None
        if server_id and memory.hashed(secret, deletion.server_forgotten(server_id)) in since:
            await deletion.forget_server(sql, server_id, now)
    while await deletion.step(sql):
        pass
    rows = [{"hash": each, "until": until} for each, until in remembered]
    await sql.save_all("memories", ("hash",), rows)
    return f"Repeated {count(repeated, 'deletion')} made since."


async def _all_that_could_be_deleted(sql: Sql) -> list[Whose]:
    found = await sql.run(
        """SELECT user_id, server_id FROM players UNION SELECT user_id, NULL FROM players
            UNION SELECT NULL, server_id FROM players UNION SELECT NULL, server_id FROM servers
            UNION SELECT NULL, server_id FROM tournament_servers"""
    )
    return [Whose(*row) for row in found]


@asynccontextmanager
async def changing(path: Path) -> AsyncIterator[Sql]:
    async with connect(path) as sql:
        await sql.script("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; BEGIN IMMEDIATE")
        yield sql
        await sql.connection.commit()
