"""What a league's channel is told, also when it was closed to the bot at the time."""

import asyncio

import pytest

from tests.scenarios.steps import public
from tests.scenarios.test_league import DAY, FRIDAY, HOUR, OTHER, open_league, pings
from tests.support.host.simulated import DATABASE
from tests.support.records import count, dump
from tests.support.standin import CHANNEL, uid


@pytest.fixture
async def boss(host):
    return await open_league(host, name_="Felt")


async def let_bot_post(host, is_allowed):
    host.permissions.send_messages = is_allowed
    await host.join()
    await asyncio.sleep(HOUR + 10 if is_allowed else 1)


async def test_entrants_hear_that_the_league_has_stopped_once_its_channel_opens(host, boss):
    await let_bot_post(host, False)
    await boss.manage("Move this night", "9pm", "Yes", "Stop league", "Yes")
    assert not pings(host)
    await let_bot_post(host, True)
    [(text, whom)] = pings(host)
    assert text.startswith("The league **Felt** has stopped.") and whom == [uid(1)]
    assert str(uid(1)) not in dump(DATABASE)


async def test_of_two_moves_only_the_last_is_told(host, boss):
    host.permissions.read_message_history = False  # The bot would find a message that reads alike.
    await let_bot_post(host, False)
    await boss.manage("Move this night", "9pm", "Yes", "Move this night", "10pm", "Yes")
    await let_bot_post(host, True)
    [(text, _)] = pings(host)
    assert f"has moved: it is here on <t:{FRIDAY + 2 * HOUR}:F>" in text


async def test_news_is_kept_if_discord_refuses_it_before_the_bot_hears_of_the_change(host, boss):
    host.permissions.send_messages = False
    await boss.manage("Move this night", "9pm", "Yes")
    assert not pings(host)
    await let_bot_post(host, True)
    assert len(pings(host)) == 1


async def test_a_stop_is_not_told_once_the_league_has_been_set_up_again(host, boss):
    await let_bot_post(host, False)
    await boss.manage("Stop league", "Yes")
    host.permissions.send_messages = True
    await host.join()
    await boss.slash(day="every saturday 8pm")
    assert not pings(host) and count(DATABASE, "announcements") == 0


async def test_a_skip_is_told_in_the_leagues_new_channel(host, boss):
    await host.hide_from_bot()
    await boss.manage("Skip this night", "Yes")
    await boss.manage("Change league", "Channel", OTHER)
    assert pings(host, OTHER) == [(f"**Felt** of <t:{FRIDAY}:F> is off.\n<@{uid(1)}>", [uid(1)])]


async def test_a_league_with_no_night_to_call_off_still_says_that_it_has_stopped(host, boss):
    await let_bot_post(host, False)
    await boss.manage("Skip this night", "Yes")
    await boss.manage("Stop league", "Yes")
    await let_bot_post(host, True)
    assert "**Felt** has stopped, so it opens no more nights" in public(host)[-1].text


async def test_a_reset_warns_of_the_entries_and_pings_those_who_had_entered(host, boss):
    post = await boss.slash(day="saturday 8pm", name_="Extra", channel=OTHER)
    await host.press(post, "Enter", 2)
    await boss.use(await boss.slash("reset", player=3), "Delete")
    await boss.use(await boss.slash("reset"), "Delete, stop")
    for channel, who in ((CHANNEL, 1), (OTHER, 2)):
        [(text, whom)] = pings(host, channel)
        assert "is gone: a manager cleared" in text and whom == [uid(who)]
        assert ("still on" in text) == (channel == OTHER) and str(uid(who)) not in dump(DATABASE)
    assert not host.screen(None, OTHER)[-1].controls
    assert f"<t:{FRIDAY + DAY}:F>" in (await host.press(post, "Enter", 2)).text
    assert "entries go too, and those who entered get a ping" in (await boss.slash("reset")).text


async def test_finalists_are_invited_to_the_final_as_it_stands_when_the_channel_opens(host, boss):
    await boss.manage("Stop league", "Yes")
    for who in (2, 3):
        await boss.use(await boss.slash("season"), "Manage", who, "Type the points", "5 earlier")
    steps = "Manage", "Hold a final", "2", "Type the day and time", "friday 8pm"
    asked = await boss.use(await boss.slash("season"), *steps)
    host.trouble = lambda _, path, *__: (403, 50013) if f"{CHANNEL}/messages" in path else None
    managed = await boss.use(asked, "Yes", "Manage the final")
    await boss.use(managed, "Move", "9pm", "Yes", "Change", "Channel", OTHER)
    [(text, whom)] = pings(host, OTHER)
    assert "qualified" in text and f"<t:{FRIDAY + HOUR}:F>" in text and whom == [uid(2), uid(3)]
    assert "final is called off" in (await boss.slash("reset")).text
