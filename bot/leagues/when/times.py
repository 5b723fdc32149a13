"""Reads a time of day, such as `8pm`, `20:00`, `8-10pm` or `at 9 tonight`.

A time is read as a list, because `8:30` can mean two. Each is a span from the beginning of the day
that was typed, so the 1am of `friday night 1am` is 25 hours.
"""

import re
from datetime import timedelta
from typing import NamedTuple

from bot.leagues.when import words
from bot.leagues.when.phrase import Nonsense, Phrase
from bot.poker.language import say
from bot.poker.periods import DAY
from bot.poker.refusal import Refusal

HOUR = timedelta(hours=1)


class PartOfDay(NamedTuple):
    first_hour: int
    end_hour: int


NIGHT = PartOfDay(16, 29)
_PARTS_OF_DAY = {
    words.MORNING: PartOfDay(0, 12),
    words.AFTERNOON: PartOfDay(12, 19),
    words.EVENING: PartOfDay(15, 25),
    words.NIGHT: NIGHT,
}
_LONGEST_RANGE = 8 * HOUR

_HALF = f"(?:{words.AM}|{words.PM})"
_BARE = r"\d{1,4}(?:\.\d\d)?"
_CLEAR = (
    rf"(?:{words.NOON}|{words.MIDNIGHT}|\d{{1,4}}(?:[:.]\d\d){{0,2}} ?(?:{_HALF}|{words.OCLOCK})"
    rf"|\d\d?(?::\d\d){{1,2}}{words.HOUR_MARK}?|\d\d?{words.HOUR_MARK}(?:\d\d)?)"
)
_ANY = f"(?:{_CLEAR}|{_BARE})"
# The first number is a date in "friday 15 - 8pm", and counts minutes in "20 to 9".
_NOT_A_START = rf"(?!(?:1[3-9]|[23]\d)(?: ?- ?[\d:.]+ ?{_HALF}| {words.UNTIL} (?:\d|1[0-2])(?!\d)))"
# In "8pm -5", the dash is a minus sign.
_TO = rf"(?:- ?| - | -(?=[\d:.]+ ?{_HALF})| {words.UNTIL} )"
_RANGE = rf"{_NOT_A_START}(?P<start>{_ANY}){_TO}(?:(?P<end>{_ANY})|{words.LATE})"
_CLOCK = re.compile(
    rf"(?P<hour>\d\d??)(?:[:.{words.HOUR_MARK}]?(?P<minute>\d\d)(?P<seconds>:[0-5]\d)?)?"
    rf"{words.HOUR_MARK}? ?(?:(?P<am>{words.AM})|(?P<pm>{words.PM})|{words.OCLOCK})?"
)


def take_times(phrase: Phrase, may_be_bare: bool) -> list[timedelta]:
    """Returns each time that the phrase can mean. For `8:30`, the evening comes first."""
    if time_range := phrase.take(_RANGE):
        return _starts_of_range(time_range, phrase)
    found = (
        phrase.take(rf"(?P<time>{_CLEAR})")
        or phrase.take(rf"{words.AT} (?P<time>{_BARE})")
        # Of two numbers such as "15.01 20.30", the last is the time.
        or phrase.take(r"(?P<time>\d\d?\.\d\d)(?!.*\d\.\d)")
    )
    if found is None and may_be_bare:
        found = phrase.take(r"(?P<time>\d{1,4})(?!.*\d)")
    return _read_clock(found["time"], phrase) if found else []


def take_part_of_day(phrase: Phrase) -> PartOfDay | None:
    for pattern, part in _PARTS_OF_DAY.items():
        if phrase.take(pattern):
            return part
    return None


def within(part: PartOfDay, times: list[timedelta], phrase: Phrase) -> list[timedelta]:
    """Returns the times that fall in a part of the day, which may run past midnight."""
    on_both_days = {*times, *(time + DAY for time in times)}
    if part == NIGHT:
        # By itself "at 12" is noon, but at night it is midnight.
        on_both_days |= {time + 12 * HOUR for time in times if time // HOUR == 12}
    inside = [time for time in on_both_days if part.first_hour <= time / HOUR < part.end_hour]
    if not inside:
        raise Nonsense(
            say(
                "The time in {typed} is not in that part of the day. "
                "Type it like 20:00, 8pm or 8.30 pm."
            ),
            typed=phrase.quoted,
        )
    return sorted(inside)


def _starts_of_range(found: re.Match[str], phrase: Phrase) -> list[timedelta]:
    """Returns the starts that make a range as long as an evening's play can be."""
    starts = _read_clock(found["start"], phrase)
    if not found["end"]:
        return starts
    ends = _read_clock(found["end"], phrase)
    likely_starts = [
        start
        for start in starts
        if any(HOUR <= (end - start) % DAY <= _LONGEST_RANGE for end in ends)
    ]
    if not likely_starts:
        raise _not_a_time(phrase.quote(found[0]))
    return likely_starts


def _read_clock(text: str, phrase: Phrase) -> list[timedelta]:
    if re.fullmatch(words.NOON, text):
        return [12 * HOUR]
    if re.fullmatch(words.MIDNIGHT, text):
        # Midnight can mean the end of the day or its beginning.
        return [DAY, timedelta()]
    found = _CLOCK.fullmatch(text)
    if found is None:
        raise _not_a_time(phrase.quote(text))
    hour = int(found["hour"])
    minute = int(found["minute"] or 0)
    names_half = found["am"] or found["pm"]
    if hour > 23 or minute > 59 or (names_half and not 1 <= hour <= 12):
        raise _not_a_time(phrase.quote(text))
    morning = timedelta(hours=hour % 12, minutes=minute)
    if found["am"]:
        return [morning]
    if found["pm"]:
        return [morning + 12 * HOUR]
    is_24_hour_clock = found["hour"].startswith("0") or (hour >= 10 and found["seconds"])
    if hour < 12 and not is_24_hour_clock:
        return [morning + 12 * HOUR, morning]
    return [timedelta(hours=hour, minutes=minute)]


def _not_a_time(typed: str) -> Refusal:
    return Nonsense(
        say("I cannot read {typed} as a time. Type it like 20:00, 8pm or 8.30 pm."),
        typed=typed,
    )
