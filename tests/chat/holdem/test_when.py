from contextlib import suppress
from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from bot.leagues.repeat import Repeat
from bot.leagues.when import read_start, suggest_days, suggest_times
from bot.poker.refusal import Refusal

BERLIN = ZoneInfo("Europe/Berlin")
WEDNESDAY_NOON = datetime(2027, 1, 13, 12, tzinfo=BERLIN).timestamp()


def read(day, clock="", **options):
    starts = read_start(day, clock, BERLIN, WEDNESDAY_NOON, **options).starts
    return [f"{datetime.fromtimestamp(start, BERLIN):%m-%d %H:%M}" for start in starts]


@pytest.mark.parametrize(
    ("day", "clock", "start"),
    [
        *((day, "20:00", "01-15 20:00") for day in ("friday", " Fri. ", "2027-01-15", "15 jan")),
        *(
            (day, "20:00", "01-15 20:00")
            for day in ("Friday 15 January 2027", "Jan 15th", "fridays")
        ),
        *(
            ("", clock, "01-13 20:00")
            for clock in ("8pm", "8 P.M.", "20", "20h", "２０:００", "2000")
        ),
        ("tomorrow", "8.30 pm", "01-14 20:30"),
        ("tues", "noon", "01-19 12:00"),
        ("wednesday", "13:00", "01-13 13:00"),
        ("wednesday", "09:00", "01-20 09:00"),
        ("thurs", "12am", "01-14 00:00"),
        ("", "20:00 (8:00 pm, Europe/Berlin)", "01-13 20:00"),
        ("friday", "10:00 (10:00 am, Europe/Berlin)", "01-15 10:00"),
        *(("", typed, "01-15 20:00") for typed in ("friday 8pm", "8pm friday", "Friday, 20:00")),
        *((typed, "", "01-15 20:00") for typed in ("friday 8pm", "8pm on friday", "15 jan at 20")),
        ("tomorrow 4pm", "", "01-14 16:00"),
        ("tonight", "8pm", "01-13 20:00"),
        ("13 jan", "8pm", "01-13 20:00"),
        ("", "in 2 hours", "01-13 14:00"),
        ("in 90 min", "", "01-13 13:30"),
        ("", "8pm ET", "01-14 02:00"),
        ("in 1h30", "", "01-13 13:30"),
        ("in half an hour", "", "01-13 12:30"),
        ("in 2 days", "20h", "01-15 20:00"),
        ("friday 8pm UTC+1", "", "01-15 20:00"),
        ("friday 8pm UTC - 5", "", "01-16 02:00"),
        ("friday 8pm Europe/London", "", "01-15 21:00"),
        ("<t:1800045000:F>", "", "01-15 21:30"),
        ("2027-01-15T20:00", "", "01-15 20:00"),
        *((f"friday {typed}", "", "01-15 20:00") for typed in ("@ 8pm", "8pm-10pm", "8 to 11pm")),
        ("tomorrow night at 9", "", "01-14 21:00"),
        ("friday night 1am", "", "01-16 01:00"),
        ("friday next week 8pm", "", "01-22 20:00"),
    ],
)
def test_a_start_is_read_as_people_type_it(day, clock, start):
    assert read(day, clock) == [start]


@pytest.mark.parametrize(
    ("typed", "starts"),
    [
        ("friday 8:30", ["01-15 20:30", "01-15 08:30"]),
        ("8.30 friday", ["01-15 20:30", "01-15 08:30"]),
        ("friday at 8", ["01-15 20:00", "01-15 08:00"]),
        ("friday midnight", ["01-16 00:00", "01-15 00:00"]),
        ("02/03 8pm", ["02-03 20:00", "03-02 20:00"]),
        ("next friday 8pm", ["01-15 20:00", "01-22 20:00"]),
    ],
)
def test_what_is_ambiguous_has_each_of_its_readings(typed, starts):
    assert read(typed) == starts


@pytest.mark.parametrize("typed", ["jan 13 8pm", "13 jan 20:00", "wed jan 13 8pm"])
def test_todays_date_is_this_evening(typed):
    reading = read_start(typed, "", BERLIN, WEDNESDAY_NOON)
    assert reading.starts == [WEDNESDAY_NOON + 8 * 3600]


def test_a_start_over_two_months_away_is_far_off():
    typed = "13 march", "20 march", "12 jan"
    found = [read_start(day, "8pm", BERLIN, WEDNESDAY_NOON).is_far_off for day in typed]
    assert found == [False, True, True]


