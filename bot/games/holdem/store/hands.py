"""A hand is stored as its set-up and its moves. Its cards follow from the event's seed."""

import json
from collections.abc import Iterator
from functools import lru_cache

from bot.poker.holdem.betting import Betting, Blinds, Cause, Forced, Move
from bot.poker.holdem.forms.event import Event
from bot.poker.holdem.hand import Hand, PastHand, deal
from bot.poker.holdem.table import Table
from bot.store.sql import Sql

# A whole hand as one value, so that it can come along with its table's row.
PACKED = """json_array(
    hands.number, json(entries), json(stacks), small_blind, hands.big_blind, has_small_blind, moves
)"""


async def save(sql: Sql, game: int, table: Table, hand: Hand) -> None:
    betting = hand.betting
    row = {
        "game": game,
        "number": hand.number,
        "entries": json.dumps(hand.entries),
        "stacks": json.dumps(betting.starting_stacks),
        "small_blind": betting.blinds.small,
        "big_blind": betting.blinds.big,
        "has_small_blind": betting.forced == Forced.usual(len(hand.entries), betting.blinds),
        "table_number": table.number,
        "dealt_at": int(table.since),
        "moves": " ".join(spell(action.move) for action in betting.actions),
    }
    await sql.save_all("holdem_hands", ("game", "number"), [row], changed=("moves",))


async def every(sql: Sql, event: Event, dealt_to: int | None = None) -> Iterator[PastHand]:
    """In order: all, or those of one entry. Each is played through only when it is reached."""
    found = await sql.run(
        f"""SELECT {PACKED} AS hand, table_number, dealt_at FROM holdem_hands AS hands
            WHERE game = :game
                AND (:entry IS NULL OR :entry IN (SELECT value FROM json_each(entries)))
            ORDER BY number""",
        game=event.number,
        entry=dealt_to,
    )
    return (
        PastHand(
            _unpack(row["hand"], event.seed, event.interaction_id),
            row["table_number"],
            row["dealt_at"] or int(event.since),
        )
        for row in found
    )


async def one(sql: Sql, event: Event, number: int) -> Hand | None:
    select = f"SELECT {PACKED} FROM holdem_hands AS hands WHERE game = :game AND number = :number"
    packed = await sql.value(select, game=event.number, number=number)
    return unpack(packed, event.seed, event.interaction_id) if packed else None


async def before(sql: Sql, event: Event, table: Table, most: int) -> Iterator[Hand]:
    """The table's latest hands before the one in play."""
    found = await sql.run(
        f"""SELECT {PACKED} AS hand FROM holdem_hands AS hands
            WHERE game = :game AND table_number = :table AND number <= :last
            ORDER BY number DESC LIMIT :most""",
        game=event.number,
        table=table.number,
        last=table.last_hand.number if table.last_hand else 0,
        most=most,
    )
    return (unpack(row["hand"], event.seed, event.interaction_id) for row in found)


def spell(move: Move) -> str:
    word = "fold" if move.folds else str(move.raise_to or "call")
    return word if move.cause is Cause.CHOICE else f"{word}:{move.cause}"


def unspell(spelling: str) -> Move:
    word, _, cause = spelling.partition(":")
    return Move(word == "fold", int(word) if word.isdigit() else None, Cause(cause or Cause.CHOICE))


def _unpack(packed: str, seed: bytes, interaction_id: int) -> Hand:
    number, entries, stacks, small, big, has_small_blind, moves = json.loads(packed)
    blinds = Blinds(small, big)
    betting = Betting.open(
        tuple(stacks), blinds, Forced.usual(len(stacks), blinds, has_small_blind)
    )
    for word in moves.split():
        betting = betting.after(unspell(word))
    return Hand(number, tuple(entries), deal(seed, interaction_id, number, len(stacks)), betting)


unpack = lru_cache(maxsize=500)(_unpack)  # a hand in play is read several times between two moves
