"""An event at one moment, and the questions that each part of its form answers.

Nothing outside a part asks which one it is. A part that has something to remember keeps it in
its own fields, and changes them through `with_parts`.
"""

import math
from dataclasses import dataclass, field, replace
from typing import Any, Protocol, Self, TypeVar

from bot.poker.hand import Player
from bot.poker.holdem.betting import Stakes
from bot.poker.holdem.entrant import Entrant
from bot.poker.holdem.event.roster import OPENER, Roster
from bot.poker.holdem.event.stages import (
    BRIEF_PAUSE_LASTS,
    BRIEF_PAUSES,
    LONGEST_WAIT_SECONDS,
    Ending,
    EventStage,
    Notice,
    Pause,
    Result,
)
from bot.poker.holdem.event.terms import Terms
from bot.poker.holdem.seating import Seating
from bot.poker.holdem.table import Table
from bot.poker.holdem.variant import BY_NAME, Variant
from bot.poker.outage import Outage
from bot.poker.permissions import OPENER_PRIORITY_SECONDS, Actor, Permissions, Power, Role

S = TypeVar("S", bound="State")


class Lobby(Protocol):
    """When it starts, and with whom."""

    def deadline(self, event: "State") -> float: ...

    def is_ready(self, entrant: Entrant) -> bool:
        """To be dealt in at the start."""

    def joined(self, event: S, entrant: Entrant, interaction_id: int, now: float) -> S:
        """After someone has come in, or has pressed to again."""

    def left(self, event: S, now: float) -> S: ...

    def at_deadline(self, event: S, now: float) -> S: ...

    def after_outage(self, event: S, outage: Outage) -> S: ...


class Structure(Protocol):
    """The blinds now, and when they next rise."""

    def level(self, event: "State") -> int:
        """From 0."""

    def stakes(self, level: int) -> Stakes: ...

    def deadline(self, event: "State") -> float: ...

    def between_hands(self, event: S, now: float) -> S:
        """With a break begun or ended, if one is due to."""


class Entry(Protocol):
    """Who may come in, leave and come back, and where they sit."""

    def why_not(self, event: "State", entrant: Entrant | None) -> str | None:
        """They may not come in. None for the entrant is a newcomer."""

    def must_remember(self, entrant: Entrant) -> bool:
        """Whether deleting them would let them in again, where the rules do not."""

    def admitted(self, event: S, entrant: Entrant, now: float) -> S:
        """After the start."""

    def cleared(self, event: S) -> S:
        """With the idle tables' leavers gone, and their players who have no chips seen to."""

    def between_hands(self, event: S, now: float) -> S:
        """Seats people at the idle tables, or moves them on."""

    def deadline(self, event: "State") -> float: ...

    def holds_back(self, event: "State", table: Table) -> bool:
        """Whether this idle table must wait for another."""

    def waits_for_players(self, event: "State") -> bool: ...

    def ending(self, event: "State") -> Ending | None:
        """Once nobody more can play."""


class Scoring(Protocol):
    """Places and points."""

    @property
    def gives_places(self) -> bool: ...

    def results(self, event: "State") -> dict[int, Result]:
        """By entry, once it is over."""


@dataclass(frozen=True)
class Patience:
    """With players who are slow, or gone."""

    time_bank: int = 0  # seconds
    removes_absent: bool = True


@dataclass(frozen=True, kw_only=True)
class Form:
    name: str  # as stored
    chips: int  # this and the clock, unless the host chooses
    clock: int = 45
    most_entrants: int
    is_league_night: bool = False  # whether a season counts it
    lobby: Lobby
    structure: Structure
    entry: Entry
    patience: Patience = Patience()
    scoring: Scoring
    permissions: Permissions


