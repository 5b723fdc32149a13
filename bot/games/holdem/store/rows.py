"""Loads an event from its rows, and saves it. Tables and seats are written only if changed."""

import json
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.games.holdem.store import columns, hands
from bot.poker.holdem.betting import Street
from bot.poker.holdem.entrant import Entrant
from bot.poker.holdem.event.event import Event
from bot.poker.holdem.event.forms import FORMS
from bot.poker.holdem.event.stages import Ending, EventStage, HostAction, Notice, Pause
from bot.poker.holdem.event.state import S, State
from bot.poker.holdem.hand import HoldemHand
from bot.poker.holdem.seating import Seating
from bot.poker.holdem.table import Phase, Table
from bot.store import matches, players
from bot.store.sql import Row, Sql

# An event that could not be loaded is set aside. Its `ending` then holds a mark, followed by the
# stage that it had reached. This is the SQL condition for such an event.
IS_SET_ASIDE = f"ifnull(ending, '') LIKE '{matches.SET_ASIDE}%'"

# This selects the name of the player in a row of table {0}. A deleted player's name is NULL.
_NAME = """(
    SELECT name FROM visible_players AS named
    WHERE (named.user_id, named.server_id) = ({0}.user_id, {0}.server_id)
) AS name"""
_EVENT = f"""
    SELECT holdem_events.*, user_id, action, hand AS noticed_in, entry, {_NAME.format("notices")},
        {IS_SET_ASIDE} AS is_set_aside,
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
    """The numbers of all of an event's tables, and each seated player's chips between hands."""

    tables: list[int]
    stacks: list[int]


class _PlacedEntrant(NamedTuple):
    """An entrant and where they sit. On the bench, their table's number is None."""

    entrant: Entrant
    table_number: int | None
    position: int


@dataclass(frozen=True, kw_only=True)
class OneTable(State):
    """An event loaded with only one of its tables. It can be shown, but not changed."""


async def load(sql: Sql, number: int) -> Event | None:
    with matches.loading(number):
        row = await _event_row(sql, number)
        return await _load_whole(sql, row) if row else None


async def load_to_show(sql: Sql, number: int, table: int | None) -> tuple[State, Field] | None:
    """Loads the event for its messages. If a table is named, the other tables are left out."""
    with matches.loading(number):
        row = await _event_row(sql, number)
        if row is None:
            return None
        field = Field(json.loads(row["tables"]), json.loads(row["stacks"]))
        if not table or len(field.tables) < 2:
            return await _load_whole(sql, row), field
        tables = await sql.run(f"{_TABLES} AND tables.number = :table", event=number, table=table)
        return _state_from(OneTable, row, tables, await _seats_at(sql, number, table)), field


async def table_playing(sql: Sql, event: int, hand: int) -> Table | None:
    """Returns the table that is playing this hand, or None if the hand is no longer in play."""
    select = f"{_TABLES} AND hand = :hand AND NOT {IS_SET_ASIDE}"
    with matches.loading(event):
        row = await sql.one(select, event=event, hand=hand)
        if row is None:
            return None
        return _table_from(row, await _seats_at(sql, event, row["number"]))


async def insert(sql: Sql, event: Event, server_id: int, channel_id: int) -> None:
    """Stores a new event that has nobody in it yet. Its house rules are never written again."""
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
        **columns.rules_to_row(event.form.rules),
        **columns.terms_to_row(event.terms),
        **_progress_to_row(event),
    )


async def update(sql: Sql, before: Event, event: Event) -> None:
    """Saves the changes that lead from `before`, which is what is stored, to `event`."""
    number = event.number
    changes = _progress_to_row(event)
    if event.terms != before.terms:
        changes |= columns.terms_to_row(event.terms)
    await sql.update("holdem_events", {"number": number}, **changes)
    for table in before.tables:
        if event.table(table.number) is None:
            delete = "DELETE FROM holdem_tables WHERE event = :event AND number = :table"
            await sql.run(delete, event=number, table=table.number)
    for table in event.tables:
        await _save_table(sql, number, before.table(table.number), table)
    await _save_seats(sql, number, _everyone(before), _everyone(event))
    await _save_waits(sql, before, event)
    await _save_players(sql, before, event)
    for entry in before.entrants.keys() - event.entrants.keys():
        delete = "DELETE FROM holdem_seats WHERE event = :event AND entry = :entry"
        await sql.run(delete, event=number, entry=entry)
    if event.notice != before.notice:
        await _save_notice(sql, number, event.notice)


async def update_table(sql: Sql, event: int, before: Table, table: Table) -> None:
    await _save_table(sql, event, before, table)
    await _save_seats(sql, event, _seated_at(before), _seated_at(table))


async def _event_row(sql: Sql, number: int) -> Row | None:
    row = await sql.one(_EVENT, event=number)
    if row and row["is_set_aside"]:
        raise matches.SetAside(number)
    return row


async def _seats_at(sql: Sql, event: int, table: int) -> list[Row]:
    return await sql.run(f"{_SEATS} AND table_number = :table", event=event, table=table)


async def _load_whole(sql: Sql, row: Row) -> Event:
    tables = await sql.run(f"{_TABLES} ORDER BY tables.number", event=row["number"])
    seats = await sql.run(f"{_SEATS} ORDER BY entry", event=row["number"])
    return _state_from(Event, row, tables, seats)


