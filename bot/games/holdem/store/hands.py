"""Stores each hand as its set-up, its moves and the stacks that it left.

Loading a hand replays it. Its cards follow from the event's seed, and everything else from the
version of the rules that the hand names. The replay must come to the stacks that were stored.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from bot.poker.holdem.betting import Blinds, Cause, Move, Stakes
from bot.poker.holdem.event.state import State
from bot.poker.holdem.hand import HoldemHand, PastHand, deal
from bot.poker.holdem.table import Table
from bot.poker.holdem.variant import BY_VERSION
from bot.store.sql import Sql

# This selects a whole hand as one JSON value, so that a query for a table can fetch its hand too.
PACKED = """json_array(
    hands.number, json(entries), json(stacks), json_array(small_blind, hands.big_blind), ante,
    has_small_blind, moves, rules_version, json(finishing_stacks), winner_shows
)"""

# This condition holds for a hand that has been paid out, and so is not void. The stacks alone do
# not tell, because they are stored before the board of an all-in has been shown.
IS_PAID = """finishing_stacks IS NOT NULL AND NOT EXISTS (
    SELECT 1 FROM holdem_tables WHERE event = hands.event AND hand = hands.number
)"""


class HistoryChanged(Exception):
    """Replaying a hand no longer gives the stacks that were paid, so it cannot be shown truly."""


class _StoredHand(NamedTuple):
    packed: str
    table_number: int
    dealt_at: int


class Gain(NamedTuple):
    """The chips that one player won in one hand. A loss is negative."""

    hand: int
    chips: int


@dataclass(frozen=True)
class PastHands:
    """Stored hands that are replayed only on iteration, which can happen in another process."""

    stored: list[_StoredHand]
    seed: bytes = field(repr=False)
    interaction_id: int

    def __iter__(self) -> Iterator[PastHand]:
        for packed, table, dealt_at in self.stored:
            yield PastHand(_replay(packed, self.seed, self.interaction_id), table, dealt_at)

    def in_batches(self, size: int) -> Iterator["PastHands"]:
        for start in range(0, len(self.stored), size):
            yield replace(self, stored=self.stored[start : start + size])


async def save(sql: Sql, event: int, table: Table, hand: HoldemHand) -> None:
    """Stores a new hand, or brings the moves and the result of a stored hand up to date."""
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
    if hand.is_over and 0 in hand.finishing_stacks:
        await _save_tournament_knockouts(sql, event, hand)


async def _save_tournament_knockouts(sql: Sql, event: int, hand: HoldemHand) -> None:
    """Stores a hand's knockouts at once if its event is a tournament.

    A season can give points for them, so they must be known when the tournament ends. The rest of
    an event's counts are made only after its results have been posted.
    """
    for loser, winner in hand.knockouts:
        await sql.run(
            """INSERT OR IGNORE INTO holdem_knockouts (event, winner, hand, loser)
                SELECT number, :winner, :hand, :loser FROM holdem_events
                WHERE number = :event AND tournament_of IS NOT NULL""",
            event=event,
            winner=hand.entries[winner],
            hand=hand.number,
            loser=hand.entries[loser],
        )


async def every(sql: Sql, event: State, dealt_to: int | None = None) -> PastHands:
    """Returns the event's hands in order. With `dealt_to`, it returns only that entry's hands."""
    return await _select(sql, event, dealt_to, condition="TRUE")


async def paid(sql: Sql, event: State, dealt_to: int | None = None) -> PastHands:
    """Returns what `every` does, without the hands that are void or still on a table."""
    return await _select(sql, event, dealt_to, condition=IS_PAID)


async def gains(sql: Sql, event: int, entry: int) -> list[Gain]:
    """Returns an entry's gain in each hand that has been paid out, in order, with no replay."""
    found = await sql.run(
        f"""SELECT number, entries, stacks, finishing_stacks FROM holdem_hands AS hands
            WHERE event = :event AND {IS_PAID}
                AND :entry IN (SELECT value FROM json_each(entries))
            ORDER BY number""",
        event=event,
        entry=entry,
    )
    own = []
    for number, entries, before, after in found:
        player = json.loads(entries).index(entry)
        own.append(Gain(number, json.loads(after)[player] - json.loads(before)[player]))
    return own


async def count_paid(sql: Sql, event: int) -> int:
    select = f"SELECT count(*) FROM holdem_hands AS hands WHERE event = :event AND {IS_PAID}"
    paid_hands: int = await sql.value(select, event=event)
    return paid_hands


async def _select(sql: Sql, event: State, dealt_to: int | None, condition: str) -> PastHands:
    found = await sql.run(
        f"""SELECT {PACKED} AS hand, table_number, dealt_at FROM holdem_hands AS hands
            WHERE event = :event AND {condition}
                AND (:entry IS NULL OR :entry IN (SELECT value FROM json_each(entries)))
            ORDER BY number""",
        event=event.number,
        entry=dealt_to,
    )
    # A hand from before format 10 has no time of its own, so it takes that of its event.
    stored = [
        _StoredHand(row["hand"], row["table_number"], row["dealt_at"] or int(event.since))
        for row in found
    ]
    return PastHands(stored, event.seed, event.interaction_id)


async def one(sql: Sql, event: State, number: int) -> HoldemHand | None:
    select = f"SELECT {PACKED} FROM holdem_hands AS hands WHERE event = :event AND number = :number"
    packed = await sql.value(select, event=event.number, number=number)
    return unpack(packed, event.seed, event.interaction_id) if packed else None


async def before(sql: Sql, event: State, table: Table, most: int) -> Iterator[HoldemHand]:
    """Returns the table's latest finished hands, newest first."""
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


def spell(move: Move) -> str:
    """Writes a move as a word such as "call", "fold:timeout" or "60", which is a raise to 60."""
    if move.folds:
        word = "fold"
    elif move.raise_to:
        word = str(move.raise_to)
    else:
        word = "call"
    if move.cause is Cause.CHOICE:
        return word
    return f"{word}:{move.cause}"


def unspell(spelling: str) -> Move:
    """Reads a move that `spell` has written."""
    word, _, cause = spelling.partition(":")
    raise_to = int(word) if word.isdigit() else None
    return Move(word == "fold", raise_to, Cause(cause) if cause else Cause.CHOICE)


# A hand in play is read several times between two moves.
@lru_cache(maxsize=500)
def unpack(packed: str, seed: bytes, interaction_id: int) -> HoldemHand:
    """Returns the hand that `PACKED` selected."""
    return _replay(packed, seed, interaction_id)


def _replay(packed: str, seed: bytes, interaction_id: int) -> HoldemHand:
    (
        number,
        entries,
        stacks,
        blinds,
        ante,
        has_small_blind,
        moves,
        version,
        finishing_stacks,
        winner_shows,
    ) = json.loads(packed)
    variant = BY_VERSION[version]
    betting = variant.open_betting(tuple(stacks), Stakes(Blinds(*blinds), ante), has_small_blind)
    for word in moves.split():
        betting = betting.after(unspell(word))
    cards = deal(seed, interaction_id, number, len(stacks), variant)
    hand = HoldemHand(number, tuple(entries), cards, betting, variant, bool(winner_shows))
    if finishing_stacks and not (hand.is_over and hand.finishing_stacks == tuple(finishing_stacks)):
        raise HistoryChanged(f"version {version} of the rules no longer gives hand {number}")
    return hand
