"""A server's seasons. Their standings are added up when a tournament ends."""

from typing import NamedTuple

from bot.poker.hand import Player
from bot.store import players
from bot.store.sql import Sql


class Season(NamedTuple):
    number: int
    name: str


class SeasonRow(NamedTuple):
    rank: int  # equal points share one
    player: Player
    points: int
    nights: int
    wins: int


FIRST = Season(1, "Season 1")


async def every(sql: Sql, server_id: int) -> list[Season]:
    """The current one first."""
    select = "SELECT number, name FROM seasons WHERE server_id = :id ORDER BY number DESC"
    return [Season(**row) for row in await sql.run(select, id=server_id)] or [FIRST]


async def current(sql: Sql, server_id: int) -> Season:
    return (await every(sql, server_id))[0]


async def close(sql: Sql, server_id: int, number: int, next_name: str) -> Season | None:
    """Starts the next. None if that season has been closed already."""
    closing = await current(sql, server_id)
    if closing.number != number:
        return None
    await sql.run("INSERT OR IGNORE INTO leagues VALUES (:server_id)", server_id=server_id)
    for season in (closing, Season(number + 1, next_name)):
        key = {"server_id": server_id, "number": season.number}
        await sql.save("seasons", key, name=season.name)
    return closing


async def remove_all(sql: Sql, server_id: int) -> None:
    await sql.run("DELETE FROM seasons WHERE server_id = :server_id", server_id=server_id)


async def add_up(sql: Sql, server_id: int, season: int) -> None:
    """Afresh, from all its tournaments."""
    its_own = {"server_id": server_id, "season": season}
    await sql.run(
        "DELETE FROM season_totals WHERE server_id = :server_id AND season = :season", **its_own
    )
    await sql.run(
        """INSERT INTO season_totals (user_id, server_id, season, points, nights, wins)
            SELECT user_id, league, season, total(earned), count(*), sum(place = 1)
            FROM holdem_events CROSS JOIN holdem_players ON event = number
            WHERE league = :server_id AND season = :season AND place GROUP BY user_id""",
        **its_own,
    )


async def standings(sql: Sql, server_id: int, season: int) -> list[SeasonRow]:
    found = await sql.run(
        """SELECT *, rank() OVER (ORDER BY points DESC) AS rank
            FROM season_totals JOIN visible_players USING (user_id, server_id)
            WHERE server_id = :server_id AND season = :season ORDER BY rank, wins DESC, user_id""",
        server_id=server_id,
        season=season,
    )
    return [
        SeasonRow(row["rank"], players.from_row(row), row["points"], row["nights"], row["wins"])
        for row in found
    ]
