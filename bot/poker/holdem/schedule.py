"""A league's day and hour, and how they are spelt."""

from datetime import date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

from bot.poker.periods import DAY

WEEK = timedelta(weeks=1)
WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()  # noqa: SIM905
MONTHS = (  # noqa: SIM905
    "January February March April May June July August September October November December"
).split()


class Weekly(NamedTuple):
    """It keeps its hour on the local clock, whatever that clock does."""

    next_day: date  # of the first night that has not been opened
    at: time

    @staticmethod
    def starting(first: datetime) -> "Weekly":
        return Weekly(first.date(), first.time())

    def next_start(self, zone: tzinfo, after: float) -> datetime:
        start = datetime.combine(self.next_day, self.at, zone)
        while start.timestamp() <= after:
            start += WEEK
        return start

    def __str__(self) -> str:
        return f"{WEEKDAYS[self.next_day.weekday()]}s at {self.at:%H:%M}"


def coming(weekday: int, today: date) -> date:
    """Today, if that is the day."""
    return today + (weekday - today.weekday()) % 7 * DAY


def spell_day(day: date) -> str:
    return f"{WEEKDAYS[day.weekday()]} {day.day} {MONTHS[day.month - 1]} {day.year}"


def spell_time(clock: time) -> str:
    return f"{clock.hour % 12 or 12}:{clock.minute:02} {'am' if clock.hour < 12 else 'pm'}"
