"""The spans that a board covers: UTC, with weeks from Monday."""

from datetime import UTC, datetime, timedelta
from enum import StrEnum


class Period(StrEnum):
    ALL = "all"
    MONTH = "month"
    WEEK = "week"
    TODAY = "today"

    @property
    def words(self) -> str:
        return {"all": "all time", "today": "today"}.get(self, f"this {self}")

    def key(self, now: int) -> str:
        """Names the span that holds `now`: `all`, `2026-12`, `2026-W52` or `2026-12-25`."""
        pattern = {"all": "all", "month": "%Y-%m", "week": "%G-W%V", "today": "%Y-%m-%d"}[self]
        return datetime.fromtimestamp(now, UTC).strftime(pattern)

    def resets_at(self, now: int) -> int | None:
        midnight = datetime.fromtimestamp(now, UTC).replace(hour=0, minute=0, second=0)
        match self:
            case Period.ALL:
                return None
            case Period.MONTH:
                end = (midnight.replace(day=1) + timedelta(days=31)).replace(day=1)
            case Period.WEEK:
                end = midnight + timedelta(days=7 - midnight.weekday())
            case Period.TODAY:
                end = midnight + timedelta(days=1)
        return int(end.timestamp())
