"""Reads and suggests the names of time zones."""

import re
from datetime import UTC, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.poker.reading import tidy
from bot.poker.refusal import Refusal

# Names such as EST and Etc/GMT+5 are left out: they have no summer time, or mean the opposite.
_REGIONS = "Africa America Antarctica Arctic Asia Atlantic Australia Europe Indian Pacific"


def suggestions(typed: str) -> list[str]:
    return [name for name in _names() if _folded(typed) in _folded(name)]


def read_zone(typed: str) -> tzinfo:
    """A zone's name, or just its city."""
    wanted = _folded(typed)
    if wanted in ("utc", "gmt"):
        return UTC
    for name in _names():
        if wanted in (_folded(name), _folded(name.rpartition("/")[2])):
            return ZoneInfo(name)
    raise Refusal(
        "I don't know the time zone {}. Type a large city near you and choose from the list, "
        "such as America/New_York.",
        tidy(typed),
    )


@cache
def _names() -> list[str]:
    cities = (name for name in available_timezones() if name.split("/")[0] in _REGIONS.split())
    return ["UTC", *sorted(cities)]


def _folded(text: str) -> str:
    return re.sub(r"[\s_-]", "", tidy(text).lower())
