"""Reads a whole phrase, and puts its zone, repeat, day and time together."""

import re
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.leagues.repeat import Repeat
from bot.leagues.when import days, limits, times, words
from bot.leagues.when.days import TypedDay
from bot.leagues.when.phrase import Nonsense, Phrase
from bot.leagues.when.repeats import take_repeat
from bot.leagues.when.spans import take_span
from bot.leagues.when.translating import english_phrases
from bot.leagues.when.zones import take_zone
from bot.poker.language import ENGLISH, say, spoken
from bot.poker.league.days import WEEK
from bot.poker.periods import DAY
from bot.poker.reading import tidy
from bot.poker.refusal import Refusal

_DISCORD_TIMESTAMP = r"<t:(?P<unix_time>-?\d{1,20})(?::[a-z])?>"
# This matches a time that autocomplete has suggested, such as "08:00 (8:00 am, UTC)".
# Other languages have only "08:00 (UTC)".
_SUGGESTED_TIME = re.compile(r"(?P<clock>\d\d:\d\d) \((?:(?P<time>[^,]*), )?(?P<zone>.*)\)")


class StartReading(NamedTuple):
    # There are several Unix times here if the words can be read in several ways.
    starts: list[int]
    repeat: Repeat | None
    # This is the name of the zone that was typed for a league, or None if none was.
    zone: str | None
    is_far_off: bool


class _Planned(NamedTuple):
    """The day and the repeat that a manager is changing, if there are any."""

    day: date | None
    repeat: Repeat | None


def read_start(
    typed_day: str,
    typed_time: str,
    zone: tzinfo,
    now: float,
    default_day: date | None = None,
    default_repeat: Repeat | None = None,
) -> StartReading:
    """Reads a start that is still to come, or raises a `Refusal` that says what is wrong.

    Either of the two texts may hold both the day and the time, and may name another time zone.
    If no day is typed, the start is on `default_day`, or else today. If no repeat is typed, it
    is `default_repeat`.
    """
    phrases = _phrases_of(tidy(typed_day), tidy(typed_time), zone)
    readings = []
    refusals = []
    for phrase in phrases:
        try:
            readings.append(_read(phrase, zone, now, _Planned(default_day, default_repeat)))
        except Refusal as refusal:
            refusals.append(refusal)
    # A meaning that makes sense still counts if it lacks a time, say, or has passed.
    sensible = [refusal for refusal in refusals if not isinstance(refusal, Nonsense)]
    if not readings:
        raise (sensible or refusals)[0]
    if sensible or len({(reading.repeat, reading.zone) for reading in readings}) > 1:
        raise Refusal(
            say(
                "{typed} can mean more than one thing. Write the day in full with its time, "
                "like friday 8pm or 15 january 20:00."
            ),
            typed=phrases[0].quoted,
        )
    starts = list(dict.fromkeys(start for reading in readings for start in reading.starts))
    return readings[0]._replace(starts=starts, is_far_off=limits.is_far_off(min(starts), now))


def _read(phrase: Phrase, zone: tzinfo, now: float, planned: _Planned) -> StartReading:
    typed_zone = take_zone(phrase, zone, now)
    if typed_zone and take_zone(phrase, zone, now) not in (None, typed_zone):
        raise Refusal(say("{typed} names two time zones. Keep one."), typed=phrase.quoted)
    repeat = take_repeat(phrase) or planned.repeat
    local_now = datetime.fromtimestamp(now, typed_zone or zone)
    starts = _take_starts(phrase, local_now, planned, repeat)
    zone_name = _name_for_league(typed_zone) if repeat and typed_zone else None
    return StartReading(starts, repeat, zone_name, limits.is_far_off(min(starts), now))


def _phrases_of(typed_day: str, typed_time: str, zone: tzinfo) -> list[Phrase]:
    time_text = typed_time
    suggested = _SUGGESTED_TIME.fullmatch(typed_time)
    if suggested and (suggested["time"] or spoken() is not ENGLISH):
        # The seconds show that "10:30" is on the 24-hour clock.
        time_text = suggested["time"] or f"{suggested['clock']}:00"
        # A league that is given a suggested time still follows its server's zone.
        if suggested["zone"] != str(zone):
            time_text = f"{time_text} {suggested['zone']}"
    if time_text[:1].isdigit():
        # The word "at" keeps a bare number from being read as part of the date.
        time_text = f"{words.AT} {time_text}"
    return english_phrases(f"{typed_day} {time_text}", as_typed=f"{typed_day} {typed_time}")


