"""Splits pasted standings into lines, and lists the ways in which each line can be read."""

import csv
import re
from typing import NamedTuple

from bot.leagues.typed_points import is_number, unit_pattern
from bot.leagues.views import sheet
from bot.leagues.when.vocabulary import ORDINAL_ENDINGS
from bot.poker.language import Sentence, say_count
from bot.poker.reading import tidy
from bot.poker.refusal import Refusal
from bot.poker.typed_words import folded, pattern_of, spellings

MOST_LINES = 90
# The box takes this many characters, so a paste of this length has probably been cut short.
_FULL_BOX = 4000

_NAME_HEADINGS = Sentence(
    "name, player, player name, member, nickname, username, user",
    context="typed words: headings of a column of names",
)
_POINTS_HEADINGS = Sentence(
    "points, pts, score, total, total points, season points",
    context="typed words: headings of a column of points",
)

# Discord's longest name, with a rank and several numbers, is shorter than this.
_LONGEST_SPACED_LINE = 200
# This matches an empty row, the rule under a table's heading, and the fence of a code block.
_NO_CONTENT = re.compile(r"""[\s,;:|+="`-]*|sep=.|```\w+""")
_THOUSANDS_COMMA = re.compile(r"(?<=\d),(?=\d{3})")
_COMMA_AFTER_TEXT = re.compile(r'[^\d\s],"?[+-]?\d')


class Reading(NamedTuple):
    """One way to read a line. `cells` has just the points, if a heading says where they are."""

    name: str
    cells: list[str]


class Line(NamedTuple):
    text: str
    # The likeliest reading comes first. A line that cannot be read has none.
    readings: list[Reading]


class Paste(NamedTuple):
    lines: list[Line]
    # These are the day and number of each night that has a column, as in a season's download.
    nights: set[tuple[str, int]]
    # If this is set, the last line may have lost its end, and is not among the lines.
    was_cut_short: bool


class _Heading(NamedTuple):
    """Where a heading puts the name and the points. A place is None if the heading does not say."""

    name_at: int | None = None
    points_at: int | None = None
    width: int = 0


def read(pasted: str) -> Paste:
    texts = [text for text in pasted.splitlines() if not _NO_CONTENT.fullmatch(tidy(text))]
    was_cut_short = len(pasted) >= _FULL_BOX
    if was_cut_short:
        texts = texts[:-1]
    heading = _Heading()
    rows = []
    has_commas = any(_COMMA_AFTER_TEXT.search(text) for text in texts)
    for text in texts:
        if found := _as_heading(text):
            heading = found
        else:
            rows.append(Line(tidy(text), _readings(text, heading, has_commas)))
    if len(rows) > MOST_LINES:
        raise Refusal(
            say_count(
                "That is {count} line. Paste at most {most} at a time.",
                "That is {count} lines. Paste at most {most} at a time.",
                len(rows),
                most=MOST_LINES,
            )
        )
    return Paste(rows, _nights_in(pasted), was_cut_short)


def _as_heading(text: str) -> _Heading | None:
    cells = _cells(text, splits_at_commas=True) or tidy(text).split()
    name_headings = spellings(_NAME_HEADINGS, sheet.NAME)
    points_headings = spellings(_POINTS_HEADINGS, sheet.POINTS)
    words = [folded(cell).replace("_", " ").strip("*:.") for cell in cells]
    names_at = [place for place, word in enumerate(words) if word in name_headings]
    points_at = [place for place, word in enumerate(words) if word in points_headings]
    if len(words) < 2 or not (names_at or points_at) or any(map(is_number, words)):
        return None
    return _Heading(
        name_at=names_at[0] if names_at else None,
        points_at=points_at[0] if len(points_at) == 1 else None,
        width=len(words),
    )


def _readings(text: str, heading: _Heading, has_commas: bool) -> list[Reading]:
    readings = _from_cells(_cells(text, splits_at_commas=has_commas), heading)
    if not readings:
        # With no sign of columns, the comma in `Ann 1,200` is first taken as part of the number.
        readings = _from_words(tidy(text), heading)
        readings += _from_cells(_cells(text, splits_at_commas=True), heading)
    return [
        Reading(name, reading.cells) for reading in readings for name in _spellings(reading.name)
    ]


