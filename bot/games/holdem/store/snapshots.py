"""All that an event's messages are drawn from."""

from fractions import Fraction
from typing import NamedTuple

from bot.games.holdem.store import results, rows
from bot.games.holdem.store.rows import Field, OneTable
from bot.poker.holdem.event.state import State
from bot.store.sql import Sql


class Snapshot(NamedTuple):
    event: State
    field: Field
    points: dict[int, int | None]  # on the `holdem` board, by entry, once it is over
    equity: dict[int, dict[int, Fraction]]  # by table and player, while a board is dealt out

    @property
    def is_whole(self) -> bool:
        return not isinstance(self.event, OneTable)


async def read(sql: Sql, number: int, table: int | None = None) -> Snapshot | None:
    """With no equity, which is too slow to count here."""
    found = await rows.load_to_show(sql, number, table)
    if found is None:
        return None
    event, field = found
    if event.is_on:
        return Snapshot(event, field, {}, {})
    if table:
        return await read(sql, number)
    return Snapshot(event, field, await results.board_points(sql, number), {})
