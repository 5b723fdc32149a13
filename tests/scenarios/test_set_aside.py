"""One match that cannot be loaded, or that keeps failing, holds up nothing else."""

import asyncio
import sqlite3
from dataclasses import replace

import pytest

from bot.games.catalog import LEAVES, MATCH_RULES
from bot.store import deletion, matches
from bot.store.deletion import DeletionTarget
from bot.terminal.reviving import changing, drop_seeds
from tests.scenarios.steps import public, start, timeouts
from tests.support.host.simulated import DATABASE
from tests.support.player import label
from tests.support.records import count, query
from tests.support.standin import CHANNEL, GUILD, uid

NOTICE = "so I have set it aside"
UNKNOWN_RULES = "UPDATE holdem_hands SET rules_version = 99 WHERE event = 1"
DAMAGE = {
    "unknown rules": UNKNOWN_RULES,
    "broken JSON": "UPDATE holdem_hands SET stacks = '[15' WHERE event = 1",
    "unknown stage": "UPDATE holdem_events SET stage = 'limbo' WHERE number = 1",
}
DAMAGE_TO_DUELS = "UPDATE duels SET stage = 'limbo'"


async def restart_after(host, statement):
    await host.stop()
    query(DATABASE, statement)
    await host.run()
    await asyncio.sleep(5)


async def start_another_table(host):
    lobby = await host.slash("holdem", 3, channel=CHANNEL + 1)
    await host.press(lobby, "Join", 4)
    await host.press(lobby, "Start", 3)


async def start_duel(host):
    return await host.press(await host.slash("duel", opponent=2), "Accept", 2)


def notices(host):
    return [message for message in public(host) if NOTICE in message.text]


def rows_of_the_game():
    tables = "holdem_hands", "holdem_seats", "holdem_tables"
    return [query(DATABASE, f"SELECT * FROM {table} WHERE event = 1") for table in tables]


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
async def test_at_a_start_it_is_set_aside_once_and_the_other_tables_go_on(host, errors, damage):
    await host.run()
    crowd = await start(host, 2)
    seat = crowd.seats[crowd.to_act]
    await start_another_table(host)
    await host.stop()
    query(DATABASE, damage)
    stored = rows_of_the_game()
    await host.run()
    await asyncio.sleep(200)
    assert timeouts() and len(notices(host)) == 1
    assert NOTICE in (await host.press(seat, "Call", seat.who)).text
    await restart_after(host, "SELECT 1")
    assert len(errors()) == host.logged.count("Set aside holdem 1 of server") == 1
    assert rows_of_the_game() == stored and len(notices(host)) == 1
    assert label(await host.press(await host.slash("holdem"), "Join", 2), "More", "Leave")
    assert query(DATABASE, "SELECT count(*) FROM holdem_players WHERE seated AND event > 2") == [
        (2,)
    ]


async def test_a_press_that_finds_it_unreadable_has_it_set_aside_at_once(host, errors):
    await host.run()
    crowd = await start(host, 2)
    seat = crowd.seats[crowd.to_act]
    await asyncio.sleep(5)
    query(DATABASE, UNKNOWN_RULES)
    assert NOTICE in (await host.press(seat, "Call", seat.who)).text
    await asyncio.sleep(5)
    assert all(NOTICE in each.text for each in crowd.seats.values())
    assert len(notices(host)) == len(errors()) == 1


async def test_once_set_aside_it_takes_no_move_and_shows_no_seed_even_if_it_could_load(
    host, errors
):
    await host.run()
    crowd = await start(host, 2)
    seat = crowd.seats[crowd.to_act]
    [(version,)] = query(DATABASE, "SELECT rules_version FROM holdem_hands")
    await restart_after(host, UNKNOWN_RULES)
    query(DATABASE, "UPDATE holdem_hands SET rules_version = ?", version)
    assert NOTICE in (await host.press(seat, "Call", seat.who)).text
    assert NOTICE in (await host.slash("verify", hand=1)).text
    assert query(DATABASE, "SELECT moves FROM holdem_hands") == [("",)] and len(errors()) == 1


