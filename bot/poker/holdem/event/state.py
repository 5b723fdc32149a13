"""An event at one moment, and the questions that each part of its form must answer."""

import math
from dataclasses import dataclass, field
from typing import Protocol, TypeVar

from bot.poker.hand import Player
from bot.poker.holdem.betting import Stakes
from bot.poker.holdem.entrant import Entrant
from bot.poker.holdem.event import ladders
from bot.poker.holdem.event.part_states import CheckInState, DropInState, LevelState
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
from bot.poker.holdem.event.terms import HouseRules, Terms
from bot.poker.holdem.seating import Seating
from bot.poker.holdem.table import Table
from bot.poker.holdem.variant import BY_NAME, Variant
from bot.poker.language import say
from bot.poker.outage import Outage
from bot.poker.permissions import OPENER_PRIORITY_SECONDS, Actor, Permissions, Power, Role

# A function that is given an `Event` returns an `Event`, although it only knows of `State`.
S = TypeVar("S", bound="State")


class Lobby(Protocol):
    """Decides when an event starts, and with whom."""

    def deadline(self, event: "State") -> float:
        """Returns the time at which `at_deadline` is due."""

    def is_ready(self, event: "State", entrant: Entrant) -> bool:
        """Says whether the entrant would be dealt in if the event started now."""

    def after_join(self, event: S, entrant: Entrant, interaction_id: int, now: float) -> S:
        """Responds to an entrant who has joined, or who has pressed again to check in."""

    def after_leave(self, event: S, now: float) -> S: ...

    def at_deadline(self, event: S, now: float) -> S: ...

    def after_outage(self, event: S, outage: Outage) -> S: ...


class Structure(Protocol):
    """Decides when the blinds rise, and when there is a break."""

    def level(self, event: "State") -> int:
        """Returns the present level of the blinds, counted from 0."""

    def deadline(self, event: "State") -> float:
        """Returns when the clock next changes the level or the break, or else infinity."""

    def between_hands(self, event: S, now: float) -> S:
        """Does what the time played calls for, such as beginning or ending a break."""


class Entry(Protocol):
    """Decides who may come in, leave and come back, and where they sit."""

    def why_not(self, event: "State", entrant: Entrant | None) -> str | None:
        """Returns the reason why someone may not come in, if any. A newcomer is given as None."""

    def must_remember(self, entrant: Entrant) -> bool:
        """Says whether deleting their data would let the entrant in again, against the rules."""

    def admit(self, event: S, entrant: Entrant, now: float) -> S:
        """Lets an entrant in after the start."""

    def remove_departed(self, event: S) -> S:
        """Takes from the idle tables the players who are leaving or have been knocked out."""

    def between_hands(self, event: S, now: float) -> S:
        """Seats, moves or tops up players before the next hands are dealt."""

    def deadline(self, event: "State") -> float:
        """Returns when the time to come in or to come back next runs out, or else infinity."""

    def holds_back(self, event: "State", table: Table) -> bool:
        """Says whether this idle table must wait for another before it deals."""

    def waits_for_players(self, event: "State") -> bool:
        """Says whether play must pause until someone joins or comes back."""

    def ending(self, event: "State") -> Ending | None:
        """Returns the reason why the event must end now, or None if it goes on."""


class Scoring(Protocol):
    """Decides the places and the points."""

    @property
    def gives_places(self) -> bool: ...

    def results(self, event: "State") -> dict[int, Result]:
        """Returns the result of each contestant, by entry."""


@dataclass(frozen=True, kw_only=True)
class Form:
    """The fixed rules of one form of play. Nothing in a form changes during an event."""

    # The database stores this name.
    name: str
    # These are the starting chips and the seconds for a turn, unless the host chooses others.
    chips: int
    clock: int = 45
    most_entrants: int
    # Only events of such a form can count towards a season.
    is_league_night: bool = False
    lobby: Lobby
    structure: Structure
    entry: Entry
    scoring: Scoring
    permissions: Permissions
    rules: HouseRules = field(default_factory=HouseRules)


