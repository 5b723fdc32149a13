"""The one table of deadlines. A match is whatever has a deadline and a public message."""

import json
from typing import NamedTuple

from bot.store.sql import Sql


class Match(NamedTuple):
    game: str
    server_id: int
    number: int


class Post(NamedTuple):
    """Where a match is shown."""

    channel_id: int | None = None
    message_id: int | None = None
    page: int = 0
    pings: tuple[tuple[int, tuple[str, ...]], ...] = ()  # each one's message, and the keys in it


async def schedule(sql: Sql, match: Match, deadline: float) -> None:
    """Starts a match, or moves its deadline."""
    key = {"number": match.number}
    await sql.save("matches", key, game=match.game, server_id=match.server_id, deadline=deadline)


async def due(sql: Sql, by: float) -> list[Match]:
    rows = await sql.run(
        "SELECT game, server_id, number FROM matches WHERE deadline <= :by ORDER BY deadline", by=by
    )
    return [Match(**row) for row in rows]


async def next_deadline(sql: Sql, after: float) -> float | None:
    deadline: float | None = await sql.value(
        "SELECT min(deadline) FROM matches WHERE deadline > :after", after=after
    )
    return deadline


async def remove(sql: Sql, match: Match) -> None:
    await sql.run("DELETE FROM matches WHERE number = :number", number=match.number)


async def post(sql: Sql, match: Match) -> Post | None:
    """None once the match has been removed."""
    row = await sql.one(
        "SELECT channel_id, message_id, page, pings FROM matches WHERE number = :number",
        number=match.number,
    )
    if row is None:
        return None
    pings = tuple((message_id, tuple(keys)) for message_id, keys in json.loads(row["pings"]))
    return Post(row["channel_id"], row["message_id"], row["page"], pings)


async def set_post(sql: Sql, match: Match, post: Post) -> None:
    row = post._asdict() | {"pings": json.dumps(post.pings)}
    await sql.update("matches", {"number": match.number}, **row)
