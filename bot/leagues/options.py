"""What a host has asked for. It fits in a button's id, so a question can carry it."""

from typing import Any, NamedTuple

from bot.leagues.store.nights import NightPlan
from bot.poker.holdem.event.forms import TOURNAMENT
from bot.poker.holdem.event.terms import Pace, Terms
from bot.poker.holdem.variant import BY_VERSION

LONGEST_NAME = 30  # that leaves room for the rest
USUAL = NightPlan(Terms(Pace.NORMAL, TOURNAMENT.clock, TOURNAMENT.chips))


class NightOptions(NamedTuple):
    """None leaves a thing as it is."""

    starts_at: int | None = None
    is_weekly: int | None = None  # then the start, and being a friendly, hold for later weeks too
    hours: int | None = None  # which gives the pace
    clock: int | None = None
    chips: int | None = None
    reentries: int | None = None
    open_cards: int | None = None
    version: int | None = None  # which gives the variant
    computers: int | None = None
    is_friendly: int | None = None
    role_id: int | None = None  # 0 for none
    name: str | None = None

    def over(self, plan: NightPlan) -> NightPlan:
        given = {name: value for name, value in self._asdict().items() if value is not None}
        given["pace"] = next((p for p in Pace if p.hours == self.hours), plan.terms.pace)
        given["variant"] = BY_VERSION[self.version].name if self.version else plan.terms.variant
        terms = plan.terms._replace(**{f: given[f] for f in Terms._fields if f in given})
        plan = plan._replace(terms=terms, **{f: given[f] for f in NightPlan._fields if f in given})
        return plan._replace(role_id=plan.role_id or None)

    def packed(self) -> str:
        numbers = ("" if each is None else f"{each:x}" for each in self[:-1])
        return ":".join((*numbers, self.name or ""))

    @staticmethod
    def unpacked(packed: str) -> "NightOptions":
        *numbers, name = packed.split(":", len(NightOptions._fields) - 1)
        given: list[Any] = [int(each, 16) if each else None for each in numbers]
        return NightOptions(*given)._replace(name=name or None)
