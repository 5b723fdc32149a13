"""Stores each league: its channel, its weekly schedule, and the plan that its nights start from."""

import json
from datetime import date, time
from typing import NamedTuple

from bot.leagues.store import nights
from bot.leagues.store.nights import NightPlan
from bot.poker.league.schedule import Weekly
from bot.store.sql import Row, Sql


class League(NamedTuple):
    id: int
    channel_id: int
    weekly: Weekly
    plan: NightPlan


async def in_server(sql: Sql, server_id: int) -> list[League]:
    select = "SELECT * FROM leagues WHERE server_id = :server_id"
    return [_league_from(row) for row in await sql.run(select, server_id=server_id)]


async def count(sql: Sql, server_id: int) -> int:
    return len(await in_server(sql, server_id))


async def create(
    sql: Sql, server_id: int, channel_id: int, weekly: Weekly, plan: NightPlan
) -> League:
    await sql.insert("leagues", server_id=server_id, **_columns(channel_id, weekly, plan))
    league_id = await sql.value("SELECT last_insert_rowid()")
    return League(league_id, channel_id, weekly, plan)


async def save(sql: Sql, league: League) -> None:
    columns = _columns(league.channel_id, league.weekly, league.plan)
    await sql.update("leagues", {"id": league.id}, **columns)


async def delete(sql: Sql, league: League) -> None:
    await sql.run("DELETE FROM leagues WHERE id = :id", id=league.id)


async def use_day(sql: Sql, league: League, night_number: int, day: date) -> None:
    """Notes that a night stands for this day of the schedule, so that no other is opened for it."""
    await save(sql, league._replace(weekly=league.weekly.having_used(day)))
    await nights.set_league_day(sql, night_number, day)


def _league_from(row: Row) -> League:
    weekly = Weekly(
        first_day=date.fromisoformat(row["first_day"]),
        at=time.fromisoformat(row["at"]),
        used_days=frozenset(date.fromisoformat(day) for day in json.loads(row["used_days"])),
    )
    return League(row["id"], row["channel_id"], weekly, NightPlan.from_row(row))


def _columns(channel_id: int, weekly: Weekly, plan: NightPlan) -> dict[str, object]:
    return {
        "channel_id": channel_id,
        "first_day": str(weekly.first_day),
        "at": str(weekly.at),
        "used_days": json.dumps([str(day) for day in sorted(weekly.used_days)]),
        **plan.to_row(),
    }
