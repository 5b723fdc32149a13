"""Schedules the job that opens, announces and lists a server's nights."""

import math

from bot.store import jobs, servers
from bot.store.sql import Sql

JOB = "nights"
# A job of this kind is never due. Its row only records that a server's leagues have been waiting.
_WAITING = "nights-waiting"


async def schedule_upkeep(sql: Sql, server_id: int, due: float = 0, planned_at: float = 0) -> None:
    """Schedules the job, at once by default, and cancels any run that was waiting for a time.

    `planned_at` has the same meaning as in `jobs.add`.
    """
    # A job refers to its server's row, which does not exist until the settings have been saved.
    await servers.save(sql, server_id, await servers.setup(sql, server_id))
    await sql.run(
        "DELETE FROM jobs WHERE kind = :kind AND server_id = :server_id AND due > 0",
        kind=JOB,
        server_id=server_id,
    )
    await jobs.add(sql, JOB, due, server_id, planned_at=planned_at)


async def note_waiting(sql: Sql, server_id: int) -> None:
    await jobs.add(sql, _WAITING, math.inf, server_id)


async def take_waiting_servers(sql: Sql) -> list[int]:
    """Returns the ids of the servers that were noted as waiting, and forgets those notes."""
    rows = await sql.run("DELETE FROM jobs WHERE kind = :kind RETURNING server_id", kind=_WAITING)
    return [row["server_id"] for row in rows]
