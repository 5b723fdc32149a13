"""A server's days, and the spans of them that a leaderboard covers. Weeks start on Monday."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo
from enum import StrEnum
from typing import NamedTuple

DAY = timedelta(days=1)
_LONGEST_DAY = 50 * 3600  # seconds, after a change from the first time zone to the last


class Calendar(NamedTuple):
    """The day in which the zone was changed keeps its length, so that no day ever comes twice.

    Before that day, as when the change was made while the clock was ahead, only the zone counts.
    """

    zone: tzinfo = UTC
    changed_on: date = date.min
    applies_from: int = 0

    def day(self, now: float) -> date:
        if now < self.applies_from - _LONGEST_DAY:
            return datetime.fromtimestamp(now, self.zone).date()
        if now < self.applies_from:
            return self.changed_on
        return max(datetime.fromtimestamp(now, self.zone).date(), self.changed_on + DAY)

    def start_of(self, day: date) -> int:
        """For a day to come."""
        if day == self.changed_on + DAY:
            return self.applies_from
        midnight = int(datetime.combine(day, time(), self.zone).timestamp())
        return midnight if day <= self.changed_on else max(midnight, self.applies_from)

    def moved_to(self, zone: tzinfo, now: float) -> "Calendar":
        today = self.day(now)
        return Calendar(zone, today, self.start_of(today + DAY))


class Period(StrEnum):
    ALL = "all"
    MONTH = "month"
    WEEK = "week"
    TODAY = "today"
    YESTERDAY = "yesterday"
    LAST_WEEK = "last-week"
    LAST_MONTH = "last-month"

    @property
    def words(self) -> str:
        own = {"all": "all time", "month": "this month", "week": "this week"}
        return own.get(self, self.replace("-", " "))

    def key(self, today: date) -> str:
        """Names the span: `all`, `2026-12`, `2026-W52` or `2026-12-25`."""
        match self:
            case Period.ALL:
                return "all"
            case Period.MONTH:
                return today.isoformat()[:7]
            case Period.WEEK:
                return "{}-W{:02}".format(*today.isocalendar())
            case Period.TODAY:
                return today.isoformat()
            case Period.YESTERDAY:
                return Period.TODAY.key(today - DAY)
            case Period.LAST_WEEK:
                return Period.WEEK.key(today - 7 * DAY)
            case Period.LAST_MONTH:
                return Period.MONTH.key(today.replace(day=1) - DAY)

    def resets_on(self, today: date) -> date | None:
        """None for a span that has ended, or never will."""
        match self:
            case Period.MONTH:
                return (today.replace(day=1) + 31 * DAY).replace(day=1)
            case Period.WEEK:
                return next_monday(today)
            case Period.TODAY:
                return today + DAY
            case _:
                return None


CURRENT = (Period.ALL, Period.MONTH, Period.WEEK, Period.TODAY)
"""The spans that a result counts towards."""


def next_monday(today: date) -> date:
    return today + (7 - today.weekday()) * DAY
