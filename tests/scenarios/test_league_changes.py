"""What a change to a league does, and what its panel and posts then say."""

import asyncio

import pytest

from bot.games.holdem.commands.pressing import OUT_OF_SIGHT
from tests.scenarios.steps import public
from tests.scenarios.test_league import DAY, FRIDAY, OTHER, open_league
from tests.support.host.simulated import DATABASE
from tests.support.player import label
from tests.support.records import count, query


@pytest.fixture
async def boss(host):
    return await open_league(host, name_="Felt")


async def test_a_removed_computer_does_not_come_back_with_another_change(host, boss):
    await boss.manage("Change league", "Computers", "3")
    menu = await boss.use(public(host)[0], "More…", "Remove…")
    [choices] = [each["options"] for each in menu.controls if "options" in each]
    computer = next(each["label"] for each in choices if "Player" not in each["label"])
    await boss.use(menu, computer, "Yes")
    for name in ("One", "Two", "Three"):
        await boss.manage("Change league", "Name", name)
        assert "Entered, 3 of 90" in public(host)[0].text


async def test_a_friendly_night_of_a_league_is_never_said_to_count(boss):
    for shown in (await boss.manage("Make it a friendly"), await boss.slash(reentries=1)):
        assert "This night alone is a friendly. Later nights count" in shown.text
        assert "It counts" not in shown.text


async def test_a_rehearsal_needs_two_people_to_count_and_keeps_its_channel_once_begun(host, boss):
    post = await boss.slash(computers=2, channel=OTHER)
    assert "counts for `/season` only if two or more people play" in post.text
    channels = await boss.use(post, "More…", "Manage…", "Change", "Channel")
    await boss.use(post, "Enter")
    await boss.use(post, "Start")
    assert "has begun, so it stays" in (await boss.use(channels, OTHER + 1)).text


def starts():
    select = "SELECT starts_at FROM holdem_events WHERE stage != 'over' ORDER BY starts_at"
    return [starts_at for (starts_at,) in query(DATABASE, select)]


async def test_a_second_league_is_asked_about_and_each_is_reached_from_anywhere(host, boss):
    asked = await boss.slash(day="every sunday 8pm", name_="Late", channel=OTHER)
    assert "Open another league here?" in asked.text and "Felt" in asked.text
    assert "Manage Events" in (await host.press(asked, "Yes", 2)).text
    assert count(DATABASE, "leagues") == 1
    await boss.use(asked, "Yes")
    assert starts() == [FRIDAY, FRIDAY + 2 * DAY]
    await host.join(channel=OTHER + 1)
    for name in ("Felt", "Late"):
        panel = await boss.manage(name, channel=OTHER + 1)
        assert panel.text.startswith(name) and label(panel, "Change league")
        seen = await host.choose(await host.slash("tournament", 2, channel=OTHER + 1), name, 2)
        assert name in seen.text and seen.private and label(seen, "Enter")

    offered = await host.slash("tournament", 2, channel=OTHER + 1)
    await host.join(only_for=[1])
    await asyncio.sleep(1)
    assert (await host.choose(offered, "Felt", 2)).text == OUT_OF_SIGHT()
    assert "Felt" not in (await host.slash("tournament", 2, channel=OTHER + 1)).text


async def test_a_date_typed_beside_a_league_can_be_a_separate_tournament(host, boss):
    assert not label(await boss.manage("Move this night", "saturday 8pm"), "Open a separate")
    assert not label(await boss.slash(day="every saturday 8pm"), "Open a separate")
    asked = await boss.slash(day="saturday 8:30")
    assert "Move this night to which" in asked.text and label(asked, "Separate: Sat 9 Jan, 8:30 am")
    asked = await boss.slash(day="saturday 8:00pm", name_="Extra")
    assert label(asked, "Yes, move it")
    await boss.use(asked, "Open a separate one")
    assert starts() == [FRIDAY, FRIDAY + DAY] and count(DATABASE, "leagues") == 1
    assert not label(await boss.slash(day="sunday 8pm"), "Open a separate")
    assert (await boss.manage("Extra")).text.startswith("Extra")


async def test_a_planned_one_off_is_shown_to_a_manager_from_another_channel(host, boss):
    await boss.manage("Stop league", "Yes")
    await boss.slash(day="saturday 8pm", name_="Extra")
    panel = await boss.slash(channel=OTHER)
    assert panel.text.startswith("Extra") and label(panel, "Open another here")
    assert starts() == [FRIDAY + DAY]
