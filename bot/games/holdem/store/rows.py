"""An event as rows, and back. Only what has changed is written."""

import json
from dataclasses import dataclass, fields
from functools import lru_cache
from typing import Any, NamedTuple

from bot.games.holdem.store import hands, parts
from bot.poker.holdem.betting import Street
from bot.poker.holdem.entrant import Entrant, Exit, News
from bot.poker.holdem.event.event import Event
from bot.poker.holdem.event.stages import Ending, EventStage, HostAction, Notice, Pause
from bot.poker.holdem.event.state import S, State
from bot.poker.holdem.event.terms import Pace, Terms
from bot.poker.holdem.seating import Seating
from bot.poker.holdem.table import Phase, Table
from bot.store import matches, players
from bot.store.sql import Row, Sql

# The fields that are stored as they are, each in the column of its name.
_OF_ENTRANT = [each.name for each in fields(Entrant) if each.name not in ("player", "out", "news")]

_NAME = """(
    SELECT name FROM visible_players AS named
    WHERE (named.user_id, named.server_id) = ({0}.user_id, {0}.server_id)
) AS name"""
_EVENT = f"""
    SELECT holdem_events.*, user_id, action, hand AS noticed_in, entry, {_NAME.format("notices")},
        (SELECT json_group_array(number) FROM holdem_tables WHERE event = :event) AS tables,
        (
            SELECT json_group_array(chips) FROM holdem_seats
            WHERE event = :event AND table_number IS NOT NULL
        ) AS stacks
    FROM holdem_events LEFT JOIN holdem_notices AS notices ON event = number WHERE number = :event
"""
_HAND = f"(SELECT {hands.PACKED} FROM holdem_hands AS hands WHERE event = :event AND number = {{}})"
_TABLES = f"""
    SELECT tables.*, seed, interaction_id, clock, time_bank,
        {_HAND.format("hand")} AS packed_hand, {_HAND.format("last_hand")} AS packed_last_hand
    FROM holdem_tables AS tables JOIN holdem_events ON holdem_events.number = event
    WHERE event = :event
"""
_SEATS = f"""
    SELECT holdem_seats.*, user_id, server_id, {_NAME.format("holdem_players")}
    FROM holdem_seats LEFT JOIN holdem_players USING (event, entry) WHERE event = :event
"""


class Field(NamedTuple):
    """What one table knows of the others."""

    tables: list[int]
    stacks: list[int]  # of all who are seated, between hands


class Placed(NamedTuple):
    entrant: Entrant
    table_number: int | None
    position: int


@dataclass(frozen=True, kw_only=True)
class OneTable(State):
    """An event with one of its several tables, and nobody else. It can be shown, not changed."""


async def load(sql: Sql, number: int) -> Event | None:
    with matches.loading(number):
        row = await _event_row(sql, number)
        return await _whole(sql, row) if row else None


async def load_to_show(sql: Sql, number: int, table: int | None) -> tuple[State, Field] | None:
    """Only this table, if one is named and there are others."""
    with matches.loading(number):
        row = await _event_row(sql, number)
        if row is None:
            return None
        field = Field(json.loads(row["tables"]), json.loads(row["stacks"]))
        if not table or len(field.tables) < 2:
            return await _whole(sql, row), field
        tables = await sql.run(f"{_TABLES} AND tables.number = :table", event=number, table=table)
        return _state_from(OneTable, row, tables, await _seats_at(sql, number, table)), field


async def table_playing(sql: Sql, event: int, hand: int) -> Table | None:
    """None if no table is playing that hand, as none is in an event that has been set aside."""
    select = f"{_TABLES} AND hand = :hand AND NOT instr(ifnull(ending, ''), :mark)"
    with matches.loading(event):
        row = await sql.one(select, event=event, hand=hand, mark=matches.SET_ASIDE)
        return _table_from(row, await _seats_at(sql, event, row["number"])) if row else None


