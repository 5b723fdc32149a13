"""A hand is stored as its set-up, its moves and the stacks that it left.

Its cards follow from the event's seed, and the rest from the version of the rules that it names.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from bot.poker.holdem.betting import Blinds, Cause, Move, Stakes
from bot.poker.holdem.event.state import State
from bot.poker.holdem.hand import HoldemHand, PastHand, deal
from bot.poker.holdem.table import Table
from bot.poker.holdem.variant import BY_VERSION
from bot.store.sql import Sql

# A whole hand as one value, so that it can come along with its table's row.
PACKED = """json_array(
    hands.number, json(entries), json(stacks), json_array(small_blind, hands.big_blind), ante,
    has_small_blind, moves, rules_version, json(finishing_stacks), winner_shows
)"""


class HistoryChanged(Exception):
    """The rules no longer lead to what was paid. Showing the hand would tell it falsely."""


@dataclass(frozen=True)
class PastHands:
    """Each is played through only when it is reached, which can be in another process."""

    stored: list[tuple[str, int, int]]  # each packed, with its table and when it was dealt
    seed: bytes = field(repr=False)
    interaction_id: int

    def __iter__(self) -> Iterator[PastHand]:
        for packed, table, dealt_at in self.stored:
            yield PastHand(_unpack(packed, self.seed, self.interaction_id), table, dealt_at)


async def save(sql: Sql, event: int, table: Table, hand: HoldemHand) -> None:
    betting = hand.betting
    row = {
        "event": event,
        "number": hand.number,
        "entries": json.dumps(hand.entries),
        "stacks": json.dumps(betting.starting_stacks),
        "small_blind": betting.blinds.small,
        "big_blind": betting.blinds.big,
        "ante": betting.stakes.ante,
        "has_small_blind": betting.blinds.small in betting.forced.posts,
        "table_number": table.number,
        "dealt_at": int(table.since),
        "moves": " ".join(spell(action.move) for action in betting.actions),
        "rules_version": hand.variant.version,
        "finishing_stacks": json.dumps(hand.finishing_stacks) if hand.is_over else None,
        "winner_shows": hand.winner_shows,
    }
    changed = "moves", "finishing_stacks", "winner_shows"
    await sql.save_all("holdem_hands", ("event", "number"), [row], changed=changed)


async def every(sql: Sql, event: State, dealt_to: int | None = None) -> PastHands:
    """In order: all, or those of one entry."""
    found = await sql.run(
        f"""SELECT {PACKED} AS hand, table_number, dealt_at FROM holdem_hands AS hands
            WHERE event = :event
                AND (:entry IS NULL OR :entry IN (SELECT value FROM json_each(entries)))
            ORDER BY number""",
        event=event.number,
        entry=dealt_to,
    )
    stored = [(hand, table, dealt_at or int(event.since)) for hand, table, dealt_at in found]
    return PastHands(stored, event.seed, event.interaction_id)


async def one(sql: Sql, event: State, number: int) -> HoldemHand | None:
    select = f"SELECT {PACKED} FROM holdem_hands AS hands WHERE event = :event AND number = :number"
    packed = await sql.value(select, event=event.number, number=number)
    return unpack(packed, event.seed, event.interaction_id) if packed else None


async def before(sql: Sql, event: State, table: Table, most: int) -> Iterator[HoldemHand]:
    """The table's latest hands before the one in play."""
    found = await sql.run(
        f"""SELECT {PACKED} AS hand FROM holdem_hands AS hands
            WHERE event = :event AND table_number = :table AND number <= :last
            ORDER BY number DESC LIMIT :most""",
        event=event.number,
        table=table.number,
        last=table.last_hand.number if table.last_hand else 0,
        most=most,
    )
    return (unpack(row["hand"], event.seed, event.interaction_id) for row in found)


async def record_stacks(sql: Sql, after: tuple[int, int], most: int) -> tuple[int, int] | None:
    """For hands from before they were stored. Returns the last one's event and number, if any."""
    found = await sql.run(
        f"""SELECT event, hands.number, {PACKED} AS hand, seed, interaction_id
            FROM holdem_hands AS hands JOIN holdem_events AS events ON events.number = event
            WHERE (event, hands.number) > (:event, :number) AND finishing_stacks IS NULL
            ORDER BY event, hands.number LIMIT :most""",
        event=after[0],
        number=after[1],
        most=most,
    )
    for event, number, *packed in found:
        if (hand := _unpack(*packed)).is_over:
            key, stacks = {"event": event, "number": number}, json.dumps(hand.finishing_stacks)
            await sql.update("holdem_hands", key, finishing_stacks=stacks)
    return (found[-1]["event"], found[-1]["number"]) if found else None


def spell(move: Move) -> str:
    word = "fold" if move.folds else str(move.raise_to or "call")
    return word if move.cause is Cause.CHOICE else f"{word}:{move.cause}"


def unspell(spelling: str) -> Move:
    word, _, cause = spelling.partition(":")
    return Move(word == "fold", int(word) if word.isdigit() else None, Cause(cause or Cause.CHOICE))


def _unpack(packed: str, seed: bytes, interaction_id: int) -> HoldemHand:
    number, entries, stacks, blinds, ante, has_small, moves, version, paid, shows = json.loads(
        packed
    )
    variant = BY_VERSION[version]
    betting = variant.open_betting(tuple(stacks), Stakes(Blinds(*blinds), ante), has_small)
    for word in moves.split():
        betting = betting.after(unspell(word))
    cards = deal(seed, interaction_id, number, len(stacks), variant)
    hand = HoldemHand(number, tuple(entries), cards, betting, variant, bool(shows))
    if paid and not (hand.is_over and hand.finishing_stacks == tuple(paid)):
        raise HistoryChanged(f"version {version} of the rules no longer gives hand {number}")
    return hand


unpack = lru_cache(maxsize=500)(_unpack)  # a hand in play is read several times between two moves
