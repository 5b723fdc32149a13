"""Open hands of draw."""

from dataclasses import replace
from typing import NamedTuple

from bot.poker.coach import Review
from bot.poker.dealer import commitment
from bot.poker.draw import Draw
from bot.poker.hand import Game, Hand, Player
from bot.poker.refusal import Refusal
from bot.poker.swapping import with_mark
from bot.store import hands
from bot.store.database import Database, Transaction
from bot.store.ledger import Ledger
from bot.store.rows import key


class Seat(NamedTuple):
    """A player's hand, open or finished."""

    hand: Draw | Hand
    next_commitment: str


async def deal(
    database: Database, player: Player, interaction_id: int, source_id: int, now: int
) -> Seat:
    """The player's open hand, which is a new one only if they had none."""
    async with database.write() as sql:
        draw = await _open(sql, player)
        if (draw and draw.source_id == source_id and draw.interaction_id != interaction_id) or (
            await sql.one(
                "SELECT 1 FROM hands WHERE source_id = ? AND user_id = ?", source_id, player.user_id
            )
        ):
            raise Refusal("That button has dealt you a hand already. Type `/draw` to play on.")
        async with Ledger.open(sql, [player], Game.DRAW, now) as ledger:
            draw = draw or Draw(
                ledger.next_number(), player, ledger.take_seed(player), interaction_id, source_id
            )
        await _save(sql, draw)
        return Seat(draw, ledger.next_commitment(player))


async def find(database: Database, player: Player, number: int) -> Seat:
    async with database.read() as sql:
        return await _seat(sql, player, number)


async def mark(database: Database, player: Player, number: int, place: int, going: bool) -> Seat:
    async with database.write() as sql:
        seat = await _seat(sql, player, number)
        if isinstance(seat.hand, Hand):
            return seat
        draw = replace(seat.hand, marks=with_mark(seat.hand.marks, place, going))
        await _save(sql, draw)
        return seat._replace(hand=draw)


async def finish(database: Database, draw: Draw, review: Review, now: int) -> Seat:
    """Ends the hand, unless another press has ended it or changed its marks meanwhile."""
    async with database.write() as sql:
        if await _open(sql, draw.player) == draw:
            await sql.run("DELETE FROM draws WHERE number = ?", draw.number)
            async with Ledger.open(sql, [draw.player], Game.DRAW, now) as ledger:
                ledger.add(draw.showdown(review, now))
        return await _seat(sql, draw.player, draw.number)


async def _seat(sql: Transaction, player: Player, number: int) -> Seat:
    for hand in await _open(sql, player), *await hands.numbered(sql, player.server_id, number):
        if hand and hand.number == number and hand.player == player:
            (seed,) = await sql.one(
                "SELECT seed FROM players WHERE user_id = ? AND server_id = ?", *key(player)
            )
            return Seat(hand, commitment(seed))
    raise Refusal("That is not your hand, or it has been deleted. Type `/draw` for your own.")


async def _open(sql: Transaction, player: Player) -> Draw | None:
    row = await sql.one(
        """SELECT number, seed, interaction_id, source_id, marks FROM draws
            WHERE user_id = ? AND server_id = ?""",
        *key(player),
    )
    return Draw(row[0], player, *row[1:]) if row else None


async def _save(sql: Transaction, draw: Draw) -> None:
    await sql.run(
        """REPLACE INTO draws (user_id, server_id, number, seed, interaction_id, source_id, marks)
            VALUES (?, ?, ?, ?, ?, ?, ?)""",
        *key(draw.player),
        *(draw.number, draw.seed, draw.interaction_id, draw.source_id, draw.marks),
    )