def _state_from(event_class: type[S], row: Row, tables: list[Row], seats: list[Row]) -> S:
    return event_class(
        number=row["number"],
        seed=row["seed"],
        terms=columns.terms_from_row(row),
        since=row["since"],
        stage=EventStage(row["stage"]),
        interaction_id=row["interaction_id"],
        hands=row["hand_number"],
        pause=Pause(row["pause"]) if row["pause"] else None,
        brief_pauses_left=row["brief_pauses_left"],
        ending=Ending(row["ending"]) if row["ending"] else None,
        notice=_notice_from(row),
        played=row["played"],
        running_since=row["running_since"],
        tables=tuple(_table_from(table, seats) for table in tables),
        bench=tuple(
            columns.entrant_from_row(seat) for seat in seats if seat["table_number"] is None
        ),
        last_entry=row["last_entry"],
        form=replace(FORMS[row["form"]], rules=columns.rules_from_row(row)),
        check_in=columns.check_in_from_rows(row, seats),
        levels=columns.levels_from_row(row),
        drop_in=columns.drop_in_from_rows(seats),
        entry_has_closed=bool(row["has_closed"]),
    )


def _notice_from(row: Row) -> Notice | None:
    """Returns the event's notice, or None if it has none or its host has been deleted."""
    if row["name"] is None:
        return None
    return Notice(HostAction(row["action"]), players.from_row(row), row["noticed_in"], row["entry"])


def _progress_to_row(event: Event) -> dict[str, object]:
    """Returns the columns of `holdem_events` that change during play."""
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
        "has_closed": event.entry_has_closed,
        **columns.check_in_to_row(event.check_in),
        **columns.levels_to_row(event.levels),
    }


def _table_from(row: Row, seats: list[Row]) -> Table:
    seats_here = [seat for seat in seats if seat["table_number"] == row["number"]]
    seats_here.sort(key=lambda seat: seat["position"])
    clockwise = tuple(columns.entrant_from_row(seat) for seat in seats_here)
    return Table(
        number=row["number"],
        clock=row["clock"],
        time_bank=row["time_bank"],
        seating=Seating(clockwise, row["due"], row["big_blind"]),
        phase=Phase(row["phase"]),
        since=row["since"],
        hand=_hand_from(row, "packed_hand"),
        last_hand=_hand_from(row, "packed_last_hand"),
        dealt_to=Street(row["dealt_to"]),
        reminded=bool(row["reminded"]),
        stalled_since=row["stalled_since"],
        alone=bool(row["alone"]),
        is_untimed=bool(row["is_untimed"]),
    )


def _hand_from(table_row: Row, column: str) -> HoldemHand | None:
    if table_row[column] is None:
        return None
    return hands.unpack(table_row[column], table_row["seed"], table_row["interaction_id"])


async def _save_table(sql: Sql, event: int, before: Table | None, table: Table) -> None:
    if table == before:
        return
    await sql.save(
        "holdem_tables",
        {"event": event, "number": table.number},
        phase=table.phase,
        since=table.since,
        deadline=table.deadline,
        hand=table.hand.number if table.hand else None,
        last_hand=table.last_hand.number if table.last_hand else None,
        due=table.seating.due,
        big_blind=table.seating.big_blind,
        dealt_to=table.dealt_to,
        reminded=table.reminded,
        stalled_since=table.stalled_since,
        alone=table.alone,
        is_untimed=table.is_untimed,
    )
    already_saved = (before.last_hand, before.hand) if before else ()
    for hand in (table.last_hand, table.hand):
        if hand and hand not in already_saved:
            await hands.save(sql, event, table, hand)


def _seated_at(table: Table) -> set[_PlacedEntrant]:
    return {
        _PlacedEntrant(seat, table.number, position) for position, seat in enumerate(table.seats)
    }


def _everyone(event: Event) -> set[_PlacedEntrant]:
    benched = {_PlacedEntrant(entrant, None, 0) for entrant in event.bench}
    return benched.union(*map(_seated_at, event.tables))


async def _save_seats(
    sql: Sql, event: int, before: set[_PlacedEntrant], after: set[_PlacedEntrant]
) -> None:
    changed = [
        {
            "event": event,
            "table_number": table_number,
            "position": position,
            **columns.entrant_to_row(entrant),
        }
        for entrant, table_number, position in after - before
    ]
    await sql.save_all("holdem_seats", ("event", "entry"), changed)


async def _save_waits(sql: Sql, before: Event, event: Event) -> None:
    if event.check_in == before.check_in and event.drop_in == before.drop_in:
        return
    for entry in event.entrants:
        row = columns.waits_to_row(event, entry)
        if row != columns.waits_to_row(before, entry):
            await sql.update("holdem_seats", {"event": event.number, "entry": entry}, **row)


async def _save_players(sql: Sql, before: Event, event: Event) -> None:
    """Links each new person to their entry, and records who is kept from playing elsewhere."""
    was_held = {entry: before.holds(entrant) for entry, entrant in before.entrants.items()}
    changed = []
    for entry, entrant in event.entrants.items():
        is_held = event.holds(entrant)
        if entrant.player and is_held != was_held.get(entry):
            row = {"event": event.number, "entry": entry, "seated": is_held}
            changed.append(players.key(entrant.player) | row)
    await sql.save_all("holdem_players", ("user_id", "server_id", "event"), changed)


async def _save_notice(sql: Sql, event: int, notice: Notice | None) -> None:
    await sql.run("DELETE FROM holdem_notices WHERE event = :event", event=event)
    if notice:
        await sql.insert(
            "holdem_notices",
            event=event,
            action=notice.action,
            hand=notice.hand,
            entry=notice.entry,
            **players.key(notice.by),
        )
