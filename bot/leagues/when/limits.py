"""Decides whether a night can start at a moment that has been read."""

from datetime import date, datetime, timedelta

from bot.poker.language import say, spoken
from bot.poker.refusal import Refusal

_FURTHEST_AHEAD = timedelta(days=366)
_TWO_MONTHS = timedelta(days=62)


def is_far_off(start: int, now: float) -> bool:
    """Says whether a start is so far away that it may be a slip, such as yesterday's date."""
    return start - now > _TWO_MONTHS.total_seconds()


def within_a_year(days: list[date], today: date) -> list[date]:
    """Returns the days that are at most a year away. If there are none, it refuses the first."""
    near_days = [day for day in days if abs(day - today) <= _FURTHEST_AHEAD]
    if days and not near_days:
        first = spoken().day(days[0])
        if days[0] < today:
            raise Refusal(say("{day} has passed.", day=first))
        raise Refusal(say("{day} is more than a year away.", day=first))
    return near_days


def usable_instant(unix_time: float, now: float, as_typed: str) -> int:
    """Returns the minute of a time stamp or of the end of a span, if a night can start then."""
    start = int(unix_time // 60 * 60)
    if start <= now:
        raise Refusal(say("{typed} has passed. Give a later time."), typed=as_typed)
    if start - now > _FURTHEST_AHEAD.total_seconds():
        raise Refusal(say("{typed} is more than a year away."), typed=as_typed)
    return start


def usable_starts(moments: list[datetime], now: float) -> list[int]:
    """Returns the moments at which a night can start. If there are none, it refuses the first."""
    starts = []
    refusals = []
    for moment in moments:
        if refusal := _refusal_of(moment, now):
            refusals.append(refusal)
        else:
            starts.append(int(moment.timestamp()))
    if not starts:
        raise refusals[0]
    return list(dict.fromkeys(starts))


def _refusal_of(moment: datetime, now: float) -> Refusal | None:
    """Returns the reason why a night cannot start at this moment, or None if it can."""
    clock = f"{moment:%H:%M}"
    day = spoken().day(moment.date())
    if moment.timestamp() <= now:
        return Refusal(
            say("{time} on {day} has passed in the time zone {zone}.", time=clock, day=day),
            zone=str(moment.tzinfo),
        )
    # The two offsets differ only in an hour that daylight saving skips or repeats.
    if moment.utcoffset() != moment.replace(fold=1).utcoffset():
        return Refusal(
            say(
                "The clocks change at {time} on {day}, so it is not one moment. "
                "Choose another hour.",
                time=clock,
                day=day,
            )
        )
    return None
