"""Reads a time zone, such as `ET`, `UTC+1` or `Europe/London`."""

from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache
from importlib import resources
from zoneinfo import ZoneInfo

from bot.leagues.when import words
from bot.leagues.when.phrase import Phrase
from bot.poker.language import say
from bot.poker.refusal import Refusal
from bot.poker.typed_words import quoted
from bot.text.zones import SHORT_NAMES

_OFFSET = rf"{words.UTC} ?(?P<sign>[+-]) ?(?P<hours>\d\d?)(?::?(?P<minutes>[0-5]\d))?"
_PLACE = r"[a-z]+(?:/[a-z][\w+-]*)+"
_WHOLE_HOURS_FROM_UTC = range(-12, 15)


def take_zone(phrase: Phrase, local_zone: tzinfo, now: float) -> tzinfo | None:
    """Returns the zone that the phrase names, or None if it names none."""
    if offset := phrase.take(_OFFSET):
        hours = int(offset["hours"])
        minutes = int(offset["minutes"] or 0)
        if offset["sign"] == "-":
            return _at_offset(-hours, -minutes, offset[0])
        return _at_offset(hours, minutes, offset[0])
    place = phrase.find(_PLACE)
    if place and place[0] in _places():
        phrase.take(rf"{_PLACE}(?: {words.AFTER_ZONE})?")
        return ZoneInfo(_places()[place[0]])
    local_names = _short_names_of(local_zone, now)
    names = words.any_of([*SHORT_NAMES, *local_names])
    short = phrase.take(rf"(?P<name>{names})(?: {words.AFTER_ZONE})?")
    if short is None:
        return None
    if short["name"] in local_names:
        return local_zone
    return ZoneInfo(SHORT_NAMES[short["name"]])


def _at_offset(hours: int, minutes: int, typed: str) -> tzinfo:
    if hours not in _WHOLE_HOURS_FROM_UTC:
        raise Refusal(
            say("No time zone is {typed}. They run from UTC-12 to UTC+14."), typed=quoted(typed)
        )
    if minutes:
        return timezone(timedelta(hours=hours, minutes=minutes))
    if hours == 0:
        return ZoneInfo("UTC")
    # The time zone database has a name for each whole offset, and gives it the opposite sign.
    return ZoneInfo(f"Etc/GMT{-hours:+}")


def _short_names_of(zone: tzinfo, now: float) -> set[str]:
    """Returns the short names that mean this zone to those who live in it."""
    year = datetime.fromtimestamp(now, zone).year
    winter_and_summer = [datetime(year, month, 1, tzinfo=zone) for month in (1, 7)]
    all_names = [(moment.tzname() or "").lower() for moment in winter_and_summer]
    # Many zones have only a number, such as "-03", in place of a name.
    names = {name for name in all_names if name.isalpha()}
    if str(zone).startswith("America/"):
        # Phoenix uses only "MST", but "MT" and "mountain" also mean its time there.
        places = {SHORT_NAMES.get(name) for name in names}
        names |= {name for name, place in SHORT_NAMES.items() if place in places}
    return names


@cache
def _places() -> dict[str, str]:
    """Returns the name of each zone, by its spelling in lower case."""
    names = resources.files("tzdata").joinpath("zones").read_text("utf-8").split()
    return {name.lower(): name for name in names}