def _cells(text: str, *, splits_at_commas: bool) -> list[str]:
    """Returns the cells of a line that has marks between its columns, or else an empty list."""
    unquoted = re.sub(r'"[^"]*"', "", text)
    mark = next((each for each in "\t|;·," if each in unquoted), None)
    if mark == "," and _has_spaced_commas(text):
        return [tidy(cell) for cell in text.split(", ")]
    if mark is None or (mark == "," and not splits_at_commas):
        return []
    if mark == "|":
        text = tidy(text).strip("|")
    cells = next(csv.reader([text.lstrip("\ufeff")], delimiter=mark, skipinitialspace=True))
    return [tidy(cell) for cell in cells]


def _has_spaced_commas(text: str) -> bool:
    """Says whether each comma between columns has a space after it, as in `Ann, 1,200`."""
    if '"' in text or ", " not in text:
        return False
    return "," not in _THOUSANDS_COMMA.sub("", text).replace(", ", "")


def _from_cells(cells: list[str], heading: _Heading) -> list[Reading]:
    if heading.width and any(cells[heading.width :]):
        # A stray mark, such as the comma in `1,200`, has moved the cells from under their headings.
        return []
    if heading.name_at is not None:
        places = [heading.name_at]
    else:
        filled = [place for place, cell in enumerate(cells) if cell]
        # The first cell may be a rank, though it could also be a name such as `007`.
        has_rank = bool(filled) and re.fullmatch(_rank_pattern(), cells[filled[0]])
        places = filled[1::-1] if has_rank else filled[:1]
    readings = []
    for place in places:
        others = cells[place + 1 :]
        if heading.points_at is not None:
            others = cells[heading.points_at : heading.points_at + 1]
        if place < len(cells) and any(is_number(cell) for cell in others):
            readings.append(Reading(cells[place], others))
    return readings


def _from_words(text: str, heading: _Heading) -> list[Reading]:
    """Reads a line with only spaces between its columns, where a name may end in a number."""
    readings: list[Reading] = []
    name = text
    numbers: list[str] = []
    while len(name) <= _LONGEST_SPACED_LINE and (found := _last_number_in(name)):
        name = name[: found.start()]
        numbers = [found["number"], *numbers]
        readings.append(Reading(name.strip('"'), numbers))
    if heading.name_at is None or heading.points_at is None or heading.points_at < heading.name_at:
        return readings
    for reading in readings:
        if len(reading.cells) == heading.width - heading.name_at - 1:
            points = reading.cells[heading.points_at - heading.name_at - 1]
            return [Reading(reading.name, [points])]
    return readings


def _spellings(name: str) -> list[str]:
    """Returns a name without what may have been put around it, after the name as it stands."""
    rank_before_name = rf"^(?:{_rank_pattern()}\s+(?:[-–—]\s+)?|\d{{1,3}}[.)]|[🥇🥈🥉])"
    without_rank = re.sub(rank_before_name, "", name).strip()
    # The download puts an apostrophe before some names, and chat puts an @ or bold type.
    bare = re.sub(r"^['@]|^\*\*(.+)\*\*$", r"\1", without_rank)
    forms = dict.fromkeys([name, name.removeprefix("'"), without_rank, bare])
    return [form for form in forms if form.strip()]


def _nights_in(pasted: str) -> set[tuple[str, int]]:
    """Finds the headings that a season's download has for its nights."""
    nights = set()
    for heading in (sheet.NIGHT(), sheet.NIGHT.english):
        pattern = re.escape(heading)
        pattern = pattern.replace(re.escape("{day}"), r"(?P<day>\d{4}-\d\d-\d\d)")
        pattern = pattern.replace(re.escape("{number}"), r"(?P<number>\d{1,18})")
        nights |= {(found["day"], int(found["number"])) for found in re.finditer(pattern, pasted)}
    return nights


def _rank_pattern() -> str:
    """Matches `1`, `1.`, `1)`, `1st`, `#1`, `=1`, `T1`, a medal and a bullet."""
    return rf"(?:[#=T]?\d{{1,3}}{pattern_of(ORDINAL_ENDINGS)}?[.):=]?|[🥇🥈🥉•*-])"


def _last_number_in(text: str) -> re.Match[str] | None:
    number = rf"[+−-]?\d(?:[\d.,'’]|[\u00a0\u202f]\d)*(?:{unit_pattern()})?"
    return re.search(rf"(?:\s+[-–—]\s+|[\s:=]+)\(?(?P<number>{number})\)?$", text, re.IGNORECASE)
