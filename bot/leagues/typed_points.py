"""Reads the points that a manager types: one adjustment, or standings pasted from elsewhere."""

import re
import unicodedata

from bot.poker.reading import tidy
from bot.poker.refusal import Refusal

MOST_LINES = 90
# The pattern for a line is slow on a very long one, so only this much of each is read.
_LONGEST_LINE = 200

# This matches "5", "-5" and "+1,200".
_POINTS = r"(?P<points>[+-]?(?:\d{1,3},\d{3}|\d{1,6}))"
_UNIT = r" ?(?:points?|pts)"

# This matches "-5 misdeal" and "10 points: hosted the night".
_ADJUSTMENT = re.compile(rf"{_POINTS}(?:{_UNIT}\b)?[ ,:;]+(?P<reason>\S.*)", re.IGNORECASE)

# These match "Ann 120", "1. @Ann - 120 pts", and a row that was copied from a spreadsheet.
_RANK = r"\d+(?:[.)] |\t)"
_SEPARATOR = r"(?:\s+[-–·]\s+|[\s,:;=]+)"
_STANDING = re.compile(
    rf"(?:{_RANK})?@?(?P<name>.+?){_SEPARATOR}{_POINTS}(?:{_UNIT})?", re.IGNORECASE
)


def read_adjustment(typed: str) -> tuple[int, str]:
    """Returns the points, which are never 0, and the reason."""
    found = _ADJUSTMENT.fullmatch(_cleaned(typed))
    if found is None or _points_in(found) == 0:
        raise Refusal("Type the points and then the reason, like `-5 misdeal`. I got {}.", typed)
    return _points_in(found), found["reason"]


def read_standings(pasted: str) -> list[tuple[str, int | None]]:
    """Returns each line's name and points. A line that cannot be read comes whole, with None."""
    lines = [line for line in map(_cleaned, pasted.splitlines()) if line]
    if len(lines) > MOST_LINES:
        raise Refusal(f"That is {len(lines)} lines. Paste at most {MOST_LINES} at a time.")
    return [_read_standing(line) for line in lines]


def comparable(name: str) -> str:
    """Returns a name in a form that ignores capitals and decorative styles of letters."""
    return unicodedata.normalize("NFKC", tidy(name)).casefold()


def _read_standing(line: str) -> tuple[str, int | None]:
    found = _STANDING.fullmatch(line[:_LONGEST_LINE])
    if found is None:
        return line, None
    return found["name"].strip('"'), _points_in(found)


def _cleaned(text: str) -> str:
    """Tidies the text, and turns a typographic minus sign into the one that `int` reads."""
    return tidy(text).replace("−", "-")


def _points_in(found: re.Match[str]) -> int:
    return int(found["points"].replace(",", ""))
