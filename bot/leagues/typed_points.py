"""Reads an adjustment, and standings that are pasted from elsewhere."""

import re
import unicodedata

from bot.poker.reading import tidy
from bot.poker.refusal import Refusal

MOST_LINES = 90
_POINTS = r"(?P<points>[+-]?(?:\d{1,3},\d{3}|\d{1,6}))"
_ADJUSTMENT = re.compile(
    rf"{_POINTS}(?: ?(?:points?|pts)\b)?[ ,:;]+(?P<reason>\S.*)", re.IGNORECASE
)
_STANDING = re.compile(
    rf"(?:\d+(?:[.)] |\t))?@?(?P<name>.+?)(?:\s+[-–·]\s+|[\s,:;=]+){_POINTS}(?: ?(?:points?|pts))?",
    re.IGNORECASE,
)


def read_adjustment(typed: str) -> tuple[int, str]:
    found = _ADJUSTMENT.fullmatch(_plain(typed))
    if not (found and _number(found)):
        raise Refusal("Type the points and then the reason, like `-5 misdeal`. I got {}.", typed)
    return _number(found), found["reason"]


def read_standings(pasted: str) -> list[tuple[str, int | None]]:
    """Each line's name and points, or else the line and None."""
    lines = [line for line in map(_plain, pasted.splitlines()) if line]
    if len(lines) > MOST_LINES:
        raise Refusal(f"That is {len(lines)} lines. Paste at most {MOST_LINES} at a time.")
    read = ((line, _STANDING.fullmatch(line[:200])) for line in lines)
    return [(f["name"].strip('"'), _number(f)) if f else (line, None) for line, f in read]


def folded(name: str) -> str:
    return unicodedata.normalize("NFKC", tidy(name)).casefold()


def _plain(text: str) -> str:
    return tidy(text).replace("−", "-")


def _number(found: re.Match[str]) -> int:
    return int(found["points"].replace(",", ""))
