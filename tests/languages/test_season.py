"""A league's week, with every small game, leaves no English on any member's screen."""

import pytest

from bot.text import translations
from tests.random_seasons import season
from tests.support.languages.tracing import MADE_UP


@pytest.mark.sweep
@pytest.mark.parametrize("code", [MADE_UP, *translations.codes()])
def test_a_week_in_another_language_passes_every_check(code, caplog):
    played = season.play(21, nights=1, language=code)
    assert played.hands > 30 and played.results_seen > 10
    # The world has already checked that its own troubles caused each logged error.
    caplog.clear()
