"""Timed work that shows no game, such as a deletion or a weekly post."""

from typing import NamedTuple

from bot.store.sql import Sql


class Job(NamedTuple):
    id: int
    kind: str
    server_id: int | None  # None for the bot's own work
    due: float
    subject: str


async def add(
    sql: Sql, kind: str, due: float, server_id: int | None = None, subject: str = ""
) -> None:
    """A server's job goes when its settings do."""
    await sql.insert("jobs", kind=kind, server_id=server_id, due=due, subject=subject)


async def due(sql: Sql, by: float) -> list[Job]:
    found = await sql.run("SELECT * FROM jobs WHERE due <= :by ORDER BY due", by=by)
    return [Job(**row) for row in found]


async def next_due(sql: Sql, after: float) -> float | None:
    due: float | None = await sql.value("SELECT min(due) FROM jobs WHERE due > :after", after=after)
    return due


async def finish(sql: Sql, job: Job) -> None:
    await sql.run("DELETE FROM jobs WHERE id = :id", id=job.id)
