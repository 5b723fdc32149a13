"""An outage folds nobody and is no time played. A routine resume is no outage."""

import asyncio
import re
import sqlite3
from contextlib import closing, suppress

import pytest

from tests.scenarios.steps import moments, public, sleep_until, start, timeouts
from tests.support.crowd import Crowd
from tests.support.host.simulated import DATABASE
from tests.support.records import count, query
from tests.support.waiting import until


async def silent_gateway(host, press):
    await host.fall_silent(100)
    await until(lambda: not host.ws.closed, 120)


async def unavailable_server(host, press):
    await host.leave(unavailable=True)
    await asyncio.sleep(100)
    await host.join()


async def full_disk(host, press):
    host.disk.is_full = True
    for _ in range(6):
        await press()
        await asyncio.sleep(25 / 6)
    host.disk.is_full = False


async def locked_database(host, press):
    with closing(sqlite3.connect(DATABASE, isolation_level=None)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        await asyncio.sleep(56)


async def discord_is_down(host, press):
    host.trouble = lambda *request: (503, 0)
    with suppress(TimeoutError):
        await host.slash("help", 50)
    await asyncio.sleep(55)
    host.trouble = lambda *request: None


async def restart(host, press):
    await host.stop()
    await asyncio.sleep(100)
    await host.run()


OUTAGES = [silent_gateway, unavailable_server, full_disk, locked_database, discord_is_down, restart]


@pytest.fixture(autouse=True)
async def running(host, errors):
    await host.run()
    await host.join()
    yield
    assert all(re.search("atabase|a reconnect", host.format(record)) for record in errors())


def time_played():
    [(seconds,)] = query(DATABASE, "SELECT played FROM holdem_events")
    return seconds


@pytest.mark.parametrize("outage", OUTAGES)
async def test_a_turn_has_a_whole_clock_after(host, outage):
    crowd = await start(host, 3, clock=45)
    await asyncio.sleep(17)
    seat = crowd.seats[crowd.to_act]
    await outage(host, lambda: host.press(seat, "Call", seat.who))
    await asyncio.sleep(40)
    assert timeouts() == 0
    await until(timeouts, 12, every=1)


@pytest.mark.parametrize("outage", OUTAGES)
async def test_a_duel_has_its_whole_time_after(host, outage):
    duel = await host.press(await host.slash("duel", opponent=2), "Accept", 2)
    hand = await host.press(duel, "My hand")
    await asyncio.sleep(570)
    await outage(host, lambda: host.press(hand, "Draw"))
    await asyncio.sleep(590)
    assert count(DATABASE, "hands") == 0
    await until(lambda: count(DATABASE, "hands") == 2, 20, every=1)


@pytest.mark.parametrize("outage", [each for each in OUTAGES if each is not full_disk])
async def test_an_outage_is_no_time_played(host, outage):
    crowd = await start(host, 2, clock=15)
    await asyncio.sleep(10)
    await outage(host, None)
    await asyncio.sleep(3)
    await host.slash("holdem", crowd.to_act)
    await crowd.move("Fold")
    await until(lambda: len(crowd.hands) == 2)
    assert time_played() < 10 + 3 + 15  # with the result, and the time that it took to notice


async def test_making_sure_that_the_gateway_lives_hardly_delays_a_timeout(host):
    host.delay = 0.3
    crowd = await start(host, 3, clock=45)
    await sleep_until(host, moments(crowd.seats[crowd.to_act])[0] - 1)
    assert timeouts() == 0
    await until(timeouts, 3)


async def test_a_clock_that_jumps_25_minutes_raises_no_blinds_even_for_a_press_at_once(host):
    crowd, post = Crowd(host), await host.slash("tournament", 99, admin=True, pace="quick")
    await crowd.press_all(post, "Enter", (1, 2))
    await host.press(post, "Start", 99, admin=True)
    await until(lambda: crowd.to_act)
    host.clock.jump(25 * 60)
    await crowd.move("Fold")
    await until(lambda: len(crowd.hands) == 2)
    assert "Hand 2 · Blinds 30/60" in crowd.seats[1].text
    assert timeouts() == 0 and time_played() < 15
    assert all("Time bank 90 s" in seat.text for seat in crowd.seats.values())


async def test_a_routine_resume_leaves_a_turn_as_it_was(host):
    crowd = await start(host, 2)
    await asyncio.sleep(10)
    before = crowd.seats[crowd.to_act].text
    await host.reconnect()
    await asyncio.sleep(10)
    assert crowd.seats[crowd.to_act].text == before and "outage" not in host.logged


async def test_a_routine_resume_leaves_a_check_in_as_it_was(host):
    post = await host.slash("tournament", 99, admin=True, time="12:30")
    await Crowd(host).press_all(post, "Enter", (1, 2))
    await asyncio.sleep(25 * 60)
    await host.press(public(host)[-1], "Check in", 1)
    await asyncio.sleep(6 * 60)  # past the start, so it waits for a second player
    stored = [query(DATABASE, f"SELECT * FROM holdem_{each}") for each in ("events", "seats")]
    await host.reconnect()
    await asyncio.sleep(10)
    assert [query(DATABASE, f"SELECT * FROM holdem_{e}") for e in ("events", "seats")] == stored


async def test_a_routine_resume_leaves_a_break_as_it_was(host):
    crowd = Crowd(host, think=(20, 30), style=lambda chance: ("Check", "Call"))
    post = await host.slash("tournament", 99, admin=True, pace="long", clock=45)
    await crowd.press_all(post, "Enter", (1, 2))
    await host.press(post, "Start", 99, admin=True)
    crowd.play()
    await until(lambda: "A break." in crowd.public.text, 4000, every=10)
    await asyncio.sleep(60)
    stored = query(DATABASE, "SELECT * FROM holdem_events")
    await host.reconnect()
    await asyncio.sleep(10)
    assert query(DATABASE, "SELECT * FROM holdem_events") == stored
    await crowd.stop()
