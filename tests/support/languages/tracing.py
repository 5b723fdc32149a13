"""Tags each thing that a language says, so that it can be found on a screen and read in English."""

import re
import shutil
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

from bot.poker.language import ENGLISH
from bot.text import translations
from scripts.catalogues import is_translated
from tests.support.languages.catalogues import catalogues_in, write_catalogue

# The made-up languages borrow the codes, the numbers and the dates of Greek and Romanian.
MADE_UP, OTHER_MADE_UP = "el", "ro"
_PADDING_BY_CODE = {MADE_UP: "~", OTHER_MADE_UP: "="}

# A tag is a number in three Braille patterns, which the bot prints and escapes like any symbol.
_ZERO, _BASE = 0x2801, 255
_END = "⟧"
# A text that has been cut short may have lost its end.
_TAGGED = re.compile(f"([⠁-⣿]{{3}})[^⠁-⣿{_END}]*{_END}?")
OPEN_GAP = re.compile(r"(\{\w+\})")
_TAGS = re.compile(f"[⠁-⣿{_END}]")


class Said(NamedTuple):
    english: str
    # These are the languages of the text and of all that fills its gaps.
    codes: frozenset
    # This is what no catalogue gave, such as a name in a gap.
    untranslated: str = ""


_said_by_tag, _tag_by_said = {}, {}


def as_shown(text):
    """Returns the text as it would be without tracing."""
    return _TAGS.sub("", text)


def in_english(text):
    return as_shown(_TAGGED.sub(lambda found: _said_by_tag[found[1]].english, text))


def untranslated(text):
    return as_shown(_TAGGED.sub(lambda found: f" {_said_by_tag[found[1]].untranslated} ", text))


def codes_in(text):
    return frozenset().union(*(_said_by_tag[tag].codes for tag in _TAGGED.findall(text)))


def _tagged(text, said):
    """Tags the text around any gaps that are still open, since the bot may fill those later."""
    pieces, english_pieces = OPEN_GAP.split(as_shown(text)), OPEN_GAP.split(said.english)
    if len(pieces) != len(english_pieces):
        return _tagged_whole(text, said)
    for place in range(0, len(pieces), 2):
        part = said._replace(english=english_pieces[place])
        pieces[place] = _tagged_whole(pieces[place], part)
    return "".join(pieces)


def _tagged_whole(text, said):
    if said not in _tag_by_said:
        number = len(_tag_by_said)
        tag = "".join(chr(_ZERO + number // _BASE**place % _BASE) for place in range(3))
        _tag_by_said[said], _said_by_tag[tag] = tag, said
    return f"{_tag_by_said[said]}{as_shown(text)}{_END}"


class TracedTranslation(translations.Translation):
    def __init__(self, code, catalogue):
        super().__init__(code, catalogue)
        self._catalogue = catalogue
        self._said_by_sentence = {}
        self._typed_words = set()
        self.translate = cache(self.translate)

    def translate(self, english, context):
        if context and context.startswith("typed words:"):
            # These are compared with what members type, so they must stay as they are.
            spellings = super().translate(english, context)
            self._typed_words.update(spellings.split(", "))
            return spellings
        entry = self._catalogue.get(english, context)
        return self._sentence(super().translate(english, context), english, entry, context)

    def translate_count(self, one, many, count):
        english = ENGLISH.translate_count(one, many, count)
        entry = self._catalogue.get(one)
        return self._sentence(super().translate_count(one, many, count), english, entry)

    def fill(self, sentence, gaps):
        texts = {name: str(gap) for name, gap in gaps.items() if not isinstance(gap, int | float)}
        english_gaps = type(gaps)(gaps, **{name: in_english(texts[name]) for name in texts})
        unfilled = self._said_by_sentence[sentence]
        in_gaps = " ".join(text for text in texts.values() if text not in self._typed_words)
        said = Said(
            english=ENGLISH.fill(unfilled.english, english_gaps),
            codes=unfilled.codes | codes_in(in_gaps),
            untranslated=f"{unfilled.untranslated} {untranslated(OPEN_GAP.sub('', in_gaps))}",
        )
        return _tagged(super().fill(as_shown(sentence), gaps), said)

    def figure(self, number, spec):
        return self._both_ways("figure", number, spec)

    def weekday(self, number):
        return self._both_ways("weekday", number)

    def month(self, number):
        return self._both_ways("month", number)

    def day(self, day):
        return self._both_ways("day", day)

    def short_day(self, day):
        return self._both_ways("short_day", day)

    def short_day_with_weekday(self, day):
        return self._both_ways("short_day_with_weekday", day)

    def country(self, code, english):
        return self._both_ways("country", code, english)

    def time_of_day(self, clock):
        return self._both_ways("time_of_day", clock)

    def _both_ways(self, method, *arguments):
        english = getattr(ENGLISH, method)(*arguments)
        return _tagged(getattr(super(), method)(*arguments), Said(english, frozenset([self.code])))

    def _sentence(self, text, english, entry, context=None):
        said = Said(english, frozenset([self.code]))
        if self.code in _PADDING_BY_CODE:
            text += _PADDING_BY_CODE[self.code] * _growth(text, context)
        elif not (entry and is_translated(entry)):
            said = said._replace(untranslated=english)
        sentence = _tagged(text, said)
        self._said_by_sentence[sentence] = said
        return sentence


def _growth(text, context):
    """Returns how much longer a translator might make a text, within any limit that they see."""
    if limit := re.search(r"at most (\d+) characters", context or ""):
        return min(len(text) // 2, int(limit[1]) - len(text))
    return len(text) // 2


@contextmanager
def traced_languages(*codes):
    """Leaves the bot these languages, each of them traced. Yields the folder of catalogues."""
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for code in codes:
            if code in _PADDING_BY_CODE:
                write_catalogue(folder, code)
            else:
                shutil.copy(translations.FOLDER / f"{code}.po", folder)
        with catalogues_in(folder), patch.object(translations, "Translation", TracedTranslation):
            yield folder
