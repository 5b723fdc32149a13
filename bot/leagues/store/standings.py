"""Scores a season, and reads its standings and the results behind them.

The totals are stored, so that /season reads only one row for each person. They are never adjusted
in place: whatever changes a season calls `rescore`, which adds them up again from the results.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.leagues.store import seasons
from bot.leagues.store.seasons import Season
from bot.poker.hand import Player
from bot.poker.league.season import Placing, counted, night_points
from bot.store import players
from bot.store.sql import Row, Sql

# All servers share one connection for reading, so a download reads only a few nights at a time.
_NIGHTS_PER_READ = 5

# In SQLite, CROSS JOIN fixes the order of the tables, so the season's events are found first.
# A season leaves computers out, so only the knockouts of people are counted.
_SELECT_RESULTS = """
    SELECT results.*, is_friendly,
        (
            SELECT count(*) FROM holdem_knockouts AS made CROSS JOIN holdem_seats AS losers
                ON (losers.event, losers.entry) = (made.event, made.loser)
            WHERE made.event = number AND winner = results.entry AND losers.computer IS NULL
        ) AS knockouts
    FROM holdem_events CROSS JOIN holdem_players AS results ON results.event = number
    WHERE tournament_of = :server_id AND season = :season AND place
"""


class SeasonRow(NamedTuple):
    """One person's line in the standings. People with equal points share a rank."""

    rank: int
    player: Player
    points: int
    nights: int
    wins: int
    knockouts: int


class NightResult(NamedTuple):
    """One person's result in one night. The last three fields are None if they played too little.

    `season_points` is also None if the night is a friendly.
    """

    event: int
    user_id: int
    day: str
    is_friendly: bool
    knockouts: int
    place_among_people: int | None
    people: int | None
    season_points: int | None


@dataclass
class _Tally:
    """What one person has collected in a season, while it is being added up."""

    points_by_night: dict[int, int] = field(default_factory=dict)
    wins: int = 0
    knockouts: int = 0
    adjustments: int = 0

    def points(self, best: int | None) -> int:
        counted_nights = counted(self.points_by_night, best)
        return sum(self.points_by_night[night] for night in counted_nights) + self.adjustments


async def add_finished_night(sql: Sql, server_id: int, night_number: int) -> None:
    """Scores a night in the current season, and stores how many ranks each player climbed.

    A friendly joins the season too, with no points, because a manager may make it count later.
    """
    season = await seasons.current(sql, server_id)
    await seasons.add_night(sql, season, night_number)
    old_ranks = {row.player: row.rank for row in await of_season(sql, server_id, season.number)}
    await rescore(sql, server_id, season)
    for row in await of_season(sql, server_id, season.number):
        climbed = old_ranks.get(row.player, row.rank) - row.rank
        if climbed:
            key = players.key(row.player) | {"event": night_number}
            await sql.update("holdem_players", key, climbed=climbed)


async def rescore(sql: Sql, server_id: int, season: Season) -> None:
    """Saves a season's settings, and works out all of its points and totals again."""
    await seasons.save(sql, server_id, season)
    season_key = {"server_id": server_id, "season": season.number}
    tallies: dict[int, _Tally] = defaultdict(_Tally)
    for row in await sql.run(_SELECT_RESULTS, **season_key):
        points = _season_points(row, season)
        if points != row["season_points"]:
            key = {"event": row["event"], "entry": row["entry"]}
            await sql.update("holdem_players", key, season_points=points)
        if not row["is_friendly"]:
            tally = tallies[row["user_id"]]
            tally.points_by_night[row["event"]] = points or 0
            tally.knockouts += row["knockouts"]
            if row["place_among_people"] == 1:
                tally.wins += 1
    adjustments = await sql.run(
        """SELECT user_id, points FROM season_changes
            WHERE server_id = :server_id AND season = :season AND user_id IS NOT NULL""",
        **season_key,
    )
    for row in adjustments:
        tallies[row["user_id"]].adjustments += row["points"]
    await _replace_totals(sql, server_id, season, tallies)


async def of_season(sql: Sql, server_id: int, season: int) -> list[SeasonRow]:
    """Returns a season's standings, best first."""
    found = await sql.run(
        """SELECT *, rank() OVER (ORDER BY points DESC) AS rank
            FROM season_totals JOIN visible_players USING (user_id, server_id)
            WHERE server_id = :server_id AND season = :season ORDER BY rank, wins DESC, user_id""",
        server_id=server_id,
        season=season,
    )
    return [
        SeasonRow(
            rank=row["rank"],
            player=players.from_row(row),
            points=row["points"],
            nights=row["nights"],
            wins=row["wins"],
            knockouts=row["knockouts"],
        )
        for row in found
    ]


async def results_of(sql: Sql, player: Player, season: int) -> list[NightResult]:
    """Returns one person's results in a season, latest first."""
    select = f"{_SELECT_RESULTS} AND user_id = :user_id ORDER BY number DESC"
    found = await sql.run(select, **players.key(player), season=season)
    return [_result_from(row) for row in found]


async def results_after(sql: Sql, server_id: int, season: int, after: int) -> list[NightResult]:
    """Returns everyone's results in the few nights that follow night `after`, oldest first."""
    next_nights = """SELECT number FROM holdem_events WHERE tournament_of = :server_id
        AND season = :season AND number > :after ORDER BY number LIMIT :limit"""
    found = await sql.run(
        f"{_SELECT_RESULTS} AND number IN ({next_nights}) ORDER BY number",
        server_id=server_id,
        season=season,
        after=after,
        limit=_NIGHTS_PER_READ,
    )
    return [_result_from(row) for row in found]


async def _replace_totals(
    sql: Sql, server_id: int, season: Season, tallies: dict[int, _Tally]
) -> None:
    season_key = {"server_id": server_id, "season": season.number}
    totals = []
    for user_id, tally in tallies.items():
        # Someone who has not played, and whose adjustments cancel out, is left out.
        if tally.points_by_night or tally.adjustments:
            totals.append(
                {
                    **season_key,
                    "user_id": user_id,
                    "points": tally.points(season.best),
                    "nights": len(tally.points_by_night),
                    "wins": tally.wins,
                    "knockouts": tally.knockouts,
                }
            )
    delete = "DELETE FROM season_totals WHERE server_id = :server_id AND season = :season"
    await sql.run(delete, **season_key)
    await sql.save_all("season_totals", ("user_id", "server_id", "season"), totals)


def _season_points(row: Row, season: Season) -> int | None:
    if row["is_friendly"] or row["earned"] is None:
        return None
    placing = Placing(row["place_among_people"], row["people"], beaten=row["earned"])
    return night_points(season.scale, placing, row["knockouts"], season.knockout_points)


def _result_from(row: Row) -> NightResult:
    return NightResult(
        event=row["event"],
        user_id=row["user_id"],
        day=row["day"],
        is_friendly=bool(row["is_friendly"]),
        knockouts=row["knockouts"],
        place_among_people=row["place_among_people"],
        people=row["people"],
        season_points=row["season_points"],
    )
