"""A league's days, its hour, and the words for them."""

from datetime import UTC, date, datetime, time
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest

from bot.leagues.repeat import Repeat
from bot.leagues.schedule import Schedule
from bot.leagues.views.schedules import how_it_repeats, zone_name
from bot.leagues.when import read_start

BERLIN = ZoneInfo("Europe/Berlin")
WEDNESDAY_NOON = datetime(2027, 1, 13, 12, tzinfo=BERLIN).timestamp()


def typed(phrase):
    reading = read_start(phrase, "", BERLIN, WEDNESDAY_NOON)
    [start] = reading.starts
    return Schedule.starting(start, reading.repeat, reading.zone, BERLIN)


def starts(schedule, how_many):
    """Returns the first starts, forgetting each one that has passed as a running league does."""
    found = []
    for _ in range(how_many):
        start = schedule.next_start(WEDNESDAY_NOON)
        found.append(start)
        schedule = schedule.having_used(start.date()).without_days_before(start.timestamp())
    return found


@pytest.mark.parametrize(
    ("phrase", "days", "words"),
    [
        ("every friday", "01-15 01-22 01-29 02-05", "every Friday"),
        ("every other thursday", "01-14 01-28 02-11 02-25", "every other Thursday"),
        ("every 2 weeks from 21 jan", "01-21 02-04 02-18 03-04", "every other Thursday"),
        ("every 3 weeks on sunday", "01-17 02-07 02-28 03-21", "every three weeks on Sunday"),
        ("every 4 weeks on monday", "01-18 02-15 03-15 04-12", "every four weeks on Monday"),
        ("first friday of the month", "02-05 03-05 04-02 05-07", "first Friday of the month"),
        ("second friday of the month", "02-12 03-12 04-09 05-14", "second Friday of the month"),
        ("third friday of the month", "01-15 02-19 03-19 04-16", "third Friday of the month"),
        ("fourth friday of the month", "01-22 02-26 03-26 04-23", "fourth Friday of the month"),
        ("last friday of the month", "01-29 02-26 03-26 04-30", "last Friday of the month"),
    ],
)
def test_a_league_meets_on_the_days_that_were_typed_and_says_so(phrase, days, words):
    schedule = typed(f"{phrase} 8pm")
    found = [f"{start:%m-%d %H:%M}" for start in starts(schedule, 4)]
    assert found == [f"{day} 20:00" for day in days.split()]
    assert how_it_repeats(schedule).endswith(f"{words} at 20:00, Europe/Berlin time.")


def test_a_weekly_night_keeps_its_local_hour_across_both_clock_changes():
    moments = [start.timestamp() for start in starts(typed("every friday 8pm"), 51)]
    hours_apart = [(later - earlier) / 3600 for earlier, later in pairwise(moments)]
    assert sorted(hours_apart) == [167, *[168] * 48, 169]


def test_a_typed_zone_holds_while_only_its_clocks_have_changed():
    start = typed("every friday 8pm ET").next_start(datetime(2027, 3, 24, tzinfo=UTC).timestamp())
    assert start.timestamp() == datetime(2027, 3, 27, 0, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(("repeat", "day"), [(Repeat.WEEKLY, 15), (Repeat.EVERY_THREE_WEEKS, 29)])
def test_the_nights_that_passed_while_the_bot_was_down_are_skipped(repeat, day):
    schedule = Schedule(date(2026, 12, 18), time(20), repeat, BERLIN)
    assert schedule.next_start(WEDNESDAY_NOON) == datetime(2027, 1, day, 20, tzinfo=BERLIN)


@pytest.mark.parametrize(
    ("phrase", "repeat", "days"),
    [
        ("friday 9pm", Repeat.EVERY_TWO_WEEKS, ["01-22"]),
        ("every other friday 9pm", Repeat.EVERY_TWO_WEEKS, ["01-22"]),
        ("thursday 9pm", Repeat.EVERY_TWO_WEEKS, ["01-21", "01-14"]),
        ("every friday 9pm", Repeat.EVERY_TWO_WEEKS, ["01-22", "01-15"]),
        ("saturday 9pm", Repeat.FOURTH_OF_MONTH, ["01-23"]),
        ("saturday 9pm", None, ["01-23", "01-16"]),
    ],
)
def test_a_weekday_alone_never_silently_leaves_the_planned_week(phrase, repeat, days):
    reading = read_start(phrase, "", BERLIN, WEDNESDAY_NOON, date(2027, 1, 22), repeat)
    assert [f"{datetime.fromtimestamp(start, BERLIN):%m-%d}" for start in reading.starts] == days


def test_an_offset_is_shown_as_it_was_typed():
    assert zone_name(typed("every friday 8pm UTC+2").zone) == "UTC+2"
