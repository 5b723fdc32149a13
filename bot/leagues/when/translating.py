"""Turns a phrase in the spoken language into the English words that the readers know.

A word may have several meanings, as `mar` is Tuesday in Spanish and March in English. So a phrase
becomes several, and `start.py` reads them all. A word that is not known here stays as it is, for
the readers to understand as English or to refuse.
"""

import math
import re
from collections import defaultdict
from functools import cache
from itertools import product
from typing import NamedTuple

from bot.leagues.when import vocabulary, words
from bot.leagues.when.phrase import Phrase, normalised
from bot.leagues.when.words import any_of
from bot.poker.language import ENGLISH, Language, speaking, spoken
from bot.poker.typed_words import folded, translated
from bot.text.zones import SHORT_NAMES

_MOST_PHRASES = 64
_MOST_WORDS_IN_SPELLING = 6
_FILLER = "on"
_PARTS_OF_DAY = "morning", "afternoon", "evening", "night"
_UNITS = "oclock", "minutes", "hr", "days", "weeks"
# People mix these into their own language, so they keep their English meaning as well.
_BORROWED = {*words.WEEKDAYS, *words.MONTHS, *SHORT_NAMES, "am", "pm"}
_UMLAUTS_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_NUMBER_AND_ENDING = re.compile(r"(?P<number>\d[\d:]*(?:\.\d+)?)(?P<ending>\D+)")

_WEEKDAY = any_of([*words.WEEKDAYS, *words.PLURAL_WEEKDAYS])
_MONTH = any_of(words.MONTHS)
# Each pattern finds words that English would put differently.
_REWORDINGS = {
    # "Vendredi prochain" is next Friday.
    rf"({_WEEKDAY}) next(?! week)": r"next \1",
    # "15 de enero de 2027" has a word before its year.
    rf"({_MONTH}) of (\d{{4}})": r"\1 \2",
    # The 30 of "20 Uhr 30" counts minutes, unless it begins a date.
    rf"(\d\d?)(?:h| oclock| hr) ([0-5]\d)(?! (?:of )?(?:{_MONTH}|minutes)\b)": r"\1h\2",
    # "De 20 a 22" is a range, and not the 20th at 22:00.
    r"of (\d\d?(?:[:h]\d\d|h| oclock)?) at (\d\S*)": r"\1 to \2",
    # "Jeden zweiten Freitag" is every two weeks, but not if "im Monat" follows.
    rf"each other ({_WEEKDAY} (?:of )?(?:every )?month)": r"every second \1",
}


class _Dictionary(NamedTuple):
    meanings: dict[str, list[str]]
    ordinal_endings: set[str]


def english_phrases(text: str, as_typed: str | None = None) -> list[Phrase]:
    """Returns each English phrase that the text can stand for. The last is the text itself."""
    as_english = Phrase(text, as_typed)
    if spoken() is ENGLISH:
        return [as_english]
    plain = normalised(text)
    choices = _choices(plain.split(), _dictionary(spoken()))
    # No real phrase has so many meanings, and reading them all would hold up the bot.
    if math.prod(map(len, choices)) > _MOST_PHRASES:
        return [as_english]
    translations = [" ".join(chosen) for chosen in product(*choices)]
    reworded = [each for each in map(_reworded, translations) if each != plain]
    return [*(Phrase(each, as_typed or text) for each in reworded), as_english]


def _choices(typed_words: list[str], dictionary: _Dictionary) -> list[list[str]]:
    """Returns the meanings of each part of a phrase. The longest spelling makes a part."""
    choices = []
    rest = typed_words
    while rest:
        for length in range(min(len(rest), _MOST_WORDS_IN_SPELLING), 0, -1):
            spelling = " ".join(map(folded, rest[:length]))
            if spelling in dictionary.meanings:
                break
        part, rest = rest[:length], rest[length:]
        meanings = dictionary.meanings.get(spelling) or _of_figure(part[0], rest, dictionary)
        # Before a number, the French "et" means "and", and is no time zone.
        joins_numbers = "and" in meanings and bool(rest) and rest[0][0].isdigit()
        if spelling in _BORROWED and spelling not in meanings and not joins_numbers:
            if meanings == [_FILLER] and not _begins_in_language(rest, dictionary):
                # The "am" of "8 am friday" cannot be the German for "on".
                meanings = []
            meanings = [*meanings, spelling]
        choices.append(meanings)
    return choices


def _begins_in_language(rest: list[str], dictionary: _Dictionary) -> bool:
    return bool(rest) and (rest[0][0].isdigit() or folded(rest[0]) in dictionary.meanings)


def _of_figure(word: str, rest: list[str], dictionary: _Dictionary) -> list[str]:
    """Returns the meanings of a word such as `1er` or `20uhr`. Any other stands for itself."""
    found = _NUMBER_AND_ENDING.fullmatch(folded(word))
    if found is None or found["ending"] == words.HOUR_MARK:
        return [word]
    number, ending = found.groups()
    following = dictionary.meanings.get(folded(rest[0]), []) if rest else []
    # A dot makes a place in "2. Freitag".
    is_place = ending == "." and any(re.fullmatch(_WEEKDAY, each) for each in following)
    if is_place or ending in dictionary.ordinal_endings:
        return [{"1": "1st", "2": "2nd", "3": "3rd"}.get(number, f"{number}th")]
    units = [meaning for meaning in dictionary.meanings.get(ending, []) if meaning in _UNITS]
    return [f"{number} {unit}" for unit in units] or [word]


def _reworded(translation: str) -> str:
    for pattern, english in _REWORDINGS.items():
        translation = re.sub(rf"(?<!\S){pattern}(?!\S)", english, translation)
    return translation


@cache
def _dictionary(language: Language) -> _Dictionary:
    with speaking(language):
        spellings = {english: translated(each) for english, each in vocabulary.BY_ENGLISH.items()}
        endings = {folded(ending) for ending in translated(vocabulary.ORDINAL_ENDINGS)}
    for number in range(1, 13):
        spellings[ENGLISH.month(number).lower()] = language.names_of_month(number)
    for number in range(7):
        weekday = ENGLISH.weekday(number).lower()
        spellings[weekday] += language.names_of_weekday(number)
        # Some languages write "Friday evening" as one word.
        for part in _PARTS_OF_DAY:
            joined = [language.weekday(number) + spelling for spelling in spellings[part]]
            spellings[f"{weekday} {part}"] = joined
    meanings = defaultdict(list)
    for english, its_spellings in spellings.items():
        for variant in {variant for each in its_spellings for variant in _variants(each)}:
            meanings[variant].append(english)
    return _Dictionary(dict(meanings), endings)


def _variants(spelling: str) -> set[str]:
    spelt_out = spelling.lower().translate(_UMLAUTS_SPELT_OUT)
    return {folded(each) for each in (spelling, spelling.replace("-", " "), spelt_out)}
