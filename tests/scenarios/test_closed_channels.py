"""Locked threads, and channels whose permissions Discord hides from the bot."""

import asyncio
from dataclasses import replace

import pytest

from tests.scenarios.steps import sleep_until
from tests.support.host.simulated import A_MONDAY, DATABASE
from tests.support.player import label
from tests.support.records import count
from tests.support.standin import CHANNEL

HOUR, DAY, WEEK = 3600, 86400, 7 * 86400
FRIDAY = A_MONDAY + 4 * DAY + 8 * HOUR
OTHER, THREAD, MANAGER = CHANNEL + 1, CHANNEL + 2, 99


@pytest.fixture(autouse=True)
async def running(host):
    host.permissions.manage_threads = False
    await host.run()
    await host.join()
    await host.join(channel=OTHER)
    await host.set_thread(THREAD)


async def tournament(host, channel, **options):
    answer = await host.slash("tournament", MANAGER, admin=True, channel=channel, **options)
    await asyncio.sleep(10)
    return answer


def nights():
    return count(DATABASE, "holdem_events")


@pytest.mark.parametrize("archived", [False, True])
async def test_in_a_locked_thread_a_league_waits_says_why_and_goes_on_once_unlocked(host, archived):
    await tournament(host, THREAD, day="every friday 8pm")
    await host.set_thread(THREAD, locked=True, archived=archived)
    await sleep_until(host, FRIDAY + WEEK + DAY + HOUR / 2)
    assert nights() == 0
    assert "Its thread is locked" in (await tournament(host, OTHER)).text
    await host.set_thread(THREAD)
    await asyncio.sleep(10)
    assert nights() == 1 and label(host.screen(None, THREAD)[-1], "Enter")


async def test_a_league_goes_on_within_the_hour_once_the_bot_may_manage_threads(host):
    await tournament(host, THREAD, day="every friday 8pm")
    await host.set_thread(THREAD, locked=True)
    await sleep_until(host, FRIDAY + DAY)
    assert nights() == 0
    host.permissions.manage_threads = True
    await host.join()
    await asyncio.sleep(HOUR + 10)
    assert nights() == 1


async def test_no_league_is_set_up_in_a_locked_thread_or_moved_to_one(host):
    await host.set_thread(THREAD, locked=True)
    assert "Manage Threads" in (await tournament(host, THREAD, day="every friday 8pm")).text
    await tournament(host, CHANNEL, day="every friday 8pm")
    menu = await host.press(await tournament(host, OTHER), "Change league", MANAGER, admin=True)
    picker = await host.choose(menu, "Channel", MANAGER, admin=True)
    assert "is locked" in (await host.pick(picker, THREAD, MANAGER, admin=True)).text


async def test_in_a_channel_hidden_from_the_bot_a_league_waits_and_is_shown_to_no_outsider(host):
    await tournament(host, CHANNEL, day="every friday 8pm", name_="Secret")
    await host.hide_from_bot()
    assert "Secret" not in (await host.slash("tournament", 1, channel=OTHER)).text
    assert "Secret" in (await host.slash("tournament", 1)).text
    await sleep_until(host, FRIDAY + DAY)
    assert nights() == 0 and "I cannot post" in (await tournament(host, OTHER)).text
    await host.join()
    await asyncio.sleep(HOUR + 10)
    assert nights() == 1


async def test_a_night_hidden_from_the_bot_is_entered_from_its_own_channel_and_says_so(host):
    post = await tournament(host, CHANNEL, day="every friday 8pm")
    await host.hide_from_bot()
    refused = await host.press(replace(post, channel=OTHER), "Enter", 3)
    assert "try again there" in refused.text and count(DATABASE, "holdem_players") == 0
    await host.press(post, "Enter", 3)
    assert count(DATABASE, "holdem_players") == 1
