"""The shared commands in a made-up language, whose every text is twice as long as in English."""

import pytest

from bot.chat.preferences import Preferences
from bot.poker.language import Language, speaking
from bot.text.names import legible


class Wordy(Language):
    def translate(self, english, context):
        return f"«{english} {english}»"


@pytest.fixture
def wordy(monkeypatch):
    monkeypatch.setattr(Preferences, "language", lambda self, server_id: Wordy())


async def test_every_page_of_help_is_translated_and_within_discords_limits(wordy, room, ann):
    await room.restart(privacy_url="https://example.org/privacy", contact="@" * 200)
    first = await ann.slash("help")
    [menu] = first.menus
    assert len(menu.placeholder) <= 150
    for option in menu.options:
        assert option.label.startswith("«") and len(option.label) <= 100
        page = await ann.choose(first, menu.placeholder, option.label)
        assert "«" in page.embed.description[:3] and len(page.embed.description) <= 4096


def test_a_blank_name_is_worded_anew_for_each_language():
    assert legible("\u2800") == "Unnamed"
    with speaking(Wordy()):
        assert legible("\u2800") == "«Unnamed Unnamed»"
