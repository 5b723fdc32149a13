"""Deals and stores hands of pick-a-card."""

from typing import NamedTuple

from bot.games import again
from bot.games.again import Ask
from bot.poker import pick, scoring
from bot.poker.cards import Card
from bot.poker.dealer import fair_source
from bot.poker.hand import Game, Hand, Player
from bot.poker.odds import odds
from bot.poker.periods import Period
from bot.poker.ranking import Outcome
from bot.poker.record import Record
from bot.poker.refusal import Refusal
from bot.store import hands, players, servers, state
from bot.store.sql import Sql
from bot.store.totals import Totals


class Played(NamedTuple):
    hand: Hand
    record: Record
    today: Record
    next_commitment: str
    lately: list[Outcome]
    in_place: bool
    quiet: bool


def play(sql: Sql, ask: Ask, card: Card) -> Played:
    """Asked twice, it deals once."""
    player, setup = ask.player, servers.setup(sql, ask.player.server_id)
    totals = Totals(sql, player, Game.PICK, setup.calendar.day(ask.now))
    if in_place := ask.follows_own_hand(sql, Game.PICK):
        ask = ask._replace(source_id=ask.after or 0)
        hand = again.last_in_line(sql, player, ask.source_id)
    else:
        hand = hands.asked_for_by(sql, player, ask.source_id)
        if hand and hand.interaction_id != ask.interaction_id:
            raise Refusal("That button has dealt you a hand already. Use the newest, or `/poker`.")
    if hand:
        next_commitment = players.next_commitment(sql, player)
    else:
        seed, next_commitment = players.take_seed(sql, player)
        hand = _deal(ask, card, seed, state.next_number(sql), totals.records[Period.TODAY])
        hands.add(sql, hand, totals)
    records = totals.records[Period.ALL], totals.records[Period.TODAY]
    return Played(hand, *records, next_commitment, again.lately(sql, hand), in_place, setup.quiet)


def _deal(ask: Ask, card: Card, seed: bytes, number: int, today: Record) -> Hand:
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
