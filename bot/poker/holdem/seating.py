"""Keeps who sits where at one table, and moves the blinds round as people come and go.

The big blind moves on by one player each hand. The small blind and the button follow from it.
"""

from dataclasses import dataclass, replace

from bot.poker.holdem.entrant import Entrant

SEATS = 9
# This stands in for the entry that paid the last big blind, once that entrant has left the table.
GONE = 0


@dataclass(frozen=True)
class Seating:
    # The seats are in clockwise order.
    seats: tuple[Entrant, ...] = ()
    # This entry is next to pay the big blind. If it is None, the first seat is next.
    due: int | None = None
    # This entry paid the last big blind.
    big_blind: int | None = None

    def seat(self, entry: int) -> Entrant:
        return next(seat for seat in self.seats if seat.entry == entry)

    @property
    def in_turn(self) -> tuple[Entrant, ...]:
        """Returns the seats clockwise, starting with whoever is next to pay the big blind."""
        return self.seats[self._due_place :] + self.seats[: self._due_place]

    def with_seat(self, changed: Entrant) -> "Seating":
        seats = (changed if seat.entry == changed.entry else seat for seat in self.seats)
        return replace(self, seats=tuple(seats))

    def with_newcomer(self, newcomer: Entrant, hands_to_wait: int = 0) -> "Seating":
        """Seats a newcomer where the big blind will reach them after `hands_to_wait` hands."""
        place = self._due_place + hands_to_wait
        if place > len(self.seats):
            place -= len(self.seats)
        seats = (*self.seats[:place], newcomer, *self.seats[place:])
        due = self.in_turn[0] if hands_to_wait else newcomer
        return replace(self, seats=seats, due=due.entry)

    def without(self, entry: int) -> "Seating":
        return Seating(
            seats=tuple(seat for seat in self.seats if seat.entry != entry),
            due=next((seat.entry for seat in self.in_turn if seat.entry != entry), None),
            big_blind=GONE if self.big_blind == entry else self.big_blind,
        )

    def next_hand(self) -> tuple["Seating", list[Entrant], bool]:
        """Moves the blinds on for a new hand.

        Returns the new seating, the hand's players from the button's left, and whether there is a
        small blind. Whoever paid the last big blind pays the small blind. If that player is not in
        this hand, nobody pays it, unless only two players are left.
        """
        big, *others = [seat for seat in self.in_turn if seat.can_play]
        after_big = self.seats[(self.seats.index(big) + 1) % len(self.seats)]
        seating = replace(self, due=after_big.entry, big_blind=big.entry)
        if len(others) == 1:
            return seating, [big, *others], True
        if self.big_blind in (None, others[-1].entry):
            return seating, [others[-1], big, *others[:-1]], True
        return seating, [big, *others], False

    @property
    def _due_place(self) -> int:
        return next((place for place, seat in enumerate(self.seats) if seat.entry == self.due), 0)
