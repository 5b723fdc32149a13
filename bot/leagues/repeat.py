"""How often a league meets."""

from datetime import date, datetime, time
from enum import IntEnum

from dateutil import rrule


class Repeat(IntEnum):
    """The weekday is not part of a repeat, because a league takes it from its first night.

    These numbers are stored in the database.
    """

    WEEKLY = 1
    EVERY_TWO_WEEKS = 2
    EVERY_THREE_WEEKS = 3
    EVERY_FOUR_WEEKS = 4
    FIRST_OF_MONTH = 5
    SECOND_OF_MONTH = 6
    THIRD_OF_MONTH = 7
    FOURTH_OF_MONTH = 8
    LAST_OF_MONTH = 9

    @property
    def is_monthly(self) -> bool:
        return self in _PLACES_IN_MONTH

    def days_from(self, earliest: date, weekday: int) -> rrule.rrule:
        """Returns the midnights of a league's days, from `earliest` on. Monday is weekday 0.

        A repeat of several weeks counts its weeks from the first of these days.
        """
        start = datetime.combine(earliest, time())
        if self.is_monthly:
            day_of_month = rrule.weekday(weekday, _PLACES_IN_MONTH[self])
            return rrule.rrule(rrule.MONTHLY, start, byweekday=day_of_month)
        return rrule.rrule(
            rrule.WEEKLY, start, interval=self.value, byweekday=weekday, wkst=earliest.weekday()
        )

    def first_day(self, earliest: date, weekday: int) -> date:
        """Returns the first day from `earliest` on that can begin a league on this weekday."""
        first: datetime = self.days_from(earliest, weekday)[0]
        return first.date()


_PLACES_IN_MONTH = {
    Repeat.FIRST_OF_MONTH: 1,
    Repeat.SECOND_OF_MONTH: 2,
    Repeat.THIRD_OF_MONTH: 3,
    Repeat.FOURTH_OF_MONTH: 4,
    Repeat.LAST_OF_MONTH: -1,
}
