"""Who sits where at one table, and how the blinds go round as people come and go."""

from dataclasses import dataclass, replace

from bot.poker.holdem.entrant import Entrant

SEATS = 9
GONE = 0  # in place of the entry that paid the last big blind, once it has left the table


@dataclass(frozen=True)
class Seating:
    seats: tuple[Entrant, ...] = ()  # clockwise
    due: int | None = None  # the entry that is next for the big blind; at first, the first seat
    big_blind: int | None = None  # the entry that paid the last one

    def seat(self, entry: int) -> Entrant:
        return next(seat for seat in self.seats if seat.entry == entry)

    @property
    def in_turn(self) -> tuple[Entrant, ...]:
        """Clockwise from whoever is next for the big blind."""
        return self.seats[self._due_place :] + self.seats[: self._due_place]

    def with_seat(self, changed: Entrant) -> "Seating":
        seats = (changed if seat.entry == changed.entry else seat for seat in self.seats)
        return replace(self, seats=tuple(seats))

    def with_newcomer(self, newcomer: Entrant, hands_to_wait: int = 0) -> "Seating":
        """For the big blind. With none, that is at its left."""
        place = self._due_place + hands_to_wait
        place -= len(self.seats) if place > len(self.seats) else 0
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
        """With the blinds moved on; the players from the button's left; and if one pays the small.

        Whoever paid the last big blind pays the small one. If they have gone, nobody does.
        """
        big, *others = [seat for seat in self.in_turn if seat.can_play]
        after_big = self.seats[(self.seats.index(big) + 1) % len(self.seats)]
        moved_on = replace(self, due=after_big.entry, big_blind=big.entry)
        if len(others) == 1:
            return moved_on, [big, *others], True
        if self.big_blind in (None, others[-1].entry):
            return moved_on, [others[-1], big, *others[:-1]], True
        return moved_on, [big, *others], False

    @property
    def _due_place(self) -> int:
        return next((place for place, seat in enumerate(self.seats) if seat.entry == self.due), 0)
