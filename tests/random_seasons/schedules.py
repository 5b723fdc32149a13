"""The schedules that a manager types, and the dates that they mean, counted day by day."""

from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from itertools import count
from typing import NamedTuple
from zoneinfo import ZoneInfo

SERVER_ZONE = ZoneInfo("Europe/Berlin")

_THURSDAY, _FRIDAY = 3, 4
_WEEK = timedelta(weeks=1)


class Schedule(NamedTuple):
    typed: str
    zone: ZoneInfo
    # A season opens on one of these Mondays. The zone's clocks then change between the first night
    # and the second: forward after the first Monday, and back after the other.
    opening_days: tuple[date, date]
    # This is given a day and the season's opening day, and says whether the day has a night.
    has_night: Callable[[date, date], bool]

    def starts(self, opening_day):
        """Yields the start of every night from the opening day on."""
        for days_later in count():
            day = opening_day + timedelta(days=days_later)
            if self.has_night(day, opening_day):
                yield datetime.combine(day, time(20), self.zone)


def _is_friday(day, _):
    return day.weekday() == _FRIDAY


def _is_every_other_thursday(day, opening_day):
    return day.weekday() == _THURSDAY and (day - opening_day).days % 14 < 7


def _is_first_friday(day, _):
    return day.weekday() == _FRIDAY and (day - _WEEK).month != day.month


def _is_last_friday(day, _):
    return day.weekday() == _FRIDAY and (day + _WEEK).month != day.month


SCHEDULES = {
    "weekly": Schedule(
        "every friday 8pm", SERVER_ZONE, (date(2027, 3, 22), date(2027, 10, 25)), _is_friday
    ),
    "fortnightly": Schedule(
        "every other thursday 8pm",
        SERVER_ZONE,
        (date(2027, 3, 22), date(2027, 10, 25)),
        _is_every_other_thursday,
    ),
    "first-friday": Schedule(
        "first friday of the month 8pm",
        SERVER_ZONE,
        (date(2027, 3, 1), date(2027, 9, 27)),
        _is_first_friday,
    ),
    # These nights fall on Saturdays in the server's zone. On 26 March, New York has changed its
    # clocks and Berlin has not.
    "last-friday": Schedule(
        "last friday of the month 8pm ET",
        ZoneInfo("America/New_York"),
        (date(2027, 2, 22), date(2027, 10, 25)),
        _is_last_friday,
    ),
}
