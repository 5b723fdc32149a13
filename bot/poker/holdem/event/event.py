"""What people and time do to an event, whatever its form.

Each change returns the next event. One that is too late changes nothing.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from bot.poker.hand import Player
from bot.poker.holdem.entrant import Entrant
from bot.poker.holdem.event.dealing import advance_event, ended, settled, started, timed
from bot.poker.holdem.event.roster import OPENER
from bot.poker.holdem.event.stages import Ending, EventStage, HostAction, Notice, Pause
from bot.poker.holdem.event.state import State
from bot.poker.holdem.event.terms import Terms
from bot.poker.holdem.table import Phase, Turn
from bot.poker.outage import Outage
from bot.poker.permissions import Actor, Power
from bot.poker.refusal import Refusal


@dataclass(frozen=True, kw_only=True)
class Event(State):
    """Always whole, with every table and entrant."""

    def opened_by(self, player: Player, computers: int, interaction_id: int, now: float) -> Self:
        opener = Entrant(OPENER, player)
        event = self.with_entrant(opener).with_computers(computers)
        return event.form.lobby.joined(event, opener, interaction_id, now)

    def with_computers(self, how_many: int) -> Self:
        event = self
        for _ in range(how_many):
            if len(event.waiting) >= self.form.most_entrants:
                raise Refusal(f"All {self.form.most_entrants} seats are taken.")
            last = max((each.computer or 0 for each in event.entrants.values()), default=0)
            event, computer = event.numbered(None, last + 1)
            event = event.with_entrant(computer)
        return event

    def join(self, player: Player, interaction_id: int, now: float) -> Self:
        """Enters, checks in or comes back, whichever is left to do."""
        known = self.entrant_of(player)
        if known and self.holds(known):
            return self.back(player, now)
        has_entered = known and known.is_in and self.is_on
        if not has_entered and (reason := self.why_not_join(player)):
            raise Refusal(reason)
        event, entrant = (self, known) if known else self.numbered(player)
        entrant = replace(entrant.present(), out=None)
        if self.is_before_start:
            return self.form.lobby.joined(event.with_entrant(entrant), entrant, interaction_id, now)
        return advance_event(self.form.entry.admitted(event, entrant, now), now)

    def back(self, player: Player, now: float) -> Self:
        """Any press shows that its player is there, and that the table can be reached again."""
        event, entrant = self, self.entrant_of(player)
        if entrant and entrant.is_in:
            event = event.with_entrant(entrant.present())
        for table in event.tables:
            if table.stalled_since:
                event = event.with_table(table.restarted(now))
        return self if event == self else advance_event(event, now)

    def leave(self, player: Player, now: float) -> Self:
        entrant = self.entrant_of(player)
        return self._left(entrant, now) if entrant else self

    def add_computer(self, actor: Actor, interaction_id: int, now: float) -> Self:
        if not self.is_before_start:
            return self
        self.require(actor, Power.START, now)
        event = self.with_computers(1)
        return self.form.lobby.joined(event, event.entrants[event.last_entry], interaction_id, now)

    def start(self, actor: Actor, interaction_id: int, now: float) -> Self:
        if not self.is_before_start:
            return self
        self.require(actor, Power.START, now)
        if not self.has_enough:
            raise Refusal("It takes two players. Wait for someone to join, or add a computer.")
        return started(self, interaction_id, now)

    def set_paused(self, actor: Actor, paused: bool, now: float) -> Self:
        self.require(actor, Power.PAUSE)
        if self.stage is not EventStage.PLAYING or paused == self.is_paused_by_a_host:
            return self
        if not paused:
            event = replace(self, pause=None)
        elif self.allows(actor, Power.MANAGE):
            event = replace(self, pause=Pause.ASKED)
        elif self.brief_pauses_left:
            event = replace(self, pause=Pause.BRIEF, brief_pauses_left=self.brief_pauses_left - 1)
        else:
            raise Refusal("You have used both of your pauses. A manager can still pause play.")
        action = HostAction.PAUSED if paused else HostAction.RESUMED
        notice = Notice(action, actor.player, self.hands)
        return advance_event(replace(event, since=now, notice=notice), now)

    def remove(self, actor: Actor, entry: int, now: float) -> Self:
        self.require(actor, Power.MANAGE)
        entrant = self.entrants.get(entry)
        if entrant is None or not entrant.is_in or not self.is_on:
            raise Refusal("They have gone already, so nobody was removed.")
        barred = replace(entrant, barred=True)
        notice = Notice(HostAction.REMOVED, actor.player, self.hands, entry)
        return replace(self.with_entrant(barred), notice=notice)._left(barred, now)

    def end_early(self, now: float, how: Ending = Ending.BY_MANAGER) -> Self:
        """A manager's doing."""
        if not self.is_on:
            return self
        return ended(self, Ending.NEVER_STARTED if self.is_before_start else how, now)

    def with_terms(self, terms: Terms, computers: int) -> Self:
        """Before its start. The people who have entered stay."""
        event = replace(self, terms=terms)
        entered = [each for each in self.waiting if not each.is_person]
        for spare in entered[computers:]:
            event = event.without(spare)
        return event.with_computers(computers - len(entered))

    def resumed(self, outage: Outage) -> Self:
        """An outage counts as no time played, and whoever is to act gets a whole clock again."""
        now = outage.until
        if self.stage is not EventStage.PLAYING:
            event = replace(self, since=outage.postponed(self.since))
            return self.form.lobby.after_outage(event, outage) if self.is_on else event
        event, since = self, outage.postponed(self.since)
        if outage.since is None and self.pause is not Pause.BREAK:
            since = now
        if self.running_since is not None:
            last_seen = max(self.running_since, *(table.since for table in self.tables))
            began = last_seen if outage.since is None else outage.since
            # This is less than nothing if a press during the outage has had some of it counted.
            played = max(0, self.played + began - self.running_since)
            event = replace(self, played=played, running_since=now)
        tables = tuple(table.restarted(now) for table in self.tables)
        return replace(event, since=since, tables=tables)

    def costs_a_player(self, now: float) -> bool:
        """Whether what is due now would be unfair if their press could not be heard."""
        return self.is_on and (
            now >= self.own_deadline or any(table.is_out_of_time(now) for table in self.tables)
        )

    def at(self, now: float, reached: Callable[[Turn], float | None] = lambda _: 0) -> Self:
        """`reached` is when a turn reached its player, or None if it has not."""
        if now < self.deadline or not self.is_on:
            return self
        if self.is_before_start:
            return self.form.lobby.at_deadline(self, now)
        if now >= self.given_up_at:
            return ended(self, Ending.UNFINISHED, now)
        event = timed(self, now)
        for table in sorted(self.tables, key=lambda each: each.deadline):
            if table.phase is Phase.RESULT and now >= table.deadline:
                event = settled(event, table, now)
            elif table.turn:
                event = event.with_table(table.at(now, reached(table.turn)))
        return advance_event(event, now)

    def _left(self, entrant: Entrant, now: float) -> Self:
        if not (self.is_on and entrant.is_in):
            return self
        if table := self.table_of(entrant):
            if table.phase is Phase.RESULT:
                # Someone whom the result on show knocks out does not lose a place by leaving.
                paid = settled(self, table, now)
                if paid.entrants[entrant.entry].out:
                    return advance_event(paid, now)
            event = self.with_table(table.leave(entrant.entry, self.next_leaver(), now))
        elif entrant.bought_in or entrant.barred:
            event = self.benched(replace(entrant, out=self.next_exit()))
        else:
            event = self.without(entrant)
        return (
            self.form.lobby.left(event, now) if self.is_before_start else advance_event(event, now)
        )
