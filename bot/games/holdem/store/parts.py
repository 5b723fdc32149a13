"""What the parts of an event's form remember, as columns of the same names.

A set of entries, or a mapping by entry, is a column of the seats. Any other field is the event's.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from bot.poker.holdem.event.forms import FORMS
from bot.poker.holdem.event.state import Form
from bot.store.sql import Row, Sql

_REMEMBERING = ("lobby", "structure", "entry", "patience")


def form_from(row: Row, seats: list[Row]) -> Form:
    def stored(column: str, default: object) -> object:
        if isinstance(default, frozenset):
            return frozenset(seat["entry"] for seat in seats if seat[column])
        if isinstance(default, Mapping):
            return {seat["entry"]: seat[column] for seat in seats if seat[column] is not None}
        return row[column]

    def restored(part: Any) -> Any:
        return replace(part, **{name: stored(name, value) for name, value in vars(part).items()})

    form = FORMS[row["form"]]
    return replace(form, **{name: restored(getattr(form, name)) for name in _REMEMBERING})


def event_columns(form: Form) -> dict[str, object]:
    by_entry = frozenset, Mapping
    return {name: value for name, value in _fields(form) if not isinstance(value, by_entry)}


async def save_seat_columns(sql: Sql, event: int, before: Form, form: Form) -> None:
    for (column, old), (_, new) in zip(_fields(before), _fields(form), strict=True):
        changed: dict[int, object] = {}
        if isinstance(new, frozenset):
            changed = {entry: entry in new for entry in old ^ new}
        elif isinstance(new, Mapping):
            changed = {entry: new.get(entry) for entry, _ in old.items() ^ new.items()}
        for entry, value in changed.items():
            await sql.update("holdem_seats", {"event": event, "entry": entry}, **{column: value})


def _fields(form: Form) -> Iterator[tuple[str, Any]]:
    for name in _REMEMBERING:
        yield from vars(getattr(form, name)).items()
