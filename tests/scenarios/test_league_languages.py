"""Leagues and seasons in a server that does not speak English."""

import asyncio
import signal
from datetime import date

import pytest
from babel.messages import Catalog

from bot.leagues.commands import changing
from bot.poker.language import ENGLISH, speaking
from bot.text import translations
from tests.scenarios.steps import sleep_until
from tests.scenarios.test_league import FRIDAY, HOUR, boss, pings  # noqa: F401


class Shouted(translations.Translation):
    """Writes numbers and days as German does, and ends each sentence with an exclamation mark."""

    def translate(self, english, context):
        return english.replace(".", "!")


SHOUTED = Shouted("de", Catalog("de"))


@pytest.fixture(autouse=True)
def offered(monkeypatch):
    monkeypatch.setattr(translations, "codes", lambda: ["de"])
    monkeypatch.setattr(translations, "load", lambda code: SHOUTED if code == "de" else ENGLISH)
    words = translations.CommandWords("Deutsch", {})
    monkeypatch.setattr(translations, "command_words", lambda code: words)


def test_a_short_day_follows_the_language():
    day = date(2027, 3, 5)
    assert (ENGLISH.short_day(day), ENGLISH.short_day_with_weekday(day)) == ("5 Mar", "Fri 5 Mar")
    assert SHOUTED.short_day(day) == "5. März"
    assert SHOUTED.short_day_with_weekday(day) == "Fr., 5. März"


@pytest.mark.parametrize("code", ["de", "fr"])
def test_a_setting_can_be_typed_as_its_hint_writes_it(code):
    language = translations.Translation(code, Catalog(code))
    with speaking(language):
        typed = language.figure(50_000, ",")
        assert changing._read_number(typed, changing.NUMBER_SETTINGS["chips"]) == 50_000


async def test_a_change_of_language_rewords_the_same_scheduled_event(host, boss):  # noqa: F811
    [before] = host.events
    await boss.slash("setup", language="de")
    assert list(host.events) == [before]
    assert "every Freitag at 20:00" in host.events[before]["description"]


@pytest.mark.parametrize("post", ["news", "reminder"])
async def test_a_post_that_arrived_is_not_repeated_in_a_new_language(host, boss, post):  # noqa: F811
    def trouble(method, path, *_):
        if not path.endswith("/messages"):
            return None
        if pings(host):
            return "drop"
        return "lose" if method == "POST" else None

    host.trouble = trouble
    if post == "news":
        await boss.manage("Move this night", "9pm", "Yes")
    else:
        await sleep_until(host, FRIDAY - 3 * HOUR + 5)
    [first] = pings(host)
    assert "Deutsch" in (await boss.slash("setup", language="de")).text
    await host.stop(signal.SIGKILL)
    # Discord knows a repeat by its nonce for only a few minutes.
    await asyncio.sleep(HOUR)
    host.trouble = lambda *_: None
    await host.run()
    await asyncio.sleep(60)
    assert pings(host) == [first]
