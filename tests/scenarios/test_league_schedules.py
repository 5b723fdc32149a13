"""Leagues that are not weekly, or have a zone of their own. It is Monday 4 January, at noon."""

import pytest

from tests.scenarios.steps import public
from tests.scenarios.test_league import DAY, FRIDAY, HOUR, WEEK, Boss, listed, night

FRIDAY_IN_NEW_YORK = FRIDAY + 5 * HOUR


@pytest.fixture
async def boss(host):
    await host.run()
    await host.join()
    return Boss(host)


def description(host):
    [text] = [each["description"] for each in host.events.values() if each["status"] < 3]
    return text


async def test_a_league_keeps_its_weeks_and_its_zone_through_other_changes(host, boss):
    post = await boss.slash(day="every other friday 8pm ET")
    sentence = "The league meets every other Friday at 20:00, America/New York time."
    assert post.text.startswith("Poker night")
    assert sentence in post.text and sentence in description(host)

    await boss.manage("Skip this night", "Yes")
    assert "**Poker night** of" in "".join(each.text for each in public(host))
    await boss.manage("Move this night", "23 jan 6pm", "Yes")
    await boss.manage("Change league", "Name", "Sharks")
    asked = await boss.manage("Change league", "Day and time", "9pm")
    assert "every other Friday at 21:00, America/New York time" in asked.text
    await boss.use(asked, "Yes")
    assert night() == FRIDAY_IN_NEW_YORK + 2 * WEEK + HOUR

    assert "do not move" in (await boss.slash("setup", timezone="Germany")).text
    assert night() == FRIDAY_IN_NEW_YORK + 2 * WEEK + HOUR
    await boss.manage("Skip this night", "Yes")
    assert listed(host) == [night()] == [FRIDAY_IN_NEW_YORK + 4 * WEEK + HOUR]

    asked = await boss.slash(weekly=True)
    assert "every Friday at 21:00, America/New York time" in asked.text
    await boss.use(asked, "Yes", "Skip this night", "Yes")
    assert night() == FRIDAY_IN_NEW_YORK + 5 * WEEK + HOUR


async def test_a_monthly_league_follows_the_servers_zone_and_says_what_a_move_costs(host, boss):
    post = await boss.slash(day="second friday of the month 8pm")
    assert post.text.startswith("Monthly poker night") and night() == FRIDAY
    # London's clocks show UTC in January, so only the words change.
    await boss.slash("setup", timezone="Europe/London")
    assert "Europe/London time" in public(host)[0].text and "London" in description(host)
    assert "follows the server's time zone" in (await boss.slash()).text

    february = FRIDAY + 5 * WEEK
    asked = await boss.manage("Move this night", "12 feb 7pm")
    assert f"takes the place of the night of <t:{february}:F>" in asked.text
    asked = await boss.manage("Move this night", "13 mar 7pm")
    assert f"**every night** from <t:{february}:D>" in asked.text
    asked = await boss.manage("Move this night", "11 feb 8pm")
    assert f"keep their days: the next is <t:{february}:F>" in asked.text
    await boss.use(asked, "Yes")
    assert night() == february - DAY
