"""Stores a server's seasons, and which nights belong to each."""

from typing import NamedTuple

from bot.poker.league.season import Scale
from bot.store.sql import Row, Sql


class Season(NamedTuple):
    number: int
    # The first season's name is empty, because nobody chose one. `views/names.py` words it.
    name: str = ""
    scale: Scale = Scale.TOP_HEAVY
    # Only this many of each person's best nights count. None means that every night does.
    best: int | None = None
    # Each knockout of a person adds this many points to the night in which it was made.
    knockout_points: int = 0


class PastNight(NamedTuple):
    number: int
    day: str
    is_friendly: bool
    # A night is unfinished if nobody played on, and no manager has said that it counts.
    is_unfinished: bool


# Every server starts in this season, which is not stored until something happens in it.
FIRST = Season(number=1)


async def every(sql: Sql, server_id: int) -> list[Season]:
    """Returns a server's seasons, newest first. There is always at least one."""
    select = "SELECT * FROM seasons WHERE server_id = :server_id ORDER BY number DESC"
    found = await sql.run(select, server_id=server_id)
    if not found:
        return [FIRST]
    return [_season_from(row) for row in found]


async def how_many(sql: Sql, server_id: int) -> int:
    """Returns the number of seasons that are stored for a server."""
    select = "SELECT count(*) FROM seasons WHERE server_id = :server_id"
    return int(await sql.value(select, server_id=server_id))


async def current(sql: Sql, server_id: int) -> Season:
    return (await every(sql, server_id))[0]


async def numbered(sql: Sql, server_id: int, number: int | None) -> Season:
    """Returns the season with this number, or the current season if there is no such season."""
    found = await every(sql, server_id)
    return next((season for season in found if season.number == number), found[0])


async def save(sql: Sql, server_id: int, season: Season) -> None:
    await sql.run("INSERT OR IGNORE INTO tournament_servers VALUES (:id)", id=server_id)
    key = {"server_id": server_id, "number": season.number}
    await sql.save(
        "seasons",
        key,
        name=season.name,
        scale=season.scale,
        best=season.best,
        knockout_points=season.knockout_points,
    )


async def close(sql: Sql, server_id: int, number: int, next_name: str) -> Season | None:
    """Closes a season, and starts the next with the same scoring.

    Returns the closed season, or None if it was not open.
    """
    closing = await current(sql, server_id)
    if closing.number != number:
        return None
    await save(sql, server_id, closing)
    await save(sql, server_id, closing._replace(number=number + 1, name=next_name))
    return closing


async def remove_all(sql: Sql, server_id: int) -> None:
    await sql.run("DELETE FROM seasons WHERE server_id = :server_id", server_id=server_id)


async def add_night(sql: Sql, season: Season, night_number: int) -> None:
    """Makes a finished night part of a season. The caller must then score the season again."""
    await sql.update("holdem_events", {"number": night_number}, season=season.number)
    await sql.update("nights", {"event": night_number}, unfinished_in=None)


async def note_unfinished(sql: Sql, server_id: int, night_number: int) -> None:
    """Notes the season that an unfinished night will count for, if a manager makes it count."""
    season = await current(sql, server_id)
    await sql.update("nights", {"event": night_number}, unfinished_in=season.number)


async def past_nights(sql: Sql, server_id: int, season: int) -> list[PastNight]:
    """Returns a season's past nights, latest first, with the unfinished ones but no final."""
    found = await sql.run(
        """SELECT number, is_friendly, unfinished_in,
                (SELECT day FROM holdem_players WHERE event = number) AS day
            FROM holdem_events JOIN nights ON event = number
            WHERE tournament_of = :server_id AND :season IN (season, unfinished_in)
                AND number NOT IN (SELECT event FROM season_finals)
            ORDER BY number DESC""",
        server_id=server_id,
        season=season,
    )
    return [
        PastNight(
            number=row["number"],
            day=row["day"],
            is_friendly=bool(row["is_friendly"]),
            is_unfinished=row["unfinished_in"] is not None,
        )
        for row in found
    ]


def _season_from(row: Row) -> Season:
    return Season(
        number=row["number"],
        name=row["name"],
        scale=Scale(row["scale"]),
        best=row["best"],
        knockout_points=row["knockout_points"],
    )
