"""Reads a tournament's day and time as people type them, and finds next week's."""

import re
import unicodedata
from datetime import date, datetime, time, timedelta, tzinfo

from bot.poker.periods import DAY
from bot.poker.reading import tidy
from bot.poker.refusal import Refusal

WEEK = timedelta(weeks=1)
WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()  # noqa: SIM905
MONTHS = (  # noqa: SIM905
    "January February March April May June July August September October November December"
).split()

_DAY_HINT = "Type it like friday, tomorrow or 2027-01-15."
_TIME_HINT = "Type it like 20:00, 8pm or 8.30 pm."
_FROM_TODAY = {"today": 0, "tonight": 0, "tomorrow": 1}
_ISO_DAY = re.compile(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})")
_NUMBERS = re.compile(r"[0-9]{1,2}[-/.][0-9]{1,2}([-/.][0-9]{0,4})?")
_NAMED_DAY = re.compile(
    r"(?:(?P<weekday>[a-z]+) )??(?:(?P<month_first>[a-z]+) )?(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?"
    r"(?(month_first)| (?P<month>[a-z]+))(?: (?P<year>[0-9]{4}))?"
)
_TIME = re.compile(r"(?P<hour>[0-9]{1,2})(?:[:.h]?(?P<minute>[0-9]{2})|h)? ?(?:(?P<half>[ap])m?)?")
_TIME_AT_END = re.compile(r"(?:^| )(?:at )?([0-9]{1,2}(?:[:.h][0-9]{2})? ?(?:[ap]\.?m\.?)?|noon)$")


def read_start(day: str, clock: str, zone: tzinfo, now: float) -> datetime:
    """With no day it is today. A weekday is the next one on which that time is still to come."""
    if not tidy(clock):
        raise Refusal(f"Give a time as well. {_TIME_HINT}")
    today = datetime.fromtimestamp(now, zone).date()
    start = datetime.combine(read_day(day, today) if tidy(day) else today, read_time(clock), zone)
    if start.timestamp() <= now and _index(_folded(day), WEEKDAYS) is not None:
        start += WEEK
    spelt = f"{start:%H:%M} on {spell_day(start.date())}"
    if start.timestamp() <= now:
        raise Refusal(f"{spelt} has passed in this server's time zone, {{}}.", str(zone))
    if start.utcoffset() != start.replace(fold=1).utcoffset():
        raise Refusal(
            f"The clocks change at {spelt}, so it is not one moment. Choose another hour."
        )
    return start


def split_start(text: str) -> tuple[str, str]:
    """The day and the time in `friday 8pm`."""
    typed = _folded(text)
    found = _TIME_AT_END.search(typed)
    return (typed[: found.start()], found[1]) if found else (typed, "")


def read_day(text: str, today: date) -> date:
    typed, quoted = _folded(text), f"“{tidy(text)}”"
    if typed in _FROM_TODAY:
        return today + _FROM_TODAY[typed] * DAY
    if (weekday := _index(typed, WEEKDAYS)) is not None:
        return today + (weekday - today.weekday()) % 7 * DAY
    if typed.startswith("next "):
        raise Refusal(f"{{}} means different days to different people. {_DAY_HINT}", quoted)
    if _NUMBERS.fullmatch(typed):
        raise Refusal(f"In {{}}, the day or the month could come first. {_DAY_HINT}", quoted)
    try:
        day = _date(typed, today)
    except ValueError:
        raise Refusal(f"I cannot read {{}} as a day. {_DAY_HINT}", quoted) from None
    if day < today:
        raise Refusal(f"{spell_day(day)} has passed.")
    if day > today + 366 * DAY:
        raise Refusal(f"{spell_day(day)} is more than a year away.")
    return day


def read_time(text: str) -> time:
    first, *others = possible_times(text)
    if others:
        either = f"Type {spell_time(others[0])} or {spell_time(first)}."
        raise Refusal(f"{{}} could be in the morning or the evening. {either}", f"“{tidy(text)}”")
    return first


def possible_times(text: str) -> list[time]:
    """Two for such as `8:30`, the evening's first."""
    typed = re.sub(r"(?<=[ap])\.|(?<=m)\.", "", _folded(text)).replace("noon", "12pm")
    typed = typed.partition(" (")[0]  # a suggestion's own explanation
    if typed == "midnight":
        raise Refusal("Midnight could start that day or end it. Type 00:00 or 23:59.")
    found = _TIME.fullmatch(typed)
    hour, minute = (int(found["hour"]), int(found["minute"] or 0)) if found else (24, 0)
    if not found or hour > 23 or minute > 59 or (found["half"] and not 1 <= hour <= 12):
        raise Refusal(f"I cannot read {{}} as a time. {_TIME_HINT}", f"“{tidy(text)}”")
    if found["half"]:
        return [time(hour % 12 + (12 if found["half"] == "p" else 0), minute)]
    if hour < 12 and not found["hour"].startswith("0"):
        return [time(hour + 12, minute), time(hour, minute)]
    return [time(hour, minute)]


def next_week(usual: datetime, zone: tzinfo, now: float) -> datetime:
    """The first still to come. It keeps its hour on the local clock, whatever that clock does."""
    start = usual.replace(tzinfo=zone) + WEEK
    while start.timestamp() <= now:
        start += WEEK
    return start


def spell_day(day: date) -> str:
    return f"{WEEKDAYS[day.weekday()]} {day.day} {MONTHS[day.month - 1]} {day.year}"


def spell_time(clock: time) -> str:
    return f"{clock.hour % 12 or 12}:{clock.minute:02} {'am' if clock.hour < 12 else 'pm'}"


def _date(typed: str, today: date) -> date:
    """From `2027-01-15`, `15 jan` or `friday january 15 2027`."""
    if numbers := _ISO_DAY.fullmatch(typed):
        return date(*map(int, numbers.groups()))
    found = _NAMED_DAY.fullmatch(typed)
    month = _index(found["month"] or found["month_first"], MONTHS) if found else None
    if not found or month is None:
        raise ValueError(typed)
    has_passed = (month + 1, int(found["day"])) < (today.month, today.day)
    day = date(int(found["year"] or today.year + has_passed), month + 1, int(found["day"]))
    if found["weekday"] and _index(found["weekday"], WEEKDAYS) != day.weekday():
        raise Refusal(f"That date is {spell_day(day)}. Check the day of the week.")
    return day


def _index(typed: str, names: list[str]) -> int | None:
    """Of the name that it is, or is short for."""
    short = typed.removesuffix(".").removesuffix("s")
    alike = [index for index, name in enumerate(names) if name.lower().startswith(short)]
    return alike[0] if len(short) > 2 and alike else None


def _folded(text: str) -> str:
    words = unicodedata.normalize("NFKC", tidy(text)).lower().replace(",", " ").split()
    return " ".join(word for word in words if word not in ("on", "this", "every"))
