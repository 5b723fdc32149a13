"""Remembers a few facts about people for a short while, even if those people are deleted.

Otherwise someone could delete their data to get a second stack or a second try. A fact is a
sentence such as "user 1 has been in game 2", and only its keyed hash is stored. So the wording of a
fact must never change.
"""

import hmac

from bot.store.sql import Sql


def hashed(secret: bytes, fact: str) -> bytes:
    return hmac.digest(secret, fact.encode(), "sha256")


async def hash_of(sql: Sql, fact: str) -> bytes:
    return hashed(await sql.value("SELECT secret FROM state"), fact)


async def remember(sql: Sql, fact: str, now: float, seconds: float) -> None:
    await sql.save("memories", {"hash": await hash_of(sql, fact)}, until=now + seconds)


async def is_remembered(sql: Sql, fact: str, now: float) -> bool:
    return now < await _remembered_until(sql, fact)


async def start_cooldown(sql: Sql, act: str, now: float, seconds: float) -> bool:
    """Notes an act that is allowed once in so many seconds. Returns False if it is too soon."""
    # A wait that is much longer than a cooldown was set while the clock was ahead.
    if now < await _remembered_until(sql, act) <= now + 2 * seconds:
        return False
    await remember(sql, act, now, seconds)
    return True


async def expire(sql: Sql, now: float) -> None:
    await sql.run("DELETE FROM memories WHERE until <= :now", now=now)


async def _remembered_until(sql: Sql, fact: str) -> float:
    select = "SELECT until FROM memories WHERE hash = :hash"
    return await sql.value(select, hash=await hash_of(sql, fact)) or 0.0
