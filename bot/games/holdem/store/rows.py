"""A table as rows, and back."""

import json
from collections.abc import Iterator
from functools import lru_cache

from bot.poker.holdem.betting import Betting, Blinds, Cause, Move, Street
from bot.poker.holdem.hand import Hand, deal
from bot.poker.holdem.table import Ending, Stage, Table
from bot.poker.holdem.tournament import Exit, Pace, Seat, Tournament
from bot.store import players
from bot.store.sql import Row, Sql

_SEATS = """
    SELECT holdem_seats.*, user_id, server_id, (
        SELECT name FROM visible_players AS named
        WHERE (named.user_id, named.server_id) = (holdem_players.user_id, holdem_players.server_id)
    ) AS name
    FROM holdem_seats
    LEFT JOIN holdem_players USING (game, entry)
    WHERE game = :game ORDER BY position
"""


async def load(sql: Sql, number: int) -> Table | None:
    row = await sql.one("SELECT * FROM holdem_games WHERE number = :number", number=number)
    if row is None:
        return None
    seats = tuple(map(_seat_from, await sql.run(_SEATS, game=number)))
    latest = await _hands(sql, number, row["seed"], row["interaction_id"], row["hand_number"])
    return Table(
        number=number,
        seed=row["seed"],
        clock=row["clock"],
        game=Tournament(Pace(row["pace"]), seats, row["hand_number"], row["big_blind"]),
        since=row["since"],
        stage=Stage(row["stage"]),
        interaction_id=row["interaction_id"],
        hand=next(latest, None),
        dealt_to=Street(row["dealt_to"]),
        reminded=bool(row["reminded"]),
        ending=Ending(row["ending"]) if row["ending"] else None,
    )


async def hands(sql: Sql, table: Table, first: int = 1) -> Iterator[Hand]:
    """In order. Each is played through only when it is reached."""
    return await _hands(sql, table.number, table.seed, table.interaction_id, first)


async def insert(sql: Sql, table: Table, server_id: int, channel_id: int) -> None:
    await sql.insert(
        "holdem_games",
        number=table.number,
        server_id=server_id,
        channel_id=channel_id,
        seed=table.seed,
        pace=table.game.pace,
        clock=table.clock,
        **_progress(table),
    )


async def update(sql: Sql, before: Table, table: Table) -> None:
    """Writes what has changed."""
    await sql.update("holdem_games", {"number": table.number}, **_progress(table))
    for entry in {s.entry for s in before.game.seats} - {s.entry for s in table.game.seats}:
        where = "game = :game AND entry = :entry"
        await sql.run(f"DELETE FROM holdem_seats WHERE {where}", game=table.number, entry=entry)
    unchanged = set(enumerate(before.game.seats)) if table.stage is not Stage.OVER else set()
    for position, seat in enumerate(table.game.seats):
        if (position, seat) not in unchanged:
            await _save_seat(sql, table, position, seat)
    if table.hand and table.hand != before.hand:
        await _save_hand(sql, table.number, table.hand)


def _progress(table: Table) -> dict[str, object]:
    return {
        "stage": table.stage,
        "since": table.since,
        "interaction_id": table.interaction_id,
        "hand_number": table.game.hand_number,
        "big_blind": table.game.big_blind,
        "dealt_to": table.dealt_to,
        "reminded": table.reminded,
        "ending": table.ending,
    }


async def _save_seat(sql: Sql, table: Table, position: int, seat: Seat) -> None:
    await sql.save(
        "holdem_seats",
        {"game": table.number, "entry": seat.entry},
        position=position,
        computer=seat.computer,
        chips=seat.chips,
        away=seat.away,
        leaving=seat.leaving,
        out_hand=seat.out.hand if seat.out else None,
        out_chips=seat.out.chips if seat.out else None,
    )
    if seat.player:
        await sql.save(
            "holdem_players",
            players.key(seat.player) | {"game": table.number},
            entry=seat.entry,
            seated=table.active_seat(seat.player) is not None,
        )


def _seat_from(row: Row) -> Seat:
    return Seat(
        entry=row["entry"],
        player=None if row["name"] is None else players.from_row(row),
        computer=row["computer"],
        chips=row["chips"],
        away=bool(row["away"]),
        leaving=bool(row["leaving"]),
        out=Exit(row["out_hand"], row["out_chips"]) if row["out_hand"] else None,
    )


async def _save_hand(sql: Sql, game: int, hand: Hand) -> None:
    betting = hand.betting
    await sql.save(
        "holdem_hands",
        {"game": game, "number": hand.number},
        entries=json.dumps(hand.entries),
        stacks=json.dumps(betting.starting_stacks),
        small_blind=betting.blinds.small,
        big_blind=betting.blinds.big,
        moves=" ".join(spell(action.move) for action in betting.actions),
    )


async def _hands(
    sql: Sql, game: int, seed: bytes, interaction_id: int, first: int
) -> Iterator[Hand]:
    found = await sql.run(
        """SELECT number, entries, stacks, small_blind, big_blind, moves FROM holdem_hands
            WHERE game = :game AND number >= :first ORDER BY number""",
        game=game,
        first=first,
    )
    return (_hand_from(row, seed, interaction_id) for row in found)


@lru_cache(maxsize=300)  # a hand is read several times between one move and the next
def _hand_from(row: Row, seed: bytes, interaction_id: int) -> Hand:
    stacks = tuple(json.loads(row["stacks"]))
    betting = Betting.open(stacks, Blinds(row["small_blind"], row["big_blind"]))
    for word in row["moves"].split():
        betting = betting.after(unspell(word))
    cards = deal(seed, interaction_id, row["number"], len(stacks))
    return Hand(row["number"], tuple(json.loads(row["entries"])), cards, betting)


def spell(move: Move) -> str:
    word = "fold" if move.folds else str(move.raise_to or "call")
    return word if move.cause is Cause.CHOICE else f"{word}:{move.cause}"


def unspell(spelling: str) -> Move:
    word, _, cause = spelling.partition(":")
    return Move(word == "fold", int(word) if word.isdigit() else None, Cause(cause or Cause.CHOICE))