async def insert(sql: Sql, event: Event, server_id: int, channel_id: int) -> None:
    """Of an event that has nobody in it yet."""
    if event.form.is_league_night:
        await sql.run(
            "INSERT OR IGNORE INTO tournament_servers VALUES (:server_id)", server_id=server_id
        )
    await sql.insert(
        "holdem_events",
        number=event.number,
        server_id=server_id,
        channel_id=channel_id,
        tournament_of=server_id if event.form.is_league_night else None,
        seed=event.seed,
        form=event.form.name,
        **event.terms._asdict(),
        **_progress(event),
    )


async def update(sql: Sql, before: Event, event: Event) -> None:
    number = event.number
    terms = {} if event.terms == before.terms else event.terms._asdict()
    await sql.update("holdem_events", {"number": number}, **terms, **_progress(event))
    for table in before.tables:
        if not event.table(table.number):
            where = "event = :event AND number = :n"
            await sql.run(f"DELETE FROM holdem_tables WHERE {where}", event=number, n=table.number)
    for table in event.tables:
        await _save_table(sql, number, before.table(table.number), table)
    await _save_seats(sql, number, _everyone(before), _everyone(event))
    await parts.save_seat_columns(sql, number, before.form, event.form)
    await _save_players(sql, before, event)
    for entry in before.entrants.keys() - event.entrants.keys():
        where = "event = :event AND entry = :entry"
        await sql.run(f"DELETE FROM holdem_seats WHERE {where}", event=number, entry=entry)
    if event.notice != before.notice:
        await _save_notice(sql, number, event.notice)


async def update_table(sql: Sql, event: int, before: Table, table: Table) -> None:
    await _save_table(sql, event, before, table)
    await _save_seats(sql, event, _seated_at(before), _seated_at(table))


def terms_from(row: Row) -> Terms:
    return Terms(Pace(row["pace"]), *(row[name] for name in Terms._fields[1:]))


async def _event_row(sql: Sql, number: int) -> Row | None:
    row = await sql.one(_EVENT, event=number)
    if row and str(row["ending"]).startswith(matches.SET_ASIDE):
        raise matches.SetAside(number)
    return row


async def _seats_at(sql: Sql, event: int, table: int) -> list[Row]:
    return await sql.run(f"{_SEATS} AND table_number = :table", event=event, table=table)


async def _whole(sql: Sql, row: Row) -> Event:
    tables = await sql.run(f"{_TABLES} ORDER BY tables.number", event=row["number"])
    seats = await sql.run(f"{_SEATS} ORDER BY entry", event=row["number"])
    return _state_from(Event, row, tables, seats)


def _state_from(kind: type[S], row: Row, tables: list[Row], seats: list[Row]) -> S:
    notice = None
    if row["name"] is not None:
        notice = Notice(
            HostAction(row["action"]), players.from_row(row), row["noticed_in"], row["entry"]
        )
    return kind(
        number=row["number"],
        seed=row["seed"],
        terms=terms_from(row),
        since=row["since"],
        stage=EventStage(row["stage"]),
        interaction_id=row["interaction_id"],
        hands=row["hand_number"],
        pause=row["pause"] and Pause(row["pause"]),
        brief_pauses_left=row["brief_pauses_left"],
        ending=row["ending"] and Ending(row["ending"]),
        notice=notice,
        played=row["played"],
        running_since=row["running_since"],
        tables=tuple(_table_from(table, seats) for table in tables),
        bench=tuple(_entrant_from(seat) for seat in seats if seat["table_number"] is None),
        last_entry=row["last_entry"],
        form=parts.form_from(row, seats),
    )


def _progress(event: Event) -> dict[str, Any]:
    return {
        "stage": event.stage,
        "since": event.since,
        "deadline": event.own_deadline,
        "interaction_id": event.interaction_id,
        "hand_number": event.hands,
        "pause": event.pause,
        "brief_pauses_left": event.brief_pauses_left,
        "ending": event.ending,
        "played": event.played,
        "running_since": event.running_since,
        "last_entry": event.last_entry,
        **parts.event_columns(event.form),
    }


