"""An event as rows, and back. Only what has changed is written."""

import json
from dataclasses import fields
from typing import Any, NamedTuple

from bot.games.holdem.store import hands
from bot.poker.holdem.betting import Street
from bot.poker.holdem.entrant import Entrant, Exit, News
from bot.poker.holdem.forms.catalog import FORMS
from bot.poker.holdem.forms.event import Deed, Ending, Event, Notice, Pause, Stage
from bot.poker.holdem.forms.terms import Pace, Terms
from bot.poker.holdem.seating import Seating
from bot.poker.holdem.table import Phase, Table
from bot.store import players
from bot.store.sql import Row, Sql

# The fields that are stored as they are, each in the column of its name.
_OF_ENTRANT = [each.name for each in fields(Entrant) if each.name not in ("player", "out", "news")]
_OF_EVERY_EVENT = {each.name for each in fields(Event)}
_OF_FORM = {
    name: [each.name for each in fields(form) if each.name not in _OF_EVERY_EVENT]
    for name, form in FORMS.items()
}

_NAME = """(
    SELECT name FROM visible_players AS named
    WHERE (named.user_id, named.server_id) = ({0}.user_id, {0}.server_id)
) AS name"""
_EVENT = f"""
    SELECT holdem_games.*, user_id, deed, hand AS noticed_in, entry, {_NAME.format("notices")},
        (SELECT json_group_array(number) FROM holdem_tables WHERE game = :game) AS tables,
        (
            SELECT json_group_array(chips) FROM holdem_seats
            WHERE game = :game AND table_number IS NOT NULL
        ) AS stacks
    FROM holdem_games LEFT JOIN holdem_notices AS notices ON game = number WHERE number = :game
"""
_HAND = f"(SELECT {hands.PACKED} FROM holdem_hands AS hands WHERE game = :game AND number = {{}})"
_TABLES = f"""
    SELECT tables.*, seed, interaction_id, clock,
        {_HAND.format("hand")} AS packed_hand, {_HAND.format("last_hand")} AS packed_last_hand
    FROM holdem_tables AS tables JOIN holdem_games ON holdem_games.number = game WHERE game = :game
"""
_SEATS = f"""
    SELECT holdem_seats.*, user_id, server_id, {_NAME.format("holdem_players")}
    FROM holdem_seats LEFT JOIN holdem_players USING (game, entry) WHERE game = :game
"""


class Field(NamedTuple):
    """What one table knows of the others."""

    tables: list[int]
    stacks: list[int]  # of all who are seated, between hands


class Placed(NamedTuple):
    entrant: Entrant
    table_number: int | None
    position: int


async def load(sql: Sql, number: int) -> Event | None:
    found = await load_part(sql, number, None)
    return found[0] if found else None


async def load_part(sql: Sql, number: int, part: int | None) -> tuple[Event, Field] | None:
    """Of several tables it has only the one that is `part`, and is then for showing alone."""
    row = await sql.one(_EVENT, game=number)
    if row is None:
        return None
    field = Field(json.loads(row["tables"]), json.loads(row["stacks"]))
    if part and len(field.tables) > 1:
        tables = await sql.run(f"{_TABLES} AND tables.number = :part", game=number, part=part)
        seats = await _seats_at(sql, number, part)
    else:
        tables = await sql.run(f"{_TABLES} ORDER BY tables.number", game=number)
        seats = await sql.run(f"{_SEATS} ORDER BY entry", game=number)
    return _event_from(row, tables, seats), field


async def table_playing(sql: Sql, game: int, hand: int) -> Table | None:
    row = await sql.one(f"{_TABLES} AND hand = :hand", game=game, hand=hand)
    return _table_from(row, await _seats_at(sql, game, row["number"])) if row else None


async def insert(sql: Sql, event: Event, server_id: int, channel_id: int) -> None:
    """Of an event that has nobody in it yet."""
    if event.IS_LEAGUE_NIGHT:
        await sql.run("INSERT OR IGNORE INTO leagues VALUES (:server_id)", server_id=server_id)
    await sql.insert(
        "holdem_games",
        number=event.number,
        server_id=server_id,
        channel_id=channel_id,
        league=server_id if event.IS_LEAGUE_NIGHT else None,
        seed=event.seed,
        form=event.FORM,
        **event.terms._asdict(),
        **_progress(event),
    )


