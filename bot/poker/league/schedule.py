"""A league's weekly schedule, and how days and times are spelt."""

from datetime import date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

from bot.poker.periods import DAY

WEEK = timedelta(weeks=1)
WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()  # noqa: SIM905
MONTHS = (  # noqa: SIM905
    "January February March April May June July August September October November December"
).split()


class Weekly(NamedTuple):
    """A weekly schedule, which keeps its local hour when daylight saving begins or ends."""

    first_day: date
    at: time
    # A night has been opened for each of these days.
    used_days: frozenset[date] = frozenset()

    @staticmethod
    def starting(first: datetime) -> "Weekly":
        return Weekly(first.date(), first.time())

    def next_start(self, zone: tzinfo, after: float) -> datetime:
        """Returns the first start that comes after a moment and whose day has not been used."""
        start = datetime.combine(self.first_day, self.at, zone)
        while start.timestamp() <= after or start.date() in self.used_days:
            start += WEEK
        return start

    def having_used(self, day: date) -> "Weekly":
        return self._replace(used_days=self.used_days | {day})

    def without_days_before(self, zone: tzinfo, moment: float) -> "Weekly":
        """Returns the same schedule, beginning with its first unused start after a moment."""
        first_day = self.next_start(zone, moment).date()
        later_used_days = frozenset(day for day in self.used_days if day > first_day)
        return Weekly(first_day, self.at, later_used_days)

    def __str__(self) -> str:
        return f"{WEEKDAYS[self.first_day.weekday()]}s at {self.at:%H:%M}"


def next_weekday(weekday: int, earliest: date) -> date:
    """Returns the first day from `earliest` on that falls on this weekday, with Monday as 0."""
    days_ahead = (weekday - earliest.weekday()) % 7
    return earliest + days_ahead * DAY


def spell_day(day: date) -> str:
    return f"{WEEKDAYS[day.weekday()]} {day.day} {MONTHS[day.month - 1]} {day.year}"


def spell_time(clock: time) -> str:
    hour = clock.hour % 12
    if hour == 0:
        hour = 12
    half = "am" if clock.hour < 12 else "pm"
    return f"{hour}:{clock.minute:02} {half}"
