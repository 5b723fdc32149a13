"""Works out when a league's nights start."""

from datetime import date, datetime, time, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.leagues.repeat import Repeat


class Schedule(NamedTuple):
    """A league's days and its hour, which stays the same when daylight saving begins or ends."""

    # This gives the weekday, and for a repeat of several weeks it says which weeks are meant.
    first_day: date
    at: time
    repeat: Repeat
    zone: tzinfo
    # This is true if the host typed the zone. Otherwise it is the server's, and changes with it.
    has_own_zone: bool = False
    # A night has been opened for each of these days.
    used_days: frozenset[date] = frozenset()

    @staticmethod
    def starting(
        starts_at: int, repeat: Repeat, typed_zone: str | None, server_zone: tzinfo
    ) -> "Schedule":
        zone = ZoneInfo(typed_zone) if typed_zone else server_zone
        first = datetime.fromtimestamp(starts_at, zone)
        return Schedule(first.date(), first.time(), repeat, zone, has_own_zone=bool(typed_zone))

    @property
    def own_zone_name(self) -> str | None:
        return str(self.zone) if self.has_own_zone else None

    def next_start(self, after: float) -> datetime:
        """Returns the first start that comes after a moment and whose day has not been used."""
        days = self.repeat.days_from(self.first_day, self.first_day.weekday())
        starts = (datetime.combine(day, self.at, self.zone) for day in days)
        unused = (start for start in starts if start.date() not in self.used_days)
        return next(start for start in unused if start.timestamp() > after)

    def having_used(self, day: date) -> "Schedule":
        return self._replace(used_days=self.used_days | {day})

    def without_days_before(self, moment: float) -> "Schedule":
        """Returns the same schedule, beginning with its first unused start after a moment."""
        first_day = self.next_start(moment).date()
        later_used_days = frozenset(day for day in self.used_days if day > first_day)
        return self._replace(first_day=first_day, used_days=later_used_days)
