"""Reads a night's day and time as people type them.

dateparser reads the days and spans. It takes a bare `8` for August, `20h` for a span and `ET` for
winter time all year, so the clock and the zone are taken out first. It costs about 20 MiB, so run
this apart.
"""

import re
import unicodedata
from datetime import UTC, date, datetime, time, tzinfo
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from bot.poker.league.schedule import WEEK, WEEKDAYS, coming, spell_day
from bot.poker.periods import DAY
from bot.poker.reading import tidy
from bot.poker.refusal import Refusal
from bot.text.zones import SHORT_NAMES

_DAY_HINT = "Type it like friday, tomorrow or 2027-01-15."
_TIME_HINT = "Type it like 20:00, 8pm or 8.30 pm."
_FILLERS = "on", "this", "every", "weekly"
_MARKED_CLOCK = re.compile(
    r"(?<!\S)(?:at )?(noon|midnight|\d+(?:[:.]\d\d)? ?[ap]\.?m?\.?|\d+(?:[:h]\d\d|h))(?!\S)"
)
_BARE_CLOCK = re.compile(r"(?:^\D*?|(?<= )(?=at ))(?:at )?(?<!\S)(\d+(?:\.\d\d)?)$")
_CLOCK = re.compile(r"(?P<hour>\d\d??)(?:[:.h]?(?P<minute>\d\d))?h? ?(?:(?P<half>[ap])\.?m?\.?)?")
_NUMBERS_ONLY = re.compile(r"\d\d?[-/.]\d\d?([-/.]\d*)?")


class Reading(NamedTuple):
    starts: list[int]  # more than one if it can be read in several ways
    is_weekly: bool


def read_start(
    day: str, clock: str, zone: tzinfo, now: float, keeps: date | None = None
) -> Reading:
    """Either box may hold all of it. With no day, it is the one that it `keeps`, or today."""
    quoted = f"“{' '.join(filter(None, (tidy(day), tidy(clock))))}”"
    words = f"{_folded(day)} {'at ' * _folded(clock)[:1].isdigit()}{_folded(clock)}".split()
    is_weekly = any(
        w in ("every", "weekly") or (w.endswith("days") and _weekday(w) is not None) for w in words
    )
    typed_in = next((ZoneInfo(SHORT_NAMES[w]) for w in words if w in SHORT_NAMES), zone)
    text = " ".join(word for word in words if word not in _FILLERS and word not in SHORT_NAMES)
    there = datetime.fromtimestamp(now, typed_in)
    if text.startswith("in ") and not _MARKED_CLOCK.search(text.partition(" at ")[2] or text[4:]):
        moments = [_after_span(text, there, quoted)]
    else:
        day_text, clock_text = _split(text, quoted)
        days = read_days(day_text, there.date()) if day_text else [keeps or there.date()]
        moments = [each for day in days for each in _on(day, clock_text, typed_in)]
        if _weekday(day_text) is not None:
            moments = [each + WEEK * (each.timestamp() <= now) for each in moments]
    return Reading(_still_to_come(moments, now), is_weekly)


def read_days(text: str, today: date) -> list[date]:
    """Two for such as `next friday` and `3/4`."""
    words = [word for word in _folded(text).split() if word not in (*_FILLERS, "at")]
    weekdays = [weekday for weekday in map(_weekday, words) if weekday is not None]
    rest = " ".join(word for word in words if _weekday(word) is None)
    if len(weekdays) == 1 and rest in ("", "night", "evening", "next"):
        first = coming(weekdays[0], today + DAY * (rest == "next"))
        return [first, first + WEEK] if rest == "next" else [first]
    rest = rest.replace("tonight", "today")
    orders = ("DMY", "MDY") if _NUMBERS_ONLY.fullmatch(rest) else (None,)
    found = (_parse(rest, datetime.combine(today, time()), "day", order) for order in orders)
    days = sorted({each.date() for each in found if each})
    if not days or weekdays[1:]:
        raise Refusal(f"I cannot read {{}} as a day. {_DAY_HINT}", f"“{tidy(text)}”")
    if alike := [day for day in days if weekdays in ([], [day.weekday()])]:
        return alike
    raise Refusal(f"That date is {spell_day(days[0])}. Check the day of the week.")


