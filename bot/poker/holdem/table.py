"""A table plays one hand at a time, and keeps the turn clock.

A hand goes through the phases of `Phase`. Each wait begins at `since` and ends at `deadline`, when
the table's event calls `at`, moves the computers, or finishes the hand. The table knows nothing of
places, levels or lobbies: its event decides those between hands.

Each change returns the next table. A change that comes too late returns the table as it was.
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
from bot.poker.holdem.event.stages import LONGEST_WAIT_SECONDS
from bot.poker.holdem.hand import Deal, HoldemHand
from bot.poker.holdem.seat_view import SeatView, seat_view
from bot.poker.holdem.seating import Seating
from bot.poker.holdem.variant import Variant

# The table pauses so that people can follow the play. Each pause is shorter when one person plays
# alone with computers.
RESULT_SECONDS = 6
_RESULT_SECONDS_ALONE = 2.5
_RUNOUT_STREET_SECONDS = 3
_RUNOUT_STREET_SECONDS_ALONE = 1.5
# Computers that move one after another share a single pause.
_COMPUTER_SECONDS = 1
_COMPUTER_SECONDS_ALONE = 0.5
_SHOWN_CARDS_SECONDS = 4

_MOST_BANK_SECONDS_A_TURN = 30


class Phase(StrEnum):
    IDLE = "idle"
    BETTING = "betting"
    # In a runout, the rest of the board is dealt street by street after an all-in.
    RUNOUT = "runout"
    RESULT = "result"


class Turn(NamedTuple):
    """A turn identifies one decision, so that a press can say which decision its player saw."""

    hand: int
    moves: int


class Wait(NamedTuple):
    """A wait identifies the time until a player's next turn on one street.

    A move made in advance names its wait, so that a late press cannot apply to a later decision.
    """

    hand: int
    street: int
    own_moves: int


@dataclass(frozen=True)
class Table:
    number: int
    # A player has this many seconds for a turn.
    clock: int
    # Each player has this many extra seconds in all, for turns that run over.
    time_bank: int = 0
    seating: Seating = field(default_factory=Seating)
    phase: Phase = Phase.IDLE
    # This is when the current wait began.
    since: float = 0
    # This is None while the table is idle.
    hand: HoldemHand | None = None
    last_hand: HoldemHand | None = None
    # During a runout, the board is face up as far as this street.
    dealt_to: Street = Street.PREFLOP
    # This is true once the player to act is due a reminder.
    reminded: bool = False
    # This is set while the clock is held because the turn has not been shown to its player.
    stalled_since: float | None = None
    # This is true when one person plays against computers, so nobody else needs time to follow.
    alone: bool = False
    # While this is true, nobody is timed out. A turn may last as long as a pause may.
    is_untimed: bool = False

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
        """Returns the time at which something next happens without anyone pressing a button."""
        match self.phase:
            case Phase.IDLE:
                return math.inf
            case Phase.BETTING if not self.waits_for_computer:
                if self.reminded:
                    return self.since + self.time_for_turn
                # A person is reminded after a third of their time.
                return self.since + self.time_for_turn / 3
            case Phase.BETTING if not self.has_person_in_hand:
                return self.since
            case Phase.BETTING:
                pause = _COMPUTER_SECONDS_ALONE if self.alone else _COMPUTER_SECONDS
            case Phase.RUNOUT:
                pause = _RUNOUT_STREET_SECONDS_ALONE if self.alone else _RUNOUT_STREET_SECONDS
            case Phase.RESULT:
                pause = _RESULT_SECONDS_ALONE if self.alone else RESULT_SECONDS
        return self.since + pause

    @property
    def time_for_turn(self) -> float:
        """Returns the seconds that the player to act has, including those from their time bank."""
        if self.is_untimed:
            return LONGEST_WAIT_SECONDS
        seat = self.to_act
        if seat is None:
            return self.clock
        return self.clock + min(_MOST_BANK_SECONDS_A_TURN, self.bank_of(seat))

    def bank_of(self, seat: Entrant) -> float:
        return self.time_bank - seat.bank_used

    def is_out_of_time(self, now: float) -> bool:
        is_late = now >= self.since + self.time_for_turn
        return bool(self.to_act and self.to_act.is_person and is_late)

    def may_show(self, entry: int) -> bool:
        """Returns whether the entry won without a showdown, and can still show their cards."""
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
        """Returns whether it is this player's turn, and still the turn that they saw."""
        return bool(self.to_act and self.to_act.player == player and self.turn == turn)

    def wait_of(self, entry: int) -> Wait | None:
        """Returns the entry's current wait, or None if they have no move left in this hand."""
        if not (self.hand and self.to_act and entry in self.hand.entries):
            return None
        player = self.hand.entries.index(entry)
        betting = self.hand.betting
        if betting.folded[player] or not betting.stacks[player]:
            return None
        own_moves = len([action for action in betting.actions if action.player == player])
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
        """Starts the next hand. `cards` takes the number of players, and returns their deal."""
        seating, players, has_small_blind = self.seating.next_hand()
        stacks = tuple(seat.chips for seat in players)
        betting = variant.open_betting(stacks, stakes, has_small_blind)
        entries = tuple(seat.entry for seat in players)
        hand = HoldemHand(number, entries, cards(len(players)), betting, variant)
        for seat in players:
            pays = seat.entry == seating.big_blind
            if seat.paid_big_blind != pays:
                seating = seating.with_seat(replace(seat, paid_big_blind=pays))
        return replace(self, seating=seating, hand=hand)._after_automatic_moves(now)

    def move(self, move: Move, now: float) -> "Table":
        """Makes a move for the player to act, and then any moves that follow automatically."""
        table = self._with_bank_charged(now)
        if move.cause is Cause.CHOICE:
            table = table._with_lesson_seen()
        return table._after(move)._after_automatic_moves(now)

    def computers_moved(self, chosen: Mapping[Betting, Move], now: float) -> "Table":
        """Makes the moves that the computers chose, each only in the betting it was chosen for.

        While the computers were thinking, a person who sits between two of them may have changed a
        move made in advance. The later computer's move then no longer applies.
        """
        table = self
        while table.hand and table.hand.betting in chosen:
            table = table.move(chosen[table.hand.betting], now)
        return table

    def in_advance(self, entry: int, wait: Wait, price: int, now: float) -> "Table":
        """Sets an entry's move in advance. Choosing the same move again takes it back.

        `price` is the bet that the entry agrees to match, or `CHECK_OR_FOLD`.
        """
        if not self.hand or self.wait_of(entry) != wait:
            return self
        if price not in (CHECK_OR_FOLD, self.hand.betting.price):
            return self
        seat = self.seating.seat(entry)
        advance = None if seat.advance == price else price
        table = self.with_seat(seat.choosing(advance))
        if seat != self.to_act:
            return table
        # The entry's turn came before the press arrived, so the move is made at once.
        return table._with_bank_charged(now)._after_automatic_moves(now)

    def shown_by(self, entry: int, now: float) -> "Table":
        """Shows the winner's cards, and keeps the result up long enough to read them."""
        if not (self.hand and self.may_show(entry)):
            return self
        longer = max(0, now + _SHOWN_CARDS_SECONDS - self.deadline)
        return replace(self, hand=replace(self.hand, winner_shows=True), since=self.since + longer)

    def leave(self, entry: int, order: int, now: float) -> "Table":
        """Marks an entry as leaving. They fold as soon as it is their turn."""
        seat = self.seating.seat(entry)
        table = self.with_seat(replace(seat, leaving=order))
        return table._after_automatic_moves(now) if seat == self.to_act else table

    def restarted(self, now: float) -> "Table":
        """Starts the current wait again from its beginning, as after an outage or a stall."""
        return replace(self, since=now, stalled_since=None)

    def with_timing(self, is_untimed: bool, now: float) -> "Table":
        """Turns the clock off or on. A person whose turn it is gets their whole time from now."""
        if is_untimed == self.is_untimed:
            return self
        table = replace(self, is_untimed=is_untimed)
        if self.to_act and self.to_act.is_person:
            return table._in_phase(Phase.BETTING, now)
        return table

    def at(self, now: float, reached_at: float | None = 0) -> "Table":
        """Deals the next street of a runout, or runs a person's clock, once the deadline has come.

        `reached_at` is when the turn was shown to its player, or None if it has not been shown.
        """
        if now < self.deadline or self.waits_for_computer or self.phase is Phase.RESULT:
            return self
        if self.phase is Phase.RUNOUT:
            street = Street(self.dealt_to + 1)
            phase = Phase.RESULT if street is Street.RIVER else Phase.RUNOUT
            return replace(self, dealt_to=street)._in_phase(phase, now)
        # A player's time runs only from when they could see that it was their turn.
        if reached_at is None:
            return replace(self, since=now, stalled_since=self.stalled_since or now)
        # `reached_at` is later than `now` only if the computer's clock has been set back.
        if self.since < reached_at <= now:
            return self.restarted(reached_at).at(now)
        if self.stalled_since:
            return self.restarted(now)
        if now < self.since + self.time_for_turn:
            return replace(self, reminded=True)
        assert self.to_act
        table = self.with_seat(replace(self.to_act, away=True))
        return table.move(self._check_or_fold(Cause.TIMEOUT), now)

    def finished(self, now: float) -> "Table":
        """Pays the hand's winnings and leaves the table idle. An unfinished hand is void."""
        hand = self.hand
        table = replace(self._in_phase(Phase.IDLE, now), hand=None)
        if hand is None:
            return table
        moved_by_choice = {
            action.player for action in hand.betting.actions if action.move.cause is Cause.CHOICE
        }
        for player, entry in enumerate(hand.entries):
            seat = _seat_after(hand, player, self.seating.seat(entry), player in moved_by_choice)
            table = table.with_seat(seat)
        return replace(table, last_hand=hand) if hand.is_over else table

    def _with_bank_charged(self, now: float) -> "Table":
        """Takes the time by which this turn has run over from its player's time bank."""
        seat = self.to_act
        overtime = min(now - self.since, self.time_for_turn) - self.clock
        if seat and overtime > 0 and not self.is_untimed:
            return self.with_seat(replace(seat, bank_used=seat.bank_used + overtime))
        return self

    def _with_lesson_seen(self) -> "Table":
        seat = self.to_act
        if not (self.hand and seat and seat.to_learn):
            return self
        to_learn = lessons.left_after_turn(seat_view(self.hand, seat.entry), seat.to_learn)
        return self.with_seat(replace(seat, to_learn=to_learn))

    def _after(self, move: Move) -> "Table":
        """Makes one move, and drops each move in advance that is now used up or out of date."""
        assert self.hand and self.to_act
        before = self.hand.betting
        hand = self.hand.after(move)
        betting = hand.betting
        table = replace(self, hand=hand)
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

    def _after_automatic_moves(self, now: float) -> "Table":
        """Makes the moves that nobody has to be asked for, and then starts the next wait."""
        table = self
        while move := table._automatic_move():
            table = table._after(move)
        assert table.hand
        hand = table.hand
        table = replace(table, dealt_to=hand.betting.street)
        if hand.ends_early and table.has_person_in_hand:
            return table._in_phase(Phase.RUNOUT, now)
        return table._in_phase(Phase.RESULT if hand.is_over else Phase.BETTING, now)

    def _automatic_move(self) -> Move | None:
        """Returns the move of a player who is leaving, is away or chose in advance, if any."""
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

    def _in_phase(self, phase: Phase, now: float) -> "Table":
        return replace(self, phase=phase, since=now, reminded=False, stalled_since=None)


def _seat_after(hand: HoldemHand, player: int, seat: Entrant, moved_by_choice: bool) -> Entrant:
    """Returns a player's seat as the hand leaves it. A void hand changes nobody's chips."""
    chosen_hands = seat.chosen_hands + 1 if moved_by_choice else seat.chosen_hands
    if not hand.is_over:
        return replace(seat, advance=None, chosen_hands=chosen_hands)
    shown = hand.shown
    was_all_in_showdown = any(not hand.betting.stacks[each] for each in shown)
    showed_down = was_all_in_showdown and moved_by_choice and player in shown
    return replace(
        seat,
        advance=None,
        chosen_hands=chosen_hands,
        chips=hand.finishing_stacks[player],
        last_hand=hand.number,
        showed_down=seat.showed_down or showed_down,
        news=None,
    )
