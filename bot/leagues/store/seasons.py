"""A server's seasons. Their standings are added up afresh whenever something changes them."""

from collections import Counter, defaultdict
from typing import NamedTuple

from bot.poker.hand import Player
from bot.poker.league.season import Placing, Scale, counted
from bot.store import players
from bot.store.sql import Row, Sql

_NIGHTS_A_READ = 5

_RESULTS = """
    SELECT mine.*, is_friendly,
        (SELECT count(*) FROM holdem_knockouts WHERE event = number AND winner = entry) AS knockouts
    FROM holdem_events CROSS JOIN nights ON nights.event = number
    CROSS JOIN holdem_players AS mine ON mine.event = number
    WHERE tournament_of = :server_id AND season = :season AND place
"""


class Season(NamedTuple):
    number: int
    name: str
    scale: Scale = Scale.TOP_HEAVY
    best: int | None = None  # how many of a person's nights count; None for all


class SeasonRow(NamedTuple):
    rank: int  # equal points share one
    player: Player
    points: int
    nights: int
    wins: int
    knockouts: int


class NightResult(NamedTuple):
    """One person's. The last three are None if they played too little."""

    event: int
    user_id: int
    day: str
    is_friendly: bool
    knockouts: int
    place_among_people: int | None
    people: int | None
    season_points: int | None


class PastNight(NamedTuple):
    number: int
    day: str
    is_friendly: bool
    is_unfinished: bool  # Nobody played on, and no manager has said that it counts.


FIRST = Season(1, "Season 1")


async def every(sql: Sql, server_id: int) -> list[Season]:
    """The current one first."""
    select = "SELECT * FROM seasons WHERE server_id = :id ORDER BY number DESC"
    found = await sql.run(select, id=server_id)
    return [Season(r["number"], r["name"], Scale(r["scale"]), r["best"]) for r in found] or [FIRST]


async def how_many(sql: Sql, server_id: int) -> int:
    select = "SELECT count(*) FROM seasons WHERE server_id = :server_id"
    return int(await sql.value(select, server_id=server_id))


async def current(sql: Sql, server_id: int) -> Season:
    return (await every(sql, server_id))[0]


async def numbered(sql: Sql, server_id: int, number: int) -> Season:
    """Or else the current one."""
    found = await every(sql, server_id)
    return next((each for each in found if each.number == number), found[0])


async def save(sql: Sql, server_id: int, season: Season) -> None:
    await sql.run("INSERT OR IGNORE INTO tournament_servers VALUES (:id)", id=server_id)
    key = {"server_id": server_id, "number": season.number}
    await sql.save("seasons", key, name=season.name, scale=season.scale, best=season.best)


async def close(sql: Sql, server_id: int, number: int, next_name: str) -> Season | None:
    """Starts the next. None if that season has been closed already."""
    closing = await current(sql, server_id)
    if closing.number != number:
        return None
    for season in (closing, Season(number + 1, next_name)):
        await save(sql, server_id, season)
    return closing


async def remove_all(sql: Sql, server_id: int) -> None:
    await sql.run("DELETE FROM seasons WHERE server_id = :server_id", server_id=server_id)


async def take_in(sql: Sql, server_id: int, event: int) -> None:
    """A tournament that has just ended. A friendly too, since that can be undone."""
    season = await current(sql, server_id)
    await sql.update("holdem_events", {"number": event}, season=season.number)
    before = {row.player: row.rank for row in await standings(sql, server_id, season.number)}
    await add_up(sql, server_id, season)
    for rank, player, *_ in await standings(sql, server_id, season.number):
        if climbed := before.get(player, rank) - rank:
            await sql.update(
                "holdem_players", players.key(player) | {"event": event}, climbed=climbed
            )


async def note_unfinished(sql: Sql, server_id: int, event: int) -> None:
    """Notes the season that a tournament would count for, if a manager said so."""
    season = await current(sql, server_id)
    await sql.update("nights", {"event": event}, unfinished_in=season.number)


