"""A tournament: up to ten tables, with blinds that rise by time, and a start that can be set."""

import math
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Self

from bot.poker.hand import Player
from bot.poker.holdem.entrant import Entrant, News
from bot.poker.holdem.forms.event import Asker, Ending, Pause, Stage
from bot.poker.holdem.forms.knockout import Knockout
from bot.poker.holdem.seating import SEATS
from bot.poker.holdem.table import Table
from bot.poker.refusal import Refusal

# All in seconds.
CHECK_IN = 10 * 60
GRACE = 5 * 60  # that it waits past its start for a second player
MISSED_AFTER = 60 * 60  # past its start, for a bot that was down
UNSCHEDULED_WAITS = 60 * 60  # for `Start`
BREAK_EVERY, BREAK_LASTS = 60 * 60, 5 * 60

NEEDS_PERMISSION = "That needs the Manage Server or Manage Events permission."


@dataclass(frozen=True, kw_only=True)
class Tournament(Knockout):
    FORM = "tournament"
    MOST_ENTRANTS = 90
    IS_LEAGUE_NIGHT = True

    starts_at: int | None = None  # None where the host presses `Start`
    weekly: str | None = None  # this week's usual start, by the server's clock: 2027-01-15T20:00
    is_late: bool = False  # its start has come, and it waits for a second player
    breaks: int = 0  # begun so far

    @property
    def level(self) -> int:
        return int(self.played // self._level_lasts)

    @property
    def next_level_at(self) -> float:
        """If play goes on until then."""
        return self._when_played((self.level + 1) * self._level_lasts)

    @property
    def next_break_at(self) -> float:
        return self._when_played((self.breaks + 1) * BREAK_EVERY)

    @property
    def own_deadline(self) -> float:
        if self.is_before_start:
            return self._lobby_deadline
        if self.pause is Pause.BREAK:
            return self.since + BREAK_LASTS
        return min(super().own_deadline, self.next_level_at, self.next_break_at)

    def holds(self, entrant: Entrant) -> bool:
        """An entry for next week keeps nobody from playing today."""
        return entrant.checked_in and super().holds(entrant)

    def is_manager(self, asker: Asker) -> bool:
        return asker.manages_server or asker.manages_events

    def require_manager(self, asker: Asker) -> None:
        if not self.is_manager(asker):
            raise Refusal(NEEDS_PERMISSION)

    def scheduled(self, starts_at: int | None, now: float) -> Self:
        """Check-ins are for one start, so a new start needs new ones."""
        if not self.is_before_start:
            return self
        is_soon = starts_at is None or now >= starts_at - CHECK_IN
        return replace(
            self,
            stage=Stage.CHECK_IN if is_soon else Stage.LOBBY,
            starts_at=starts_at,
            is_late=False,
            bench=tuple(replace(each, checked_in=not each.is_person) for each in self.bench),
        )

    def weekly_from(self, start: datetime, now: float) -> Self:
        usual = start.replace(tzinfo=None).isoformat(timespec="minutes")
        return replace(self, weekly=usual).scheduled(int(start.timestamp()), now)

    def last_of_series(self, now: float) -> Self:
        """One that has begun is played to its end."""
        event = replace(self, weekly=None)
        return event.end_early(now) if self.is_before_start else event

    def join(self, player: Player, interaction_id: int, now: float) -> Self:
        """Enters, checks in or re-enters, whichever is left to do."""
        entrant = self.entrant_of(player)
        has_entered = entrant and entrant.is_in and self.is_on
        if not has_entered and (reason := self.why_not_join(player)):
            raise Refusal(reason)
        entrant = entrant or self._new_entrant(player)
        if self.holds(entrant):
            return self.back(player, now)
        if self.stage is Stage.LOBBY:
            return self.with_entrant(entrant)
        entrant = replace(entrant.present(), checked_in=True, out=None)
        if self.stage is Stage.CHECK_IN:
            event = replace(self.with_entrant(entrant), interaction_id=interaction_id)
            return event._lobby_at(now) if self.is_late else event
        return self._at_smallest_table(entrant.topped_up(self.terms.chips))._moved_on(now)

    def resumed(self, now: float) -> Self:
        if not self.is_before_start or self.starts_at is None or now < self.starts_at:
            return super().resumed(now)
        if now >= self.starts_at + MISSED_AFTER:
            return self._ended(Ending.MISSED, now)
        return self.scheduled(int(now) + CHECK_IN, now)

    @property
    def _level_lasts(self) -> int:
        return self.terms.pace.minutes_a_level * 60

    def _when_played(self, seconds: float) -> float:
        if self.running_since is None:
            return math.inf
        return self.running_since + seconds - self.played

    @property
    def _lobby_deadline(self) -> float:
        if self.starts_at is None:
            return self.since + UNSCHEDULED_WAITS
        if self.stage is Stage.LOBBY:
            return self.starts_at - CHECK_IN
        return self.starts_at + (GRACE if self.is_late else 0)

    @property
    def _lobby_is_empty(self) -> bool:
        return False  # it is the host's, whoever has entered

    @property
    def _starters(self) -> list[Entrant]:
        return [entrant for entrant in self.waiting if entrant.checked_in]

    def _require_starter(self, asker: Asker, now: float) -> None:
        self.require_manager(asker)

    def _may_reenter(self, entrant: Entrant) -> bool:
        entries = entrant.given // self.terms.chips
        return bool(entrant.out) and not entrant.leaving and entries <= self.terms.reentries

    def _lobby_at(self, now: float) -> Self:
        if self.starts_at is None:
            return super()._lobby_at(now)
        if self.stage is Stage.LOBBY:
            return replace(self, stage=Stage.CHECK_IN)
        if self._has_enough:
            return self._started(self.interaction_id, now)
        if now < self.starts_at + GRACE:
            return replace(self, is_late=True)
        return self._ended(Ending.TOO_FEW, now)

    def _between_hands(self, now: float) -> Self:
        event = self
        if self.played >= (self.breaks + 1) * BREAK_EVERY and self.pause is not Pause.ASKED:
            event = replace(self, breaks=self.breaks + 1, pause=Pause.BREAK, since=now)
        while (balanced := event._with_one_move()) is not event:
            event = balanced
        return event

    def _with_one_move(self) -> Self:
        """Only from an idle table, so that nobody is moved in the middle of a hand."""
        for table in sorted(self._idle_tables, key=lambda each: (len(each.seats), -each.number)):
            if 0 < len(self.seated) <= SEATS * (len(self.tables) - 1):
                event = replace(self, tables=tuple(t for t in self.tables if t is not table))
                for seat in table.seating.in_turn:
                    event = event._at_smallest_table(replace(seat, news=News.MOVED))
                return event
            if len(table.seats) >= len(self._smallest_table.seats) + 2:
                moved = replace(table.seating.in_turn[0], news=News.MOVED)
                return self._seated_at(self._smallest_table.number, moved)
        return self

    @property
    def _smallest_table(self) -> Table:
        return min(self.tables, key=lambda table: len(table.seats))

    def _at_smallest_table(self, entrant: Entrant) -> Self:
        event = self
        if len(self._smallest_table.seats) == SEATS:
            unused = min(set(range(1, len(self.tables) + 2)) - {t.number for t in self.tables})
            event = self.with_table(Table(unused, self.terms.clock))
        return event._seated_at(event._smallest_table.number, entrant)

    def _pause(self, now: float) -> Pause | None:
        if self.pause is Pause.BREAK and now < self.since + BREAK_LASTS:
            return Pause.BREAK
        return super()._pause(now)
