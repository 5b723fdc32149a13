"""A table plays one hand at a time, and keeps its turn clock.

It knows nothing of places, levels or lobbies: between hands, its event decides the rest.
Each change returns the next table. One that is too late changes nothing.
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from bot.poker.hand import Player
from bot.poker.holdem import lessons
from bot.poker.holdem.betting import CALL, Betting, Cause, Move, Stakes, Street
from bot.poker.holdem.entrant import CHECK_OR_FOLD, Entrant, News
from bot.poker.holdem.hand import Deal, HoldemHand
from bot.poker.holdem.seat_view import SeatView, seat_view
from bot.poker.holdem.seating import Seating
from bot.poker.holdem.variant import Variant

# In seconds: with other people, and for someone alone with computers.
RESULT_SECONDS, RESULT_STAYS_ALONE = 6, 2.5
STREET_STAYS, STREET_STAYS_ALONE = 3, 1.5  # while the board is dealt out after an all-in
COMPUTERS_TAKE, COMPUTERS_TAKE_ALONE = 1, 0.5  # together, so that people can follow
MOST_FROM_BANK = 30  # in one turn
_SHOWN_CARDS_STAY = 4


class Phase(StrEnum):
    IDLE = "idle"
    BETTING = "betting"
    RUNOUT = "runout"  # the board is being dealt out
    RESULT = "result"


class Turn(NamedTuple):
    """Names one decision, so that a press can say which one its player saw."""

    hand: int
    moves: int


class Wait(NamedTuple):
    """Names the time until a player's next turn on one street, for a move made in advance."""

    hand: int
    street: int
    own_moves: int


