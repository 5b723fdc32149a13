"""Reads a night's day and time as people type them.

The dateparser library reads dates, and spans such as `in 2 hours`. It would take a bare `8` for
August, `20h` for a span, and `ET` for winter time all year, so this module takes the time of day
and the zone out first. The library uses about 20 MiB, so call `read_start` and `read_days` through
`run_apart`, which runs them in the worker process.
"""

import re
import unicodedata
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from bot.poker.league.schedule import WEEK, WEEKDAYS, next_weekday, spell_day
from bot.poker.periods import DAY
from bot.poker.reading import tidy
from bot.poker.refusal import Refusal
from bot.text.zones import SHORT_NAMES

_DAY_HINT = "Type it like friday, tomorrow or 2027-01-15."
_TIME_HINT = "Type it like 20:00, 8pm or 8.30 pm."
_NEEDS_A_TIME = f"Give a time as well as {{}}. {_TIME_HINT}"

_WEEKLY_WORDS = ("every", "weekly")
_FILLER_WORDS = ("on", "this", *_WEEKLY_WORDS)
_SHORTEST_WEEKDAY = 3
_FURTHEST_AHEAD = timedelta(days=366)

# This finds what can only be a time of day, such as "noon", "8.30 pm", "20:00" or "20h".
_CLEAR_TIME = re.compile(
    r"(?<!\S)(?:at )?(noon|midnight|\d+(?:[:.]\d\d)? ?[ap]\.?m?\.?|\d+(?:[:h]\d\d|h))(?!\S)"
)
# This finds a last number that follows "at" or is the only number, as in "friday 8".
_BARE_TIME = re.compile(r"(?:^\D*?|(?<= )(?=at ))(?:at )?(?<!\S)(\d+(?:\.\d\d)?)$")
_TIME_PARTS = re.compile(
    r"(?P<hour>\d\d??)(?:[:.h]?(?P<minute>\d\d))?h? ?(?:(?P<half>[ap])\.?m?\.?)?"
)
# This matches a date such as "3/4", in which either number may be the month.
_NUMERIC_DATE = re.compile(r"\d\d?[-/.]\d\d?([-/.]\d*)?")
# This matches a time that /tournament has suggested, such as "08:00 (8:00 am, UTC)".
_SUGGESTED_TIME = re.compile(r"\d\d:\d\d \((?P<time>.*?), .*")


class StartReading(NamedTuple):
    # There are several Unix times here if the words can be read in several ways.
    starts: list[int]
    is_weekly: bool


def read_start(
    typed_day: str, typed_time: str, zone: tzinfo, now: float, default_day: date | None = None
) -> StartReading:
    """Reads a start that is still to come, or raises a `Refusal` that says what is wrong.

    Either of the two texts may hold both the day and the time, and may name another time zone.
    If no day is typed, the start is on `default_day`, or else today.
    """
    as_typed = _quoted(f"{tidy(typed_day)} {tidy(typed_time)}".strip())
    words = _words_of(typed_day, typed_time)
    typed_zone = next((ZoneInfo(SHORT_NAMES[word]) for word in words if word in SHORT_NAMES), zone)
    text = " ".join(word for word in words if word not in _FILLER_WORDS and word not in SHORT_NAMES)
    local_now = datetime.fromtimestamp(now, typed_zone)
    if _is_span(text):
        moments = [_after_span(text, local_now, as_typed)]
    else:
        day_text, time_text = _split_day_and_time(text, as_typed)
        if day_text:
            days = read_days(day_text, local_now.date())
        else:
            days = [default_day or local_now.date()]
        moments = [moment for day in days for moment in _moments_on(day, time_text, typed_zone)]
        if _weekday(day_text) is not None:
            # On a Friday night, "friday 8pm" means next week's.
            moments = [each + WEEK if each.timestamp() <= now else each for each in moments]
    is_weekly = any(_means_weekly(word) for word in words)
    return StartReading(_usable_starts(moments, now), is_weekly)


def read_days(text: str, today: date) -> list[date]:
    """Returns each day that the text can mean. `next friday` and `3/4` can each mean two."""
    words = [word for word in _normalised(text).split() if word not in (*_FILLER_WORDS, "at")]
    weekdays = [weekday for weekday in map(_weekday, words) if weekday is not None]
    rest = " ".join(word for word in words if _weekday(word) is None)
    if len(weekdays) == 1 and rest in ("", "night", "evening"):
        return [next_weekday(weekdays[0], today)]
    if len(weekdays) == 1 and rest == "next":
        first = next_weekday(weekdays[0], today + DAY)
        return [first, first + WEEK]
    days = _parse_dates(rest.replace("tonight", "today"), today)
    if not days or len(weekdays) > 1:
        raise Refusal(f"I cannot read {{}} as a day. {_DAY_HINT}", _quoted(tidy(text)))
    if not weekdays:
        return days
    on_that_weekday = [day for day in days if day.weekday() == weekdays[0]]
    if not on_that_weekday:
        raise Refusal(f"That date is {spell_day(days[0])}. Check the day of the week.")
    return on_that_weekday


def read_times(text: str) -> list[time]:
    """Returns each time of day that the text can mean. For `8:30`, the evening comes first."""
    unreadable = Refusal(f"I cannot read {{}} as a time. {_TIME_HINT}", _quoted(tidy(text)))
    found = _TIME_PARTS.fullmatch(_normalised(text).replace("noon", "12pm"))
    if found is None:
        raise unreadable
    hour = int(found["hour"])
    minute = int(found["minute"] or 0)
    if hour > 23 or minute > 59 or (found["half"] and not 1 <= hour <= 12):
        raise unreadable
    if found["half"] == "a":
        return [time(hour % 12, minute)]
    if found["half"] == "p":
        return [time(hour % 12 + 12, minute)]
    if hour < 12 and not found["hour"].startswith("0"):
        return [time(hour + 12, minute), time(hour, minute)]
    return [time(hour, minute)]


