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
    """A schedule, which keeps its local hour when daylight saving begins or ends."""

    first_day: date
    at: time
    used_days: frozenset[date] = frozenset()  # A night has been opened for each of these.

    @staticmethod
    def starting(first: datetime) -> "Weekly":
        return Weekly(first.date(), first.time())

    def next_start(self, zone: tzinfo, after: float) -> datetime:
        """Returns the first start after a moment whose day has not been used."""
        start = datetime.combine(self.first_day, self.at, zone)
        while start.timestamp() <= after or start.date() in self.used_days:
            start += WEEK
        return start

    def having_used(self, day: date) -> "Weekly":
        return self._replace(used_days=self.used_days | {day})

    def without_days_before(self, zone: tzinfo, moment: float) -> "Weekly":
        """Returns the same schedule, beginning with its first unused start after a moment."""
        first_day = self.next_start(zone, moment).date()
        return Weekly(first_day, self.at, frozenset(d for d in self.used_days if d > first_day))

    def __str__(self) -> str:
        return f"{WEEKDAYS[self.first_day.weekday()]}s at {self.at:%H:%M}"


def coming(weekday: int, today: date) -> date:
    """Today, if that is the day."""
    return today + (weekday - today.weekday()) % 7 * DAY


def spell_day(day: date) -> str:
    return f"{WEEKDAYS[day.weekday()]} {day.day} {MONTHS[day.month - 1]} {day.year}"


def spell_time(clock: time) -> str:
    return f"{clock.hour % 12 or 12}:{clock.minute:02} {'am' if clock.hour < 12 else 'pm'}"
