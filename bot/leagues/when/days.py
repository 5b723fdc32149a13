"""Reads a day, such as `friday`, `tomorrow`, `15 jan` or `2027-01-15`.

Some words can mean two days, as `next friday` and `3/4` can, so a date is read as a list.
"""

import re
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from bot.leagues.repeat import Repeat
from bot.leagues.when import words
from bot.leagues.when.phrase import Nonsense, Phrase
from bot.leagues.when.words import any_of
from bot.poker.language import say, spoken
from bot.poker.league.days import WEEK, next_weekday
from bot.poker.periods import DAY
from bot.poker.refusal import Refusal

_WEEKDAYS = words.WEEKDAYS | words.PLURAL_WEEKDAYS
_WEEKDAY = any_of(_WEEKDAYS)
_MONDAY = 0
_SUNDAY = 6

_DAY = rf"(?P<day>\d\d?)(?:{words.ORDINAL_ENDING}|\.)?"
_MONTH = rf"(?P<month>{any_of(words.MONTHS)})"
# A year of two digits is one that cannot be an hour.
_YEAR = r"(?:[ ./-]'?(?P<year>\d{4}|2[4-9]|[3-9]\d))?"
_GAP = r"[ ./-]?"
# A number that stands before "pm" or "o'clock" is an hour.
_NOT_AN_HOUR = rf"(?! (?:{words.AM}|{words.PM}|{words.OCLOCK})(?!\S))"
_DATES_WITH_CLEAR_MONTH = [
    r"(?P<year>\d{4})[ ./-](?P<month>\d\d?)[ ./-](?P<day>\d\d?)",
    rf"(?P<year>\d{{4}}){_GAP}{_MONTH}{_GAP}{_DAY}",
    rf"{_DAY}(?: {words.OF} |{_GAP}){_MONTH}{_YEAR}",
    rf"{_MONTH}{_GAP}{_DAY}{_YEAR}",
]
# In these dates either number may be the month. "8.10" is not here, because it may be a time.
_DATES_IN_EITHER_ORDER = [
    r"(?P<one>\d\d?)(?P<gap>[/-])(?P<other>\d\d?)(?:(?P=gap)(?P<year>\d{4}|\d\d))?",
    r"(?P<one>\d\d?)\.(?P<other>\d\d?)\.(?P<year>\d{4}|\d\d)?",
    r"(?P<one>\d\d?) (?P<other>\d\d?) (?P<year>\d{4})",
]


class TypedDay(NamedTuple):
    """A phrase may give dates, a weekday, both or neither."""

    dates: list[date]
    weekday: int | None
    # After a date such as "15 jan", a bare number may be a year, so it is not read as a time.
    has_typed_number: bool = False


def take_day(phrase: Phrase, today: date) -> TypedDay:
    """Takes the weekday, and a date that cannot be mistaken for a time."""
    says_next = phrase.take(rf"{words.NEXT}(?= {_WEEKDAY}(?!\S))")
    weekday = take_weekday(phrase)
    if dates := _take_date(phrase, today):
        return TypedDay(dates, weekday, has_typed_number=True)
    if near_day := phrase.take(any_of(words.DAYS_FROM_TODAY)):
        return TypedDay([today + words.DAYS_FROM_TODAY[near_day[0]] * DAY], weekday)
    if weekday is None:
        return TypedDay([], None)
    if week := phrase.take(any_of(words.WEEKS_FROM_THIS_WEEK)):
        day_in_week = today + words.WEEKS_FROM_THIS_WEEK[week[0]] * WEEK
        return TypedDay(_in_week_of(day_in_week, weekday), weekday)
    if says_next:
        first = next_weekday(weekday, today + DAY)
        return TypedDay([first, first + WEEK], weekday)
    return TypedDay([], weekday)


def take_weekday(phrase: Phrase) -> int | None:
    """Takes the phrase's weekday, with Monday as 0. Refuses a phrase that names several."""
    weekdays = set()
    while found := phrase.take(rf"{_WEEKDAY}(?:[/&+-]{_WEEKDAY})*"):
        weekdays |= {_WEEKDAYS[name] for name in re.findall(_WEEKDAY, found[0])}
    if len(weekdays) > 1:
        raise Nonsense(
            say(
                "{typed} names more than one weekday. Choose one. For a second night in the week, "
                "open another league in another channel."
            ),
            typed=phrase.quoted,
        )
    return weekdays.pop() if weekdays else None


