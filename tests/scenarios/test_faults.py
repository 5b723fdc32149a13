import asyncio
import sqlite3
from contextlib import closing

from tests.process.test_faults import DATABASE, locked, results, stored
from tests.support.records import count
from tests.support.standin import GUILD
from tests.support.waiting import until


async def test_a_dropped_gateway_is_resumed(host):
    await host.run()
    hand, dropped = await host.slash("poker", card="7"), host.ws
    await dropped.close(code=4000)
    await until(lambda: host.ws is not dropped)
    assert "Hand 2" in (await host.press(hand, "Play again")).text


async def test_a_database_locked_for_5_seconds_delays_hands_and_loses_none(host):
    await host.run()
    first = await host.slash("poker", card="7")
    with locked():
        waiting = asyncio.gather(
            host.slash("poker", card="7", wait=15), host.press(first, "Play again", 2, wait=15)
        )
        assert "Player1x" in (await host.slash("leaderboard")).text
        await asyncio.sleep(5)
        assert len(results(host)) == 1
    assert [reply.kind for reply in await waiting] == [5, 6]  # both were deferred
    assert len(stored()) == 3 and results(host) == stored()


async def test_being_removed_from_a_server_logs_how_to_delete_its_data(host):
    await host.run()
    await host.dispatch("GUILD_CREATE", {"id": str(GUILD), "name": "server"})
    await host.dispatch("GUILD_DELETE", {"id": str(GUILD)})
    await until(lambda: f"pokerbot forget --server {GUILD}" in host.logged)


async def test_in_a_crowd_every_hand_that_counts_is_answered_and_the_rest_are_told(host):
    await host.run()
    with closing(sqlite3.connect(DATABASE, isolation_level=None)) as other_program:
        other_program.execute("BEGIN EXCLUSIVE")
        crowd = [
            asyncio.create_task(host.slash("poker", n, card="7", wait=12)) for n in range(1, 451)
        ]
        await until(lambda: sum(task.done() for task in crowd) == 50)
        assert "Nobody" in (await host.slash("leaderboard", guild=GUILD + 1)).text
    replies = [
        r
        for r in await asyncio.gather(*crowd, return_exceptions=True)
        if not isinstance(r, Exception)
    ]
    assert sum("too busy" in reply.text and reply.private for reply in replies) == 50
    assert sum("House: " in reply.text for reply in replies) == count(DATABASE, "hands") > 50