async def test_a_duel_is_set_aside_and_its_players_can_duel_again(host, errors):
    await host.run()
    own_hand = await host.press(await start_duel(host), "My hand")
    await restart_after(host, DAMAGE_TO_DUELS)
    assert NOTICE in (await host.press(own_hand, "Draw")).text
    assert label(await start_duel(host), "My hand")
    assert query(DATABASE, "SELECT stage FROM duels") == [("set aside: limbo",), ("playing",)]
    assert len(notices(host)) == len(errors()) == 1


async def test_a_league_whose_night_is_set_aside_opens_its_next(host, errors):
    await host.run()
    await host.join()
    await host.slash("tournament", admin=True, day="every friday 8pm")
    await restart_after(host, "UPDATE holdem_events SET form = 'limbo'")
    assert query(DATABASE, "SELECT event FROM nights WHERE league") == [(2,)]
    assert len(notices(host)) == len(errors()) == 1


@pytest.fixture(params=["not yet found", "set aside"])
async def stopped_with_unreadable_matches(host, errors, request):
    await host.run()
    await start(host, 2)
    await start_duel(host)
    await host.stop()
    query(DATABASE, DAMAGE_TO_DUELS)
    query(DATABASE, UNKNOWN_RULES)
    if request.param == "set aside":
        await restart_after(host, "SELECT 1")
        await host.stop()
        assert len(errors()) == 2


@pytest.mark.usefixtures("stopped_with_unreadable_matches")
async def test_its_players_can_be_deleted_and_it_goes_with_the_last(host):
    for who in (1, 2):
        assert count(DATABASE, "holdem_events") == 1
        async with changing(DATABASE) as sql:
            await deletion.begin(sql, DeletionTarget(uid(who)), host.now(), LEAVES)
        assert count(DATABASE, "players") == count(DATABASE, "holdem_players") == 2 - who
    assert count(DATABASE, "holdem_events") == count(DATABASE, "duels") == 0


@pytest.mark.usefixtures("stopped_with_unreadable_matches")
async def test_a_copy_that_holds_it_can_be_restored_and_its_seed_is_never_played_on(host):
    async with changing(DATABASE) as sql:
        await drop_seeds(sql, host.now())
    assert query(DATABASE, "SELECT ending FROM holdem_events") == [("set aside: playing",)]


async def test_a_lobby_that_was_set_aside_is_deleted_with_its_server(host, errors):
    await host.run()
    await host.slash("holdem")
    await restart_after(host, "UPDATE holdem_events SET form = 'limbo'")
    await host.stop()
    async with changing(DATABASE) as sql:
        await deletion.begin(sql, DeletionTarget(server_id=GUILD), host.now(), LEAVES)
    assert count(DATABASE, "holdem_events") == 0 and len(errors()) == 1


async def test_a_match_that_keeps_failing_is_owed_one_outage_and_holds_up_no_other(
    host, errors, monkeypatch
):
    duels, told, is_failing = MATCH_RULES["duel"], [], True

    async def resume(sql, match, outage):
        if is_failing:
            raise RuntimeError
        told.append(outage)

    monkeypatch.setitem(MATCH_RULES, "duel", replace(duels, resume=resume))
    await host.run()
    await start_duel(host)
    await start_another_table(host)
    await restart_after(host, "SELECT 1")
    await asyncio.sleep(200)
    assert timeouts() and errors()
    is_failing = False
    await asyncio.sleep(20)
    assert len(told) == 1 and not notices(host)


async def test_a_broken_list_of_its_messages_does_not_end_a_match(host):
    await host.run()
    crowd = await start(host, 2)
    seat = crowd.seats[crowd.to_act]
    await restart_after(host, "UPDATE matches SET pings = '[['")
    assert "Hand 1" in (await host.press(seat, "Call", seat.who)).text


def test_a_fault_of_the_disk_sets_nothing_aside():
    fault = sqlite3.OperationalError("disk I/O error")
    fault.sqlite_errorcode = sqlite3.SQLITE_IOERR
    with pytest.raises(sqlite3.OperationalError), matches.loading(1):
        raise fault
