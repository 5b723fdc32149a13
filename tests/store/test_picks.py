import asyncio
import sqlite3

import aiosqlite
import pytest

from bot.games.again import HandRequest
from bot.games.pick import store
from bot.poker.cards import NUMBERED
from bot.poker.hand import Player
from bot.store import deletion, players, servers
from tests.support.records import (
    NEW_YEAR,
    assert_totals_match_a_recount,
    count,
    dump,
    give,
    query,
    server_context,
)


@pytest.fixture
def play(database):
    def play(interaction, user=1, source=None, name="A"):
        # Discord's ids are far greater than any hand's number, which can also be a source.
        source_id = 10**17 + (source or interaction)
        ask = HandRequest(Player(user, 9, name), interaction, source_id, NEW_YEAR)
        return database.write(9, lambda sql: store.play(sql, ask, NUMBERED[7]))

    return play


@pytest.fixture
async def statements(database):
    seen = []
    await database._writer.connection.set_trace_callback(seen.append)
    return seen


async def test_hands_that_wait_together_share_one_commit(play, statements, path):
    played = await asyncio.gather(*(play(n, user=n % 3) for n in range(1, 51)))
    assert statements.count("COMMIT") == 1
    assert len({p.hand.seed for p in played}) == count(path, "hands") == 50
    assert [p.all_time.hands for p in played if p.hand.player.user_id == 1] == list(range(1, 18))
    assert_totals_match_a_recount(path)


async def test_one_bad_value_in_a_shared_commit_fails_alone(play, statements, path):
    hands = play(1), play(2, user=2, name="\ud800"), play(2**64, user=3), play(4, user=4)
    results = await asyncio.gather(*hands, return_exceptions=True)
    assert [isinstance(result, Exception) for result in results] == [False, True, True, False]
    assert statements.count("COMMIT") == 1
    assert query(path, "SELECT user_id FROM players") == [(1,), (4,)]
    assert_totals_match_a_recount(path)


async def test_a_change_that_fails_halfway_through_a_shared_commit_leaves_nothing(play, path):
    refuse = "WHEN new.user_id = 2 BEGIN SELECT raise(FAIL, 'no'); END"
    query(path, f"CREATE TRIGGER fail BEFORE INSERT ON totals {refuse}")
    await asyncio.gather(*(play(n, user=n) for n in (1, 2, 3)), return_exceptions=True)
    assert query(path, "SELECT user_id, number FROM hands") == [(1, 1), (3, 2)]


async def test_when_sqlite_undoes_the_whole_commit_no_hand_in_it_is_shown(play, path):
    refuse = "WHEN new.user_id = 2 BEGIN SELECT raise(ROLLBACK, 'no'); END"
    query(path, f"CREATE TRIGGER fail BEFORE INSERT ON totals {refuse}")
    results = await asyncio.gather(*(play(n, user=n) for n in (1, 2, 3)), return_exceptions=True)
    assert [str(result) for result in results] == ["no"] * 3 and count(path, "hands") == 0


async def test_a_commit_that_runs_long_leaves_the_rest_to_the_next(
    play, statements, path, longest_batch
):
    longest_batch(0)
    await asyncio.gather(*(play(n, user=n) for n in (1, 2, 3)))
    assert statements.count("COMMIT") == 3
    assert query(path, "SELECT user_id FROM hands") == [(1,), (2,), (3,)]


async def test_a_change_that_is_undone_and_then_postponed_is_made_once(
    play, database, statements, path, longest_batch
):
    async def fail_halfway(sql):
        longest_batch(0)
        await sql.run("DELETE FROM hands")
        raise ValueError

    changes = play(1), play(2, user=2), database.write(9, fail_halfway), play(3, user=3)
    *played, failed, last = await asyncio.gather(*changes, return_exceptions=True)
    assert isinstance(failed, ValueError) and statements.count("COMMIT") == 3
    assert [each.hand.number for each in (*played, last)] == [1, 2, 3]
    assert query(path, "SELECT user_id, number FROM hands") == [(1, 1), (2, 2), (3, 3)]


async def test_one_interaction_is_never_stored_twice(play, path):
    first, second = await asyncio.gather(play(1), play(1))
    assert first == second == await play(1)
    assert count(path, "hands") == 1


async def test_a_double_click_plays_once_and_spoils_no_other_hand(play, path):
    clicks = play(1, source=99), play(2, source=99), play(3, user=2, source=99)
    results = await asyncio.gather(*clicks, return_exceptions=True)
    assert [result.is_repeat for result in results] == [False, True, False]
    assert results[0].hand == results[1].hand
    assert count(path, "hands") == 2


async def test_a_failed_write_leaves_nothing_behind(play, path):
    await play(1)
    query(path, "CREATE TRIGGER fail BEFORE UPDATE ON totals BEGIN SELECT raise(FAIL, 'no'); END")
    before = dump(path)
    with pytest.raises(sqlite3.Error):
        await play(2)
    assert dump(path) == before
    query(path, "DROP TRIGGER fail")
    assert (await play(3)).all_time.hands == 2


async def test_a_hand_takes_few_trips_to_the_databases_thread(database, monkeypatch):
    trips = []
    for call in ("execute", "execute_fetchall", "executemany"):
        real = getattr(aiosqlite.Connection, call)
        monkeypatch.setattr(
            aiosqlite.Connection, call, lambda *a, real=real: trips.append(a[1]) or real(*a)
        )
    ask = HandRequest(Player(1, 9, "A"), 1, 1, NEW_YEAR)
    await database.write(9, lambda sql: store.play(sql, ask, NUMBERED[7]))
    assert trips[0] == "BEGIN IMMEDIATE" and len(trips[1:]) == 5


async def test_a_change_sees_the_settings_and_deletions_of_one_before_it_in_its_commit(database):
    player, write = Player(1, 9, "A"), server_context(database).write
    await give(database, player, "w" * 500)  # too many for a deletion's first step
    *_, setup, played = await asyncio.gather(
        write(servers.setup, 9),
        write(players.finish_deletion, player),
        write(servers.save, 9, servers.Setup(quiet=True)),
        write(deletion.begin, deletion.DeletionTarget(server_id=9), 0, []),
        write(players.finish_deletion, player),
        write(servers.setup, 9),
        write(store.play, HandRequest(player, 1, 1, NEW_YEAR), NUMBERED[7]),
    )
    assert setup.quiet and played.all_time.hands == 1
