"""Stores what each server's managers have chosen with `/setup`."""

from datetime import UTC, date
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.poker.language import ENGLISH
from bot.poker.periods import Calendar
from bot.store import matches
from bot.store.sql import Sql


class Setup(NamedTuple):
    calendar: Calendar = Calendar()
    quiet: bool = False
    results_channel: int | None = None
    language_code: str = ENGLISH.code


class SetupChanged(NamedTuple):
    """A note that a server's settings have been saved or deleted."""

    server_id: int


async def setup(sql: Sql, server_id: int) -> Setup:
    row = await sql.cached(
        "SELECT * FROM servers WHERE server_id = :server_id", server_id=server_id
    )
    if row is None:
        return Setup()
    zone = UTC if row["timezone"] == "UTC" else ZoneInfo(row["timezone"])
    calendar = Calendar(zone, date.fromisoformat(row["changed_on"]), row["applies_from"])
    return Setup(calendar, bool(row["quiet"]), row["results_channel"], row["language"])


async def quiet_ids(sql: Sql) -> set[int]:
    return {row["server_id"] for row in await sql.run("SELECT server_id FROM servers WHERE quiet")}


async def language_codes(sql: Sql) -> dict[int, str]:
    """Returns the language of each server that has not kept to English."""
    rows = await sql.run(
        "SELECT server_id, language FROM servers WHERE language != :english", english=ENGLISH.code
    )
    return {row["server_id"]: row["language"] for row in rows}


async def today(sql: Sql, server_id: int, now: float) -> date:
    return (await setup(sql, server_id)).calendar.day(now)


async def save(sql: Sql, server_id: int, chosen: Setup) -> None:
    await sql.save(
        "servers",
        {"server_id": server_id},
        timezone=str(chosen.calendar.zone),
        changed_on=chosen.calendar.changed_on.isoformat(),
        applies_from=chosen.calendar.applies_from,
        quiet=chosen.quiet,
        results_channel=chosen.results_channel,
        language=chosen.language_code,
    )
    sql.clear_cache()
    sql.notes.append(SetupChanged(server_id))


async def remove(sql: Sql, server_id: int) -> None:
    """Deletes the server's own rows, and with them everything that refers to those rows."""
    for table in await _tables_of_servers(sql):
        await sql.run(f"DELETE FROM {table} WHERE server_id = :server_id", server_id=server_id)
    sql.clear_cache()
    sql.notes.append(SetupChanged(server_id))
    # The referee then looks at each of its matches, and takes down those that have gone.
    for match in await matches.in_server(sql, server_id):
        await matches.schedule(sql, match, deadline=0)


async def all_ids(sql: Sql) -> set[int]:
    """Returns the id of every server that has rows of its own, even if it has no players."""
    ids: set[int] = set()
    for table in await _tables_of_servers(sql):
        ids.update(row["server_id"] for row in await sql.run(f"SELECT server_id FROM {table}"))
    return ids


async def _tables_of_servers(sql: Sql) -> list[str]:
    """Returns the tables whose key is the server alone, so that a new one cannot be overlooked."""
    tables = await sql.run(
        """SELECT tables.name FROM sqlite_master AS tables, pragma_table_info(tables.name) AS keys
            WHERE tables.type = 'table' AND keys.pk
            GROUP BY tables.name HAVING group_concat(keys.name) = 'server_id'"""
    )
    return [table["name"] for table in tables]