@dataclass(frozen=True, kw_only=True)
class State(Roster):
    """Answers every question about an event. Its subclass `Event` adds the ways to change one."""

    number: int
    seed: bytes = field(repr=False)
    form: Form
    terms: Terms
    # This is when the lobby opened, when a pause last began or ended, or when the event ended.
    since: float
    stage: EventStage = EventStage.LOBBY
    # The cards follow from the seed and this id, which is that of the press that started play.
    interaction_id: int = 0
    # This many hands have been dealt so far, at all the tables together.
    hands: int = 0
    pause: Pause | None = None
    brief_pauses_left: int = BRIEF_PAUSES
    ending: Ending | None = None
    notice: Notice | None = None
    # There had been `played` seconds of play at the time `running_since`. That time is None while
    # the event's clock is stopped.
    played: float = 0
    running_since: float | None = None

    # The parts of the form remember these.
    check_in: CheckInState = field(default_factory=CheckInState)
    levels: LevelState = field(default_factory=LevelState)
    drop_in: DropInState = field(default_factory=DropInState)
    # The event has waited for a last re-entry, and nobody came.
    entry_has_closed: bool = False

    @property
    def is_before_start(self) -> bool:
        return self.stage in (EventStage.LOBBY, EventStage.CHECK_IN)

    @property
    def is_on(self) -> bool:
        """Says whether the event has yet to end, whether or not it has started."""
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

    @property
    def first_step(self) -> int:
        """Returns the step of the smooth ladder at which the blinds begin."""
        return ladders.first_step(self.terms.chips) if self.form.rules.skips_small_blinds else 0

    def stakes_at(self, level: int) -> Stakes:
        if self.terms.blinds:
            return Stakes(self.terms.blinds)
        if self.form.rules.has_smooth_ladder:
            stakes = ladders.smooth(level, self.first_step)
        else:
            stakes = ladders.steep(level)
        return stakes if self.variant.has_antes else Stakes(stakes.blinds)

    @property
    def starters(self) -> list[Entrant]:
        """Returns those who would be dealt in if the event started now."""
        return [entrant for entrant in self.waiting if self.is_ready(entrant)]

    @property
    def has_enough(self) -> bool:
        """Says whether the event could start now, which takes two players, one a person."""
        return len(self.starters) > 1 and any(each.is_person for each in self.starters)

    @property
    def deadline(self) -> float:
        """Returns the time at which something next happens without a press."""
        return min([self.own_deadline, *(table.deadline for table in self.tables)])

    @property
    def own_deadline(self) -> float:
        """Returns the event's next deadline, leaving out those of its tables."""
        if self.stage is EventStage.OVER:
            return self.since
        if self.is_before_start:
            return self.form.lobby.deadline(self)
        return min(
            self.given_up_at,
            self.brief_pause_ends_at,
            self.form.structure.deadline(self),
            self.form.entry.deadline(self),
        )

    @property
    def given_up_at(self) -> float:
        """Returns when the event ends unfinished if play does not resume, or else infinity."""
        stopped_since = [table.stalled_since for table in self.tables if table.stalled_since]
        if self.pause not in (None, Pause.BRIEF):
            stopped_since.append(self.since)
        return min(stopped_since, default=math.inf) + LONGEST_WAIT_SECONDS

    @property
    def brief_pause_ends_at(self) -> float:
        return self.since + BRIEF_PAUSE_LASTS if self.pause is Pause.BRIEF else math.inf

    @property
    def is_paused_by_a_host(self) -> bool:
        return self.pause in (Pause.ASKED, Pause.BRIEF)

    def is_ready(self, entrant: Entrant) -> bool:
        """Says whether the entrant would be dealt in if the event started now."""
        return self.form.lobby.is_ready(self, entrant)

    def holds(self, entrant: Entrant) -> bool:
        """Says whether this event keeps the entrant from playing in another in the same server.

        Someone who has entered a tournament may play elsewhere until they check in.
        """
        is_ready = self.stage is EventStage.PLAYING or self.is_ready(entrant)
        return entrant.is_in and self.is_on and is_ready

    def why_not_join(self, player: Player) -> str | None:
        entrant = self.entrant_of(player)
        if entrant and entrant.barred and self.is_on:
            return say("A manager removed you, so you cannot come back.")
        return self.form.entry.why_not(self, entrant)

    def results(self) -> dict[int, Result]:
        return self.form.scoring.results(self)

    def allows(self, actor: Actor, power: Power, now: float = 0) -> bool:
        return self.form.permissions.allows(actor, power, self._role(actor, now))

    def require(self, actor: Actor, power: Power, now: float = 0) -> None:
        self.form.permissions.require(actor, power, self._role(actor, now))

    def new_table(self, number: int, *seats: Entrant) -> Table:
        return Table(number, self.terms.clock, self.form.rules.time_bank_seconds, Seating(seats))

    def _role(self, actor: Actor, now: float) -> Role:
        opener = self.entrants.get(OPENER)
        entrant = self.entrant_of(actor.player)
        defers_to = None
        if opener and opener.is_in and now < self.since + OPENER_PRIORITY_SECONDS:
            defers_to = opener.player
        return Role(
            is_opener=entrant is not None and entrant is opener and not entrant.has_left,
            is_playing=entrant is not None and entrant.is_in,
            defers_to=defers_to,
        )
