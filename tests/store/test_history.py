"""A change to the rules cannot rewrite a stored hand unnoticed."""

import json

import pytest

from bot.games.holdem.store import hands, rows
from bot.store import schema
from bot.store.matches import Unreadable
from tests.support.records import query
from tests.support.simcord_room.night import Night


async def every_hand(path):
    async with schema.snapshot(path) as sql:
        return [hand for hand, _, _ in await hands.every(sql, await rows.load(sql, 1))]


@pytest.fixture
async def played(room, ann, bob):
    night = await Night(room, ann, bob).start()
    await night.move("Fold")


async def test_a_hand_keeps_its_rules_and_must_come_to_the_stacks_that_were_paid(room, played):
    [hand] = await every_hand(room.path)
    [(version, paid)] = query(room.path, "SELECT rules_version, finishing_stacks FROM holdem_hands")
    assert (version, tuple(json.loads(paid))) == (hand.variant.version, hand.finishing_stacks)
    query(room.path, "UPDATE holdem_hands SET small_blind = small_blind + 1")
    with pytest.raises(Unreadable) as raised:
        await every_hand(room.path)
    assert isinstance(raised.value.__cause__, hands.HistoryChanged)
