"""Reads the points that a manager types, in an adjustment or in a cell of pasted standings."""

import re

from bot.poker.language import Sentence, say, spoken
from bot.poker.reading import tidy
from bot.poker.refusal import Refusal
from bot.poker.typed_words import pattern_of

_UNITS = Sentence("points, point, pts, pt", context="typed words: after a number of points")


def unit_pattern() -> str:
    return rf" ?{pattern_of(_UNITS)}\b\.?"


def read_adjustment(typed: str) -> tuple[int, str]:
    """Returns the points, which are never 0, and the reason, from text such as `-5 misdeal`."""
    adjustment = rf"{_points_pattern()}(?:{unit_pattern()})?[ ,:;]+(?P<reason>\S.*)"
    found = re.fullmatch(adjustment, _cleaned(typed), re.IGNORECASE)
    if found is None or _points_in(found) == 0:
        raise Refusal(
            say("Type the points and then the reason, like `-5 misdeal`. I got {typed}."),
            typed=typed,
        )
    if _may_go_on(found.string[found.end("points") :]):
        raise Refusal(
            say(
                "The points in {typed} can be read in two ways. Type a whole number with no "
                "spaces, and a colon before the reason."
            ),
            typed=typed,
        )
    return _points_in(found), found["reason"]


def is_number(cell: str) -> bool:
    """Says whether a cell holds a number of any kind, even one that `read_points` refuses."""
    any_number = rf"[+-]?\d[\d.,'’\s]*(?:{unit_pattern()})?"
    return re.fullmatch(any_number, _cleaned(cell), re.IGNORECASE) is not None


def read_points(cell: str) -> int | None:
    """Returns a cell's points, or None unless it plainly holds a whole number.

    `1.200` is 1200 in some countries and 1.2 in others, so it gives None unless the spoken
    language writes 1200 like that.
    """
    spaced_as_thousands = re.sub(r"(?<=\d) (?=\d)", "\N{NO-BREAK SPACE}", _cleaned(cell))
    # A spreadsheet may write "120.0" or "120,00". Three zeros could be thousands.
    whole_number = rf"{_points_pattern()}(?:[.,]00?)?(?:{unit_pattern()})?"
    found = re.fullmatch(whole_number, spaced_as_thousands, re.IGNORECASE)
    return _points_in(found) if found else None


def _points_pattern() -> str:
    """Matches `5`, `-5`, `+1,200`, `1 200` and the spoken language's way to write 1200."""
    marks = rf"[,'’\u00a0\u202f{re.escape(spoken().thousands_mark)}]"
    return rf"(?P<points>[+-]?(?:[1-9]\d{{0,2}}{marks}\d{{3}}|\d{{1,6}}))"


def _may_go_on(after_points: str) -> bool:
    """Says whether the reason may begin with the rest of the number, as in `1,5` or `1 200`."""
    if spoken().figure(0.5, ".1f") == "0,5" and re.match(r",\d", after_points):
        return True
    return spoken().thousands_mark.isspace() and bool(re.match(r" \d{3}\b", after_points))


def _cleaned(text: str) -> str:
    """Tidies the text, and turns a typographic minus sign into the one that `int` reads."""
    return tidy(text).replace("−", "-")


def _points_in(found: re.Match[str]) -> int:
    return int(re.sub(r"[^\d-]", "", found["points"]))
