"""Carries out what managers do to a season, and keeps a list of it that every member can read.

Each change scores the season again. The list stores what happened as a kind and its values, and
`views/season_views.py` puts that into words. The only text stored is a reason that a manager typed.
"""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from bot.games.holdem.store import results, rows
from bot.leagues.store import nights, seasons, standings
from bot.leagues.store.seasons import Season
from bot.poker.hand import Player
from bot.poker.holdem.event.stages import Ending
from bot.poker.league.season import Scale
from bot.store import players
from bot.store.sql import Row, Sql


class ManagerAction(NamedTuple):
    """Who asked for a change, when, and in which interaction."""

    manager: Player
    at: int
    interaction_id: int

    @property
    def server_id(self) -> int:
        return self.manager.server_id


class ChangeKind(StrEnum):
    # These three adjust one member's points.
    WITH_REASON = "with-reason"
    BROUGHT_OVER = "brought-over"
    UNDONE = "undone"
    # These three change how the season is scored.
    SCALE = "scale"
    BEST_NIGHTS = "best-nights"
    KNOCKOUT_POINTS = "knockout-points"
    # These three change whether one night counts.
    MADE_FRIENDLY = "made-friendly"
    MADE_TO_COUNT = "made-to-count"
    COUNTED_BY_CHIPS = "counted-by-chips"


class ChangeDetails(NamedTuple):
    """What was changed. Each kind uses at most one of the other fields."""

    kind: ChangeKind
    reason: str = ""
    scale: Scale | None = None
    best: int | None = None
    night_number: int | None = None
    knockout_points: int | None = None


class SeasonChange(NamedTuple):
    made_at: int
    details: ChangeDetails
    # This is None once the manager's data has been deleted.
    manager: Player | None
    # An adjustment gives points to this player. Any other change has no player and 0 points.
    player: Player | None
    points: int


async def set_scale(sql: Sql, action: ManagerAction, season_number: int, scale: Scale) -> None:
    season = await seasons.numbered(sql, action.server_id, season_number)
    if scale is not season.scale:
        details = ChangeDetails(ChangeKind.SCALE, scale=scale)
        await _rescore_and_record(sql, action, season._replace(scale=scale), details)


async def set_best(sql: Sql, action: ManagerAction, season_number: int, best: int | None) -> None:
    """Sets how many of each person's best nights count. None makes every night count."""
    season = await seasons.numbered(sql, action.server_id, season_number)
    if best != season.best:
        details = ChangeDetails(ChangeKind.BEST_NIGHTS, best=best)
        await _rescore_and_record(sql, action, season._replace(best=best), details)


async def set_knockout_points(
    sql: Sql, action: ManagerAction, season_number: int, points: int
) -> None:
    season = await seasons.numbered(sql, action.server_id, season_number)
    if points != season.knockout_points:
        details = ChangeDetails(ChangeKind.KNOCKOUT_POINTS, knockout_points=points)
        await _rescore_and_record(sql, action, season._replace(knockout_points=points), details)


async def set_friendly(
    sql: Sql, action: ManagerAction, night_number: int, is_friendly: bool
) -> None:
    """Makes a night a friendly or makes it count, whether it is coming, being played or over."""
    found = await sql.one(
        """SELECT season, is_friendly FROM holdem_events
            WHERE number = :number AND tournament_of = :server_id""",
        number=night_number,
        server_id=action.server_id,
    )
    if found is None or bool(found["is_friendly"]) == is_friendly:
        return
    await nights.set_friendly(sql, night_number, is_friendly)
    # A night has no season until it is over, so until then the current season lists the change.
    season = await seasons.numbered(sql, action.server_id, found["season"])
    kind = ChangeKind.MADE_FRIENDLY if is_friendly else ChangeKind.MADE_TO_COUNT
    await _rescore_and_record(sql, action, season, ChangeDetails(kind, night_number=night_number))


async def count_unfinished(sql: Sql, action: ManagerAction, night_number: int) -> None:
    """Scores an unfinished night by chips, for the season in which it ended.

    It does nothing to a night that is not unfinished.
    """
    found = await sql.one(
        """SELECT unfinished_in, day FROM nights JOIN holdem_players USING (event)
            WHERE event = :event AND server_id = :server_id AND unfinished_in AND finished_at""",
        event=night_number,
        server_id=action.server_id,
    )
    event = await rows.load(sql, night_number)
    if not (found and event):
        return
    counted_event = replace(event, ending=Ending.COUNTED)
    await rows.update(sql, event, counted_event)
    await results.give_points(sql, counted_event, date.fromisoformat(found["day"]))
    season = await seasons.numbered(sql, action.server_id, found["unfinished_in"])
    await seasons.add_night(sql, season, night_number)
    await nights.set_friendly(sql, night_number, False)
    details = ChangeDetails(ChangeKind.COUNTED_BY_CHIPS, night_number=night_number)
    await _rescore_and_record(sql, action, season, details)


