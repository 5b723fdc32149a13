"""What managers do to a season. Each change is listed, and scores the season again."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from bot.games.holdem.store import results, rows
from bot.leagues.store import seasons
from bot.leagues.store.seasons import Season
from bot.poker.hand import Player
from bot.poker.holdem.event.stages import Ending
from bot.poker.league.season import Scale
from bot.store import players
from bot.store.sql import Sql
from bot.text.english import count

_UNDONE = "Undone"


class Act(NamedTuple):
    """A manager's press."""

    by: Player
    at: int
    press: int  # its interaction's id


class Change(NamedTuple):
    made_at: int
    reason: str  # plain text
    by: Player | None  # None once they have been deleted
    player: Player | None  # these two for an adjustment
    points: int | None


async def set_scale(sql: Sql, act: Act, number: int, scale: Scale) -> None:
    season = await seasons.numbered(sql, act.by.server_id, number)
    if scale is not season.scale:
        await _make(sql, act, season._replace(scale=scale), f"The scale is now {scale}")


async def set_best(sql: Sql, act: Act, number: int, best: int | None) -> None:
    season = await seasons.numbered(sql, act.by.server_id, number)
    if best != season.best:
        which = f"Each person's best {count(best, 'night')}" if best else "Every night"
        await _make(sql, act, season._replace(best=best), f"What counts is now: {which.lower()}")


async def set_friendly(sql: Sql, act: Act, event: int, is_friendly: bool) -> None:
    """Before the night, during it or afterwards."""
    its_own = "SELECT season FROM holdem_events WHERE number = :event AND server_id = :server_id"
    found = await sql.one(its_own, event=event, server_id=act.by.server_id)
    flip = "UPDATE nights SET is_friendly = :to WHERE event = :event AND is_friendly != :to"
    if found and await sql.one(f"{flip} RETURNING 1", event=event, to=is_friendly):
        season = await seasons.numbered(sql, act.by.server_id, found["season"] or 0)
        now = "is now a friendly" if is_friendly else "now counts"
        await _make(sql, act, season, f"Tournament {event} {now}")


async def count_unfinished(sql: Sql, act: Act, number: int) -> None:
    """Scores by chips a tournament that nobody played on in, for the season in which it ended."""
    found = await sql.one(
        """SELECT unfinished_in, day FROM nights JOIN holdem_players USING (event)
            WHERE event = :event AND server_id = :server_id AND unfinished_in AND finished_at""",
        event=number,
        server_id=act.by.server_id,
    )
    event = await rows.load(sql, number)
    if not (found and event):
        return
    season = await seasons.numbered(sql, act.by.server_id, found["unfinished_in"])
    counted = replace(event, ending=Ending.COUNTED)
    await rows.update(sql, event, counted)
    await results.give_points(sql, counted, date.fromisoformat(found["day"]))
    await sql.update("holdem_events", {"number": number}, season=season.number)
    await sql.update("nights", {"event": number}, unfinished_in=None, is_friendly=False)
    await _make(sql, act, season, f"Tournament {number}, which was unfinished, now counts by chips")


async def adjust(
    sql: Sql, act: Act, number: int, points: Mapping[Player, int], reason: str
) -> None:
    season = await seasons.numbered(sql, act.by.server_id, number)
    await seasons.save(sql, act.by.server_id, season)
    for player, theirs in points.items():
        await players.enrol(sql, player)
        await _list(sql, act, season, reason, user_id=player.user_id, points=theirs)
    await seasons.add_up(sql, act.by.server_id, season)


async def undo(sql: Sql, act: Act, number: int, press: int) -> None:
    """The adjustments of one press, by opposite ones, and only once."""
    found = await sql.run(
        """SELECT * FROM season_changes JOIN visible_players USING (user_id, server_id)
            WHERE server_id = :server_id AND season = :season AND press = :press""",
        server_id=act.by.server_id,
        season=number,
        press=press,
    )
    if len({row["user_id"] for row in found}) == len(found):
        opposite = {players.from_row(row): -row["points"] for row in found}
        await adjust(sql, act._replace(press=press), number, opposite, _UNDONE)


async def every(sql: Sql, server_id: int, season: int) -> list[Change]:
    """The latest first."""
    found = await sql.run(
        """SELECT changes.*, whose.name, maker.user_id AS maker_id, maker.name AS maker_name
            FROM season_changes AS changes
            LEFT JOIN visible_players AS whose USING (user_id, server_id)
            LEFT JOIN season_change_makers AS made ON change = id
            LEFT JOIN visible_players AS maker
                ON (maker.user_id, maker.server_id) = (made.user_id, made.server_id)
            WHERE changes.server_id = :server_id AND season = :season
                AND (changes.user_id IS NULL OR whose.name IS NOT NULL)
            ORDER BY id DESC""",
        server_id=server_id,
        season=season,
    )
    return [
        Change(
            row["made_at"],
            row["reason"],
            Player(row["maker_id"], server_id, row["maker_name"]) if row["maker_id"] else None,
            players.from_row(row) if row["user_id"] else None,
            row["points"],
        )
        for row in found
    ]


async def _make(sql: Sql, act: Act, season: Season, reason: str) -> None:
    await seasons.add_up(sql, act.by.server_id, season)
    await _list(sql, act, season, reason)


async def _list(sql: Sql, act: Act, season: Season, reason: str, **adjustment: int) -> None:
    await players.enrol(sql, act.by)
    of_season = {"server_id": act.by.server_id, "season": season.number}
    made = {"made_at": act.at, "press": act.press, "reason": reason}
    await sql.insert("season_changes", **of_season, **made, **adjustment)
    change = await sql.value("SELECT last_insert_rowid()")
    await sql.insert("season_change_makers", change=change, **players.key(act.by))
