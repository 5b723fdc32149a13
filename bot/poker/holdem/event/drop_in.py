"""The entry rules of a drop-in table: people come and go, wait in line for a seat, and top up."""

import math
from dataclasses import dataclass, replace

from bot.poker.hand import Player
from bot.poker.holdem.entrant import Entrant, News
from bot.poker.holdem.event.dealing import advance_event
from bot.poker.holdem.event.stages import Ending
from bot.poker.holdem.event.state import S, State
from bot.poker.holdem.seating import SEATS
from bot.poker.holdem.table import Table
from bot.poker.language import say

MOST_HANDS = 1000
# A player with no chips keeps their seat for this many seconds.
TOP_UP_WITHIN = 2 * 60
_LONGEST_SIT_OUT_SECONDS = 10 * 60


@dataclass(frozen=True)
class ComeAndGo:
    """The `Entry` of a drop-in table."""

    def why_not(self, event: State, entrant: Entrant | None) -> str | None:
        if not event.is_on:
            return say("This table has closed.")
        if entrant and entrant.leaving:
            return say("You are leaving. Join again when this hand has ended.")
        return None

    def must_remember(self, entrant: Entrant) -> bool:
        return entrant.barred

    def admit(self, event: S, entrant: Entrant, now: float) -> S:
        if not event.waiting and len(event.seated) < SEATS:
            return _give_seat(event, entrant)
        # The newcomer goes to the back of the line, even if the clock has been set back.
        times = [event.drop_in.waiting_since.get(each.entry, 0) for each in event.waiting]
        since = max([now, *times]) + 0.001
        event = event.with_entrant(entrant)
        return replace(event, drop_in=event.drop_in.with_wait(entrant.entry, since))

    def remove_departed(self, event: S) -> S:
        leavers = [seat for table in event.idle_tables for seat in table.seats if seat.leaving]
        for seat in leavers:
            event = _stand_up(event, seat)
        return event

    def between_hands(self, event: S, now: float) -> S:
        for table in event.idle_tables:
            for seat in table.seats:
                event = _update_chips(event, seat, now)
                event = _update_sit_out(event, event.entrants[seat.entry], now)
            event = _make_room_for_people(event)
        free_seats = SEATS - len(event.seated)
        for entrant in queue(event)[:free_seats]:
            event = _give_seat(event, replace(entrant, news=News.SEATED))
        return event

    def deadline(self, event: State) -> float:
        seats = (seat for table in event.idle_tables for seat in table.seats)
        return min((loses_seat_at(event, seat) for seat in seats), default=math.inf)

    def holds_back(self, event: State, table: Table) -> bool:
        return False

    def waits_for_players(self, event: State) -> bool:
        ready = [seat for seat in event.seated if seat.can_play]
        return len(ready) < 2 or not any(seat.is_person for seat in ready)

    def ending(self, event: State) -> Ending | None:
        if event.hands >= MOST_HANDS and event.idle_tables:
            return Ending.LAST_HAND
        if not event.people_in:
            return Ending.NO_PEOPLE
        return None


def queue(event: State) -> list[Entrant]:
    """Returns the entrants who are waiting for a seat, with the next to get one first."""
    waiting_since = event.drop_in.waiting_since
    return sorted(event.waiting, key=lambda entrant: waiting_since.get(entrant.entry, 0))


def loses_seat_at(event: State, seat: Entrant) -> float:
    """Returns when a player who has no chips or sits out loses their seat, or else infinity."""
    return min(
        event.drop_in.waiting_since.get(seat.entry, math.inf) + TOP_UP_WITHIN,
        event.drop_in.sat_out_at.get(seat.entry, math.inf) + _LONGEST_SIT_OUT_SECONDS,
    )


def top_up(event: S, player: Player, now: float) -> S:
    """Records a request for a top-up, which is made when the table is next between hands."""
    seat = _seat_of(event, player)
    if seat is None:
        return event
    event = replace(event, drop_in=event.drop_in.with_top_up_request(seat.entry))
    return advance_event(event.with_entrant(seat.present()), now)


def sit_out(event: S, player: Player, sits_out: bool, now: float) -> S:
    """Has a player sit out, or sit in again, from the next hand."""
    seat = _seat_of(event, player)
    if seat is None:
        return event
    if sits_out:
        event = event.with_entrant(replace(seat, sits_out=True))
        event = replace(event, drop_in=event.drop_in.with_sit_out(seat.entry, now))
    else:
        event = replace(event, drop_in=event.drop_in.without_sit_out(seat.entry))
    return advance_event(event, now)


def _seat_of(event: State, player: Player) -> Entrant | None:
    """Returns the player's seat, or None if they have none or are leaving it."""
    seat = event.entrant_of(player)
    if seat and event.table_of(seat) and event.holds(seat):
        return seat
    return None


def _update_chips(event: S, seat: Entrant, now: float) -> S:
    """Tops up a seat, or starts or ends the time that a player with no chips has to top up."""
    wants_top_up = seat.entry in event.drop_in.wants_top_up
    if wants_top_up and not seat.chips and seat.last_hand != event.hands:
        # A player who has missed a hand comes back in on the big blind.
        return _give_seat(event, seat)
    if wants_top_up or not seat.is_person:
        return _end_wait(event, seat).with_entrant(seat.topped_up(event.terms.chips))
    if seat.chips:
        return event
    without_chips_since = event.drop_in.waiting_since.get(seat.entry)
    if without_chips_since is None:
        return replace(event, drop_in=event.drop_in.with_wait(seat.entry, now))
    if now >= without_chips_since + TOP_UP_WITHIN:
        return _stand_up(event, seat)
    return event


def _update_sit_out(event: S, seat: Entrant, now: float) -> S:
    """Removes a player who has sat out too long, or brings back one who has asked to sit in."""
    if not seat.sits_out:
        return event
    if seat.entry in event.drop_in.sat_out_at:
        if now >= loses_seat_at(event, seat):
            return _stand_up(event, seat)
        return event
    returning = replace(seat, sits_out=False)
    if seat.last_hand == event.hands:
        return event.with_entrant(returning)
    # A player who has missed a hand comes back in on the big blind.
    [table] = event.tables
    return event.seated_at(table.number, returning)


def _make_room_for_people(event: S) -> S:
    computers = [seat for seat in event.seated if not seat.is_person]
    while computers and len(event.seated) + len(event.waiting) > SEATS:
        event = _stand_up(event, computers.pop())
    return event


def _give_seat(event: S, entrant: Entrant) -> S:
    [table] = event.tables
    return _end_wait(event, entrant).seated_at(table.number, entrant.topped_up(event.terms.chips))


def _stand_up(event: S, seat: Entrant) -> S:
    """Takes a player from the table. They keep their chips, and bring them back if they return."""
    gone = replace(seat, leaving=0, news=None, sits_out=False, out=event.next_exit())
    drop_in = event.drop_in.without_wait(seat.entry).without_sit_out(seat.entry)
    return replace(event, drop_in=drop_in).benched(gone)


def _end_wait(event: S, entrant: Entrant) -> S:
    return replace(event, drop_in=event.drop_in.without_wait(entrant.entry))
