"""A drop-in table: people come and go, the blinds stay, and all that counts is each one's net."""

from dataclasses import dataclass, replace
from typing import Self

from bot.poker.hand import Player
from bot.poker.holdem.entrant import Entrant, News
from bot.poker.holdem.forms.event import Ending, Event, Pause, Result, Stage
from bot.poker.holdem.hand import Hand
from bot.poker.holdem.seating import SEATS
from bot.poker.holdem.table import Table
from bot.poker.refusal import Refusal

MOST_HANDS = 1000
TOP_UP_WITHIN = 2 * 60  # seconds, for someone with no chips to keep their seat


@dataclass(frozen=True, kw_only=True)
class DropIn(Event):
    FORM = "drop-in"
    CHIPS = 2000

    @property
    def level(self) -> int:
        return 0

    @property
    def queue(self) -> list[Entrant]:
        """Those who wait for a seat, in order."""
        return sorted(self.waiting, key=lambda entrant: entrant.waiting_since or 0)

    @property
    def own_deadline(self) -> float:
        broke = [seat.waiting_since for table in self._idle_tables for seat in table.seats]
        seats_lapse = [since + TOP_UP_WITHIN for since in broke if since is not None]
        return min([super().own_deadline, *([] if self.stage is Stage.OVER else seats_lapse)])

    def net_on_show(self, seat: Entrant) -> int:
        """With the winnings of a result that is on the table, and not yet paid."""
        table = self.table_of(seat)
        hand = table.view(seat.entry) if table else None
        if hand and hand.awards and hand.player is not None:
            return hand.stacks[hand.player] - seat.given
        return seat.net

    def why_not_join(self, player: Player) -> str | None:
        entrant = self.entrant_of(player)
        if self.stage is Stage.OVER:
            return "This table has closed."
        if entrant and entrant.barred:
            return "A manager removed you, so you cannot come back."
        if entrant and entrant.leaving:
            return "You are leaving. Join again when this hand has ended."
        return None

    def join(self, player: Player, interaction_id: int, now: float) -> Self:
        entrant = self.entrant_of(player)
        if entrant and self.holds(entrant):
            return self.back(player, now)
        if reason := self.why_not_join(player):
            raise Refusal(reason)
        entrant = replace((entrant or self._new_entrant(player)).present(), out=None)
        if self.is_before_start:
            return self.with_entrant(entrant).start_if_ready(interaction_id, now)
        if not self.waiting and len(self.seated) < SEATS:
            return self._given_seat(entrant)._moved_on(now)
        last = max([now, *(each.waiting_since or 0 for each in self.waiting)])
        return self.with_entrant(replace(entrant, waiting_since=last + 0.001))._moved_on(now)

    def start_if_ready(self, interaction_id: int, now: float) -> Self:
        is_ready = self.is_before_start and self._has_enough
        return self._started(interaction_id, now) if is_ready else self

    def top_up(self, player: Player, now: float) -> Self:
        """Made when the table is next between hands."""
        seat = self.entrant_of(player)
        if not (seat and self.table_of(seat) and self.holds(seat)):
            return self
        return self.with_entrant(replace(seat.present(), wants_top_up=True))._moved_on(now)

    def results(self) -> dict[int, Result]:
        return {entrant.entry: Result() for entrant in self.contestants}

    def _cleared(self, table: Table, hand: Hand | None, now: float) -> Self:
        event = self
        for seat in table.seats:
            if seat.leaving:
                event = event._stood_up(seat)
        return event

    def _between_hands(self, now: float) -> Self:
        event = self
        for table in self._idle_tables:
            for seat in table.seats:
                event = event._restocked(seat, now)
            event = event._with_room_for_people()
        for entrant in event.queue[: SEATS - len(event.seated)]:
            event = event._given_seat(replace(entrant, news=News.SEATED))
        return event

    def _restocked(self, seat: Entrant, now: float) -> Self:
        """Someone who has sat out with no chips comes back in on the big blind."""
        if seat.wants_top_up and not seat.chips and seat.last_hand != self.hands:
            return self._given_seat(seat)
        if seat.wants_top_up or not seat.is_person:
            return self.with_entrant(seat.topped_up(self.terms.chips))
        if seat.chips:
            return self
        if seat.waiting_since is None:
            return self.with_entrant(replace(seat, waiting_since=now))
        return self._stood_up(seat) if now >= seat.waiting_since + TOP_UP_WITHIN else self

    def _with_room_for_people(self) -> Self:
        event, computers = self, [seat for seat in self.seated if not seat.is_person]
        while computers and len(event.seated) + len(event.waiting) > SEATS:
            event = event._stood_up(computers.pop())
        return event

    def _given_seat(self, entrant: Entrant) -> Self:
        [table] = self.tables
        return self._seated_at(table.number, entrant.topped_up(self.terms.chips))

    def _stood_up(self, seat: Entrant) -> Self:
        """Their chips go with them, and come back with them."""
        gone = replace(seat, leaving=0, wants_top_up=False, waiting_since=None, news=None)
        return self._benched(replace(gone, out=self._next_exit()))

    def _ending(self) -> Ending | None:
        if self.hands >= MOST_HANDS and self._idle_tables:
            return Ending.LAST_HAND
        return super()._ending()

    def _pause(self, now: float) -> Pause | None:
        with_chips = [seat for seat in self.seated if seat.chips]
        nobody_to_play = len(with_chips) < 2 or not any(seat.is_person for seat in with_chips)
        if nobody_to_play and self.pause is not Pause.ASKED:
            return Pause.ALONE
        return super()._pause(now)
