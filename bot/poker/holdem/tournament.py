"""Seats, chips, blinds and places: a game from one hand to the next."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from bot.poker.dealer import Below
from bot.poker.hand import Player
from bot.poker.holdem.betting import Blinds
from bot.poker.holdem.hand import Hand
from bot.poker.refusal import Refusal

STARTING_CHIPS = 1500
MOST_ENTRANTS = 9
LATE_ENTRY_LEVELS = 3
COUNTED_A_DAY = 3  # a player's games with other people that earn league points
OPENER = 1  # the entry of whoever opened the table

_SMALL_BLINDS = (10, 15, 25, 50, 75, 100, 150, 200, 300, 500)


class Pace(StrEnum):
    QUICK = "quick"
    NORMAL = "normal"
    LONG = "long"

    @property
    def hands_a_level(self) -> int:
        return {Pace.QUICK: 4, Pace.NORMAL: 8, Pace.LONG: 16}[self]


class Exit(NamedTuple):
    """When a seat went out. The greater places higher."""

    hand: int
    chips: int  # at that hand's start; 0 for a leaver, who places below anyone knocked out in it


@dataclass(frozen=True)
class Seat:
    entry: int  # counts up in the order of joining, and never changes
    player: Player | None  # None for a computer, and for someone who has been deleted
    computer: int | None = None  # which of the computers it is
    chips: int = STARTING_CHIPS  # between hands
    away: bool = False
    leaving: bool = False
    out: Exit | None = None

    @property
    def is_person(self) -> bool:
        return self.computer is None


@dataclass(frozen=True)
class Tournament:
    pace: Pace
    seats: tuple[Seat, ...] = ()  # clockwise; before the start, in the order of joining
    hand_number: int = 0
    big_blind: int | None = None  # the entry that paid the last one

    def seat(self, entry: int) -> Seat:
        return next(seat for seat in self.seats if seat.entry == entry)

    def seat_of(self, player: Player) -> Seat | None:
        return next((seat for seat in self.seats if seat.player == player), None)

    @property
    def playing(self) -> list[Seat]:
        return [seat for seat in self.seats if not seat.out]

    @property
    def people_playing(self) -> list[Seat]:
        return [seat for seat in self.playing if seat.is_person]

    @property
    def level(self) -> int:
        return max(0, self.hand_number - 1) // self.pace.hands_a_level

    @property
    def hands_until_rise(self) -> int:
        """This one included."""
        return (self.level + 1) * self.pace.hands_a_level - self.hand_number + 1

    @property
    def takes_entries(self) -> bool:
        return self.level < LATE_ENTRY_LEVELS and len(self.seats) < MOST_ENTRANTS

    def joined(self, player: Player | None, computer: int | None = None) -> "Tournament":
        """After the start, a newcomer sits at the big blind's left, and so pays the next one."""
        if player and self.seat_of(player):
            raise Refusal("Nobody enters one game twice.")
        if len(self.seats) == MOST_ENTRANTS:
            raise Refusal(f"This game has had its {MOST_ENTRANTS} players.")
        if not self.takes_entries:
            raise Refusal("It is too late to join: the blinds have risen three times.")
        entries = [seat.entry for seat in self.seats]
        # The opener's entry is never given again, so that it shows whether they have left.
        seat = Seat(max([OPENER, *entries]) + 1, player, computer)
        place = entries.index(self.big_blind) + 1 if self.big_blind else len(entries)
        return replace(self, seats=(*self.seats[:place], seat, *self.seats[place:]))

    def with_seat(self, changed: Seat) -> "Tournament":
        seats = (changed if seat.entry == changed.entry else seat for seat in self.seats)
        return replace(self, seats=tuple(seats))

    def without(self, seat: Seat) -> "Tournament":
        return replace(self, seats=tuple(other for other in self.seats if other != seat))

    def with_seats_drawn(self, below: Below) -> "Tournament":
        waiting = list(self.seats)
        return replace(self, seats=tuple(waiting.pop(below(len(waiting))) for _ in self.seats))

    def next_hand(self) -> "Tournament":
        """The big blind moves to the next seat with chips, so nobody misses it or pays twice."""
        entries = [seat.entry for seat in self.seats]
        start = entries.index(self.big_blind) + 1 if self.big_blind else 0
        payer = next(seat for seat in self.seats[start:] + self.seats[:start] if not seat.out)
        return replace(self, hand_number=self.hand_number + 1, big_blind=payer.entry)

    def from_buttons_left(self) -> list[Seat]:
        playing = self.playing
        big = [seat.entry for seat in playing].index(self.big_blind or 0)
        first = big if len(playing) == 2 else big - 1
        return playing[first:] + playing[:first]

    def settled(self, hand: Hand) -> "Tournament":
        """With the hand's winnings paid, and with its losers and leavers out."""
        settled = self
        stacks = zip(hand.entries, hand.betting.starting_stacks, hand.finishing_stacks, strict=True)
        for entry, before, after in stacks:
            seat = self.seat(entry)
            out = None if after or seat.leaving else Exit(hand.number, before)
            settled = settled.with_seat(replace(seat, chips=after, out=out))
        return settled.without_leavers(hand.number)

    def without_leavers(self, hand_number: int) -> "Tournament":
        """If nobody else has chips, the leaver with the most stays, and so has won."""
        leavers = [seat for seat in self.playing if seat.leaving]
        most = max(seat.chips for seat in self.playing)
        rest = self
        for seat in leavers:
            if len(leavers) < len(self.playing) or seat.chips < most:
                rest = rest.with_seat(replace(seat, chips=0, out=Exit(hand_number, 0)))
        return rest

    def place(self, seat: Seat) -> int:
        """Those still in go by their chips, and the rest by when they went out."""
        return 1 + sum(_standing(other) > _standing(seat) for other in self.seats)

    def points(self, seat: Seat) -> int:
        """One for each person behind. Computers neither give nor get them."""
        behind = [other for other in self.seats if _standing(other) < _standing(seat)]
        return sum(other.is_person for other in behind) if seat.is_person else 0


def blinds_at(level: int) -> Blinds:
    doublings = max(0, level - len(_SMALL_BLINDS) + 1)
    small = _SMALL_BLINDS[level - doublings] << doublings
    return Blinds(small, 2 * small)


def _standing(seat: Seat) -> tuple[int, ...]:
    return (0, *seat.out) if seat.out else (1, seat.chips)
