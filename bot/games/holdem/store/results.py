"""Stores each person's place and points when an event ends, and reads finished events back."""

from collections.abc import AsyncIterator
from datetime import date
from functools import partial
from typing import NamedTuple

from bot.games.holdem.store import rows
from bot.games.holdem.store.hands import IS_PAID
from bot.poker.hand import Player
from bot.poker.holdem.event.event import Event
from bot.poker.holdem.event.scoring import COUNTED_A_DAY, has_played
from bot.poker.record import Record
from bot.store import daily_limits, players, servers
from bot.store.hands import HistoryPosition, Selection
from bot.store.sql import Row, Sql
from bot.store.totals import Totals

KEY = "holdem"

_EVENTS_A_READ = 100

# This selects a row for each person in each finished event. A query can add conditions with AND.
_FINISHED = f"""
    SELECT event AS number, form, variant, finished_at, place, points,
        (
            SELECT count(*) FROM holdem_hands AS hands WHERE event = mine.event AND {IS_PAID}
        ) AS hands,
        iif(is_friendly, NULL, season) AS season, iif(season, season_points, earned) AS earned,
        seats.chips - bought_in AS net, user_id, mine.server_id, visible_players.name,
        (SELECT count(*) FROM holdem_seats WHERE event = mine.event AND bought_in) AS entrants
    FROM holdem_players AS mine
    JOIN visible_players USING (user_id, server_id)
    JOIN holdem_seats AS seats USING (event, entry)
    JOIN holdem_events ON number = mine.event
    WHERE finished_at
"""
_MINE = f"{_FINISHED} AND user_id = :user_id AND mine.server_id = :server_id"
_SELECTED = "coalesce(mine.server_id = :server_id, 1) AND day >= :since"


class PlayerResult(NamedTuple):
    """How one person finished in one event."""

    player: Player
    number: int
    form: str
    variant: str
    finished_at: int
    hands: int
    entrants: int
    net: int
    # A drop-in table gives no places.
    place: int | None
    # These are the points that they earned, on the season's scale if the event had a season.
    earned: int | None
    # These are their points on the `holdem` leaderboard, which counts only a few events a day.
    points: int | None
    season: int | None


class PlaySoFar(NamedTuple):
    """One person's finished hands in an event that is still being played."""

    number: int
    form: str
    hands: int
    net: int
    # This is when the first of those hands was dealt.
    began_at: int


class Points(NamedTuple):
    """One person's points from one event. A field is None if the event did not count there."""

    on_board: int | None
    in_season: int | None


class FormTotals(NamedTuple):
    """One person's totals over all their events of one form."""

    events: int
    wins: int
    net: int


async def record(sql: Sql, server_id: int, event: Event) -> None:
    """Stores the places and points of an event that has just ended, and adds them to the totals."""
    now = int(event.since)
    day = await servers.today(sql, server_id, now)
    for entry, result in event.results().items():
        entrant = event.entrants[entry]
        if player := entrant.player:
            key = players.key(player) | {"event": event.number}
            await sql.update(
                "holdem_players", key, finished_at=now, day=str(day), place=result.place
            )
            has_won = result.place == 1 and has_played(event, entrant)
            await _add_to_totals(sql, player, event.form.name, has_won, entrant.net)
    await give_points(sql, event, day)


async def give_points(sql: Sql, event: Event, day: date) -> None:
    """Stores the points of an event that ended on this day."""
    scored = {entry: each for entry, each in event.results().items() if each.points is not None}
    for entry, result in scored.items():
        player = event.entrants[entry].player
        if player is None:
            continue
        is_within_limit = await _events_counted_on(sql, player, day, event.since) < COUNTED_A_DAY
        points = result.points if is_within_limit else None
        await sql.update(
            "holdem_players",
            players.key(player) | {"event": event.number},
            earned=result.points,
            points=points,
            place_among_people=result.place_among_people,
            people=len(scored),
        )
        if points is not None:
            add_result = partial(Record.after_result, won=result.place == 1, points=points)
            totals = await Totals.read(sql, player, KEY, day)
            await totals.count(sql, add_result)


async def totals_of(sql: Sql, player: Player) -> dict[str, FormTotals]:
    """Returns the player's totals, by the name of the form."""
    select = f"SELECT form, events, wins, net FROM holdem_totals WHERE {players.IS_PLAYER}"
    found = await sql.run(select, **players.key(player))
    return {row["form"]: FormTotals(row["events"], row["wins"], row["net"]) for row in found}


async def points_of(sql: Sql, number: int) -> dict[int, Points]:
    """Returns the points that an event gave, by entry."""
    select = "SELECT entry, points, season_points FROM holdem_players WHERE event = :event"
    found = await sql.run(select, event=number)
    return {row["entry"]: Points(row["points"], row["season_points"]) for row in found}