@pytest.mark.parametrize(
    ("typed", "start", "repeat"),
    [
        *((day, "01-15", None) for day in ("Friday", "in 2 days")),
        *(
            (day, "01-15", Repeat.WEEKLY)
            for day in ("every friday", "fridays", "each friday", "every week on friday at")
        ),
        ("every other thursday", "01-14", Repeat.EVERY_TWO_WEEKS),
        ("every 2 weeks friday", "01-15", Repeat.EVERY_TWO_WEEKS),
        ("every other friday from 22 jan", "01-22", Repeat.EVERY_TWO_WEEKS),
        ("first friday of the month", "02-05", Repeat.FIRST_OF_MONTH),
        ("every month on the last friday", "01-29", Repeat.LAST_OF_MONTH),
    ],
)
def test_a_repeat_is_read_with_its_first_night(typed, start, repeat):
    assert read(f"{typed} 8pm") == [f"{start} 20:00"]
    assert read_start(typed, "8pm", BERLIN, WEDNESDAY_NOON).repeat == repeat


def test_a_league_is_given_only_a_zone_that_was_typed():
    typed = [
        ("every friday 8pm ET", ""),
        ("every friday 8pm", ""),
        ("every friday", "20:00 (8:00 pm, Europe/Berlin)"),
        ("friday 8pm ET", ""),
    ]
    zones = [read_start(*texts, BERLIN, WEDNESDAY_NOON).zone for texts in typed]
    assert zones == ["America/New_York", None, None, None]


@pytest.mark.parametrize(
    ("place", "month", "name"),
    [("America/Phoenix", 7, "MST"), ("Australia/Brisbane", 1, "AEST"), ("Asia/Shanghai", 1, "CST")],
)
def test_a_short_name_that_the_server_uses_means_its_zone(place, month, name):
    zone = ZoneInfo(place)
    now = datetime(2027, month, 1, tzinfo=zone).timestamp()
    [start] = read_start(f"friday 8pm {name}", "", zone, now).starts
    assert f"{datetime.fromtimestamp(start, zone):%a %H:%M}" == "Fri 20:00"


@pytest.mark.parametrize(
    "typed_day", ["fri", "15 jan", "next friday", "every other friday", "friday ET", "friday night"]
)
@pytest.mark.parametrize("typed_time", ["10am", "10:30", "midnight", "9pm-11pm"])
def test_choosing_suggestions_keeps_what_was_typed(typed_day, typed_time):
    def meanings(day, clock):
        with suppress(Refusal):
            reading = read_start(day, clock, BERLIN, WEDNESDAY_NOON)
            return {(start, reading.repeat, reading.zone) for start in reading.starts}
        return set()

    days = suggest_days(typed_day, BERLIN, WEDNESDAY_NOON)
    times = suggest_times(typed_time, BERLIN, WEDNESDAY_NOON)
    assert days and times
    chosen = [meanings(day, clock) for day in days for clock in times]
    assert set().union(*chosen) == meanings(typed_day, typed_time)


def test_with_only_a_time_it_keeps_its_day():
    assert read("9pm", default_day=date(2027, 1, 15)) == ["01-15 21:00"]


def test_eastern_time_has_its_summer():
    assert read("2027-03-19 2pm ET") == ["03-19 19:00"]  # before Europe's has begun


@pytest.mark.parametrize(
    ("day", "clock", "cause"),
    [
        *((day, "", "Give a time") for day in ("friday", "jan 15", "15 jan 2027", "in 2 days")),
        ("march", "8pm", "as a day"),
        ("friday", "8pm IST", "as a day"),
        ("friday", "25:00", "as a time"),
        ("friday", "13pm", "as a time"),
        ("{0}", "8pm", "as a day"),
        ("2027-02-30", "8pm", "as a day"),
        ("2027-01-12", "8pm", "has passed"),
        ("", "11am", "has passed"),
        ("2030-01-01", "8pm", "a year away"),
        ("9999-12-31 midnight", "", "a year away"),
        ("<t:99999999999999999>", "", "a year away"),
        ("<t:1700000000:F>", "", "has passed"),
        *((f"every {typed}", "8pm", "cannot repeat") for typed in ("3 days", "15th", "5 weeks")),
        ("every tuesday and thursday", "8pm", "more than one weekday"),
        ("every second friday", "8pm", "more than one thing"),
        ("in 1 day 14h", "", "more than one thing"),
        ("fifth friday of the month", "8pm", "has a fifth"),
        ("first friday of the month from 15 jan", "8pm", "week of the month"),
        ("last friday of the month", "midnight", "its own day"),
        ("every friday", "8pm UTC+5:30", "Name a place"),
        ("friday", "8pm UTC+15", "No time zone"),
        ("friday ET", "8pm PT", "two time zones"),
        ("friday morning", "8pm", "part of the day"),
        ("friday", "8pm -3", "read “-3”"),
        ("friday", "20:00-05:00", "as a time"),
        ("friday", "20 to 9", "read “to”"),
        ("monday 15 jan", "8pm", "is Friday"),
        ("2027-03-28", "02:30", "clocks change"),
        ("2027-10-31", "02:30", "clocks change"),
    ],
)
def test_an_unclear_or_past_start_names_its_cause(day, clock, cause):
    with pytest.raises(Refusal, match=cause):
        read(day, clock)