def agreeing(dates: list[date], weekday: int | None, repeat: Repeat | None) -> list[date]:
    """Returns the dates that agree with the weekday and the repeat, or refuses them all."""
    on_weekday = [day for day in dates if weekday in (None, day.weekday())]
    if not on_weekday:
        raise Nonsense(
            say("That date is {day}. Check the day of the week.", day=spoken().day(dates[0]))
        )
    if repeat is None:
        return on_weekday
    league_days = [day for day in on_weekday if day == repeat.first_day(day, day.weekday())]
    if not league_days:
        raise Refusal(
            say(
                "{day} is not in the league's week of the month. "
                "Type it like first friday of the month 8pm, or every friday 8pm.",
                day=spoken().day(on_weekday[0]),
            )
        )
    return league_days


def take_bare_date(phrase: Phrase, today: date) -> list[date]:
    """Takes a date such as `15` or `15.1`. Call it when the time of day has been taken."""
    if dotted := phrase.take(r"(?P<one>\d\d?)\.(?P<other>\d\d?)"):
        return _in_either_order(phrase, dotted, today)
    if day_of_month := phrase.take(_DAY):
        return _with_day_of_month(phrase, day_of_month, today)
    return []


def _take_date(phrase: Phrase, today: date) -> list[date]:
    for pattern in _DATES_WITH_CLEAR_MONTH:
        if found := phrase.take(pattern + _NOT_AN_HOUR):
            month = words.MONTHS.get(found["month"]) or int(found["month"])
            return _existing(phrase, found, [(month, int(found["day"]))], today)
    for pattern in _DATES_IN_EITHER_ORDER:
        if found := phrase.take(pattern + _NOT_AN_HOUR):
            return _in_either_order(phrase, found, today)
    if found := phrase.take(rf"(?P<day>\d\d?){words.ORDINAL_ENDING}"):
        return _with_day_of_month(phrase, found, today)
    return []


def _in_week_of(day: date, weekday: int) -> list[date]:
    """Returns that weekday in the day's week, which begins on Monday or, for some, on Sunday."""
    week_starts = [next_weekday(first, day - 6 * DAY) for first in (_MONDAY, _SUNDAY)]
    return sorted({next_weekday(weekday, start) for start in week_starts})


def _in_either_order(phrase: Phrase, found: re.Match[str], today: date) -> list[date]:
    one = int(found["one"])
    other = int(found["other"])
    return _existing(phrase, found, [(one, other), (other, one)], today)


def _existing(
    phrase: Phrase, found: re.Match[str], months_and_days: list[tuple[int, int]], today: date
) -> list[date]:
    """Returns those of the dates that exist. With no year, each is the first from today on."""
    typed_year = found.groupdict().get("year")
    dates = set()
    for month, day in months_and_days:
        if typed_year is None:
            has_passed = (month, day) < (today.month, today.day)
            year = today.year + 1 if has_passed else today.year
        elif len(typed_year) == 2:
            year = 2000 + int(typed_year)
        else:
            year = int(typed_year)
        with suppress(ValueError):
            dates.add(date(year, month, day))
    if not dates:
        raise _no_such_date(phrase.quote(found[0]))
    return sorted(dates)


def _with_day_of_month(phrase: Phrase, found: re.Match[str], today: date) -> list[date]:
    """Returns the first date from today on that has this number, which is within two months."""
    for days_ahead in range(62):
        day = today + days_ahead * DAY
        if day.day == int(found["day"]):
            return [day]
    raise _no_such_date(phrase.quote(found[0]))


def _no_such_date(typed: str) -> Refusal:
    return Nonsense(
        say(
            "I cannot read {typed} as a day, because the calendar has no such date. "
            "Type it like friday, 15 jan or 2027-01-15."
        ),
        typed=typed,
    )
