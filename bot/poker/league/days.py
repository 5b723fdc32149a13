"""How a league's days and times are spelt."""

from datetime import date, time, timedelta

from bot.poker.periods import DAY

WEEK = timedelta(weeks=1)
WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()  # noqa: SIM905
MONTHS = (  # noqa: SIM905
    "January February March April May June July August September October November December"
).split()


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
