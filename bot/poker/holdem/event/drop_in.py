"""Entry to a drop-in table: people come and go, wait in line for a seat, and top up."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bot.poker.hand import Player
from bot.poker.holdem.entrant import Entrant, News
from bot.poker.holdem.event.dealing import advance_event
from bot.poker.holdem.event.stages import Ending
from bot.poker.holdem.event.state import S, State
from bot.poker.holdem.seating import SEATS
from bot.poker.holdem.table import Table

MOST_HANDS = 1000
TOP_UP_WITHIN = 2 * 60  # seconds, for someone with no chips to keep their seat
SEAT_HELD_FOR = 10 * 60  # seconds, for someone who sits out


@dataclass(frozen=True)
class ComeAndGo:
    # All by entry. One waits for a seat, or with no chips for their own top-up.
    waiting_since: Mapping[int, float] = field(default_factory=dict)
    wants_top_up: frozenset[int] = frozenset()
    sat_out_at: Mapping[int, float] = field(default_factory=dict)  # until they ask to sit in

    @staticmethod
    def of(event: State) -> "ComeAndGo":
        assert isinstance(event.form.entry, ComeAndGo), "only a drop-in table has it"
        return event.form.entry

    def why_not(self, event: State, entrant: Entrant | None) -> str | None:
        if not event.is_on:
            return "This table has closed."
        if entrant and entrant.leaving:
            return "You are leaving. Join again when this hand has ended."
        return None

    def must_remember(self, entrant: Entrant) -> bool:
        return entrant.barred

    def admitted(self, event: S, entrant: Entrant, now: float) -> S:
        if not event.waiting and len(event.seated) < SEATS:
            return _given_seat(event, entrant)
        last = max([now, *(self.waiting_since.get(each.entry, 0) for each in event.waiting)])
        return _waiting(event.with_entrant(entrant), entrant, since=last + 0.001)

    def cleared(self, event: S) -> S:
        for seat in [seat for table in event.idle_tables for seat in table.seats if seat.leaving]:
            event = _stood_up(event, seat)
        return event

    def between_hands(self, event: S, now: float) -> S:
        for table in event.idle_tables:
            for seat in table.seats:
                event = self._restocked(event, seat, now)
                event = self._seen_to_if_sitting_out(event, event.entrants[seat.entry], now)
            event = _with_room_for_people(event)
        for entrant in queue(event)[: SEATS - len(event.seated)]:
            event = _given_seat(event, replace(entrant, news=News.SEATED))
        return event

    def deadline(self, event: State) -> float:
        seats = (seat for table in event.idle_tables for seat in table.seats)
        return min(map(self.loses_seat_at, seats), default=math.inf)

    def loses_seat_at(self, seat: Entrant) -> float:
        return min(
            self.waiting_since.get(seat.entry, math.inf) + TOP_UP_WITHIN,
            self.sat_out_at.get(seat.entry, math.inf) + SEAT_HELD_FOR,
        )

    def holds_back(self, event: State, table: Table) -> bool:
        return False

    def waits_for_players(self, event: State) -> bool:
        ready = [seat for seat in event.seated if seat.can_play]
        return len(ready) < 2 or not any(seat.is_person for seat in ready)

    def ending(self, event: State) -> Ending | None:
        if event.hands >= MOST_HANDS and event.idle_tables:
            return Ending.LAST_HAND
        return None if event.people_in else Ending.NO_PEOPLE

    def _restocked(self, event: S, seat: Entrant, now: float) -> S:
        """Someone who has sat out with no chips comes back in on the big blind."""
        wants_top_up, since = seat.entry in self.wants_top_up, self.waiting_since.get(seat.entry)
        if wants_top_up and not seat.chips and seat.last_hand != event.hands:
            return _given_seat(event, seat)
        if wants_top_up or not seat.is_person:
            return _served(event, seat).with_entrant(seat.topped_up(event.terms.chips))
        if seat.chips:
            return event
        if since is None:
            return _waiting(event, seat, since=now)
        return _stood_up(event, seat) if now >= since + TOP_UP_WITHIN else event

    def _seen_to_if_sitting_out(self, event: S, seat: Entrant, now: float) -> S:
        """Someone who has missed a hand comes back in on the big blind."""
        if not seat.sits_out:
            return event
        if seat.entry in self.sat_out_at:
            return _stood_up(event, seat) if now >= self.loses_seat_at(seat) else event
        back, [table] = replace(seat, sits_out=False), event.tables
        has_missed = seat.last_hand != event.hands
        return event.seated_at(table.number, back) if has_missed else event.with_entrant(back)


def queue(event: State) -> list[Entrant]:
    """Those who wait for a seat, in order."""
    since = ComeAndGo.of(event).waiting_since
    return sorted(event.waiting, key=lambda entrant: since.get(entrant.entry, 0))


def top_up(event: S, player: Player, now: float) -> S:
    """Made when the table is next between hands."""
    seat, entry = event.entrant_of(player), ComeAndGo.of(event)
    if not (seat and event.table_of(seat) and event.holds(seat)):
        return event
    asked = event.with_parts(entry=replace(entry, wants_top_up=entry.wants_top_up | {seat.entry}))
    return advance_event(asked.with_entrant(seat.present()), now)


def sit_out(event: S, player: Player, sits_out: bool, now: float) -> S:
    """Or sit in again. Either holds from the next hand."""
    seat = event.entrant_of(player)
    if not (seat and event.table_of(seat) and event.holds(seat)):
        return event
    since = ComeAndGo.of(event).sat_out_at.get(seat.entry, now)
    event = event.with_entrant(replace(seat, sits_out=seat.sits_out or sits_out))
    return advance_event(_sitting_out(event, seat, since if sits_out else None), now)


def _with_room_for_people(event: S) -> S:
    computers = [seat for seat in event.seated if not seat.is_person]
    while computers and len(event.seated) + len(event.waiting) > SEATS:
        event = _stood_up(event, computers.pop())
    return event


def _given_seat(event: S, entrant: Entrant) -> S:
    [table] = event.tables
    return _served(event, entrant).seated_at(table.number, entrant.topped_up(event.terms.chips))


def _stood_up(event: S, seat: Entrant) -> S:
    """Their chips go with them, and come back with them."""
    gone = replace(seat, leaving=0, news=None, sits_out=False, out=event.next_exit())
    return _sitting_out(_served(event, seat), seat, since=None).benched(gone)


def _sitting_out(event: S, seat: Entrant, since: float | None) -> S:
    entry = ComeAndGo.of(event)
    times = {**entry.sat_out_at, seat.entry: since}
    sitting_out = {each: at for each, at in times.items() if at is not None}
    return event.with_parts(entry=replace(entry, sat_out_at=sitting_out))


def _waiting(event: S, entrant: Entrant, since: float) -> S:
    entry = ComeAndGo.of(event)
    waits = {**entry.waiting_since, entrant.entry: since}
    return event.with_parts(entry=replace(entry, waiting_since=waits))


def _served(event: S, entrant: Entrant) -> S:
    """They wait for nothing any more."""
    entry = ComeAndGo.of(event)
    waits = {each: since for each, since in entry.waiting_since.items() if each != entrant.entry}
    wants = entry.wants_top_up - {entrant.entry}
    return event.with_parts(entry=replace(entry, waiting_since=waits, wants_top_up=wants))