def read_times(text: str) -> list[time]:
    """Two for such as `8:30`, the evening's first."""
    found = _CLOCK.fullmatch(_folded(text).replace("noon", "12pm"))
    hour, minute = (int(found["hour"]), int(found["minute"] or 0)) if found else (24, 0)
    if not found or hour > 23 or minute > 59 or (found["half"] and not 1 <= hour <= 12):
        raise Refusal(f"I cannot read {{}} as a time. {_TIME_HINT}", f"“{tidy(text)}”")
    if found["half"]:
        return [time(hour % 12 + (12 if found["half"] == "p" else 0), minute)]
    if hour < 12 and not found["hour"].startswith("0"):
        return [time(hour + 12, minute), time(hour, minute)]
    return [time(hour, minute)]


def _split(text: str, quoted: str) -> tuple[str, str]:
    """The day and the clock."""
    found = _MARKED_CLOCK.search(text) or _BARE_CLOCK.search(text)
    if not found:
        raise Refusal(f"Give a time as well as {{}}. {_TIME_HINT}", quoted)
    rest = f"{text[: found.start(1)]} {text[found.end(1) :]}".split()
    return " ".join(word for word in rest if word != "at"), found[1]


def _on(day: date, clock: str, zone: tzinfo) -> list[datetime]:
    if clock == "midnight":
        return [datetime.combine(each, time(), zone) for each in (day + DAY, day)]
    return [datetime.combine(day, each, zone) for each in read_times(clock)]


def _after_span(text: str, now: datetime, quoted: str) -> datetime:
    """Time that passes, whatever the clocks do meanwhile."""
    base = now.replace(tzinfo=None, microsecond=0)
    if (found := _parse(text, base, "time")) is None:
        raise Refusal(f"Give a time as well as {{}}. {_TIME_HINT}", quoted)
    return datetime.fromtimestamp(
        (now.timestamp() + (found - base).total_seconds()) // 60 * 60, UTC
    )


def _parse(text: str, base: datetime, precision: str, order: str | None = None) -> datetime | None:
    from dateparser.date import DateDataParser

    settings: Any = {
        "RELATIVE_BASE": base,
        "TIMEZONE": "UTC",
        "PREFER_DATES_FROM": "future",
        "RETURN_TIME_AS_PERIOD": True,
    } | ({"DATE_ORDER": order} if order else {})
    found = DateDataParser(languages=["en"], settings=settings).get_date_data(text)
    is_exact = found.date_obj and not found.date_obj.tzinfo and found.period == precision
    return found.date_obj if is_exact else None


def _still_to_come(moments: list[datetime], now: float) -> list[int]:
    faults = [_fault(moment, now) for moment in moments]
    if all(faults):
        raise Refusal(faults[0] or "", str(moments[0].tzinfo))
    return [int(each.timestamp()) for each, fault in zip(moments, faults, strict=True) if not fault]


def _fault(moment: datetime, now: float) -> str | None:
    spelt = f"{moment:%H:%M} on {spell_day(moment.date())}"
    if moment.timestamp() <= now:
        return f"{spelt} has passed in the time zone {{}}."
    if moment.timestamp() > now + 366 * DAY.total_seconds():
        return f"{spelt} is more than a year away."
    if moment.utcoffset() != moment.replace(fold=1).utcoffset():
        return f"The clocks change at {spelt}, so it is not one moment. Choose another hour."
    return None


def _weekday(word: str) -> int | None:
    """That it is, or is short for."""
    short = word.removesuffix(".").removesuffix("s")
    alike = (index for index, name in enumerate(WEEKDAYS) if name.lower().startswith(short))
    return next(alike, None) if len(short) > 2 else None


def _folded(text: str) -> str:
    typed = unicodedata.normalize("NFKC", tidy(text)).lower()
    if suggested := re.fullmatch(r"\d\d:\d\d \((.*?), .*", typed):  # which explains itself
        return suggested[1]
    return " ".join(typed.replace(",", " ").split())