@dataclass(frozen=True)
class Table:
    number: int
    clock: int  # seconds for a turn
    time_bank: int = 0  # each player's, for turns that run over
    seating: Seating = field(default_factory=Seating)
    phase: Phase = Phase.IDLE
    since: float = 0  # when the present wait began
    hand: HoldemHand | None = None  # None while it is idle
    last_hand: HoldemHand | None = None
    dealt_to: Street = Street.PREFLOP  # in a runout
    reminded: bool = False  # whether the player to act has been pinged
    stalled_since: float | None = None  # while their turn has not reached them
    alone: bool = False  # one person plays computers, so nobody else needs time to follow

    @property
    def seats(self) -> tuple[Entrant, ...]:
        return self.seating.seats

    @property
    def to_act(self) -> Entrant | None:
        if self.hand and self.hand.betting.turn is not None:
            return self.seating.seat(self.hand.entries[self.hand.betting.turn])
        return None

    @property
    def turn(self) -> Turn | None:
        return Turn(self.hand.number, len(self.hand.betting.actions)) if self.hand else None

    @property
    def has_person_in_hand(self) -> bool:
        assert self.hand
        entries = (self.hand.entries[player] for player in self.hand.betting.still_in)
        return any(self.seating.seat(entry).is_person for entry in entries)

    @property
    def waits_for_computer(self) -> bool:
        return bool(self.to_act and not self.to_act.is_person)

    @property
    def deadline(self) -> float:
        """When something next happens by itself."""
        match self.phase:
            case Phase.IDLE:
                return math.inf
            case Phase.BETTING if not self.waits_for_computer:
                return self.since + self.time_for_turn / (1 if self.reminded else 3)
            case Phase.BETTING if not self.has_person_in_hand:
                return self.since
            case Phase.BETTING:
                return self.since + (COMPUTERS_TAKE_ALONE if self.alone else COMPUTERS_TAKE)
            case Phase.RUNOUT:
                return self.since + (STREET_STAYS_ALONE if self.alone else STREET_STAYS)
            case Phase.RESULT:
                return self.since + (RESULT_STAYS_ALONE if self.alone else RESULT_SECONDS)

    @property
    def time_for_turn(self) -> float:
        return self.clock + (min(MOST_FROM_BANK, self.bank_of(self.to_act)) if self.to_act else 0)

    def bank_of(self, seat: Entrant) -> float:
        return self.time_bank - seat.bank_used

    def is_out_of_time(self, now: float) -> bool:
        is_late = now >= self.since + self.time_for_turn
        return bool(self.to_act and self.to_act.is_person and is_late)

    def may_show(self, entry: int) -> bool:
        """The winner of a hand with no showdown may, while its result is up."""
        hand = self.hand
        if hand is None or self.phase is not Phase.RESULT or hand.face_up:
            return False
        return hand.entries[hand.betting.still_in[0]] == entry

    def seat_of(self, player: Player) -> Entrant | None:
        return next((seat for seat in self.seats if seat.player == player), None)

    def view(self, entry: int | None) -> SeatView | None:
        if self.hand is None:
            return None
        return seat_view(self.hand, entry, self.dealt_to if self.phase is Phase.RUNOUT else None)

    def awaits(self, player: Player, turn: Turn) -> bool:
        return bool(self.to_act and self.to_act.player == player and self.turn == turn)

    def wait_of(self, entry: int) -> Wait | None:
        """None for someone who has no move left to make in this hand."""
        if not (self.hand and self.to_act and entry in self.hand.entries):
            return None
        player, betting = self.hand.entries.index(entry), self.hand.betting
        if betting.folded[player] or not betting.stacks[player]:
            return None
        own_moves = sum(action.player == player for action in betting.actions)
        return Wait(self.hand.number, betting.street, own_moves)

    def with_seat(self, changed: Entrant) -> "Table":
        return replace(self, seating=self.seating.with_seat(changed))

    def dealt(
        self,
        number: int,
        variant: Variant,
        cards: Callable[[int], Deal],
        stakes: Stakes,
        now: float,
    ) -> "Table":
        """`cards` deals to so many players."""
        seating, players, has_small_blind = self.seating.next_hand()
        stacks = tuple(seat.chips for seat in players)
        betting = variant.open_betting(stacks, stakes, has_small_blind)
        entries = tuple(seat.entry for seat in players)
        hand = HoldemHand(number, entries, cards(len(players)), betting, variant)
        for seat in players:
            if seat.paid_big_blind != (pays := seat.entry == seating.big_blind):
                seating = seating.with_seat(replace(seat, paid_big_blind=pays))
        return replace(self, seating=seating, hand=hand)._played_on(now)

    def move(self, move: Move, now: float) -> "Table":
        """For the seat to act."""
        return self._charged(now)._after(move)._played_on(now)

    def computers_moved(self, chosen: Mapping[Betting, Move], now: float) -> "Table":
        """Each move counts only in the betting that it was chosen for.

        While they thought, a person between two of them may have changed a move made in advance.
        """
        table = self
        while table.hand and table.hand.betting in chosen:
            table = table.move(chosen[table.hand.betting], now)
        return table

    def in_advance(self, entry: int, wait: Wait, price: int, now: float) -> "Table":
        """Chooses a move for their next turn, or takes the same choice back."""
        if not self.hand or self.wait_of(entry) != wait:
            return self
        if price not in (CHECK_OR_FOLD, self.hand.betting.price):
            return self
        seat = self.seating.seat(entry)
        table = self.with_seat(seat.choosing(None if seat.advance == price else price))
        return table._charged(now)._played_on(now) if seat == self.to_act else table

    def shown_by(self, entry: int, now: float) -> "Table":
        if not (self.hand and self.may_show(entry)):
            return self
        longer = max(0, now + _SHOWN_CARDS_STAY - self.deadline)
        return replace(self, hand=replace(self.hand, winner_shows=True), since=self.since + longer)

    def leave(self, entry: int, order: int, now: float) -> "Table":
        seat = self.seating.seat(entry)
        table = self.with_seat(replace(seat, leaving=order))
        return table._played_on(now) if seat == self.to_act else table

    def restarted(self, now: float) -> "Table":
        """After an outage or a stall, whoever is waited for gets their whole time again."""
        return replace(self, since=now, stalled_since=None)

    def at(self, now: float, reached_at: float | None = 0) -> "Table":
        """`reached_at` is when the turn reached its player, or None if it has not."""
        if now < self.deadline or self.waits_for_computer or self.phase is Phase.RESULT:
            return self
        if self.phase is Phase.RUNOUT:
            street = Street(self.dealt_to + 1)
            phase = Phase.RESULT if street is Street.RIVER else Phase.RUNOUT
            return replace(self, dealt_to=street)._waiting(phase, now)
        if reached_at is None:
            return replace(self, since=now, stalled_since=self.stalled_since or now)
        if self.since < reached_at <= now:  # it is later only if the clock has been set back
            return self.restarted(reached_at).at(now)
        if self.stalled_since:
            return self.restarted(now)
        if now < self.since + self.time_for_turn:
            return replace(self, reminded=True)
        assert self.to_act
        away = self.with_seat(replace(self.to_act, away=True))
        return away.move(self._check_or_fold(Cause.TIMEOUT), now)

    def finished(self, now: float) -> "Table":
        """Idle, with the hand's winnings paid. A hand whose betting is not over is void."""
        table, hand = replace(self._waiting(Phase.IDLE, now), hand=None), self.hand
        if hand is None:
            return table
        chose = {a.player for a in hand.betting.actions if a.move.cause is Cause.CHOICE}
        all_in = any(not hand.betting.stacks[player] for player in hand.shown)
        for player, entry in enumerate(hand.entries):
            seat = self.seating.seat(entry)
            seat = replace(seat, advance=None, chosen_hands=seat.chosen_hands + (player in chose))
            if hand.is_over:
                showed_down = all_in and player in chose and player in hand.shown
                seat = replace(
                    seat,
                    chips=hand.finishing_stacks[player],
                    last_hand=hand.number,
                    showed_down=seat.showed_down or showed_down,
                    news=None,
                    to_learn=seat.to_learn
                    and lessons.left_after(seat_view(hand, entry), seat.to_learn),
                )
            table = table.with_seat(seat)
        return replace(table, last_hand=hand) if hand.is_over else table

    def _charged(self, now: float) -> "Table":
        """With what this turn has run over taken from its player's time bank."""
        seat, over = self.to_act, min(now - self.since, self.time_for_turn) - self.clock
        if seat and over > 0:
            return self.with_seat(replace(seat, bank_used=seat.bank_used + over))
        return self

    def _after(self, move: Move) -> "Table":
        """With every move in advance dropped that this one has used up or outdated."""
        assert self.hand and self.to_act
        before, hand = self.hand.betting, self.hand.after(move)
        table, betting = replace(self, hand=hand), hand.betting
        if self.to_act.advance is not None or self.to_act.news:
            table = table.with_seat(self.to_act.choosing(None))
        for seat in [seat for seat in table.seats if seat.advance is not None]:
            if hand.is_over:
                table = table.with_seat(seat.choosing(None))
            elif betting.street is not before.street:
                table = table.with_seat(replace(seat, advance=None, news=News.STREET_ENDED))
            elif seat.advance not in (CHECK_OR_FOLD, betting.price):
                table = table.with_seat(replace(seat, advance=None, news=News.PRICE_CHANGED))
        return table

    def _played_on(self, now: float) -> "Table":
        """Makes the moves that need no asking, until someone must be asked."""
        table = self
        while move := table._unasked_move():
            table = table._after(move)
        assert table.hand
        hand = table.hand
        table = replace(table, dealt_to=hand.betting.street)
        if hand.ends_early and table.has_person_in_hand:
            return table._waiting(Phase.RUNOUT, now)
        return table._waiting(Phase.RESULT if hand.is_over else Phase.BETTING, now)

    def _unasked_move(self) -> Move | None:
        seat = self.to_act
        if seat is None:
            return None
        if seat.leaving:
            return Move(folds=True, cause=Cause.LEFT)
        if seat.advance == CHECK_OR_FOLD:
            return self._check_or_fold(Cause.CHOICE)
        if seat.advance is not None:
            return CALL
        return self._check_or_fold(Cause.AWAY) if seat.away else None

    def _check_or_fold(self, cause: Cause) -> Move:
        assert self.hand and self.hand.betting.turn is not None
        return Move(folds=self.hand.betting.to_call(self.hand.betting.turn) > 0, cause=cause)

    def _waiting(self, phase: Phase, now: float) -> "Table":
        return replace(self, phase=phase, since=now, reminded=False, stalled_since=None)
