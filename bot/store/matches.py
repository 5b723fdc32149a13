"""The one table of deadlines. A match is whatever has a deadline and a public message."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from bot.store.sql import Sql

# Goes before the stored stage of a match that has been set aside, so that the stage is not lost.
SET_ASIDE = "set aside: "


class Match(NamedTuple):
    game: str
    server_id: int
    number: int

    def __str__(self) -> str:
        return f"{self.game} {self.number}"


class Posting(NamedTuple):
    """A public message that was sent, with no word yet of whether it arrived."""

    slot: str  # what it is to the match
    page: int = 0
    keys: tuple[str, ...] = ()  # of its pings
    fingerprint: str = ""
    after: int = 0  # its id is greater than this


class Post(NamedTuple):
    """Where a match is shown."""

    channel_id: int | None = None
    message_id: int | None = None
    page: int = 0
    pings: tuple[tuple[int, tuple[str, ...]], ...] = ()  # each one's message, and the keys in it
    unconfirmed: tuple[Posting, ...] = ()
    leftovers: tuple[tuple[int, str], ...] = ()  # earlier messages, and the lines that they become


class Unreadable(Exception):
    """What is stored of this match makes no sense to the rules, so trying again will not help."""

    def __init__(self, number: int) -> None:
        super().__init__(number)
        self.number = number


class SetAside(Unreadable):
    """It has been found unreadable before. It is never loaded again, so its seed stays secret."""


@contextmanager
def loading(number: int) -> Iterator[None]:
    """Raises `Unreadable` for a failure, unless that is the machine's and so may pass."""
    try:
        yield
    except (Unreadable, MemoryError):
        raise
    except Exception as error:
        # SQLite gives its general code for a value that it cannot parse, and others for the disk.
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) != sqlite3.SQLITE_ERROR:
            raise
        raise Unreadable(number) from error


async def find(sql: Sql, number: int) -> Match | None:
    row = await sql.one("SELECT game, server_id, number FROM matches WHERE number = :n", n=number)
    return Match(**row) if row else None


async def schedule(sql: Sql, match: Match, deadline: float) -> None:
    """Starts a match, or moves its deadline."""
    key = {"number": match.number}
    await sql.save("matches", key, game=match.game, server_id=match.server_id, deadline=deadline)
    note_change(sql, match)


def note_change(sql: Sql, match: Match) -> None:
    """Notes that the match's messages and its deadline need another look after the commit."""
    sql.notes.append(match)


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
    row = await sql.one("SELECT * FROM matches WHERE number = :number", number=match.number)
    if row is None:
        return None
    place = row["channel_id"], row["message_id"], row["page"]
    try:
        pings = tuple((message_id, tuple(keys)) for message_id, keys in json.loads(row["pings"]))
        unconfirmed = tuple(
            Posting(slot, page, tuple(keys), *rest)
            for slot, page, keys, *rest in json.loads(row["unconfirmed"])
        )
        leftovers = tuple(map(tuple, json.loads(row["leftovers"])))
    except (ValueError, TypeError):  # play can go on without its list of earlier messages
        return Post(*place)
    return Post(*place, pings, unconfirmed, leftovers)


async def set_post(sql: Sql, match: Match, post: Post) -> None:
    row = post._asdict()
    row |= {column: json.dumps(row[column]) for column in ("pings", "unconfirmed", "leftovers")}
    await sql.update("matches", {"number": match.number}, **row)
