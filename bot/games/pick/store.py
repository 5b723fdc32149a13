"""Deals and stores hands of pick-a-card."""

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
from bot.store import hands, players, servers
from bot.store.sql import Sql
from bot.store.totals import COLUMNS, OF_PLAYER, Totals, keys

# One statement for all that a deal must know first, since /poker is what crowds play.
_BEFORE_DEAL = f"""
    SELECT period, {COLUMNS}, last_hand_number + 1 AS number,
        coalesce((SELECT seed FROM players WHERE {players.IS_PLAYER}), x'') AS seed,
        EXISTS (SELECT 1 FROM hands WHERE source_id = :source_id AND user_id = :user_id) AS repeated
    FROM state LEFT JOIN totals ON {OF_PLAYER}
"""


class Played(NamedTuple):
    hand: Hand
    record: Record
    today: Record
    next_commitment: str
    lately: list[Outcome]
    in_place: bool
    is_private: bool


async def play(sql: Sql, ask: HandRequest, card: Card) -> Played:
    """Asked twice, it deals once, and then shows their newest hand in private."""
    player, hand, is_repeat = ask.player, None, False
    setup = await servers.setup(sql, player.server_id)
    day = setup.calendar.day(ask.now)
    rows = await sql.run(_BEFORE_DEAL, **keys(player, Game.PICK, day), source_id=ask.source_id)
    known, totals = rows[0], Totals.from_rows(player, Game.PICK, day, rows)
    if in_place := await ask.follows_own_hand(sql, Game.PICK):
        ask = ask._replace(source_id=ask.after or 0)
        hand = await again.last_in_line(sql, player, ask.source_id)
    elif known["repeated"]:
        hand = await hands.asked_for_by(sql, player, ask.source_id)
        if hand and hand.interaction_id != ask.interaction_id:
            hand, is_repeat = await again.last_in_line(sql, player, hand.number) or hand, True
    if hand:
        next_commitment = await players.next_commitment(sql, player)
    else:
        seed, next_commitment = await players.take_seed(sql, player, known["seed"])
        hand = _deal(ask, card, seed, known["number"], totals.records[Period.TODAY])
        await hands.add(sql, hand, totals)
    records = totals.records[Period.ALL], totals.records[Period.TODAY]
    lately, in_place = (
        await again.recent_outcomes(sql, hand),
        in_place and ask.may_rewrite(setup.quiet),
    )
    return Played(hand, *records, next_commitment, lately, in_place, setup.quiet or is_repeat)


def _deal(ask: HandRequest, card: Card, seed: bytes, number: int, today: Record) -> Hand:
    cards, house = pick.deal(card, fair_source(seed, ask.interaction_id))
    outcome = pick.outcome(cards, house)
    return Hand(
        number=number,
        player=ask.player,
        game=Game.PICK,
        played_at=ask.now,
        seed=seed,
        interaction_id=ask.interaction_id,
        source_id=ask.source_id,
        cards=cards,
        house=house,
        outcome=outcome,
        points=scoring.points(card, outcome, today),
        chance=odds()[card].win,
    )


async def recent_luck(sql: Sql, player: Player, limit: int) -> list[float]:
    """For the latest hands, oldest first: 1 for a win, less the chance of one."""
    rows = await sql.run(
        f"""SELECT (outcome = 'won') - chance AS luck FROM hands
            WHERE {players.IS_PLAYER} AND game = :game ORDER BY id DESC LIMIT :limit""",
        **players.key(player),
        game=Game.PICK,
        limit=limit,
    )
    return [row["luck"] for row in reversed(rows)]