@dataclass(frozen=True, kw_only=True)
class State(Roster):
    """All that can be asked of an event. `Event` adds what can be done to one."""

    number: int
    seed: bytes = field(repr=False)
    form: Form
    terms: Terms
    since: float  # when the lobby opened, the pause began, or it ended
    stage: EventStage = EventStage.LOBBY
    interaction_id: int = 0  # of the press that started it
    hands: int = 0  # dealt so far, at all its tables
    pause: Pause | None = None
    brief_pauses_left: int = BRIEF_PAUSES
    ending: Ending | None = None
    notice: Notice | None = None
    played: float = 0  # seconds of play, up to `running_since`
    running_since: float | None = None  # None while that time stands still

    @property
    def is_before_start(self) -> bool:
        return self.stage in (EventStage.LOBBY, EventStage.CHECK_IN)

    @property
    def is_on(self) -> bool:
        return self.stage is not EventStage.OVER

    @property
    def variant(self) -> Variant:
        return BY_NAME[self.terms.variant]

    @property
    def level(self) -> int:
        return self.form.structure.level(self)

    @property
    def stakes(self) -> Stakes:
        return self.stakes_at(self.level)

    def stakes_at(self, level: int) -> Stakes:
        stakes = self.form.structure.stakes(level)
        return stakes if self.variant.has_antes else Stakes(stakes.blinds)

    @property
    def starters(self) -> list[Entrant]:
        return [entrant for entrant in self.waiting if self.form.lobby.is_ready(entrant)]

    @property
    def has_enough(self) -> bool:
        return len(self.starters) > 1 and any(each.is_person for each in self.starters)

    @property
    def deadline(self) -> float:
        """When something next happens by itself."""
        return min([self.own_deadline, *(table.deadline for table in self.tables)])

    @property
    def own_deadline(self) -> float:
        """Apart from its tables'."""
        form = self.form
        if self.stage is EventStage.OVER:
            return self.since
        if self.is_before_start:
            return form.lobby.deadline(self)
        parts = form.structure.deadline(self), form.entry.deadline(self)
        return min(self.given_up_at, self.brief_pause_ends_at, *parts)

    @property
    def given_up_at(self) -> float:
        waits = [table.stalled_since for table in self.tables if table.stalled_since]
        if self.pause not in (None, Pause.BRIEF):
            waits.append(self.since)
        return min(waits, default=math.inf) + LONGEST_WAIT_SECONDS

    @property
    def brief_pause_ends_at(self) -> float:
        return self.since + BRIEF_PAUSE_LASTS if self.pause is Pause.BRIEF else math.inf

    @property
    def is_paused_by_a_host(self) -> bool:
        return self.pause in (Pause.ASKED, Pause.BRIEF)

    def holds(self, entrant: Entrant) -> bool:
        """Whether this is the one place in the server where they are playing."""
        is_ready = self.stage is EventStage.PLAYING or self.form.lobby.is_ready(entrant)
        return entrant.is_in and self.is_on and is_ready

    def why_not_join(self, player: Player) -> str | None:
        entrant = self.entrant_of(player)
        if entrant and entrant.barred and self.is_on:
            return "A manager removed you, so you cannot come back."
        return self.form.entry.why_not(self, entrant)

    def results(self) -> dict[int, Result]:
        return self.form.scoring.results(self)

    def allows(self, actor: Actor, power: Power, now: float = 0) -> bool:
        return self.form.permissions.allows(actor, power, self._role(actor, now))

    def require(self, actor: Actor, power: Power, now: float = 0) -> None:
        self.form.permissions.require(actor, power, self._role(actor, now))

    def new_table(self, number: int, *seats: Entrant) -> Table:
        return Table(number, self.terms.clock, self.form.patience.time_bank, Seating(seats))

    def with_parts(self, **parts: Any) -> Self:
        return replace(self, form=replace(self.form, **parts))

    def _role(self, actor: Actor, now: float) -> Role:
        opener, entrant = self.entrants.get(OPENER), self.entrant_of(actor.player)
        has_first_say = opener and opener.is_in and now < self.since + OPENER_PRIORITY_SECONDS
        return Role(
            is_opener=bool(entrant and entrant is opener and not entrant.has_left),
            is_playing=bool(entrant and entrant.is_in),
            defers_to=opener.player if opener and has_first_say else None,
        )
