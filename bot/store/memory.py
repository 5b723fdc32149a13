"""Facts that must never reach the disk. They are in a table of the writer's, until it closes."""

from bot.store.sql import Sql

SCHEMA = "CREATE TEMP TABLE memories (fact TEXT PRIMARY KEY, until REAL NOT NULL);"


async def remember(sql: Sql, fact: str, now: float, seconds: float) -> None:
    await sql.run("DELETE FROM temp.memories WHERE until <= :now", now=now)
    await sql.save("temp.memories", {"fact": fact}, until=now + seconds)


async def recalls(sql: Sql, fact: str, now: float) -> bool:
    known = "SELECT 1 FROM temp.memories WHERE fact = :fact AND until > :now"
    return bool(await sql.one(known, fact=fact, now=now))
