"""Plays pick-a-card hands. Those that wait at the same moment share one commit."""

import json
from typing import NamedTuple

from bot.batch import Batcher
from bot.poker import pick
from bot.poker.cards import Card
from bot.poker.dealer import fair_source
from bot.poker.hand import Game, Hand, Player
from bot.poker.odds import odds
from bot.poker.periods import Period
from bot.poker.ranking import Outcome
from bot.poker.record import Record
from bot.poker.refusal import Refusal
from bot.store.database import Database, Transaction
from bot.store.ledger import Ledger
from bot.store.rows import SELECT_HANDS, hand_from

_DEALT_BEFORE = f"""
    {SELECT_HANDS} WHERE (source_id, user_id) IN (
        SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]') FROM json_each(?)
    )
"""


class Request(NamedTuple):
    player: Player
    pick: Card
    interaction_id: int
    source_id: int
    now: int


class Played(NamedTuple):
    hand: Hand
    record: Record
    today: Record
    next_commitment: str


class PickTable:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._batcher = Batcher(self._commit, most=1000)

    async def play(self, request: Request) -> Played:
        """Returns once the hand is on disk. The same interaction again gets the same hand."""
        played = await self._batcher.do(request)
        if played.hand.interaction_id != request.interaction_id:
            raise Refusal("That button has dealt you a hand already. Use the newest, or `/poker`.")
        return played

    async def _commit(self, requests: list[Request]) -> list[Played]:
        async with self._database.write() as sql:
            return await _play_all(sql, requests)


async def _play_all(sql: Transaction, requests: list[Request]) -> list[Played]:
    sources = [(request.source_id, request.player.user_id) for request in requests]
    earlier = map(hand_from, await sql.run(_DEALT_BEFORE, json.dumps(sources)))
    dealt = {(hand.source_id, hand.player.user_id): hand for hand in earlier}
    now, results = requests[-1].now, []
    async with Ledger.open(sql, [r.player for r in requests], Game.PICK, now) as ledger:
        for request, source in zip(requests, sources, strict=True):
            if source not in dealt:
                dealt[source] = _deal(ledger, request, now)
                ledger.add(dealt[source])
            player = request.player
            records = ledger.record(player), ledger.record(player, Period.TODAY)
            results.append(Played(dealt[source], *records, ledger.next_commitment(player)))
    return results


def _deal(ledger: Ledger, request: Request, now: int) -> Hand:
    seed = ledger.take_seed(request.player)
    cards, house = pick.deal(request.pick, fair_source(seed, request.interaction_id))
    outcome, chances = pick.outcome(cards, house), odds()[request.pick]
    scoring = ledger.record(request.player, Period.TODAY).scoring_hands_left
    return Hand(
        number=ledger.next_number(),
        player=request.player,
        game=Game.PICK,
        played_at=now,
        seed=seed,
        interaction_id=request.interaction_id,
        source_id=request.source_id,
        cards=cards,
        house=house,
        outcome=outcome,
        points=chances.points if scoring and outcome is Outcome.WON else 0,
        chance=chances.win,
    )
