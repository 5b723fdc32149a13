"""Reads and suggests time zones, by their city or their country."""

import re
import unicodedata
from collections import defaultdict
from datetime import UTC, datetime, timedelta, tzinfo
from functools import cache
from importlib import resources
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from bot.poker.reading import tidy
from bot.poker.refusal import Refusal
from bot.text.zones import SHORT_NAMES

# Names such as EST and Etc/GMT+5 are left out: they have no summer time, or mean the opposite.
_REGIONS = "Africa America Antarctica Arctic Asia Atlantic Australia Europe Indian Pacific"
_ALSO_CALLED = {
    "AE": ["UAE"],
    "CZ": ["Czechia"],
    "GB": ["UK", "Britain", "United Kingdom", "England", "Scotland", "Wales"],
    "KR": ["South Korea"],
    "NL": ["Holland"],
    "US": ["USA"],
}
_OFFSET = re.compile(r"(?:utc|gmt)?([+-])([0-9]{1,2}):?([0-9]{2})?")
_APART = " · "  # between the parts of a suggestion


class Zone(NamedTuple):
    name: str
    country: str
    called: list[str]  # folded: its own name and city first, and then its country's names

    def label(self, now: float) -> str:
        there = f"{datetime.fromtimestamp(now, self.clock):%H:%M} now"
        return _APART.join(filter(None, (self.name, self.country, there)))

    @property
    def clock(self) -> tzinfo:
        return UTC if self.name == "UTC" else ZoneInfo(self.name)


def suggestions(typed: str, now: float) -> list[Zone]:
    """Those that keep that time or have that name, then those that start so or hold it."""
    wanted = _folded(typed)
    started = [zone for zone in _zones() if any(name.startswith(wanted) for name in zone.called)]
    holding = [zone for zone in _zones() if any(wanted in name for name in zone.called)]
    found = *_keeping(typed, now), *_named(wanted), *started, *holding
    return list({zone.name: zone for zone in found}.values())


def read_zone(typed: str, now: float) -> tzinfo:
    """A zone's name, its city, or a country that keeps one time."""
    named = _named(_folded(typed.partition(_APART)[0]))
    if not named and (keeping := _keeping(typed, now)):
        raise Refusal(
            "Places that keep {} change their clocks on different days. Type it again and "
            "choose from the list, such as {}.",
            tidy(typed),
            keeping[0].name,
        )
    if not named:
        raise Refusal(
            "I don't know the time zone {}. Type your country or a large city near you, and "
            "choose from the list.",
            tidy(typed),
        )
    seasons = [datetime.fromtimestamp(now, UTC) + timedelta(days=days) for days in (0, 120, 240)]
    if (
        len({tuple(day.astimezone(zone.clock).utcoffset() for day in seasons) for zone in named})
        > 1
    ):
        raise Refusal(
            "{} has several time zones. Type it again and choose from the list.", tidy(typed)
        )
    return named[0].clock


def _keeping(typed: str, now: float) -> list[Zone]:
    """The places whose time is `EST` or `UTC+2`, the best known first."""
    moment = datetime.fromtimestamp(now, UTC)
    if offset := _OFFSET.fullmatch(tidy(typed).lower().replace(" ", "").replace("−", "-")):
        sign, hours, minutes = offset.groups("0")
        ahead = timedelta(hours=int(hours), minutes=int(minutes)) * int(f"{sign}1")
        keeping = [zone for zone in _zones() if moment.astimezone(zone.clock).utcoffset() == ahead]
        return sorted(keeping, key=lambda zone: zone.name not in SHORT_NAMES.values())
    return [zone for zone in _zones() if zone.name == SHORT_NAMES.get(_folded(typed))]


def _named(wanted: str) -> list[Zone]:
    by_city = [zone for zone in _zones() if wanted in zone.called[:2]]
    return by_city or [zone for zone in _zones() if wanted in zone.called]


@cache
def _zones() -> list[Zone]:
    """A country's are in tzdata's order, which puts its most populous early."""
    countries, zones = dict(_rows("iso3166.tab")), {"UTC": Zone("UTC", "", ["utc", "gmt"])}
    code_of = defaultdict(str, {name: code for code, _, name, *_ in _rows("zone.tab")})
    older_names = (name for name in available_timezones() if name.split("/")[0] in _REGIONS.split())
    for name in [*code_of, *sorted(older_names)]:
        code = code_of[name]
        country = countries.get(code, "")
        called = name, name.rpartition("/")[2], country, code, *_ALSO_CALLED.get(code, ())
        zones.setdefault(name, Zone(name, country, [_folded(each) for each in called if each]))
    return list(zones.values())


def _rows(table: str) -> list[list[str]]:
    lines = resources.files("tzdata.zoneinfo").joinpath(table).read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


def _folded(text: str) -> str:
    """Without case, accents, spaces or punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", text.replace("&", "and")).casefold())
