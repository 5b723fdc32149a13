"""Defines a server's days, and the periods that a leaderboard covers. Weeks start on Monday."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo
from enum import StrEnum
from typing import NamedTuple

from bot.poker.language import Sentence

DAY = timedelta(days=1)
# No day lasts longer than this, even after a change from the first time zone to the last.
_LONGEST_DAY_SECONDS = 50 * 3600


class Calendar(NamedTuple):
    """A calendar says which day it is in a server, whose time zone can be changed.

    The day of a change, `changed_on`, ends when it would have ended anyway, at `applies_from`. So
    no day ever comes twice. For times well before that day, only the zone counts. Such times occur
    if the zone was changed while the computer's clock was ahead.
    """

    zone: tzinfo = UTC
    changed_on: date = date.min
    applies_from: int = 0

    def day(self, now: float) -> date:
        if now < self.applies_from - _LONGEST_DAY_SECONDS:
            return datetime.fromtimestamp(now, self.zone).date()
        if now < self.applies_from:
            return self.changed_on
        return max(datetime.fromtimestamp(now, self.zone).date(), self.changed_on + DAY)

    def start_of(self, day: date) -> int:
        """Returns the time at which a future day begins."""
        if day == self.changed_on + DAY:
            return self.applies_from
        midnight = int(datetime.combine(day, time(), self.zone).timestamp())
        return midnight if day <= self.changed_on else max(midnight, self.applies_from)

    def moved_to(self, zone: tzinfo, now: float) -> "Calendar":
        """Returns the calendar after a change of time zone, which applies once today has ended."""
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
        """Returns the period as a player reads it, such as `this week`."""
        return _WORDS[self]()

    def key(self, today: date) -> str:
        """Returns the period's stored name: `all`, `2026-12`, `2026-W52` or `2026-12-25`."""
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
        """Returns the day on which the period starts afresh, or None if it never does."""
        match self:
            case Period.MONTH:
                return (today.replace(day=1) + 31 * DAY).replace(day=1)
            case Period.WEEK:
                return next_monday(today)
            case Period.TODAY:
                return today + DAY
            case _:
                return None


_WORDS = {
    Period.ALL: Sentence("all time", context="follows a leaderboard's name and a comma"),
    Period.MONTH: Sentence("this month", context="follows a leaderboard's name and a comma"),
    Period.WEEK: Sentence("this week", context="follows a leaderboard's name and a comma"),
    Period.TODAY: Sentence("today", context="follows a leaderboard's name and a comma"),
    Period.YESTERDAY: Sentence("yesterday", context="follows a leaderboard's name and a comma"),
    Period.LAST_WEEK: Sentence("last week", context="follows a leaderboard's name and a comma"),
    Period.LAST_MONTH: Sentence("last month", context="follows a leaderboard's name and a comma"),
}

CURRENT = (Period.ALL, Period.MONTH, Period.WEEK, Period.TODAY)
"""A new result counts towards each of these periods."""


def next_monday(today: date) -> date:
    return today + (7 - today.weekday()) * DAY
