"""What a change to a league does, and what its panel and posts then say."""

import pytest

from tests.scenarios.steps import public
from tests.scenarios.test_league import OTHER, Boss


@pytest.fixture
async def boss(host):
    await host.run()
    await host.join()
    await host.join(channel=OTHER)
    boss = Boss(host)
    post = await boss.slash(day="every friday 8pm", name_="Felt")
    await host.press(post, "Enter", 1)
    return boss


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