async def add_up(sql: Sql, server_id: int, season: Season) -> None:
    await save(sql, server_id, season)
    its_own = {"server_id": server_id, "season": season.number}
    by_person: dict[int, dict[int, int]] = defaultdict(dict)
    totals: dict[int, Counter[str]] = defaultdict(Counter)
    for row in await sql.run(_RESULTS, **its_own):
        user_id, points = row["user_id"], _points(row, season.scale)
        if points != row["season_points"]:
            key = {"event": row["event"], "entry": row["entry"]}
            await sql.update("holdem_players", key, season_points=points)
        if not row["is_friendly"]:
            by_person[user_id][row["event"]] = points or 0
            has_won = row["place_among_people"] == 1
            totals[user_id].update(nights=1, wins=int(has_won), knockouts=row["knockouts"])
    for user_id, nights in by_person.items():
        totals[user_id]["points"] = sum(nights[each] for each in counted(nights, season.best))
    of_season = "server_id = :server_id AND season = :season"
    adjusted = f"SELECT user_id, points FROM season_changes WHERE {of_season} AND user_id"
    for user_id, points in await sql.run(adjusted, **its_own):
        totals[user_id]["points"] += points
    await sql.run(f"DELETE FROM season_totals WHERE {of_season}", **its_own)
    rows = [
        its_own | {"user_id": user_id} | {name: theirs[name] for name in SeasonRow._fields[2:]}
        for user_id, theirs in totals.items()
        if theirs["nights"] or theirs["points"]
    ]
    await sql.save_all("season_totals", ("user_id", "server_id", "season"), rows)


async def standings(sql: Sql, server_id: int, season: int) -> list[SeasonRow]:
    found = await sql.run(
        """SELECT *, rank() OVER (ORDER BY points DESC) AS rank
            FROM season_totals JOIN visible_players USING (user_id, server_id)
            WHERE server_id = :server_id AND season = :season ORDER BY rank, wins DESC, user_id""",
        server_id=server_id,
        season=season,
    )
    return [
        SeasonRow(row["rank"], players.from_row(row), *(row[f] for f in SeasonRow._fields[2:]))
        for row in found
    ]


async def past_nights(sql: Sql, server_id: int, season: int) -> list[PastNight]:
    """The latest first."""
    found = await sql.run(
        """SELECT number, (SELECT day FROM holdem_players WHERE event = number), is_friendly,
                unfinished_in IS NOT NULL
            FROM holdem_events JOIN nights ON event = number
            WHERE tournament_of = :server_id AND :season IN (season, unfinished_in)
            ORDER BY number DESC""",
        server_id=server_id,
        season=season,
    )
    return [PastNight(*row) for row in found]


async def results_of(sql: Sql, player: Player, season: int) -> list[NightResult]:
    """The latest first."""
    select = f"{_RESULTS} AND user_id = :user_id ORDER BY number DESC"
    return _results_from(await sql.run(select, **players.key(player), season=season))


async def results_after(sql: Sql, server_id: int, season: int, after: int) -> list[NightResult]:
    """Of the next few nights, oldest first. Few, since there is one reader."""
    next_few = """SELECT number FROM holdem_events WHERE tournament_of = :server_id
        AND season = :season AND number > :after ORDER BY number LIMIT :most"""
    select = f"{_RESULTS} AND number IN ({next_few}) ORDER BY number"
    values = {"server_id": server_id, "season": season, "after": after, "most": _NIGHTS_A_READ}
    return _results_from(await sql.run(select, **values))


def _results_from(rows: list[Row]) -> list[NightResult]:
    return [NightResult(*(row[name] for name in NightResult._fields)) for row in rows]


def _points(row: Row, scale: Scale) -> int | None:
    if row["is_friendly"] or row["earned"] is None:
        return None
    return scale.points(Placing(row["place_among_people"], row["people"], row["earned"]))
