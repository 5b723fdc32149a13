"""Facts about people that outlast their deletion for a while, each as a keyed hash alone."""

import hmac

from bot.store.sql import Sql


def hashed(secret: bytes, fact: str) -> bytes:
    return hmac.digest(secret, fact.encode(), "sha256")


async def remember(sql: Sql, fact: str, now: float, seconds: float) -> None:
    await expire(sql, now)
    await sql.save("memories", {"hash": await _hash_of(sql, fact)}, until=now + seconds)


async def recalls(sql: Sql, fact: str, now: float) -> bool:
    known = "SELECT 1 FROM memories WHERE hash = :hash AND until > :now"
    return bool(await sql.one(known, hash=await _hash_of(sql, fact), now=now))


async def expire(sql: Sql, now: float) -> None:
    await sql.run("DELETE FROM memories WHERE until <= :now", now=now)


async def _hash_of(sql: Sql, fact: str) -> bytes:
    return hashed(await sql.value("SELECT secret FROM state"), fact)