async def finished(sql: Sql, server_id: int, number: int) -> Event | None:
    """Returns this server's event with this number, if it was played and is now over."""
    is_finished = await sql.one(
        """SELECT 1 FROM holdem_events
            WHERE number = :number AND server_id = :server_id
                AND stage = 'over' AND hand_number > 0""",
        number=number,
        server_id=server_id,
    )
    if not is_finished:
        return None
    event = await rows.load(sql, number)
    # An event with no person left in it is about to be deleted.
    if event and any(entrant.player for entrant in event.contestants):
        return event
    return None


async def is_of_server(sql: Sql, server_id: int, number: int) -> bool:
    select = "SELECT 1 FROM holdem_events WHERE number = :number AND server_id = :server_id"
    return bool(await sql.one(select, number=number, server_id=server_id))


async def is_still_on(sql: Sql, server_id: int, number: int) -> bool:
    here = "number = :number AND server_id = :server_id AND stage != 'over'"
    select = f"SELECT 1 FROM holdem_events WHERE {here}"
    return bool(await sql.one(select, number=number, server_id=server_id))


async def every_finished(
    sql: Sql, which: Selection, user_id: int | None = None
) -> AsyncIterator[Event]:
    """Yields the selected finished events, oldest first, or only those that one user played in."""
    found = await sql.run(
        f"""SELECT DISTINCT server_id, event
            FROM holdem_players AS mine CROSS JOIN visible_players USING (user_id, server_id)
            WHERE {_SELECTED} AND coalesce(user_id = :user_id, 1) ORDER BY event""",
        server_id=which.server_id,
        since=which.since,
        user_id=user_id,
    )
    for row in found:
        if event := await finished(sql, row["server_id"], row["event"]):
            yield event


async def of_player(
    sql: Sql, player: Player, until: HistoryPosition, limit: int
) -> list[PlayerResult]:
    """Returns the player's results from a position in their history backwards."""
    found = await sql.run(
        f"""{_MINE} AND (finished_at, event) <= (:time, :number)
            ORDER BY finished_at DESC, event DESC LIMIT :limit""",
        **players.key(player),
        time=until.time,
        number=until.number,
        limit=limit,
    )
    return [_result_from_row(row) for row in found]


async def so_far(sql: Sql, player: Player) -> list[PlaySoFar]:
    """Returns the player's part in each event that is still being played, with the newest first."""
    found = await sql.run(
        f"""SELECT events.number, form, count(*), seats.chips - bought_in,
                CAST(ifnull(min(dealt_at), since) AS INTEGER)
            FROM holdem_players AS mine
            CROSS JOIN holdem_events AS events ON events.number = mine.event AND stage = 'playing'
            CROSS JOIN holdem_seats AS seats USING (event, entry)
            CROSS JOIN holdem_hands AS hands ON hands.event = mine.event
            WHERE user_id = :user_id AND mine.server_id = :server_id AND {IS_PAID}
                AND mine.entry IN (SELECT value FROM json_each(entries))
            GROUP BY mine.event ORDER BY mine.event DESC""",
        **players.key(player),
    )
    return [PlaySoFar(*row) for row in found]


async def with_places(sql: Sql, which: Selection, after: int) -> list[PlayerResult]:
    """Returns the results of the next few games and tournaments whose numbers follow `after`."""
    next_few = f"""SELECT DISTINCT event FROM holdem_players AS mine
        CROSS JOIN visible_players USING (user_id, server_id)
        WHERE event > :after AND place AND {_SELECTED} ORDER BY event LIMIT :most"""
    select = f"{_FINISHED} AND place AND event IN ({next_few}) ORDER BY event, place, entry"
    found = await sql.run(
        select, server_id=which.server_id, since=which.since, after=after, most=_EVENTS_A_READ
    )
    return [_result_from_row(row) for row in found]


async def _events_counted_on(sql: Sql, player: Player, day: date, now: float) -> int:
    """Returns how many of the player's events of one day have counted, even if since deleted."""
    select = f"SELECT count(points) FROM holdem_players WHERE {players.IS_PLAYER} AND day = :day"
    counted: int = await sql.value(select, **players.key(player), day=str(day))
    return counted + await daily_limits.used_before_deletion(sql, player, KEY, day, now)


async def _add_to_totals(sql: Sql, player: Player, form: str, has_won: bool, net: int) -> None:
    await sql.run(
        """INSERT INTO holdem_totals (user_id, server_id, form, events, wins, net)
            VALUES (:user_id, :server_id, :form, 1, :wins, :net)
            ON CONFLICT DO UPDATE SET events = events + 1, wins = wins + :wins, net = net + :net""",
        **players.key(player),
        form=form,
        wins=has_won,
        net=net,
    )


def _result_from_row(row: Row) -> PlayerResult:
    return PlayerResult(
        player=players.from_row(row),
        number=row["number"],
        form=row["form"],
        variant=row["variant"],
        finished_at=row["finished_at"],
        hands=row["hands"],
        entrants=row["entrants"],
        net=row["net"],
        place=row["place"],
        earned=row["earned"],
        points=row["points"],
        season=row["season"],
    )
