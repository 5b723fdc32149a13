"""Suggests days and times while a manager types. Choosing one never changes what was meant."""

from datetime import date, datetime, time, timedelta, tzinfo

from bot.leagues.when import days, limits, times
from bot.leagues.when.phrase import Phrase
from bot.leagues.when.repeats import take_repeat
from bot.leagues.when.start import read_start
from bot.leagues.when.translating import english_phrases
from bot.poker.language import ENGLISH, spoken
from bot.poker.league.days import WEEK, next_weekday
from bot.poker.periods import DAY
from bot.poker.reading import tidy
from bot.poker.refusal import Refusal
from bot.poker.typed_words import folded

_SUGGESTED_DAYS = 8
_SUGGESTED_TIMES = [timedelta(hours=hour) for hour in range(18, 23)]


def suggest_days(typed: str, zone: tzinfo, now: float) -> list[str]:
    today = datetime.fromtimestamp(now, zone).date()
    named_days = [day for phrase in english_phrases(typed) for day in _only_days(phrase, today)]
    if named_days:
        return [spoken().day(day) for day in sorted(set(named_days))]
    # The time may come in the other box.
    if tidy(typed) and (
        _is_readable(typed, "", zone, now) or _is_readable(typed, "8pm", zone, now)
    ):
        return [tidy(typed)]
    coming_days = [spoken().day(today + ahead * DAY) for ahead in range(_SUGGESTED_DAYS)]
    return [label for label in coming_days if f" {folded(tidy(typed))}" in f" {folded(label)}"]


def suggest_times(typed: str, zone: tzinfo, now: float) -> list[str]:
    day_times = _SUGGESTED_TIMES
    if tidy(typed):
        day_times = [each for phrase in english_phrases(typed) for each in _only_times(phrase)]
    if day_times:
        return [_time_label(each, zone) for each in dict.fromkeys(day_times)]
    if _is_readable("", typed, zone, now) or _is_readable("tomorrow", typed, zone, now):
        return [tidy(typed)]
    return []


def _only_days(phrase: Phrase, today: date) -> list[date]:
    """Returns the days that the text can mean, or none if it says anything more than a day."""
    try:
        if take_repeat(phrase):
            return []
        dates, weekday, _ = days.take_day(phrase, today)
        phrase.require_all_read()
        if dates:
            near_days = limits.within_a_year(days.agreeing(dates, weekday, None), today)
            return [day for day in near_days if day >= today]
    except Refusal:
        return []
    if weekday is None:
        return []
    first = next_weekday(weekday, today)
    # Today's weekday means next week's if the time, which is not known here, has passed.
    return [first, first + WEEK] if first == today else [first]


def _only_times(phrase: Phrase) -> list[timedelta]:
    """Returns the times that the text can mean, or none if a label could not stand for it."""
    try:
        day_times = times.take_times(phrase, may_be_bare=True)
        phrase.require_all_read()
    except Refusal:
        return []
    # The label "00:00" would move the midnight that ends a day to its beginning.
    return [] if DAY in day_times else day_times


def _time_label(day_time: timedelta, zone: tzinfo) -> str:
    """Returns a label in the form that `start.py` recognises."""
    clock = (datetime.combine(date.min, time()) + day_time).time()
    if spoken() is not ENGLISH:
        return f"{clock:%H:%M} ({zone})"
    return f"{clock:%H:%M} ({spoken().time_of_day(clock)}, {zone})"


def _is_readable(typed_day: str, typed_time: str, zone: tzinfo, now: float) -> bool:
    try:
        read_start(typed_day, typed_time, zone, now)
    except Refusal:
        return False
    return True
