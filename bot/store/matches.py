"""Stores each match's next deadline, and where its public messages are.

A match is a game that has deadlines and a public message. Each game stores the rest itself.
"""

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
    """Describes a public message that has been sent, and that Discord has not yet confirmed."""

    slot: str  # This says whether it is the match's main message or a ping.
    page: int = 0
    keys: tuple[str, ...] = ()  # These name the pings that it carries.
    fingerprint: str = ""
    after: int = 0  # If it did arrive, its id is greater than this one.


class Post(NamedTuple):
    """Says which public messages show a match."""

    channel_id: int | None = None
    message_id: int | None = None
    page: int = 0
    # Each item is the id of a message with pings, and the keys of the pings in it.
    pings: tuple[tuple[int, tuple[str, ...]], ...] = ()
    unconfirmed: tuple[Posting, ...] = ()
    # Each item is the id of an earlier message, and the line that it is to be shortened to.
    leftovers: tuple[tuple[int, str], ...] = ()


class Unreadable(Exception):
    """What is stored of this match makes no sense to the rules, so trying again will not help."""

    def __init__(self, number: int) -> None:
        super().__init__(number)
        self.number = number


class SetAside(Unreadable):
    """The match was found unreadable before. It is never loaded again, so its seed stays secret."""


@contextmanager
def loading(number: int) -> Iterator[None]:
    """Turns a failure to load a match into `Unreadable`, unless the machine is at fault."""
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


async def in_server(sql: Sql, server_id: int) -> list[Match]:
    rows = await sql.run(
        "SELECT game, server_id, number FROM matches WHERE server_id = :id", id=server_id
    )
    return [Match(**row) for row in rows]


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
    """Returns the match's public messages, or None once the match has been removed."""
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
    except (ValueError, TypeError):  # Play can go on without the list of earlier messages.
        return Post(*place)
    return Post(*place, pings, unconfirmed, leftovers)


async def set_post(sql: Sql, match: Match, post: Post) -> None:
    row = post._asdict()
    row |= {column: json.dumps(row[column]) for column in ("pings", "unconfirmed", "leftovers")}
    await sql.update("matches", {"number": match.number}, **row)