def _table_from(row: Row, seats: list[Row]) -> Table:
    here = [seat for seat in seats if seat["table_number"] == row["number"]]
    clockwise = tuple(map(_entrant_from, sorted(here, key=lambda seat: seat["position"])))
    hand, last_hand = (
        packed and hands.unpack(packed, row["seed"], row["interaction_id"])
        for packed in (row["packed_hand"], row["packed_last_hand"])
    )
    return Table(
        number=row["number"],
        clock=row["clock"],
        time_bank=row["time_bank"],
        seating=Seating(clockwise, row["due"], row["big_blind"]),
        phase=Phase(row["phase"]),
        since=row["since"],
        hand=hand,
        last_hand=last_hand,
        dealt_to=Street(row["dealt_to"]),
        reminded=bool(row["reminded"]),
        stalled_since=row["stalled_since"],
        alone=bool(row["alone"]),
    )


async def _save_table(sql: Sql, event: int, before: Table | None, table: Table) -> None:
    if table == before:
        return
    await sql.save(
        "holdem_tables",
        {"event": event, "number": table.number},
        phase=table.phase,
        since=table.since,
        deadline=table.deadline,
        hand=table.hand and table.hand.number,
        last_hand=table.last_hand and table.last_hand.number,
        due=table.seating.due,
        big_blind=table.seating.big_blind,
        dealt_to=table.dealt_to,
        reminded=table.reminded,
        stalled_since=table.stalled_since,
        alone=table.alone,
    )
    saved = (before.last_hand, before.hand) if before else ()
    for hand in (table.last_hand, table.hand):
        if hand and hand not in saved:
            await hands.save(sql, event, table, hand)


@lru_cache(maxsize=1000)  # a move changes one seat or two, and all of them are read again
def _entrant_from(row: Row) -> Entrant:
    return Entrant(
        player=None if row["name"] is None else players.from_row(row),
        out=Exit(row["out_order"], row["out_chips"]) if row["out_order"] else None,
        news=row["news"] and News(row["news"]),
        **{name: row[name] for name in _OF_ENTRANT},
    )


def _seated_at(table: Table) -> set[Placed]:
    return {Placed(seat, table.number, position) for position, seat in enumerate(table.seats)}


def _everyone(event: Event) -> set[Placed]:
    benched = {Placed(entrant, None, 0) for entrant in event.bench}
    return benched.union(*map(_seated_at, event.tables))


async def _save_seats(sql: Sql, event: int, before: set[Placed], after: set[Placed]) -> None:
    changed = [
        {
            "event": event,
            "table_number": table_number,
            "position": position,
            "out_order": entrant.out and entrant.out.order,
            "out_chips": entrant.out and entrant.out.chips,
            "news": entrant.news,
            **{name: getattr(entrant, name) for name in _OF_ENTRANT},
        }
        for entrant, table_number, position in after - before
    ]
    await sql.save_all("holdem_seats", ("event", "entry"), changed)


async def _save_players(sql: Sql, before: Event, event: Event) -> None:
    held = {entry: before.holds(entrant) for entry, entrant in before.entrants.items()}
    changed = [
        players.key(each.player) | {"event": event.number, "entry": entry, "seated": holds}
        for entry, each in event.entrants.items()
        if each.player and (holds := event.holds(each)) != held.get(entry)
    ]
    await sql.save_all("holdem_players", ("user_id", "server_id", "event"), changed)


async def _save_notice(sql: Sql, event: int, notice: Notice | None) -> None:
    await sql.run("DELETE FROM holdem_notices WHERE event = :event", event=event)
    if notice:
        action, by, hand, entry = notice
        row = players.key(by) | {"action": action, "hand": hand, "entry": entry}
        await sql.insert("holdem_notices", event=event, **row)
