"""Hands and records as rows, and back."""

from typing import Any

from bot.poker.cards import spell, unspell
from bot.poker.hand import Game, Hand, Player
from bot.poker.ranking import Outcome
from bot.poker.record import Record

HAND_COLUMNS = """
    user_id, server_id, number, game, played_at, seed, interaction_id, source_id,
    cards, outcome, house, dealt, points, chance, accuracy
"""
RECORD_COLUMNS = ", ".join(Record._fields)

# The players' seeds are secret, so only their names come along.
SELECT_HANDS = f"""
    SELECT {HAND_COLUMNS},
        (SELECT name FROM players WHERE (user_id, server_id) = (hands.user_id, hands.server_id))
    FROM hands
"""


def key(player: Player) -> tuple[int, int]:
    return player.user_id, player.server_id


def hand_row(hand: Hand) -> tuple[object, ...]:
    return (
        *key(hand.player),
        *(hand.number, hand.game.value, hand.played_at),
        *(hand.seed, hand.interaction_id, hand.source_id),
        *(spell(hand.cards), hand.outcome.value, spell(hand.house), spell(hand.dealt)),
        *(hand.points, hand.chance, hand.accuracy),
    )


def hand_from(row: tuple[Any, ...]) -> Hand:
    user_id, server_id, number, game, played_at, seed, interaction_id, source_id = row[:8]
    cards, outcome, house, dealt, points, chance, accuracy, name = row[8:]
    return Hand(
        number=number,
        player=Player(user_id, server_id, name),
        game=Game(game),
        played_at=played_at,
        seed=seed,
        interaction_id=interaction_id,
        source_id=source_id,
        cards=unspell(cards),
        outcome=Outcome(outcome),
        house=unspell(house),
        dealt=unspell(dealt),
        points=points,
        chance=chance,
        accuracy=accuracy,
    )


def record_row(record: Record) -> tuple[object, ...]:
    return (*record[:-1], spell(record.best_hand))


def record_from(row: tuple[Any, ...]) -> Record:
    return Record._make((*row[:-1], unspell(row[-1])))
