"""All that an event's messages are drawn from."""

from fractions import Fraction
from typing import Generic, NamedTuple, TypeVar

from bot.games.holdem.store import results, rows
from bot.games.holdem.store.rows import Field
from bot.poker.holdem.forms.event import Event, Stage
from bot.store.sql import Sql

E = TypeVar("E", bound=Event)


class Showing(NamedTuple, Generic[E]):
    event: E
    field: Field
    points: dict[int, int | None]  # on the `holdem` board, by entry, once it is over
    equity: dict[int, dict[int, Fraction]]  # by table and player, while a board is dealt out

    @property
    def is_whole(self) -> bool:
        return len(self.event.tables) == len(self.field.tables)


async def read(sql: Sql, number: int, part: int | None = None) -> Showing[Event] | None:
    """With no equity, which is too slow to count here."""
    found = await rows.load_part(sql, number, part)
    if found is None:
        return None
    event, field = found
    if event.stage is not Stage.OVER:
        return Showing(event, field, {}, {})
    if part:
        return await read(sql, number)
    return Showing(event, field, await results.board_points(sql, number), {})
