"""What every form of play does, from its lobby to its end. A form fills in the rest.

Each change returns the next event. One that is too late changes nothing.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import partial
from typing import ClassVar, NamedTuple, Self

from bot.poker.dealer import fair_source
from bot.poker.hand import Player
from bot.poker.holdem.entrant import Entrant
from bot.poker.holdem.forms.roster import OPENER, Roster
from bot.poker.holdem.forms.terms import Terms, blinds_at
from bot.poker.holdem.hand import Hand, deal
from bot.poker.holdem.seating import SEATS, Seating
from bot.poker.holdem.table import Phase, Table, Turn
from bot.poker.refusal import Refusal

PATIENCE = 30 * 60  # seconds for a lobby to start, or a pause to end
OPENER_HAS = 3 * 60  # seconds in which a lobby is theirs alone to start
AWAY_HANDS, AWAY_SECONDS = 10, 5 * 60  # after both of which an away player has left

_LATE = 3  # seconds past a deadline from which the bot cannot have been there


class Stage(StrEnum):
    LOBBY = "lobby"
    CHECK_IN = "check-in"
    PLAYING = "playing"
    OVER = "over"


class Pause(StrEnum):
    """Why no new hand is dealt."""

    ASKED = "asked"
    AWAY = "away"
    ALONE = "alone"
    BREAK = "break"


class Ending(StrEnum):
    WON = "won"
    NEVER_STARTED = "never-started"
    TOO_FEW = "too-few"
    MISSED = "missed"
    ABANDONED = "abandoned"
    NO_PEOPLE = "no-people"
    BY_MANAGER = "by-manager"
    LAST_HAND = "last-hand"


class Asker(NamedTuple):
    player: Player
    manages_server: bool = False
    manages_events: bool = False


class Deed(StrEnum):
    PAUSED = "paused"
    RESUMED = "resumed"
    REMOVED = "removed"


class Notice(NamedTuple):
    """The last thing that a host did, for the table to say."""

    deed: Deed
    by: Player
    hand: int  # how many had been dealt
    entry: int | None = None  # to whom


class Result(NamedTuple):
    place: int | None = None
    points: int | None = None  # None if it does not count for them


@dataclass(frozen=True, kw_only=True)
class Event(Roster, ABC):
    FORM: ClassVar[str]  # as stored
    CHIPS: ClassVar[int] = 1500  # unless the host chooses
    MOST_ENTRANTS: ClassVar[int] = SEATS
    IS_LEAGUE_NIGHT: ClassVar[bool] = False  # whether a season counts it

    number: int
    seed: bytes = field(repr=False)
    terms: Terms
    since: float  # when the lobby opened, the pause began, or it ended
    stage: Stage = Stage.LOBBY
    interaction_id: int = 0  # of the press that started it
    hands: int = 0  # dealt so far, at all its tables
    pause: Pause | None = None
    ending: Ending | None = None
    notice: Notice | None = None
    played: float = 0  # seconds of play, up to `running_since`
    running_since: float | None = None  # None while that time stands still

    @property
    @abstractmethod
    def level(self) -> int:
        """Of the blinds, from 0."""

    @abstractmethod
    def join(self, player: Player, interaction_id: int, now: float) -> Self: ...

    @abstractmethod
    def why_not_join(self, player: Player) -> str | None: ...

    @abstractmethod
    def results(self) -> dict[int, Result]:
        """By entry, once it is over."""

    @abstractmethod
    def _cleared(self, table: Table, hand: Hand | None, now: float) -> Self:
        """An idle table, with its leavers gone and those whom `hand` left with no chips seen to."""

    @property
    def is_before_start(self) -> bool:
        return self.stage in (Stage.LOBBY, Stage.CHECK_IN)

    @property
    def is_on(self) -> bool:
        return self.stage is not Stage.OVER

    @property
    def deadline(self) -> float:
        """When something next happens by itself."""
        return min([self.own_deadline, *(table.deadline for table in self.tables)])

    @property
    def own_deadline(self) -> float:
        if self.stage is Stage.OVER:
            return self.since
        return self._given_up_at

    def holds(self, entrant: Entrant) -> bool:
        """Whether this is the one place in the server where they are playing."""
        return entrant.is_in and self.is_on

    def must_remember(self, entrant: Entrant) -> bool:
        """Whether deleting them would let them in again, where the rules do not."""
        return entrant.barred

    def is_manager(self, asker: Asker) -> bool:
        return asker.manages_server

    def is_host(self, asker: Asker) -> bool:
        opener = self.entrants.get(OPENER)
        return self.is_manager(asker) or bool(opener and opener.player == asker.player)

    def require_manager(self, asker: Asker) -> None:
        if not self.is_manager(asker):
            raise Refusal("That needs the Manage Server permission.")

    def opened_by(self, player: Player) -> Self:
        return self.with_entrant(Entrant(OPENER, player))

    def with_computers(self, how_many: int) -> Self:
        event = self
        for _ in range(how_many):
            if len(event.waiting) >= self.MOST_ENTRANTS:
                raise Refusal(f"All {self.MOST_ENTRANTS} seats are taken.")
            computer = 1 + max([0, *(each.computer or 0 for each in event.entrants.values())])
            event = event.with_entrant(replace(event._new_entrant(None, computer), checked_in=True))
        return event

    def add_computer(self, asker: Asker, interaction_id: int, now: float) -> Self:
        if not self.is_before_start:
            return self
        self._require_starter(asker, now)
        return self.with_computers(1).start_if_ready(interaction_id, now)

    def start(self, asker: Asker, interaction_id: int, now: float) -> Self:
        if not self.is_before_start:
            return self
        self._require_starter(asker, now)
        if not self._has_enough:
            raise Refusal("It takes two players. Wait for someone to join, or add a computer.")
        return self._started(interaction_id, now)

    def start_if_ready(self, interaction_id: int, now: float) -> Self:
        """For a form that waits for no `Start`."""
        return self

    def back(self, player: Player, now: float) -> Self:
        """Any press shows that its player is there, and that the table can be reached again."""
        event, entrant = self, self.entrant_of(player)
        if entrant and entrant.is_in:
            event = event.with_entrant(entrant.present())
        for table in event.tables:
            if table.stalled_since:
                event = event.with_table(table.restarted(now))
        return self if event == self else event._moved_on(now)

    def leave(self, player: Player, now: float) -> Self:
        entrant = self.entrant_of(player)
        return self._left(entrant, now) if entrant else self

    def remove(self, asker: Asker, entry: int, now: float) -> Self:
        self.require_manager(asker)
        entrant = self.entrants.get(entry)
        if entrant is None or not entrant.is_in or self.stage is Stage.OVER:
            return self
        barred = replace(entrant, barred=True)
        return self.with_entrant(barred)._noting(Deed.REMOVED, asker, entry)._left(barred, now)

    def set_paused(self, asker: Asker, paused: bool, now: float) -> Self:
        if not self.is_host(asker):
            raise Refusal("Only whoever opened the table, or a manager, can do that.")
        if self.stage is not Stage.PLAYING or paused == (self.pause is Pause.ASKED):
            return self
        event = replace(self, pause=Pause.ASKED if paused else None, since=now)
        return event._noting(Deed.PAUSED if paused else Deed.RESUMED, asker)._moved_on(now)

    def end_early(self, now: float) -> Self:
        """A manager's doing."""
        if self.stage is Stage.OVER:
            return self
        return self._ended(Ending.NEVER_STARTED if self.is_before_start else Ending.BY_MANAGER, now)

    def resumed(self, now: float) -> Self:
        """After an outage, which counts as no time played and folds nobody."""
        if self.stage is not Stage.PLAYING:
            return replace(self, since=min(self.since, now))
        last_seen = max([self.running_since or 0, *(table.since for table in self.tables)])
        event = self._timed(last_seen)
        return replace(
            event,
            since=now,
            running_since=None if event.running_since is None else now,
            tables=tuple(table.restarted(now) for table in event.tables),
        )

    def at(self, now: float, reached: Callable[[Turn], float | None] = lambda _: 0) -> Self:
        """`reached` is when a turn reached its player, or None if it has not."""
        if now < self.deadline or self.stage is Stage.OVER:
            return self
        if self.is_before_start:
            return self._lobby_at(now)
        if now >= self._given_up_at:
            return self._ended(Ending.ABANDONED, now)
        event = self._timed(now)
        for table in sorted(self.tables, key=lambda each: each.deadline):
            if table.phase is Phase.RESULT and now >= table.deadline:
                event = event._settled(table, now)
            elif table.turn:
                event = event.with_table(table.at(now, reached(table.turn)))
        return event._moved_on(now)

    @property
    def _given_up_at(self) -> float:
        waits = [table.stalled_since for table in self.tables if table.stalled_since]
        if self.is_before_start or self.pause:
            waits.append(self.since)
        return min(waits, default=math.inf) + PATIENCE

    @property
    def _starters(self) -> list[Entrant]:
        return self.waiting

    @property
    def _has_enough(self) -> bool:
        return len(self._starters) > 1 and any(each.is_person for each in self._starters)

    def _require_starter(self, asker: Asker, now: float) -> None:
        """The host, or anyone seated once the opener has left or has had their time."""
        opener, entrant = self.entrants.get(OPENER), self.entrant_of(asker.player)
        if self.is_host(asker):
            return
        if not (entrant and entrant.is_in):
            raise Refusal("Join the table first.")
        if opener and opener.player and opener.is_in and now < self.since + OPENER_HAS:
            only = "Only {}, who opened the table, or a manager can do that in its first 3 minutes."
            raise Refusal(only, opener.player.name)

    def _lobby_at(self, now: float) -> Self:
        return self._ended(Ending.NEVER_STARTED, now)

    def _started(self, interaction_id: int, now: float) -> Self:
        """docs/fairness.md specifies the draw for seats."""
        undrawn, below = self._starters, fair_source(self.seed, f"{interaction_id}/0")
        drawn = [undrawn.pop(below(left)) for left in range(len(undrawn), 0, -1)]
        seats = [replace(each, chips=0).topped_up(self.terms.chips) for each in drawn]
        count = math.ceil(len(seats) / SEATS)
        tables = (
            Table(index + 1, self.terms.clock, Seating(tuple(seats[index::count])))
            for index in range(count)
        )
        event = replace(
            self,
            stage=Stage.PLAYING,
            interaction_id=interaction_id,
            tables=tuple(tables),
            bench=tuple(entrant for entrant in self.bench if entrant.barred),
        )
        return event._moved_on(now)

    def _left(self, entrant: Entrant, now: float) -> Self:
        if self.stage is Stage.OVER or not entrant.is_in:
            return self
        if table := self.table_of(entrant):
            event = self.with_table(table.leave(entrant.entry, self._next_leaver, now))
        elif entrant.given or entrant.barred:
            event = self._benched(replace(entrant, out=self._next_exit()))
        else:
            event = self._without(entrant)
        return event._moved_on(now)

    @property
    def _next_leaver(self) -> int:
        return 1 + max(entrant.leaving for entrant in self.entrants.values())

    def _noting(self, deed: Deed, asker: Asker, entry: int | None = None) -> Self:
        return replace(self, notice=Notice(deed, asker.player, self.hands, entry))

    def _settled(self, table: Table, now: float) -> Self:
        """With the table's hand paid out, and those who have stayed away too long leaving."""
        idle, order = table.finished(now), self._next_leaver
        for seat in idle.seats:
            if seat.away and seat.away_from is None:
                idle = idle.with_seat(replace(seat, away_from=self.played))
            elif seat.away_from is not None and not seat.leaving:
                hands = seat.away_hands + 1
                has_left = hands >= AWAY_HANDS and self.played >= seat.away_from + AWAY_SECONDS
                leaving = order if has_left else 0
                idle = idle.with_seat(replace(seat, away_hands=hands, leaving=leaving))
        return self.with_table(idle)._cleared(idle, table.hand, now)

    def _moved_on(self, now: float) -> Self:
        """After any change: the end, a pause or the next hands, if that is what comes next."""
        if self.stage is not Stage.PLAYING:
            is_empty = self.stage is Stage.LOBBY and self._lobby_is_empty
            return self._ended(Ending.NEVER_STARTED, now) if is_empty else self
        event = self._timed(now)
        for table in self._idle_tables:
            event = event._cleared(table, None, now)
        event = event._between_hands(now)
        if ending := event._ending():
            return event._ended(ending, now)
        if (pause := event._pause(now)) is not event.pause:
            event = replace(event, pause=pause, since=now)
        for table in [] if pause else event._idle_tables:
            if sum(seat.chips > 0 for seat in table.seats) > 1:
                event = event._dealt(table, now)
        stands_still = pause or any(table.stalled_since for table in event.tables)
        return replace(event, running_since=None if stands_still else now)

    @property
    def _lobby_is_empty(self) -> bool:
        return not self.people_in

    @property
    def _idle_tables(self) -> list[Table]:
        return [table for table in self.tables if table.phase is Phase.IDLE]

    def _between_hands(self, now: float) -> Self:
        """Seats people at the idle tables, or moves them on."""
        return self

    def _ending(self) -> Ending | None:
        return None if self.people_in else Ending.NO_PEOPLE

    def _pause(self, now: float) -> Pause | None:
        if self.pause is Pause.ASKED:
            return Pause.ASKED
        here = (each for each in self.seated if each.is_person and each.chips and each.is_in)
        return Pause.AWAY if all(each.away for each in here) else None

    def _dealt(self, table: Table, now: float) -> Self:
        event = replace(self, hands=self.hands + 1)
        cards = partial(deal, self.seed, self.interaction_id, event.hands)
        table = replace(table, alone=len(self.people_in) == 1)
        return event.with_table(table.dealt(event.hands, cards, blinds_at(event.level), now))

    def _timed(self, now: float) -> Self:
        if self.running_since is None:
            return self
        seconds = max(0, min(now, self.deadline + _LATE) - self.running_since)
        return replace(self, played=self.played + seconds, running_since=now)

    def _ended(self, ending: Ending, now: float) -> Self:
        """A hand whose betting is over counts. For any other, chips stay as they were before it."""
        event = self
        for table in sorted(self.tables, key=lambda each: each.since):
            idle = table.finished(now)
            event = event.with_table(idle)._cleared(idle, table.hand, now)
        return replace(
            event,
            stage=Stage.OVER,
            ending=ending,
            since=now,
            pause=None,
            notice=None,
            running_since=None,
        )
