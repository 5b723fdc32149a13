"""How each event ended for its people."""

from collections.abc import AsyncIterator
from datetime import date
from functools import partial
from typing import NamedTuple

from bot.games.holdem.store import rows
from bot.poker.hand import Player
from bot.poker.holdem.event.event import Event
from bot.poker.holdem.event.scoring import COUNTED_A_DAY, has_played
from bot.poker.record import Record
from bot.store import players, servers
from bot.store.hands import HistoryPosition, Selection
from bot.store.sql import Row, Sql
from bot.store.totals import Totals

KEY = "holdem"

_EVENTS_A_READ = 100

_FINISHED = """
    SELECT event AS number, form, variant, finished_at, place, points, hand_number AS hands,
        iif(is_friendly, NULL, season) AS season, iif(season, season_points, earned) AS earned,
        seats.chips - bought_in AS net, user_id, mine.server_id, visible_players.name,
        (SELECT count(*) FROM holdem_seats WHERE event = mine.event AND bought_in) AS entrants
    FROM holdem_players AS mine
    JOIN visible_players USING (user_id, server_id)
    JOIN holdem_seats AS seats USING (event, entry)
    JOIN holdem_events ON number = mine.event
    LEFT JOIN nights USING (event)
    WHERE finished_at
"""
_MINE = f"{_FINISHED} AND user_id = :user_id AND mine.server_id = :server_id"
_SELECTED = "coalesce(mine.server_id = :server_id, 1) AND day >= :since"


class PlayerResult(NamedTuple):
    """One person's, in one event."""

    player: Player
    number: int
    form: str
    variant: str
    finished_at: int
    hands: int
    entrants: int
    net: int
    place: int | None  # None at a drop-in table
    earned: int | None  # points, by its season's scale if it has one; None if they got none
    points: int | None  # on the `holdem` board, which counts only so many a day
    season: int | None


class Points(NamedTuple):
    """None where they got none."""

    on_board: int | None
    in_season: int | None


class FormTotals(NamedTuple):
    events: int
    wins: int
    net: int


async def record(sql: Sql, server_id: int, event: Event) -> None:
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
    placed = {entry: each for entry, each in event.results().items() if each.points is not None}
    for entry, (place, earned, place_among_people) in placed.items():
        if (player := event.entrants[entry].player) is None:
            continue
        today = f"SELECT count(points) FROM holdem_players WHERE {players.IS_PLAYER} AND day = :day"
        counted = await sql.value(today, **players.key(player), day=str(day))
        points = earned if counted < COUNTED_A_DAY else None
        await sql.update(
            "holdem_players",
            players.key(player) | {"event": event.number},
            earned=earned,
            points=points,
            place_among_people=place_among_people,
            people=len(placed),
        )
        if points is not None:
            totals = await Totals.read(sql, player, KEY, day)
            await totals.count(sql, partial(Record.after_result, won=place == 1, points=points))


async def totals_of(sql: Sql, player: Player) -> dict[str, FormTotals]:
    """By form."""
    select = f"SELECT form, events, wins, net FROM holdem_totals WHERE {players.IS_PLAYER}"
    return {form: FormTotals(*rest) for form, *rest in await sql.run(select, **players.key(player))}


async def points_of(sql: Sql, number: int) -> dict[int, Points]:
    """By entry."""
    select = "SELECT entry, points, season_points FROM holdem_players WHERE event = :event"
    return {entry: Points(*points) for entry, *points in await sql.run(select, event=number)}


async def finished(sql: Sql, server_id: int, number: int) -> Event | None:
    over = "stage = 'over' AND hand_number > 0 AND server_id = :server_id AND number = :number"
    found = await sql.one(
        f"SELECT 1 FROM holdem_events WHERE {over}", server_id=server_id, number=number
    )
    event = await rows.load(sql, number) if found else None
    # With no person left in it, it is about to be deleted.
    return event if event and any(each.player for each in event.contestants) else None


async def is_still_on(sql: Sql, server_id: int, number: int) -> bool:
    here = "number = :number AND server_id = :server_id AND stage != 'over'"
    select = f"SELECT 1 FROM holdem_events WHERE {here}"
    return bool(await sql.one(select, number=number, server_id=server_id))


async def every_finished(
    sql: Sql, which: Selection, user_id: int | None = None
) -> AsyncIterator[Event]:
    found = await sql.run(
        f"""SELECT DISTINCT server_id, event
            FROM holdem_players AS mine CROSS JOIN visible_players USING (user_id, server_id)
            WHERE {_SELECTED} AND coalesce(user_id = :user_id, 1) ORDER BY event""",
        **which._asdict(),
        user_id=user_id,
    )
    for row in found:
        if event := await finished(sql, row["server_id"], row["event"]):
            yield event


async def of_player(
    sql: Sql, player: Player, until: HistoryPosition, limit: int
) -> list[PlayerResult]:
    """Newest first."""
    found = await sql.run(
        f"""{_MINE} AND (finished_at, event) <= (:time, :number)
            ORDER BY finished_at DESC, event DESC LIMIT :limit""",
        **players.key(player),
        **until._asdict(),
        limit=limit,
    )
    return [_finish_from(row) for row in found]


async def with_places(sql: Sql, which: Selection, after: int) -> list[PlayerResult]:
    """Of the next few games and tournaments, oldest first."""
    next_few = f"""SELECT DISTINCT event FROM holdem_players AS mine
        CROSS JOIN visible_players USING (user_id, server_id)
        WHERE event > :after AND place AND {_SELECTED} ORDER BY event LIMIT :most"""
    select = f"{_FINISHED} AND place AND event IN ({next_few}) ORDER BY event, place, entry"
    found = await sql.run(select, **which._asdict(), after=after, most=_EVENTS_A_READ)
    return [_finish_from(row) for row in found]


async def _add_to_totals(sql: Sql, player: Player, form: str, has_won: bool, net: int) -> None:
    await sql.run(
        """INSERT INTO holdem_totals VALUES (:user_id, :server_id, :form, 1, :wins, :net)
            ON CONFLICT DO UPDATE SET events = events + 1, wins = wins + :wins, net = net + :net""",
        **players.key(player),
        form=form,
        wins=has_won,
        net=net,
    )


def _finish_from(row: Row) -> PlayerResult:
    return PlayerResult(players.from_row(row), *(row[name] for name in PlayerResult._fields[1:]))
