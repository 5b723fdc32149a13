"""Players who are away, and when they have left."""

from dataclasses import replace

from bot.poker.holdem.entrant import Entrant
from bot.poker.holdem.event.state import State
from bot.poker.holdem.table import Table

AWAY_HANDS, AWAY_SECONDS = 10, 5 * 60  # after both of which an away player has left
WARNED_AFTER = 5  # hands


def counted(event: State, table: Table) -> Table:
    """After a hand: one more for each who is away, and those away too long are leaving."""
    if not event.form.patience.removes_absent:
        return table
    order = event.next_leaver()
    for seat in table.seats:
        if seat.away and seat.away_from is None:
            table = table.with_seat(replace(seat, away_from=event.played))
        elif seat.away_from is not None and not seat.leaving:
            seat = replace(seat, away_hands=seat.away_hands + 1)
            table = table.with_seat(
                replace(seat, leaving=0 if any(allowance_left(event, seat)) else order)
            )
    return table


def allowance_left(event: State, seat: Entrant) -> tuple[int, float]:
    """The hands and the seconds of play for which an away player keeps their seat."""
    away_for = 0 if seat.away_from is None else event.played - seat.away_from
    return max(0, AWAY_HANDS - seat.away_hands), max(0, AWAY_SECONDS - away_for)


def is_everyone_away(event: State) -> bool:
    people = [each for each in event.seated if each.is_person and each.is_in and each.can_play]
    return bool(people) and all(each.away for each in people)
