"""The options that a manager gives for a night or a league.

They can be packed into a button's id, so the button that confirms a change carries the change.
"""

from datetime import tzinfo
from functools import cache
from importlib import resources
from typing import Any, NamedTuple, TypeVar
from zlib import crc32

from bot.leagues.repeat import Repeat
from bot.leagues.schedule import Schedule
from bot.leagues.store.nights import NightPlan
from bot.poker.holdem.event.forms import TOURNAMENT
from bot.poker.holdem.event.terms import Pace, Terms
from bot.poker.holdem.variant import BY_VERSION

T = TypeVar("T")

# A button's id holds 100 characters, and a name of this length leaves room for the other options.
LONGEST_NAME = 30
NO_ROLE = 0
DEFAULT_PLAN = NightPlan(Terms(Pace.NORMAL, TOURNAMENT.clock, TOURNAMENT.chips))

_ZONE_CODES = 16**5
_PACES_BY_HOURS = {pace.hours: pace for pace in Pace}


class NightOptions(NamedTuple):
    """An option that is None leaves its setting as it is.

    To pack small, every option but the zone and the name is a number: 1 and 0 stand for yes and
    no, `hours` stands for the pace, and `version` for the variant. Buttons that have been posted
    depend on the order of the fields.
    """

    starts_at: int | None = None
    # With this option, the start time and being a friendly hold for later nights too.
    repeat: Repeat | None = None
    # A league keeps its hour in this time zone, such as "America/New_York". It is used only with
    # a start time and a repeat, and None then stands for the server's zone.
    zone: str | None = None
    hours: int | None = None
    clock: int | None = None
    chips: int | None = None
    reentries: int | None = None
    open_cards: int | None = None
    version: int | None = None
    computers: int | None = None
    is_friendly: int | None = None
    # `NO_ROLE` stops the reminders.
    role_id: int | None = None
    name: str | None = None

    def applied_to(self, plan: NightPlan) -> NightPlan:
        old = plan.terms
        terms = Terms(
            pace=_PACES_BY_HOURS[self.hours] if self.hours else old.pace,
            clock=_given_or(self.clock, old.clock),
            chips=_given_or(self.chips, old.chips),
            reentries=_given_or(self.reentries, old.reentries),
            open_cards=bool(_given_or(self.open_cards, old.open_cards)),
            variant=BY_VERSION[self.version].name if self.version else old.variant,
        )
        return NightPlan(
            terms=terms,
            computers=_given_or(self.computers, plan.computers),
            name=_given_or(self.name, plan.name),
            role_id=None if self.role_id == NO_ROLE else _given_or(self.role_id, plan.role_id),
            is_friendly=bool(_given_or(self.is_friendly, plan.is_friendly)),
        )

    def schedule(self, server_zone: tzinfo) -> Schedule | None:
        """Returns the schedule that these options give a league, if they give one."""
        if self.starts_at and self.repeat:
            return Schedule.starting(self.starts_at, self.repeat, self.zone, server_zone)
        return None

    def packed(self) -> str:
        """Returns the numbers in hexadecimal and then the name, with colons between them."""
        numbers = self._asdict()
        del numbers["name"]
        numbers["zone"] = _zone_code(self.zone) if self.zone else None
        words = ["" if number is None else f"{number:x}" for number in numbers.values()]
        return ":".join([*words, self.name or ""])

    @staticmethod
    def unpacked(packed: str) -> "NightOptions":
        # The name comes last because it may contain colons.
        *words, name = packed.split(":", maxsplit=len(NightOptions._fields) - 1)
        numbers = [int(word, 16) if word else None for word in words]
        values: list[Any] = [*numbers, name or None]
        given = dict(zip(NightOptions._fields, values, strict=True))
        if given["repeat"] is not None:
            given["repeat"] = Repeat(given["repeat"])
        if given["zone"] is not None:
            given["zone"] = _zones_by_code()[given["zone"]]
        return NightOptions(**given)


def _zone_code(zone: str) -> int:
    """Returns a short checksum of a zone's name, which stays the same when zones are added."""
    return crc32(zone.encode()) % _ZONE_CODES


@cache
def _zones_by_code() -> dict[int, str]:
    zones = resources.files("tzdata").joinpath("zones").read_text("utf-8").split()
    return {_zone_code(zone): zone for zone in zones}


def _given_or(option: T | None, unchanged: T) -> T:
    return unchanged if option is None else option
