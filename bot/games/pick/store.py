"""Deals a hand of pick-a-card and stores it.

Discord can deliver a command twice, and a player can press a button twice. Neither may deal a
second hand. `bot/games/again.py` explains how a hand's source prevents that.
"""

from dataclasses import replace
from datetime import date
from typing import NamedTuple

from bot.games import again
from bot.games.again import HandRequest
from bot.poker import pick, scoring
from bot.poker.cards import Card
from bot.poker.dealer import fair_source
from bot.poker.hand import Game, Hand, Player
from bot.poker.odds import odds
from bot.poker.periods import Period
from bot.poker.ranking import Outcome
from bot.poker.record import Record
from bot.store import daily_limits, hands, memory, players, servers
from bot.store.deletion import DeletionTarget
from bot.store.sql import Sql
from bot.store.totals import COLUMNS, OF_PLAYER, Totals, keys

# /poker is the busiest command, so this one query reads the player's totals, the next hand's
# number, the player's seed, whether the source has had a hand, and whether `memory` holds any fact.
# It returns a row for each period in which the player has totals, or one row if there are none. A
# new player's seed is empty.
_BEFORE_DEAL = f"""
    SELECT period, {COLUMNS}, last_hand_number + 1 AS number,
        coalesce((SELECT seed FROM players WHERE {players.IS_PLAYER}), x'') AS seed,
        EXISTS (SELECT 1 FROM memories) AS has_memories,
        EXISTS (SELECT 1 FROM hands WHERE source_id = :source_id AND user_id = :user_id) AS repeated
    FROM state LEFT JOIN totals ON {OF_PLAYER}
"""


class PlayResult(NamedTuple):
    """Holds everything that the reply to a hand shows."""

    hand: Hand
    all_time: Record
    today: Record
    # If this is true, the player's earlier hands of today were deleted, and no more will score.
    was_deleted_today: bool
    # This is the hash of the seed that will deal the player's next hand.
    next_commitment: str
    recent_outcomes: list[Outcome]
    # If this is true, the reply replaces the message whose button was pressed.
    in_place: bool
    # If this is true, an earlier press dealt the hand, and this one has dealt nothing.
    is_repeat: bool


async def play(sql: Sql, request: HandRequest, card: Card) -> PlayResult:
    """Deals and stores a hand, unless the request has been given one already."""
    player = request.player
    setup = await servers.setup(sql, player.server_id)
    day = setup.calendar.day(request.now)
    source = await again.source_of(sql, request, Game.PICK)
    request = request._replace(source_id=source.id)
    rows = await sql.run(_BEFORE_DEAL, **keys(player, Game.PICK, day), source_id=source.id)
    totals = Totals.from_rows(player, Game.PICK, day, rows)
    before = rows[0]
    was_deleted_today = False
    if before["has_memories"]:
        was_deleted_today = await memory.is_remembered(sql, _has_played(player, day), request.now)

    hand = await again.last_in_line(sql, player, source.id) if before["repeated"] else None
    if hand is None:
        seed, next_commitment = await players.take_seed(sql, player, before["seed"])
        hand = _deal(request, card, seed, before["number"], totals.records[Period.TODAY])
        if was_deleted_today:
            hand = replace(hand, points=0)
        # This also counts the hand in `totals`.
        await hands.add(sql, hand, totals)
    else:
        next_commitment = await players.next_commitment(sql, player)

    return PlayResult(
        hand=hand,
        all_time=totals.records[Period.ALL],
        today=totals.records[Period.TODAY],
        was_deleted_today=was_deleted_today,
        next_commitment=next_commitment,
        recent_outcomes=await again.recent_outcomes(sql, hand),
        in_place=source.rewrites_message,
        is_repeat=request.is_repeat_of(hand),
    )


def _deal(request: HandRequest, card: Card, seed: bytes, number: int, today: Record) -> Hand:
    cards, house = pick.deal(card, fair_source(seed, request.interaction_id))
    outcome = pick.outcome(cards, house)
    return Hand(
        number=number,
        player=request.player,
        game=Game.PICK,
        played_at=request.now,
        seed=seed,
        interaction_id=request.interaction_id,
        source_id=request.source_id,
        cards=cards,
        house=house,
        outcome=outcome,
        points=scoring.points(card, outcome, today),
        chance=odds()[card].win,
    )


async def leave(sql: Sql, whose: DeletionTarget, now: float) -> None:
    """Remembers, until the day ends, that a player who is being deleted has played today.

    Otherwise a player could delete a poor day and play its scoring hands again, until they won.
    """
    days = await daily_limits.days_so_far(sql, whose, now, Game.PICK)
    for player, day, hands_played, seconds_left in days:
        if hands_played:
            await memory.remember(sql, _has_played(player, day), now, seconds_left)


def _has_played(player: Player, day: date) -> str:
    """Returns the fact to remember. Its hash is stored, so its wording must not change."""
    return f"user {player.user_id} has played pick-a-card on {day} in {player.server_id}"


async def recent_luck(sql: Sql, player: Player, limit: int) -> list[float]:
    """Returns the luck of each of the player's latest hands, oldest first.

    A hand's luck is 1 for a win and 0 otherwise, minus the chance that its pick had to win.
    """
    rows = await sql.run(
        f"""SELECT (outcome = 'won') - chance AS luck FROM hands
            WHERE {players.IS_PLAYER} AND game = :game ORDER BY id DESC LIMIT :limit""",
        **players.key(player),
        game=Game.PICK,
        limit=limit,
    )
    return [row["luck"] for row in reversed(rows)]
