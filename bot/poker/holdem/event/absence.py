"""Players who are away, and when they have left."""

from dataclasses import replace

from bot.poker.holdem.event.state import State
from bot.poker.holdem.table import Table

AWAY_HANDS, AWAY_SECONDS = 10, 5 * 60  # after both of which an away player has left


def counted(event: State, table: Table) -> Table:
    """After a hand: one more for each who is away, and those away too long are leaving."""
    order = event.next_leaver()
    for seat in table.seats:
        if seat.away and seat.away_from is None:
            table = table.with_seat(replace(seat, away_from=event.played))
        elif seat.away_from is not None and not seat.leaving:
            hands = seat.away_hands + 1
            has_left = hands >= AWAY_HANDS and event.played >= seat.away_from + AWAY_SECONDS
            leaving = order if has_left else 0
            table = table.with_seat(replace(seat, away_hands=hands, leaving=leaving))
    return table


def is_everyone_away(event: State) -> bool:
    return all(each.away for each in event.seated if each.is_person and each.chips and each.is_in)