async def update(sql: Sql, before: Event, event: Event) -> None:
    game = event.number
    await sql.update("holdem_games", {"number": game}, **_progress(event))
    for table in before.tables:
        if not event.table(table.number):
            where = "game = :game AND number = :n"
            await sql.run(f"DELETE FROM holdem_tables WHERE {where}", game=game, n=table.number)
    for table in event.tables:
        await _save_table(sql, game, before.table(table.number), table)
    await _save_seats(sql, game, _everyone(before), _everyone(event))
    await _save_players(sql, before, event)
    for entry in before.entrants.keys() - event.entrants.keys():
        where = "game = :game AND entry = :entry"
        await sql.run(f"DELETE FROM holdem_seats WHERE {where}", game=game, entry=entry)
    if event.notice != before.notice:
        await _save_notice(sql, game, event.notice)


async def update_table(sql: Sql, game: int, before: Table, table: Table) -> None:
    await _save_table(sql, game, before, table)
    await _save_seats(sql, game, _seated_at(before), _seated_at(table))


async def _seats_at(sql: Sql, game: int, table: int) -> list[Row]:
    return await sql.run(f"{_SEATS} AND table_number = :table", game=game, table=table)


def _event_from(row: Row, tables: list[Row], seats: list[Row]) -> Event:
    notice = None
    if row["name"] is not None:
        notice = Notice(Deed(row["deed"]), players.from_row(row), row["noticed_in"], row["entry"])
    return FORMS[row["form"]](
        number=row["number"],
        seed=row["seed"],
        terms=Terms(Pace(row["pace"]), row["clock"], row["chips"], row["reentries"]),
        since=row["since"],
        stage=Stage(row["stage"]),
        interaction_id=row["interaction_id"],
        hands=row["hand_number"],
        pause=row["pause"] and Pause(row["pause"]),
        ending=row["ending"] and Ending(row["ending"]),
        notice=notice,
        played=row["played"],
        running_since=row["running_since"],
        tables=tuple(_table_from(table, seats) for table in tables),
        bench=tuple(_entrant_from(seat) for seat in seats if seat["table_number"] is None),
        **{name: row[name] for name in _OF_FORM[row["form"]]},
    )


def _progress(event: Event) -> dict[str, Any]:
    return {
        "stage": event.stage,
        "since": event.since,
        "deadline": event.own_deadline,
        "interaction_id": event.interaction_id,
        "hand_number": event.hands,
        "pause": event.pause,
        "ending": event.ending,
        "played": event.played,
        "running_since": event.running_since,
        **{name: getattr(event, name) for name in _OF_FORM[event.FORM]},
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


async def _save_table(sql: Sql, game: int, before: Table | None, table: Table) -> None:
    if table == before:
        return
    await sql.save(
        "holdem_tables",
        {"game": game, "number": table.number},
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
            await hands.save(sql, game, table, hand)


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


async def _save_seats(sql: Sql, game: int, before: set[Placed], after: set[Placed]) -> None:
    changed = [
        {
            "game": game,
            "table_number": table_number,
            "position": position,
            "out_order": entrant.out and entrant.out.order,
            "out_chips": entrant.out and entrant.out.chips,
            "news": entrant.news,
            **{name: getattr(entrant, name) for name in _OF_ENTRANT},
        }
        for entrant, table_number, position in after - before
    ]
    await sql.save_all("holdem_seats", ("game", "entry"), changed)


async def _save_players(sql: Sql, before: Event, event: Event) -> None:
    held = {entry: before.holds(entrant) for entry, entrant in before.entrants.items()}
    changed = [
        players.key(each.player) | {"game": event.number, "entry": entry, "seated": holds}
        for entry, each in event.entrants.items()
        if each.player and (holds := event.holds(each)) != held.get(entry)
    ]
    await sql.save_all("holdem_players", ("user_id", "server_id", "game"), changed)


async def _save_notice(sql: Sql, game: int, notice: Notice | None) -> None:
    await sql.run("DELETE FROM holdem_notices WHERE game = :game", game=game)
    if notice:
        deed, by, hand, entry = notice
        row = players.key(by) | {"deed": deed, "hand": hand, "entry": entry}
        await sql.insert("holdem_notices", game=game, **row)
