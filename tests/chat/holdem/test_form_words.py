"""The tables that hold a whole sentence for each case leave no case out."""

from dataclasses import fields
from itertools import combinations
from string import Formatter

from bot.games.holdem.views.forms.catalog import VIEWS
from bot.games.holdem.views.results import _HAND_NAMES
from bot.poker.holdem.analysis.counting import HighlightKind
from bot.poker.language import Sentence


def gaps_by_sentence(words):
    values = {field.name: getattr(words, field.name) for field in fields(words)}
    return {
        name: {gap for _, gap, _, _ in Formatter().parse(value.english) if gap}
        for name, value in values.items()
        if isinstance(value, Sentence)
    }


def test_a_sentence_has_the_same_gaps_in_every_form():
    first, *others = (gaps_by_sentence(view.WORDS) for view in VIEWS.values())
    assert first and all(other == first for other in others)


def test_a_hand_has_a_name_whichever_highlights_it_is():
    for size in range(1, len(HighlightKind) + 1):
        for kinds in combinations(HighlightKind, size):
            name = _HAND_NAMES[frozenset(kinds)]().lower()
            assert all(kind.replace("-", " ") in name for kind in kinds)
