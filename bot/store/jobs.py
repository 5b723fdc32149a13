"""Stores timed work that belongs to no match, such as a deletion or a weekly post."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from bot.store.sql import Sql

# If the clock is set back by no more than this, no job is planned again.
_SMALL_CORRECTION_SECONDS = 60


class Job(NamedTuple):
    """Holds one piece of timed work. `server_id` is None for the bot's own work."""

    id: int
    kind: str
    server_id: int | None
    due: float
    subject: str
    planned_at: float


@dataclass(frozen=True)
class JobAdded:
    """The note that a change has added a job, so the job runner must look at the table again."""


async def add(
    sql: Sql,
    kind: str,
    due: float,
    server_id: int | None = None,
    subject: str = "",
    *,
    planned_at: float = 0,
) -> None:
    """Adds a job. A server's job goes when its settings do.

    A job with `planned_at` also runs as soon as the clock is set back to before that time, so
    that it can plan itself again. Its `due` may be infinite, if it waits for nothing else.
    """
    await sql.insert(
        "jobs", kind=kind, server_id=server_id, due=due, subject=subject, planned_at=planned_at
    )
    sql.notes.append(JobAdded())


async def due(sql: Sql, by: float) -> list[Job]:
    """Returns the jobs that are due, and those that were planned while the clock was ahead."""
    select = """SELECT * FROM jobs WHERE id IN (
        SELECT id FROM jobs WHERE due <= :by UNION ALL SELECT id FROM jobs WHERE planned_at > :ahead
    ) ORDER BY due"""
    found = await sql.run(select, by=by, ahead=by + _SMALL_CORRECTION_SECONDS)
    return [Job(**row) for row in found]


async def next_due(sql: Sql, after: float) -> float | None:
    select = "SELECT min(due) FROM jobs WHERE due > :after AND due < :never"
    due: float | None = await sql.value(select, after=after, never=math.inf)
    return due


async def finish(sql: Sql, job: Job) -> None:
    await sql.run("DELETE FROM jobs WHERE id = :id", id=job.id)


async def remove_from(sql: Sql, kind: str, server_id: int, first_subject: str) -> None:
    """Removes a server's jobs of one kind whose subject is `first_subject` or sorts after it."""
    await sql.run(
        "DELETE FROM jobs WHERE kind = :kind AND server_id = :server_id AND subject >= :first",
        kind=kind,
        server_id=server_id,
        first=first_subject,
    )
