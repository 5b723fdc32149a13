"""Counts in a league's weeks."""

from datetime import date, timedelta

from bot.poker.periods import DAY

WEEK = timedelta(weeks=1)


def next_weekday(weekday: int, earliest: date) -> date:
    """Returns the first day from `earliest` on that falls on this weekday, with Monday as 0."""
    days_ahead = (weekday - earliest.weekday()) % 7
    return earliest + days_ahead * DAY
