"""A move waits behind no other work, and counts from when it arrived."""

import asyncio
import math

import pytest

from bot import worker
from bot.chat.interactions.admission import Admission
from tests.scenarios.steps import moments, sleep_until, start, timeouts
from tests.support.host.simulated import DATABASE, SimulatedWorkerProcess
from tests.support.player import label
from tests.support.records import query

QUESTION = {"hands": "AsAh KdKc", "board": "2c 7d 9h Js 3s"}


@pytest.fixture
def equity_takes(host, monkeypatch):
    """Sets the seconds for which each /equity keeps the process busy."""

    def set_to(seconds):
        async def slowly(work):
            _language, call = work.args
            if call.func.__module__.endswith("equity"):
                await asyncio.sleep(seconds)
            return work()

        monkeypatch.setattr(
            SimulatedWorkerProcess, "submit", lambda _, work: asyncio.create_task(slowly(work))
        )

    return set_to


def flood(host, members, each):
    asked = [
        host.slash("equity", who, wait=900, **QUESTION) for who in members for _ in range(each)
    ]
    return asyncio.gather(*asked)


async def test_every_kind_of_move_is_answered_within_a_second_of_a_flood(host, equity_takes):
    equity_takes(2)
    await host.run()
    crowd = await start(host, 2)
    draw, daily = await host.slash("draw", 3), await host.slash("daily", 3)
    daily = await host.press(daily, daily.controls[0]["label"], 3)
    duel = await host.press(await host.slash("duel", 4, opponent=5), "Accept", 5)
    own_hand = await host.press(duel, "My hand", 4)
    flooding = flood(host, [3, *range(10, 40)], each=3)
    await asyncio.sleep(0.5)
    seat = crowd.seats[crowd.to_act]
    assert "Your turn" not in (await host.press(seat, "Call", seat.who, wait=1)).text
    assert "Coach" in (await host.press(draw, "Draw", 3, wait=1)).text
    assert label(await host.press(daily, "Swap", 3, wait=1), "Next")
    assert not label(await host.press(own_hand, "Draw", 4, wait=1), "Draw")
    assert "House" in (await host.slash("poker", card="7", wait=1)).text
    assert all("Equity" in reply.text for reply in await flooding)


async def test_a_member_has_three_heavy_requests_waiting_and_more_are_refused_at_once(
    host, equity_takes
):
    equity_takes(2)
    await host.run()
    flooding = flood(host, [1, 2], each=58)
    await asyncio.sleep(1)
    refused = [each for each in host.replies.values() if "still working out 3" in each.text]
    assert len(refused) == 110 and all(reply.private for reply in refused)
    answered = [reply.who for reply in await flooding if "Equity" in reply.text]
    assert answered == [1, 1, 1, 2, 2, 2]
    assert "Equity" in (await host.slash("equity", **QUESTION)).text


async def test_a_move_does_not_wait_behind_commands_that_are_slow_to_read(host, monkeypatch):
    async def slowly(*_):
        await asyncio.sleep(0.03)
        return []

    await host.run()
    crowd = await start(host, 2)
    monkeypatch.setattr("bot.commands.history._entries", slowly)
    flooding = asyncio.gather(*(host.slash("history", who, wait=60) for who in range(10, 210)))
    await asyncio.sleep(0.2)
    seat = crowd.seats[crowd.to_act]
    assert "Your turn" not in (await host.press(seat, "Call", seat.who, wait=1)).text
    assert not flooding.done()
    await flooding


@pytest.fixture
def hold_up(monkeypatch):
    """From then on, every interaction waits so many seconds before its work begins."""
    take_place = Admission.take_place

    def by(seconds):
        async def late(*arguments):
            await asyncio.sleep(seconds)
            await take_place(*arguments)

        monkeypatch.setattr(Admission, "take_place", late)

    return by


async def test_a_call_that_arrived_in_time_counts_however_long_it_waits(host, hold_up):
    await host.run()
    crowd = await start(host, 2)
    seat = crowd.seats[crowd.to_act]
    await sleep_until(host, moments(seat)[0] - 1)
    hold_up(100)
    await host.press(seat, "Call", seat.who, wait=120)
    assert query(DATABASE, "SELECT moves FROM holdem_hands") == [("call",)]


async def test_a_swap_that_arrived_in_time_counts_however_long_it_waits(host, hold_up):
    await host.run()
    duel = await host.press(await host.slash("duel", opponent=2), "Accept", 2)
    own_hand = await host.press(duel, "My hand")
    own_hand = await host.press(own_hand, own_hand.controls[0]["label"])
    [(deadline,)] = query(DATABASE, "SELECT deadline FROM duels")
    await sleep_until(host, deadline - 1)
    hold_up(30)
    await host.press(own_hand, label(own_hand, "Draw", "Swap"), wait=60)
    await asyncio.sleep(5)
    assert query(DATABASE, "SELECT count(*) FROM hands WHERE cards != dealt") == [(1,)]


async def test_heavy_work_does_not_keep_the_referee_from_calling_time(host, equity_takes):
    equity_takes(50)
    await host.run()
    await start(host, 2)
    flooding = flood(host, [3], each=3)
    await asyncio.sleep(140)
    assert timeouts() and not flooding.done()
    await flooding


async def test_work_that_hangs_is_given_up_and_its_player_is_told(host, equity_takes):
    equity_takes(math.inf)
    await host.run()
    hung = await host.slash("equity", wait=worker.TIME_LIMIT_SECONDS + 1, **QUESTION)
    assert "took too long" in hung.text
    assert host.logged.count("WARNING A worker process gave no answer") == 1
    equity_takes(1)
    assert "Equity" in (await host.slash("equity", **QUESTION)).text