async def adjust(
    sql: Sql,
    action: ManagerAction,
    season_number: int,
    points_by_player: Mapping[Player, int],
    details: ChangeDetails,
) -> None:
    """Adds points to each player's total, or takes them away if they are negative."""
    season = await seasons.numbered(sql, action.server_id, season_number)
    # A change refers to its season's row, which the first season may not have yet.
    await seasons.save(sql, action.server_id, season)
    for player, points in points_by_player.items():
        await players.enrol(sql, player)
        await _record(sql, action, season, details, player.user_id, points)
    await standings.rescore(sql, action.server_id, season)


async def undo(sql: Sql, action: ManagerAction, season_number: int, interaction_id: int) -> None:
    """Cancels the adjustments that one interaction made, by making the opposite ones.

    The opposite adjustments are stored under the same interaction. A player who has two rows
    there shows that the adjustments have been undone already, and then nothing is done.
    """
    found = await sql.run(
        """SELECT * FROM season_changes JOIN visible_players USING (user_id, server_id)
            WHERE server_id = :server_id AND season = :season AND press = :interaction_id""",
        server_id=action.server_id,
        season=season_number,
        interaction_id=interaction_id,
    )
    opposite = {players.from_row(row): -row["points"] for row in found}
    if len(opposite) < len(found):
        return
    as_original = action._replace(interaction_id=interaction_id)
    await adjust(sql, as_original, season_number, opposite, ChangeDetails(ChangeKind.UNDONE))


async def every(sql: Sql, server_id: int, season: int) -> list[SeasonChange]:
    """Returns a season's changes, latest first, without the adjustments of deleted players."""
    found = await sql.run(
        """SELECT changes.*, adjusted.name,
                manager.user_id AS manager_id, manager.name AS manager_name
            FROM season_changes AS changes
            LEFT JOIN visible_players AS adjusted USING (user_id, server_id)
            LEFT JOIN season_change_makers AS makers ON change = id
            LEFT JOIN visible_players AS manager
                ON (manager.user_id, manager.server_id) = (makers.user_id, makers.server_id)
            WHERE changes.server_id = :server_id AND season = :season
                AND (changes.user_id IS NULL OR adjusted.name IS NOT NULL)
            ORDER BY id DESC""",
        server_id=server_id,
        season=season,
    )
    return [_change_from(row) for row in found]


async def _rescore_and_record(
    sql: Sql, action: ManagerAction, season: Season, details: ChangeDetails
) -> None:
    await standings.rescore(sql, action.server_id, season)
    await _record(sql, action, season, details)


async def _record(
    sql: Sql,
    action: ManagerAction,
    season: Season,
    details: ChangeDetails,
    user_id: int | None = None,
    points: int | None = None,
) -> None:
    await players.enrol(sql, action.manager)
    await sql.insert(
        "season_changes",
        server_id=action.server_id,
        season=season.number,
        made_at=action.at,
        press=action.interaction_id,
        kind=details.kind,
        reason=details.reason,
        scale=details.scale,
        best=details.best,
        night=details.night_number,
        knockout_points=details.knockout_points,
        user_id=user_id,
        points=points,
    )
    # The manager is in a table of its own, so that deleting their data keeps the change.
    change_id = await sql.value("SELECT last_insert_rowid()")
    await sql.insert("season_change_makers", change=change_id, **players.key(action.manager))


def _change_from(row: Row) -> SeasonChange:
    details = ChangeDetails(
        kind=ChangeKind(row["kind"]),
        reason=row["reason"],
        scale=Scale(row["scale"]) if row["scale"] else None,
        best=row["best"],
        night_number=row["night"],
        knockout_points=row["knockout_points"],
    )
    manager = None
    if row["manager_id"]:
        manager = Player(row["manager_id"], row["server_id"], row["manager_name"])
    return SeasonChange(
        made_at=row["made_at"],
        details=details,
        manager=manager,
        player=players.from_row(row) if row["user_id"] else None,
        points=row["points"] or 0,
    )
