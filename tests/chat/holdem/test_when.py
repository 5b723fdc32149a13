from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from bot.leagues.repeat import Repeat
from bot.leagues.when import read_start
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
    ],
)
def test_a_start_is_read_as_people_type_it(day, clock, start):
    assert read(day, clock) == [start]


@pytest.mark.parametrize(
    ("typed", "starts"),
    [
        ("friday 8:30", ["01-15 20:30", "01-15 08:30"]),
        ("friday at 8", ["01-15 20:00", "01-15 08:00"]),
        ("friday midnight", ["01-16 00:00", "01-15 00:00"]),
        ("02/03 8pm", ["02-03 20:00", "03-02 20:00"]),
        ("next friday 8pm", ["01-15 20:00", "01-22 20:00"]),
    ],
)
def test_what_is_ambiguous_has_each_of_its_readings(typed, starts):
    assert read(typed) == starts


def test_every_makes_it_weekly():
    typed = "every friday", "fridays", "Friday", "in 2 days"
    found = [read_start(day, "8pm", BERLIN, WEDNESDAY_NOON).repeat for day in typed]
    assert found == [Repeat.WEEKLY, Repeat.WEEKLY, None, None]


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
        ("monday 15 jan", "8pm", "is Friday"),
        ("2027-03-28", "02:30", "clocks change"),
        ("2027-10-31", "02:30", "clocks change"),
    ],
)
def test_an_unclear_or_past_start_names_its_cause(day, clock, cause):
    with pytest.raises(Refusal, match=cause):
        read(day, clock)