def _words_of(typed_day: str, typed_time: str) -> list[str]:
    day_words = _normalised(typed_day).split()
    time_text = _normalised(typed_time)
    if time_text[:1].isdigit():
        # The word "at" keeps a bare number from being read as part of the date.
        return [*day_words, "at", *time_text.split()]
    return [*day_words, *time_text.split()]


def _means_weekly(word: str) -> bool:
    is_plural_weekday = word.endswith("days") and _weekday(word) is not None
    return word in _WEEKLY_WORDS or is_plural_weekday


def _is_span(text: str) -> bool:
    """Says whether the text is like `in 2 hours`, and not like `in 2 days at 8pm`."""
    if not text.startswith("in "):
        return False
    _, _, after_at = text.partition(" at ")
    possible_time = after_at if after_at else text.removeprefix("in ")
    return _CLEAR_TIME.search(possible_time) is None


def _split_day_and_time(text: str, as_typed: str) -> tuple[str, str]:
    found = _CLEAR_TIME.search(text) or _BARE_TIME.search(text)
    if found is None:
        raise Refusal(_NEEDS_A_TIME, as_typed)
    other_words = f"{text[: found.start(1)]} {text[found.end(1) :]}".split()
    return " ".join(word for word in other_words if word != "at"), found[1]


def _moments_on(day: date, time_text: str, zone: tzinfo) -> list[datetime]:
    if time_text == "midnight":
        # Midnight can mean the end of the day or its beginning.
        return [datetime.combine(day + DAY, time(), zone), datetime.combine(day, time(), zone)]
    return [datetime.combine(day, each, zone) for each in read_times(time_text)]


def _after_span(text: str, now: datetime, as_typed: str) -> datetime:
    """Returns the minute in which a span ends. It counts real time, even if the clocks change."""
    base = now.replace(tzinfo=None, microsecond=0)
    end = _parse(text, base, precision="time")
    if end is None:
        raise Refusal(_NEEDS_A_TIME, as_typed)
    ends_at = now.timestamp() + (end - base).total_seconds()
    return datetime.fromtimestamp(ends_at // 60 * 60, UTC)


def _parse_dates(text: str, today: date) -> list[date]:
    """Returns the dates that dateparser can read in the text, earliest first."""
    base = datetime.combine(today, time())
    if _NUMERIC_DATE.fullmatch(text):
        readings = [_parse(text, base, "day", date_order) for date_order in ("DMY", "MDY")]
    else:
        readings = [_parse(text, base, "day")]
    return sorted({reading.date() for reading in readings if reading})


def _parse(
    text: str, base: datetime, precision: str, date_order: str | None = None
) -> datetime | None:
    """Returns dateparser's reading, or None if it has another precision or names a time zone."""
    # The import is here so that only the worker process loads the library.
    from dateparser.date import DateDataParser

    settings: Any = {
        "RELATIVE_BASE": base,
        "TIMEZONE": "UTC",
        "PREFER_DATES_FROM": "future",
        "RETURN_TIME_AS_PERIOD": True,
    }
    if date_order:
        settings["DATE_ORDER"] = date_order
    found = DateDataParser(languages=["en"], settings=settings).get_date_data(text)
    if found.date_obj is None or found.date_obj.tzinfo or found.period != precision:
        return None
    return found.date_obj


def _usable_starts(moments: list[datetime], now: float) -> list[int]:
    """Returns the moments at which a night can start. If there are none, it refuses the first."""
    starts = []
    refusals = []
    for moment in moments:
        if refusal := _refusal_of(moment, now):
            refusals.append(refusal)
        else:
            starts.append(int(moment.timestamp()))
    if not starts:
        raise refusals[0]
    return starts


def _refusal_of(moment: datetime, now: float) -> Refusal | None:
    """Returns the reason why a night cannot start at this moment, or None if it can."""
    spelt = f"{moment:%H:%M} on {spell_day(moment.date())}"
    if moment.timestamp() <= now:
        return Refusal(f"{spelt} has passed in the time zone {{}}.", str(moment.tzinfo))
    if moment.timestamp() > now + _FURTHEST_AHEAD.total_seconds():
        return Refusal(f"{spelt} is more than a year away.")
    # The two offsets differ only in an hour that daylight saving skips or repeats.
    if moment.utcoffset() != moment.replace(fold=1).utcoffset():
        return Refusal(
            f"The clocks change at {spelt}, so it is not one moment. Choose another hour."
        )
    return None


def _weekday(word: str) -> int | None:
    """Returns the weekday that a word names or abbreviates, with Monday as 0."""
    stem = word.removesuffix(".").removesuffix("s")
    if len(stem) < _SHORTEST_WEEKDAY:
        return None
    for weekday, name in enumerate(WEEKDAYS):
        if name.lower().startswith(stem):
            return weekday
    return None


def _normalised(text: str) -> str:
    """Returns the text in lower case, with no commas, and with single spaces between its words."""
    lowered = unicodedata.normalize("NFKC", tidy(text)).lower()
    if suggested := _SUGGESTED_TIME.fullmatch(lowered):
        return suggested["time"]
    return " ".join(lowered.replace(",", " ").split())


def _quoted(text: str) -> str:
    return f"“{text}”"