def _take_starts(
    phrase: Phrase, now: datetime, planned: _Planned, repeat: Repeat | None
) -> list[int]:
    if stamp := phrase.take(_DISCORD_TIMESTAMP):
        return [_exact_start(phrase, int(stamp["unix_time"]), now, repeat)]
    span = take_span(phrase)
    if span and span.is_exact:
        # Hours count real time, even if the clocks change.
        return [_exact_start(phrase, now.timestamp() + span.length.total_seconds(), now, repeat)]
    day, day_times = _take_day_and_times(phrase, now, now.date() + span.length if span else None)
    if not day.dates and day.weekday is None:
        day = day._replace(dates=[planned.day or now.date()])
    day = day._replace(dates=limits.within_a_year(day.dates, now.date()))
    moments = [moment for each in day_times for moment in _moments(day, each, now, planned, repeat)]
    return limits.usable_starts(moments, now.timestamp())


def _exact_start(phrase: Phrase, unix_time: float, now: datetime, repeat: Repeat | None) -> int:
    """Returns a start that needs no more words. A weekday may be given, but must agree."""
    weekday = days.take_weekday(phrase)
    phrase.require_all_read()
    start = limits.usable_instant(unix_time, now.timestamp(), phrase.quoted)
    day = datetime.fromtimestamp(start, now.tzinfo).date()
    days.agreeing([day], weekday, repeat)
    return start


def _take_day_and_times(
    phrase: Phrase, now: datetime, end_of_span: date | None
) -> tuple[TypedDay, list[timedelta]]:
    """Reads all that is left of the phrase."""
    today = now.date()
    if end_of_span:
        day = TypedDay([end_of_span], days.take_weekday(phrase))
    else:
        day = days.take_day(phrase, today)
    day_times = times.take_times(phrase, may_be_bare=not day.has_typed_number)
    if day_times and not day.dates:
        day = day._replace(dates=days.take_bare_date(phrase, today))
    part_of_day = times.take_part_of_day(phrase)
    if day.dates in ([], [today]) and phrase.take(words.TONIGHT):
        part_of_day = times.NIGHT
        # In the small hours, "tonight" may be the night that began yesterday.
        began = (now - (times.NIGHT.end_hour * times.HOUR - DAY)).date()
        day = day._replace(dates=sorted({began, today}, reverse=True))
    phrase.require_all_read()
    if not day_times:
        raise Refusal(
            say("Give a time as well as {typed}. Type it like 20:00, 8pm or 8.30 pm."),
            typed=phrase.quoted,
        )
    if part_of_day:
        day_times = times.within(part_of_day, day_times, phrase)
    return day, day_times


def _moments(
    day: TypedDay, day_time: timedelta, now: datetime, planned: _Planned, repeat: Repeat | None
) -> list[datetime]:
    """Returns the moment at this time on each day that can be meant."""

    def on(chosen_day: date) -> datetime:
        return datetime.combine(chosen_day, time(), now.tzinfo) + day_time

    if repeat and repeat.is_monthly and day_time >= DAY:
        raise Refusal(
            say(
                "A monthly league must start on its own day. Give a time up to 23:59, "
                "or name the day after with a time such as 12am."
            )
        )
    if day.dates or day.weekday is None:
        return [on(each) for each in days.agreeing(day.dates, day.weekday, repeat)]
    # On a Friday night, "friday 8pm" means the next one.
    today = now.date()
    earliest = today if on(today).timestamp() > now.timestamp() else today + DAY
    meant = _days_of_weekday(day.weekday, earliest, planned, repeat or Repeat.WEEKLY)
    return [on(each) for each in meant]


def _days_of_weekday(weekday: int, earliest: date, planned: _Planned, repeat: Repeat) -> list[date]:
    """Returns the days that a weekday with no date can mean.

    If the planned day is a week or more away, that may be the one beside it, or the soonest.
    """
    soonest = repeat.first_day(earliest, weekday)
    if planned.day is None:
        return [soonest]
    keeps_its_days = repeat is planned.repeat and weekday == planned.day.weekday()
    if keeps_its_days and repeat is not Repeat.WEEKLY:
        return [planned.day]
    if planned.day - earliest < WEEK:
        return [soonest]
    beside_from = planned.day.replace(day=1) if repeat.is_monthly else planned.day - 3 * DAY
    beside = repeat.first_day(max(beside_from, earliest), weekday)
    return [beside] if beside == soonest else [beside, soonest]


def _name_for_league(zone: tzinfo) -> str:
    if not isinstance(zone, ZoneInfo) and zone is not UTC:
        raise Refusal(
            say(
                "A league cannot keep its hour in {zone}. Name a place, such as Asia/Kolkata.",
                zone=str(zone),
            )
        )
    return str(zone)
