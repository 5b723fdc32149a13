import asyncio
import sqlite3

import pytest

from bot.poker.cards import NUMBERED
from bot.poker.hand import Player
from bot.poker.refusal import Refusal
from bot.store.picks import PickTable, Request
from tests.records import NEW_YEAR, assert_totals_match_a_recount, count, dump, query


def request(interaction, user=1, source=None, now=NEW_YEAR):
    return Request(Player(user, 9, "A"), NUMBERED[7], interaction, source or interaction, now)


async def test_hands_that_wait_together_share_one_commit(database, path):
    table, statements = PickTable(database), []
    await database._writer.set_trace_callback(statements.append)
    played = await asyncio.gather(*(table.play(request(n, user=n % 3)) for n in range(1, 51)))
    assert statements.count("COMMIT") == 1
    assert len({p.hand.seed for p in played}) == count(path, "hands") == 50
    assert [p.record.hands for p in played if p.hand.player.user_id == 1] == list(range(1, 18))
    assert_totals_match_a_recount(path)


async def test_one_interaction_is_never_stored_twice(database, path):
    table = PickTable(database)
    first, second = await asyncio.gather(table.play(request(1)), table.play(request(1)))
    assert first == second == await table.play(request(1))
    assert count(path, "hands") == 1


async def test_a_double_click_plays_once_and_spoils_no_other_hand(database, path):
    table = PickTable(database)
    clicks = request(1, source=99), request(2, source=99), request(3, user=2, source=99)
    results = await asyncio.gather(*map(table.play, clicks), return_exceptions=True)
    assert [isinstance(result, Refusal) for result in results] == [False, True, False]
    assert count(path, "hands") == 2


async def test_a_failed_write_leaves_nothing_behind(database, path):
    table = PickTable(database)
    await table.play(request(1))
    query(path, "CREATE TRIGGER fail BEFORE INSERT ON totals BEGIN SELECT raise(FAIL, 'no'); END")
    before = dump(path)
    with pytest.raises(sqlite3.Error):
        await table.play(request(2))
    assert dump(path) == before
    query(path, "DROP TRIGGER fail")
    assert (await table.play(request(3))).record.hands == 2
