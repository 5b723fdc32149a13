"""Finds the ways in which a word may be typed, in the spoken language and in English.

A word that people type is a `Sentence` whose context starts with "typed words:". It and its
translations are lists of spellings, with commas between them and the usual one first.
"""

import re
import unicodedata
from functools import cache

from bot.poker.language import Sentence, say

_DOT_AFTER_LETTER = re.compile(r"(?<=[^\W\d])\.$")


def translated(words: Sentence) -> list[str]:
    """Returns the spellings in the spoken language."""
    return _split(words())


def spellings(*all_words: Sentence) -> set[str]:
    """Returns the folded spellings, both in the spoken language and in English."""
    lists = [text for words in all_words for text in (words(), words.english)]
    return {spelling for text in lists for spelling in _folded_list(text)}


def pattern_of(words: Sentence) -> str:
    """Returns a regular expression for the spellings, to match text that has not been folded."""
    longest_first = sorted({*translated(words), *spellings(words)}, key=len, reverse=True)
    return f"(?:{'|'.join(map(re.escape, longest_first))})"


def folded(text: str) -> str:
    """Returns the text without case, accents or the dot of an abbreviation, for comparing."""
    letters = unicodedata.normalize("NFKD", text).casefold().replace("’", "'")
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return _DOT_AFTER_LETTER.sub("", " ".join(bare.split()))


def quoted(text: str) -> str:
    """Returns what was typed between the quotation marks of the spoken language."""
    return say("“{typed}”", context="quotation marks around what was typed", typed=text)


@cache
def _folded_list(text: str) -> list[str]:
    return [folded(spelling) for spelling in _split(text)]


def _split(text: str) -> list[str]:
    return [spelling.strip() for spelling in text.split(",") if spelling.strip()]
