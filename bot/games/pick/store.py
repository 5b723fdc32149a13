"""Deals and stores hands of pick-a-card."""

from typing import NamedTuple

from bot.poker import pick, scoring
from bot.poker.cards import Card
from bot.poker.dealer import fair_source
from bot.poker.hand import Game, Hand, Player
from bot.poker.odds import odds
from bot.poker.periods import Period
from bot.poker.record import Record
from bot.poker.refusal import Refusal
from bot.store import hands, players, state
from bot.store.sql import Sql
from bot.store.totals import Totals


class Played(NamedTuple):
    hand: Hand
    record: Record
    today: Record
    next_commitment: str


def play(
    sql: Sql, player: Player, card: Card, interaction_id: int, source_id: int, now: int
) -> Played:
    """The same interaction again gets the same hand."""
    totals = Totals(sql, player, Game.PICK, now)
    if hand := hands.asked_for_by(sql, player, source_id):
        if hand.interaction_id != interaction_id:
            raise Refusal("That button has dealt you a hand already. Use the newest, or `/poker`.")
        next_commitment = players.next_commitment(sql, player)
    else:
        seed, next_commitment = players.take_seed(sql, player)
        cards, house = pick.deal(card, fair_source(seed, interaction_id))
        outcome = pick.outcome(cards, house)
        hand = Hand(
            number=state.next_number(sql),
            player=player,
            game=Game.PICK,
            played_at=now,
            seed=seed,
            interaction_id=interaction_id,
            source_id=source_id,
            cards=cards,
            house=house,
            outcome=outcome,
            points=scoring.points(card, outcome, totals.records[Period.TODAY]),
            chance=odds()[card].win,
        )
        hands.add(sql, hand, totals)
    return Played(hand, totals.records[Period.ALL], totals.records[Period.TODAY], next_commitment)


def recent_luck(sql: Sql, player: Player, limit: int) -> list[float]:
    """For the latest hands, oldest first: 1 for a win, less the chance of one."""
    rows = sql.run(
        f"""SELECT (outcome = 'won') - chance AS luck FROM hands
            WHERE {players.IS_PLAYER} AND game = :game ORDER BY id DESC LIMIT :limit""",
        **players.key(player),
        game=Game.PICK,
        limit=limit,
    )
    return [row["luck"] for row in reversed(rows)]
