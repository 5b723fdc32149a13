"""Stores each league: its channel, its schedule, and the plan that its nights start from."""

import json
from datetime import date, time, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.leagues.repeat import Repeat
from bot.leagues.schedule import Schedule
from bot.leagues.store import nights
from bot.leagues.store.nights import NightPlan
from bot.store import servers
from bot.store.sql import Row, Sql


class League(NamedTuple):
    id: int
    channel_id: int
    schedule: Schedule
    plan: NightPlan


async def in_server(sql: Sql, server_id: int) -> list[League]:
    select = "SELECT * FROM leagues WHERE server_id = :server_id"
    server_zone = (await servers.setup(sql, server_id)).calendar.zone
    return [_league_from(row, server_zone) for row in await sql.run(select, server_id=server_id)]


async def count(sql: Sql, server_id: int) -> int:
    return len(await in_server(sql, server_id))


async def create(
    sql: Sql, server_id: int, channel_id: int, schedule: Schedule, plan: NightPlan
) -> League:
    await sql.insert("leagues", server_id=server_id, **_columns(channel_id, schedule, plan))
    league_id = await sql.value("SELECT last_insert_rowid()")
    return League(league_id, channel_id, schedule, plan)


async def save(sql: Sql, league: League) -> None:
    columns = _columns(league.channel_id, league.schedule, league.plan)
    await sql.update("leagues", {"id": league.id}, **columns)


async def delete(sql: Sql, league: League) -> None:
    await sql.run("DELETE FROM leagues WHERE id = :id", id=league.id)


async def use_day(sql: Sql, league: League, night_number: int, day: date) -> None:
    """Notes that a night stands for this day of the schedule, so that no other is opened for it."""
    await save(sql, league._replace(schedule=league.schedule.having_used(day)))
    await nights.set_league_day(sql, night_number, day)


def _league_from(row: Row, server_zone: tzinfo) -> League:
    schedule = Schedule(
        first_day=date.fromisoformat(row["first_day"]),
        at=time.fromisoformat(row["at"]),
        repeat=Repeat(row["repeat"]),
        zone=ZoneInfo(row["timezone"]) if row["timezone"] else server_zone,
        has_own_zone=row["timezone"] is not None,
        used_days=frozenset(date.fromisoformat(day) for day in json.loads(row["used_days"])),
    )
    return League(row["id"], row["channel_id"], schedule, NightPlan.from_row(row))


def _columns(channel_id: int, schedule: Schedule, plan: NightPlan) -> dict[str, object]:
    return {
        "channel_id": channel_id,
        "first_day": str(schedule.first_day),
        "at": str(schedule.at),
        "repeat": schedule.repeat.value,
        "timezone": schedule.own_zone_name,
        "used_days": json.dumps([str(day) for day in sorted(schedule.used_days)]),
        **plan.to_row(),
    }
