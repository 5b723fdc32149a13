"""Challenges and running duels. Each move is read, made and saved in one transaction."""

from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from bot.poker.duel import TIME_LIMIT, Duel, Side, Stage
from bot.poker.hand import Game, Player
from bot.poker.ranking import Outcome
from bot.store.database import Database, Transaction
from bot.store.ledger import Ledger, new_seed
from bot.store.rows import key

Move = Callable[[Duel], Duel]

_DAY = 24 * 3600
_SELECT = """
    SELECT number, duels.server_id, duels.seed, challenged_at, deadline, stage, interaction_id,
        challenger_id, first.name, challenger_marks, challenger_drawn,
        opponent_id, second.name, opponent_marks, opponent_drawn
    FROM duels
    JOIN players AS first ON (first.user_id, first.server_id) = (challenger_id, duels.server_id)
    JOIN players AS second ON (second.user_id, second.server_id) = (opponent_id, duels.server_id)
"""
_SAVE = """
    INSERT INTO duels (
        number, server_id, seed, challenged_at, challenger_id, opponent_id, deadline, stage,
        interaction_id, challenger_marks, challenger_drawn, opponent_marks, opponent_drawn
    ) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13)
    ON CONFLICT (number) DO UPDATE SET deadline = ?7, stage = ?8, interaction_id = ?9,
        challenger_marks = ?10, challenger_drawn = ?11, opponent_marks = ?12, opponent_drawn = ?13
"""
_MEETINGS = """
    FROM hands AS mine JOIN hands AS theirs USING (number)
    WHERE mine.user_id = ? AND mine.server_id = ? AND mine.game = 'duel' AND theirs.user_id = ?
"""


class Post(NamedTuple):
    """Where a duel's public message is."""

    number: int
    server_id: int
    channel_id: int
    message_id: int


class Challenge(NamedTuple):
    duel: Duel
    is_new: bool
    may_ping: bool = False


async def challenge(
    database: Database, challenger: Player, opponent: Player, now: int
) -> Challenge:
    """A new challenge, or else the open duel or challenge that stands in its way."""
    async with database.write() as sql:
        rows = await sql.run(
            f"{_SELECT} WHERE ?1 IN (challenger_id, opponent_id) AND duels.server_id = ?2",
            *key(challenger),
        )
        may_ping = True
        for duel in (_duel_from(row).at(now) for row in rows):
            mine = duel.challenger.player == challenger
            theirs = opponent in (duel.challenger.player, duel.opponent.player)
            if (duel.stage is Stage.CHALLENGED and (mine or theirs)) or (
                duel.stage is Stage.PLAYING and theirs
            ):
                return Challenge(duel, is_new=False)
            if mine and theirs and now < duel.challenged_at + TIME_LIMIT:
                may_ping = False
        async with Ledger.open(sql, [challenger, opponent], Game.DUEL, now) as ledger:
            sides = Side(challenger), Side(opponent)
            duel = Duel(ledger.next_number(), new_seed(), *sides, now, now + TIME_LIMIT)
        await _save(sql, duel)
        return Challenge(duel, is_new=True, may_ping=may_ping)


async def play(database: Database, number: int, now: int, move: Move) -> Duel | None:
    """The duel after the move, or None if it is long over."""
    async with database.write() as sql:
        return await apply(sql, number, now, move)


async def apply(sql: Transaction, number: int, now: int, move: Move) -> Duel | None:
    before = await find(sql, number)
    if before is None:
        return None
    duel = move(before.at(now))
    if duel != before:
        await _save(sql, duel)
        ended = min(now, duel.deadline)
        first, second = duel.challenger.player, duel.opponent.player
        async with Ledger.open(sql, [first, second], Game.DUEL, ended) as ledger:  # saves names
            if duel.stage is Stage.FINISHED:
                today = f"SELECT count(*) {_MEETINGS} AND mine.played_at / {_DAY} = ?"
                (earlier,) = await sql.one(today, *key(first), second.user_id, ended // _DAY)
                for hand in duel.showdown(ended, earlier):
                    ledger.add(hand)
    return duel


async def find(sql: Transaction, number: int) -> Duel | None:
    row = await sql.one(f"{_SELECT} WHERE number = ?", number)
    return _duel_from(row) if row else None


async def numbers(sql: Transaction) -> list[int]:
    return [number for (number,) in await sql.run("SELECT number FROM duels")]


async def remove(sql: Transaction, number: int) -> None:
    await sql.run("DELETE FROM duels WHERE number = ?", number)


async def post(sql: Transaction, number: int) -> Post | None:
    row = await sql.one(
        "SELECT server_id, channel_id, message_id FROM duels WHERE number = ? AND message_id",
        number,
    )
    return Post(number, *row) if row else None


async def set_post(sql: Transaction, number: int, channel_id: int, message_id: int) -> None:
    await sql.run(
        "UPDATE duels SET channel_id = ?, message_id = ? WHERE number = ?",
        *(channel_id, message_id, number),
    )


async def head_to_head(sql: Transaction, player: Player, other: Player) -> Counter[Outcome]:
    """How the duels between the two have ended for `player`."""
    rows = await sql.run(
        f"SELECT mine.outcome, count(*) {_MEETINGS} GROUP BY 1", *key(player), other.user_id
    )
    return Counter({Outcome(outcome): count for outcome, count in rows})


async def _save(sql: Transaction, duel: Duel) -> None:
    first, second = duel.sides
    await sql.run(
        _SAVE,
        *(duel.number, first.player.server_id, duel.seed, duel.challenged_at),
        *(first.player.user_id, second.player.user_id),
        *(duel.deadline, duel.stage, duel.interaction_id),
        *(first.marks, first.drawn, second.marks, second.drawn),
    )


def _duel_from(row: tuple[Any, ...]) -> Duel:
    number, server_id, seed, challenged_at, deadline, stage, interaction_id = row[:7]
    first, second = (
        Side(Player(user_id, server_id, name), marks, bool(drawn))
        for user_id, name, marks, drawn in (row[7:11], row[11:])
    )
    return Duel(number, seed, first, second, challenged_at, deadline, Stage(stage), interaction_id)
