from datetime import date, datetime
from itertools import groupby
from zoneinfo import ZoneInfo

import pytest

from bot.poker.periods import DAY, Calendar, Period

NEW_YORK = ZoneInfo("America/New_York")


def at(text):
    return int(datetime.fromisoformat(f"{text}Z").timestamp())


def test_each_period_names_its_span_and_says_when_it_ends():
    today = date(2027, 1, 1)  # a Friday, in the last week of 2026
    keys = "all 2027-01 2026-W53 2027-01-01 2026-12-31 2026-W52 2026-12"
    assert [period.key(today) for period in Period] == keys.split()
    ends = [None, date(2027, 2, 1), date(2027, 1, 4), date(2027, 1, 2), None, None, None]
    assert [period.resets_on(today) for period in Period] == ends
    assert Period.MONTH.resets_on(date(2026, 12, 31)) == today
    assert Period.WEEK.resets_on(date(2027, 1, 4)) == date(2027, 1, 11)


@pytest.mark.parametrize(
    ("zone", "day", "hours"),
    [
        ("America/New_York", date(2026, 3, 8), 23),
        ("America/New_York", date(2026, 11, 1), 25),
        ("America/Santiago", date(2026, 9, 6), 23),  # whose midnight does not exist
    ],
)
def test_a_day_of_daylight_saving_is_an_hour_short_or_long(zone, day, hours):
    calendar = Calendar(ZoneInfo(zone))
    start, end = calendar.start_of(day), calendar.start_of(day + DAY)
    assert end - start == hours * 3600
    days = [calendar.day(moment) for moment in (start - 1, start, end - 1, end)]
    assert days == [day - DAY, day, day, day + DAY]


@pytest.mark.parametrize(("zone", "hours"), [("America/New_York", 29), ("Asia/Tokyo", 15)])
def test_a_change_applies_from_the_next_midnight_and_no_day_comes_twice(zone, hours):
    now = at("2026-01-01T00:00")
    calendar = Calendar().moved_to(ZoneInfo(zone), now + 20 * 3600)
    days = [
        (day.day, len(list(hs)))
        for day, hs in groupby(range(96), lambda h: calendar.day(now + h * 3600))
    ]
    assert days[:3] == [(1, 24), (2, hours), (3, 24)]
    assert calendar.start_of(date(2026, 1, 2)) == at("2026-01-02T00:00")


def test_a_second_change_on_the_long_day_does_not_turn_the_day_back():
    now = at("2026-01-02T01:00")  # still the 1st in New York
    calendar = Calendar().moved_to(NEW_YORK, now - 7200).moved_to(ZoneInfo("Pacific/Honolulu"), now)
    assert calendar.day(now) == calendar.day(at("2026-01-03T04:59")) == date(2026, 1, 2)
