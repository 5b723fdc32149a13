"""Deletes people. Foreign keys take their hands and totals along."""

from typing import NamedTuple

from bot.poker.duel import Duel
from bot.store import duels
from bot.store.database import Database

_HERE = "(?2 IS NULL OR server_id = ?2)"
_PLAYERS = f"players WHERE (?1 IS NULL OR user_id = ?1) AND {_HERE}"
_DUELS = f"duels WHERE (?1 IS NULL OR ?1 IN (challenger_id, opponent_id)) AND {_HERE}"


class Forgotten(NamedTuple):
    records: int
    stale_posts: list[duels.Post]  # the messages of the duels that this ended


async def forget(
    database: Database, now: int, *, user_id: int | None = None, server_id: int | None = None
) -> Forgotten:
    """One person everywhere, one server, or one person in one server."""
    if user_id is None and server_id is None:
        raise ValueError("name a user, a server or both")
    async with database.write() as sql:
        (records,) = await sql.one(f"SELECT count(*) FROM {_PLAYERS}", user_id, server_id)
        posts = []
        for (number,) in await sql.run(f"SELECT number FROM {_DUELS}", user_id, server_id):
            await duels.apply(sql, number, now, Duel.out_of_time)  # the other keeps their result
            if post := await duels.post(sql, number):
                posts.append(post)
            await duels.remove(sql, number)
        await sql.run(f"DELETE FROM {_PLAYERS}", user_id, server_id)
    await database.scrub()
    return Forgotten(records, posts)
