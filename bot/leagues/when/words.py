"""Every word that is read in a day or a time, in lower case.

A table maps words to their meanings. Every other constant is a regular expression that matches
the ways to say one thing. The short names of time zones are in `bot/text/zones.py`.
"""

import re
from collections.abc import Iterable
from datetime import timedelta


def any_of(spellings: Iterable[str]) -> str:
    """Returns a regular expression that matches any of the spellings, trying the longest first."""
    longest_first = sorted(spellings, key=len, reverse=True)
    return f"(?:{'|'.join(map(re.escape, longest_first))})"


def _either(spellings: str) -> str:
    return any_of(spellings.split(", "))


def _numbered(names: str, first: int) -> dict[str, int]:
    """Numbers the groups between the commas. The words in one group all mean the same."""
    groups = enumerate(names.split(", "), first)
    return {word: number for number, group in groups for word in group.split()}


def _with_abbreviations(numbers: dict[str, int]) -> dict[str, int]:
    """Adds each beginning of a name that has three letters or more, such as "thu" and "thurs"."""
    return {
        name[:length]: number
        for name, number in numbers.items()
        for length in range(3, len(name) + 1)
    }


# These words name days.
WEEKDAYS = _with_abbreviations(
    _numbered("monday mons, tuesday, wednesday weds, thursday, friday fris, "
              "saturday sats, sunday suns", 0)
)  # fmt: skip
PLURAL_WEEKDAYS = _numbered(
    "mondays, tuesdays, wednesdays, thursdays, fridays, saturdays, sundays", 0
)
MONTHS = _with_abbreviations(
    _numbered("january, february, march, april, may, june, july, august, september, "
              "october, november, december", 1)
)  # fmt: skip
DAYS_FROM_TODAY = {
    "yesterday": -1,
    "today": 0,
    "tomorrow": 1,
    "tmrw": 1,
    "day after tomorrow": 2,
}
WEEKS_FROM_THIS_WEEK = {"this week": 0, "next week": 1}
NEXT = _either("next")
ORDINAL_ENDING = _either("st, nd, rd, th")
OF = _either("of, in")

# These words name times of day.
AT = "at"
AM = r"(?:a\.?m?)"
PM = r"(?:p\.?m?)"
HOUR_MARK = "h"
OCLOCK = _either("o'clock, oclock, hrs, hours")
NOON = _either("noon, midday, 12 noon")
MIDNIGHT = _either("midnight, 12 midnight")
UNTIL = _either("to, until, till, til")
LATE = _either("late")
TONIGHT = _either("tonight, tonite")
NIGHT = _either("night, nights")
MORNING = _either("morning, mornings, in the morning")
AFTERNOON = _either("afternoon, afternoons, in the afternoon")
EVENING = _either("evening, evenings, in the evening")
AFTER_ZONE = _either("time, standard time, daylight time")
UTC = _either("utc, gmt")

# These words name spans of time.
IN = _either("in, in about")
FROM_NOW = _either("from now, later, time")
AND = _either("and, &")
AND_A_HALF = _either("and a half")
NUMBERS = _numbered(
    "one a an, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve", 1
)
AMOUNTS: dict[str, float] = {
    **NUMBERS,
    "fifteen": 15,
    "twenty": 20,
    "thirty": 30,
    "half a": 0.5,
    "half an": 0.5,
    "a half": 0.5,
    "a quarter of an": 0.25,
}
WEEKS = _either("weeks, week, wks, wk, w")
FORTNIGHT = _either("fortnight")
DAYS_IN_FULL = _either("days, day")
DAYS = _either("days, day, d")
HOURS = _either("hours, hour, hrs, hr, h")
MINUTES = _either("minutes, minute, mins, min, m")
SECONDS = _either("seconds, second, secs, sec, s")
LENGTHS_OF_UNITS = {
    FORTNIGHT: timedelta(weeks=2),
    WEEKS: timedelta(weeks=1),
    DAYS: timedelta(days=1),
    HOURS: timedelta(hours=1),
    MINUTES: timedelta(minutes=1),
    SECONDS: timedelta(seconds=1),
}

# These words say how a league repeats.
EVERY = _either("every, each")
OTHER = _either("other")
WEEKLY = _either("weekly, once a week")
FORTNIGHTLY = _either("fortnightly, biweekly, bi-weekly, alternate")
MONTHLY = _either("monthly, once a month, every month, each month")
DAILY = _either("daily, nightly")
THE_MONTH = _either("the month, each month, every month, a month, month")
ORDINALS = _numbered("first 1st, second 2nd, third 3rd, fourth 4th, fifth 5th", 1)
LAST = _either("last")

# These words add nothing to the meaning of the words around them.
FILLERS = frozenset(
    {AT, "on", "the", "this", "coming", "of", "from", "starting", "beginning", "sharp", "-"}
)
