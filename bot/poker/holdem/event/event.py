"""What people and time do to an event, whatever its form.

Each method returns the next event. A request that comes too late returns the event unchanged.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from bot.poker.hand import Player
from bot.poker.holdem.entrant import Entrant
from bot.poker.holdem.event.dealing import (
    advance_event,
    end_event,
    pay_out_hand,
    start_event,
    update_time_played,
)
from bot.poker.holdem.event.roster import OPENER
from bot.poker.holdem.event.stages import Ending, EventStage, HostAction, Notice, Pause
from bot.poker.holdem.event.state import State
from bot.poker.holdem.event.terms import Terms
from bot.poker.holdem.table import Phase, Turn
from bot.poker.language import say, say_count
from bot.poker.outage import Outage
from bot.poker.permissions import Actor, Power
from bot.poker.refusal import Refusal


@dataclass(frozen=True, kw_only=True)
class Event(State):
    """An event that can be changed. It always holds every one of its tables and entrants."""

    def opened_by(self, player: Player, computers: int, interaction_id: int, now: float) -> Self:
        """Puts the opener and their computers into an empty event."""
        opener = Entrant(OPENER, player)
        event = self.with_entrant(opener).with_computers(computers)
        return event.form.lobby.after_join(event, opener, interaction_id, now)

    def with_computers(self, how_many: int) -> Self:
        event = self
        for _ in range(how_many):
            if len(event.waiting) >= self.form.most_entrants:
                seats = self.form.most_entrants
                raise Refusal(
                    say_count("All {count} seat is taken.", "All {count} seats are taken.", seats)
                )
            last_computer = max((each.computer or 0 for each in event.entrants.values()), default=0)
            event, computer = event.new_entrant(None, last_computer + 1)
            event = event.with_entrant(computer)
        return event

    def join(self, player: Player, interaction_id: int, now: float) -> Self:
        """Enters the player, checks them in or marks them as back, whichever is left to do."""
        entrant = self.entrant_of(player)
        if entrant and self.holds(entrant):
            return self.back(player, now)
        has_entered = entrant is not None and entrant.is_in and self.is_on
        if not has_entered and (reason := self.why_not_join(player)):
            raise Refusal(reason)
        event = self
        if entrant is None:
            event, entrant = self.new_entrant(player)
        entrant = replace(entrant.present(), out=None)
        if self.is_before_start:
            event = event.with_entrant(entrant)
            return self.form.lobby.after_join(event, entrant, interaction_id, now)
        return advance_event(self.form.entry.admit(event, entrant, now), now)

    def back(self, player: Player, now: float) -> Self:
        """Marks the player as present, and restarts any table whose turn had not been delivered.

        Any press shows both that its player is there and that Discord can be reached again.
        """
        event = self
        entrant = self.entrant_of(player)
        if entrant and entrant.is_in:
            event = event.with_entrant(entrant.present())
        for table in event.tables:
            if table.stalled_since:
                event = event.with_table(table.restarted(now))
        if event == self:
            return self
        return advance_event(event, now)

    def leave(self, player: Player, now: float) -> Self:
        entrant = self.entrant_of(player)
        if entrant is None:
            return self
        return self._take_out(entrant, now)

    def add_computer(self, actor: Actor, interaction_id: int, now: float) -> Self:
        if not self.is_before_start:
            return self
        self.require(actor, Power.START, now)
        event = self.with_computers(1)
        computer = event.entrants[event.last_entry]
        return self.form.lobby.after_join(event, computer, interaction_id, now)

    def start(self, actor: Actor, interaction_id: int, now: float) -> Self:
        if not self.is_before_start:
            return self
        self.require(actor, Power.START, now)
        if not self.has_enough:
            raise Refusal(say("It takes two players. Wait for someone to join, or add a computer."))
        return start_event(self, interaction_id, now)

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
            raise Refusal(say("You have used both of your pauses. A manager can still pause play."))
        action = HostAction.PAUSED if paused else HostAction.RESUMED
        notice = Notice(action, actor.player, self.hands)
        return advance_event(replace(event, since=now, notice=notice), now)

    def remove(self, actor: Actor, entry: int, now: float) -> Self:
        """Removes an entrant at a manager's request, and bars them from coming back."""
        self.require(actor, Power.MANAGE)
        entrant = self.entrants.get(entry)
        if entrant is None or not entrant.is_in or not self.is_on:
            raise Refusal(say("They have gone already, so nobody was removed."))
        barred = replace(entrant, barred=True)
        notice = Notice(HostAction.REMOVED, actor.player, self.hands, entry)
        event = replace(self.with_entrant(barred), notice=notice)
        return event._take_out(barred, now)

    def end_early(self, now: float, how: Ending = Ending.BY_MANAGER) -> Self:
        """Ends the event at once. The caller checks that whoever asked is allowed to."""
        if not self.is_on:
            return self
        if self.is_before_start:
            return end_event(self, Ending.NEVER_STARTED, now)
        return end_event(self, how, now)

    def with_terms(self, terms: Terms, computers: int) -> Self:
        """Changes the terms and the number of computers before the start. The people stay."""
        event = replace(self, terms=terms)
        present_computers = [entrant for entrant in self.waiting if not entrant.is_person]
        for spare in present_computers[computers:]:
            event = event.without(spare)
        return event.with_computers(computers - len(present_computers))

    def resumed(self, outage: Outage) -> Self:
        """Makes up for an outage: it is not time played, and each turn gets a whole clock again."""
        since = outage.postponed(self.since)
        if self.stage is not EventStage.PLAYING:
            event = replace(self, since=since)
            if self.is_before_start:
                return self.form.lobby.after_outage(event, outage)
            return event
        now = outage.until
        if outage.since is None and self.pause is not Pause.BREAK:
            # Nobody knows how much of the wait was lost, so it starts again.
            since = now
        tables = tuple(table.restarted(now) for table in self.tables)
        return replace(self._with_time_played_before(outage), since=since, tables=tables)

    def costs_a_player(self, now: float) -> bool:
        """Says whether what is due now would be unfair to a player whose press was not heard."""
        if not self.is_on:
            return False
        return now >= self.own_deadline or any(table.is_out_of_time(now) for table in self.tables)

    def at(self, now: float, reached: Callable[[Turn], float | None] = lambda _: 0) -> Self:
        """Does whatever is due at this time.

        `reached` returns the time at which a turn reached its player, or None if it has not.
        """
        if now < self.deadline or not self.is_on:
            return self
        if self.is_before_start:
            return self.form.lobby.at_deadline(self, now)
        has_waited_in_vain = any(
            table.is_untimed and table.is_out_of_time(now) for table in self.tables
        )
        if now >= self.given_up_at or has_waited_in_vain:
            return end_event(self, Ending.UNFINISHED, now)
        event = update_time_played(self, now)
        for table in sorted(self.tables, key=lambda each: each.deadline):
            if table.phase is Phase.RESULT and now >= table.deadline:
                event = pay_out_hand(event, table, now)
            elif table.turn:
                event = event.with_table(table.at(now, reached(table.turn)))
        return advance_event(event, now)

    def _with_time_played_before(self, outage: Outage) -> Self:
        """Counts the time played up to the start of an outage, and counts on from its end."""
        if self.running_since is None:
            return self
        began = outage.since
        if began is None:
            began = max([self.running_since, *(table.since for table in self.tables)])
        # The difference is negative if a press during the outage had part of it counted as play.
        played = max(0, self.played + began - self.running_since)
        return replace(self, played=played, running_since=outage.until)

    def _take_out(self, entrant: Entrant, now: float) -> Self:
        if not (self.is_on and entrant.is_in):
            return self
        if table := self.table_of(entrant):
            if table.phase is Phase.RESULT:
                # A player who is knocked out by the result on show loses no place by leaving.
                paid_out = pay_out_hand(self, table, now)
                if paid_out.entrants[entrant.entry].out:
                    return advance_event(paid_out, now)
            event = self.with_table(table.leave(entrant.entry, self.next_leaver(), now))
        elif entrant.bought_in or entrant.barred:
            event = self.benched(replace(entrant, out=self.next_exit()))
        else:
            event = self.without(entrant)
        if self.is_before_start:
            return self.form.lobby.after_leave(event, now)
        return advance_event(event, now)
