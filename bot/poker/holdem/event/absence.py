"""Counts how long each player has been away, and removes those who stay away too long."""

from dataclasses import replace

from bot.poker.holdem.entrant import Entrant
from bot.poker.holdem.event.state import State
from bot.poker.holdem.table import Table

# A player loses their seat once they have been away for both this many hands and this long.
AWAY_HANDS = 10
AWAY_SECONDS = 5 * 60
# A player is warned after being away for this many hands.
WARNED_AFTER = 5


def count_missed_hand(event: State, table: Table) -> Table:
    """Counts a finished hand against each absent player, who leaves if it was one too many."""
    if not event.form.rules.removes_absent:
        return table
    leaving_order = event.next_leaver()
    for seat in table.seats:
        if seat.away and seat.away_from is None:
            table = table.with_seat(replace(seat, away_from=event.played))
        elif seat.away_from is not None and not seat.leaving:
            seat = replace(seat, away_hands=seat.away_hands + 1)
            hands_left, seconds_left = allowance_left(event, seat)
            if hands_left == 0 and seconds_left == 0:
                seat = replace(seat, leaving=leaving_order)
            table = table.with_seat(seat)
    return table


def allowance_left(event: State, seat: Entrant) -> tuple[int, float]:
    """Returns the hands and the seconds of play for which an absent player keeps their seat."""
    seconds_away = 0 if seat.away_from is None else event.played - seat.away_from
    return max(0, AWAY_HANDS - seat.away_hands), max(0, AWAY_SECONDS - seconds_away)


def is_everyone_away(event: State) -> bool:
    people = [seat for seat in event.seated if seat.is_person and seat.is_in and seat.can_play]
    return bool(people) and all(seat.away for seat in people)
