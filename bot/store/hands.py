"""Reads finished hands. A hand in progress is never here, so nothing here is secret."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.poker.hand import Game, Hand, Player
from bot.store import schema
from bot.store.database import Transaction
from bot.store.rows import SELECT_HANDS, hand_from, key


async def recent(sql: Transaction, player: Player, limit: int, *, skip: int = 0) -> list[Hand]:
    """Newest first."""
    rows = await sql.run(
        f"{SELECT_HANDS} WHERE user_id = ? AND server_id = ? ORDER BY id DESC LIMIT ? OFFSET ?",
        *(*key(player), limit, skip),
    )
    return [hand_from(row) for row in rows]


async def recent_luck(sql: Transaction, player: Player, limit: int) -> list[float]:
    """For the latest pick-a-card hands, oldest first: 1 for a win, less the chance of one."""
    rows = await sql.run(
        """SELECT (outcome = 'won') - chance FROM hands
            WHERE user_id = ? AND server_id = ? AND game = ? ORDER BY id DESC LIMIT ?""",
        *(*key(player), Game.PICK, limit),
    )
    return [luck for (luck,) in reversed(rows)]


async def numbered(sql: Transaction, server_id: int, number: int) -> list[Hand]:
    """One hand, or a duel's two with the challenger's first; none from another server."""
    rows = await sql.run(
        f"{SELECT_HANDS} WHERE number = ? AND server_id = ? ORDER BY id", number, server_id
    )
    return [hand_from(row) for row in rows]


@contextmanager
def everything(path: Path) -> Iterator[tuple[int, Iterator[Hand]]]:
    """How many hands there are at this moment, and a stream of them, oldest first."""
    with schema.connect(path) as sql:
        sql.execute("BEGIN")
        (total,) = sql.execute("SELECT count(*) FROM hands").fetchone()
        yield total, map(hand_from, sql.execute(f"{SELECT_HANDS} ORDER BY id"))
