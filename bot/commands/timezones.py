"""Reads and suggests time zones, by their city or their country."""

import re
import unicodedata
from collections import defaultdict
from datetime import UTC, datetime, timedelta, tzinfo
from functools import cache
from importlib import resources
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from bot.poker.language import Language, Sentence, say, speaking, spoken
from bot.poker.reading import tidy
from bot.poker.refusal import Refusal
from bot.poker.typed_words import spellings
from bot.text.zones import SHORT_NAMES

# Only zones in these regions are offered. A zone such as EST has no summer time, and the sign in
# a name such as Etc/GMT+5 means the opposite of what people expect.
_REGIONS = "Africa America Antarctica Arctic Asia Atlantic Australia Europe Indian Pacific"
_ALSO_CALLED = {
    "AE": ["UAE"],
    "CZ": ["Czechia"],
    "KR": ["South Korea"],
    "NL": ["Holland"],
}
_ALSO_TYPED = {
    "GB": Sentence(
        "UK, Britain, United Kingdom, England, Scotland, Wales",
        context="typed words: other names and parts of the United Kingdom",
    ),
    "US": Sentence("USA", context="typed words: other names of the United States"),
}
_OFFSET = re.compile(r"(?:utc|gmt)?([+-])([0-9]{1,2}):?([0-9]{2})?")
# This goes between the parts of a suggestion's label.
_SEPARATOR = " · "


class Zone(NamedTuple):
    name: str
    country: str
    # These are the zone's name, then its city, then the names of its country, each one folded.
    aliases: list[str]

    def label(self, now: float) -> str:
        clock = f"{datetime.fromtimestamp(now, self.tz):%H:%M}"
        local_time = say("{time} now", context="the time that it is in a time zone", time=clock)
        return _SEPARATOR.join(part for part in (self.name, self.country, local_time) if part)

    @property
    def tz(self) -> tzinfo:
        return UTC if self.name == "UTC" else ZoneInfo(self.name)


def suggestions(typed: str, now: float) -> list[Zone]:
    """Returns the zones that fit what has been typed so far, with the best fits first."""
    wanted = _folded(typed)
    starting = [zone for zone in _zones() if any(name.startswith(wanted) for name in zone.aliases)]
    containing = [zone for zone in _zones() if any(wanted in name for name in zone.aliases)]
    found = *_zones_keeping(typed, now), *_zones_named(wanted), *starting, *containing
    # A zone that was found in several ways keeps its first place in the list.
    return list({zone.name: zone for zone in found}.values())


def read_zone(typed: str, now: float) -> tzinfo:
    """Returns the zone for a zone's name, a city, or a country with one time, or else refuses."""
    # The text may be the whole label of a suggestion, which starts with the zone's name.
    name = typed.partition(_SEPARATOR)[0]
    named = _zones_named(_folded(name))
    if not named and (keeping := _zones_keeping(typed, now)):
        raise Refusal(
            say(
                "Places that keep {typed} change their clocks on different days. Type it again and "
                "choose from the list, such as {zone}."
            ),
            typed=tidy(typed),
            zone=keeping[0].name,
        )
    if not named:
        raise Refusal(
            say(
                "I don't know the time zone {typed}. Type your country or a large city near you, "
                "and choose from the list."
            ),
            typed=tidy(typed),
        )
    if len({_offsets_through_the_year(zone, now) for zone in named}) > 1:
        raise Refusal(
            say("{typed} has several time zones. Type it again and choose from the list."),
            typed=tidy(typed),
        )
    return named[0].tz


def _offsets_through_the_year(zone: Zone, now: float) -> tuple[timedelta | None, ...]:
    """Returns the zone's offsets from UTC on three days that are four months apart."""
    today = datetime.fromtimestamp(now, UTC)
    moments = [today + timedelta(days=days) for days in (0, 120, 240)]
    return tuple(moment.astimezone(zone.tz).utcoffset() for moment in moments)


def _zones_keeping(typed: str, now: float) -> list[Zone]:
    """Returns the zones that keep a time such as `EST` or `UTC+2`, the best known first."""
    moment = datetime.fromtimestamp(now, UTC)
    compact = tidy(typed).lower().replace(" ", "").replace("−", "-")
    if offset := _OFFSET.fullmatch(compact):
        sign, hours, minutes = offset.groups("0")
        ahead = timedelta(hours=int(hours), minutes=int(minutes))
        if sign == "-":
            ahead = -ahead
        keeping = [zone for zone in _zones() if moment.astimezone(zone.tz).utcoffset() == ahead]
        return sorted(keeping, key=lambda zone: zone.name not in SHORT_NAMES.values())
    return [zone for zone in _zones() if zone.name == SHORT_NAMES.get(_folded(typed))]


def _zones_named(wanted: str) -> list[Zone]:
    """Returns the zones with this name or city or, if there are none, those of this country."""
    by_city = [zone for zone in _zones() if wanted in zone.aliases[:2]]
    if by_city:
        return by_city
    return [zone for zone in _zones() if wanted in zone.aliases]


def _zones() -> list[Zone]:
    return _zones_in(spoken())


@cache
def _zones_in(language: Language) -> list[Zone]:
    """Returns every zone, in tzdata's order, which puts a country's most populous zones early."""
    countries = dict(_rows("iso3166.tab"))
    with speaking(language):
        other_names = _ALSO_CALLED | {
            code: [*spellings(each)] for code, each in _ALSO_TYPED.items()
        }
    zones = {"UTC": Zone("UTC", "", ["utc", "gmt"])}
    country_codes = defaultdict(str, {name: code for code, _, name, *_ in _rows("zone.tab")})
    older_names = (name for name in available_timezones() if name.split("/")[0] in _REGIONS.split())
    for name in [*country_codes, *sorted(older_names)]:
        code = country_codes[name]
        in_english = countries.get(code, "")
        country = language.country(code, in_english)
        aliases = (
            name,
            name.rpartition("/")[2],
            country,
            in_english,
            code,
            *other_names.get(code, ()),
        )
        zones.setdefault(name, Zone(name, country, [_folded(each) for each in aliases if each]))
    return list(zones.values())


def _rows(table: str) -> list[list[str]]:
    """Returns the rows of one of the tables that come with the tzdata package."""
    lines = resources.files("tzdata.zoneinfo").joinpath(table).read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


def _folded(text: str) -> str:
    """Returns the text without case, accents, spaces or punctuation, for comparing names."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", text.replace("&", "and")).casefold())
