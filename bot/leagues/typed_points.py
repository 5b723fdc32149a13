"""Reads the points that a manager types, in an adjustment or in a cell of pasted standings."""

import re

from bot.poker.language import say
from bot.poker.reading import tidy
from bot.poker.refusal import Refusal

UNIT = r" ?(?:points?|pts?)\b\.?"

# This matches "5", "-5", "+1,200" and "1 200".
_POINTS = r"(?P<points>[+-]?(?:[1-9]\d{0,2}[,'’\u00a0\u202f]\d{3}|\d{1,6}))"

# This matches "-5 misdeal" and "10 points: hosted the night".
_ADJUSTMENT = re.compile(rf"{_POINTS}(?:{UNIT})?[ ,:;]+(?P<reason>\S.*)", re.IGNORECASE)

# A spreadsheet may write "120.0" or "120,00". Three zeros could be thousands, so they do not match.
_WHOLE_NUMBER = re.compile(rf"{_POINTS}(?:[.,]00?)?(?:{UNIT})?", re.IGNORECASE)
_ANY_NUMBER = re.compile(rf"[+-]?\d[\d.,'’\s]*(?:{UNIT})?", re.IGNORECASE)


def read_adjustment(typed: str) -> tuple[int, str]:
    """Returns the points, which are never 0, and the reason."""
    found = _ADJUSTMENT.fullmatch(_cleaned(typed))
    if found is None or _points_in(found) == 0:
        raise Refusal(
            say("Type the points and then the reason, like `-5 misdeal`. I got {typed}."),
            typed=typed,
        )
    return _points_in(found), found["reason"]


def is_number(cell: str) -> bool:
    """Says whether a cell holds a number of any kind, even one that `read_points` refuses."""
    return _ANY_NUMBER.fullmatch(_cleaned(cell)) is not None


def read_points(cell: str) -> int | None:
    """Returns a cell's points, or None unless it plainly holds a whole number.

    `1.200` gives None, because it is 1200 in some countries and 1.2 in others.
    """
    spaced_as_thousands = re.sub(r"(?<=\d) (?=\d)", "\N{NO-BREAK SPACE}", _cleaned(cell))
    found = _WHOLE_NUMBER.fullmatch(spaced_as_thousands)
    return _points_in(found) if found else None


def _cleaned(text: str) -> str:
    """Tidies the text, and turns a typographic minus sign into the one that `int` reads."""
    return tidy(text).replace("−", "-")


def _points_in(found: re.Match[str]) -> int:
    return int(re.sub(r"[^\d-]", "", found["points"]))
