"""A game as it is played: its lobby, whose turn it is, and what happens when time runs out.

Each change returns the next table. One that is too late changes nothing.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from bot.poker.cards import Cards
from bot.poker.dealer import fair_source
from bot.poker.hand import Player
from bot.poker.holdem.betting import Betting, Cause, Move, Street
from bot.poker.holdem.hand import Hand, deal
from bot.poker.holdem.tournament import COUNTED_A_DAY, OPENER, Seat, Tournament, blinds_at
from bot.poker.refusal import Refusal

# All in seconds.
DEFAULT_CLOCK = 45
PATIENCE = 30 * 60  # for a lobby to start, or a pause to end
RESULT_STAYS = 6
STREET_STAYS = 3  # while the board is dealt out after an all-in
COMPUTER_TAKES = 1  # so that people can follow


class Stage(StrEnum):
    LOBBY = "lobby"
    BETTING = "betting"
    RUNOUT = "runout"  # the board is being dealt out
    RESULT = "result"
    PAUSED = "paused"
    OVER = "over"


class Ending(StrEnum):
    WON = "won"
    NEVER_STARTED = "never-started"
    ABANDONED = "abandoned"
    NO_PEOPLE = "no-people"
    BY_MANAGER = "by-manager"


class Turn(NamedTuple):
    """Names one decision, so that a press can say which one its player saw."""

    hand: int
    moves: int


@dataclass(frozen=True)
class Table:
    number: int
    seed: bytes = field(repr=False)
    clock: int
    game: Tournament
    since: float  # when the present wait began
    stage: Stage = Stage.LOBBY
    interaction_id: int = 0  # of the press that started it
    hand: Hand | None = None  # the latest
    dealt_to: Street = Street.PREFLOP  # in a runout
    reminded: bool = False  # whether the player to act has been pinged
    ending: Ending | None = None

    @property
    def to_act(self) -> Seat | None:
        if self.stage is Stage.BETTING and self.hand and self.hand.betting.turn is not None:
            return self.game.seat(self.hand.entries[self.hand.betting.turn])
        return None

    @property
    def turn(self) -> Turn:
        return Turn(self.game.hand_number, len(self.hand.betting.actions) if self.hand else 0)

    @property
    def board(self) -> Cards:
        """As much of it as the players have been shown."""
        assert self.hand
        return self.hand.board[: self.dealt_to.cards if self.stage is Stage.RUNOUT else 5]

    @property
    def has_person_in_hand(self) -> bool:
        assert self.hand
        entries = (self.hand.entries[player] for player in self.hand.betting.still_in)
        return any(self.game.seat(entry).is_person for entry in entries)

    @property
    def waits_for_computer(self) -> bool:
        return bool(self.to_act and not self.to_act.is_person)

    @property
    def deadline(self) -> float:
        """When something next happens by itself."""
        match self.stage:
            case Stage.LOBBY | Stage.PAUSED:
                return self.since + PATIENCE
            case Stage.BETTING if self.waits_for_computer:
                return self.since + COMPUTER_TAKES * self.has_person_in_hand
            case Stage.RUNOUT:
                return self.since + STREET_STAYS
            case Stage.BETTING:
                return self.since + (self.clock if self.reminded else self.clock / 3)
            case Stage.RESULT:
                return self.since + RESULT_STAYS
            case Stage.OVER:
                return self.since

    def awaits(self, player: Player, turn: Turn) -> bool:
        return bool(self.to_act and self.to_act.player == player and self.turn == turn)

    def active_seat(self, player: Player) -> Seat | None:
        """Their seat, unless they are out or the game is over."""
        seat = self.game.seat_of(player)
        return seat if seat and not seat.out and self.stage is not Stage.OVER else None

    def counts_for_points(self, earlier_today: int) -> bool:
        people = sum(seat.is_person for seat in self.game.seats)
        return people > 1 and self.ending is not Ending.BY_MANAGER and earlier_today < COUNTED_A_DAY

    def join(self, player: Player, now: float) -> "Table":
        seat = self.active_seat(player)
        if self.stage is Stage.OVER or (seat and not seat.leaving):
            return self.back(player, now)
        return replace(self, game=self.game.joined(player)).back(player, now)

    def add_computers(self, how_many: int, player: Player, is_manager: bool) -> "Table":
        if self.stage is not Stage.LOBBY:
            return self
        self._require_host(player, is_manager)
        game = self.game
        for _ in range(how_many):
            game = game.joined(None, computer=1 + sum(not seat.is_person for seat in game.seats))
        return replace(self, game=game)

    def start(self, player: Player, is_manager: bool, interaction_id: int, now: float) -> "Table":
        if self.stage is not Stage.LOBBY:
            return self
        self._require_host(player, is_manager)
        if len(self.game.seats) < 2 or not self.game.people_playing:
            raise Refusal("A game needs two players. Wait for someone to join, or add a computer.")
        game = self.game.with_seats_drawn(fair_source(self.seed, f"{interaction_id}/0"))
        return replace(self, game=game, interaction_id=interaction_id)._next_hand(now)

    def move(self, move: Move, now: float) -> "Table":
        """For the seat to act."""
        assert self.hand and self.to_act
        return self._played_on(self.hand.after(move), now)

    def moves_for(self, turn: Turn, moves: Sequence[Move], now: float) -> "Table":
        """What the computers chose, unless the game has moved on while they thought."""
        table = self
        if self.waits_for_computer and self.turn == turn:
            for move in moves:
                table = table.move(move, now)
        return table

    def back(self, player: Player, now: float) -> "Table":
        """Any press shows that its player is there."""
        seat = self.active_seat(player)
        if seat is None:
            return self
        table = self._with(replace(seat, away=False))
        return table._next_hand(now) if self.stage is Stage.PAUSED else table

    def leave(self, player: Player, now: float) -> "Table":
        seat = self.active_seat(player)
        if seat is None or self._is_broke(seat):
            return self
        if self.stage is Stage.LOBBY:
            return replace(self, game=self.game.without(seat))
        table = self._with(replace(seat, leaving=True))
        if self.stage is Stage.PAUSED:  # as if in the hand to come
            game = table.game.without_leavers(self.game.hand_number + 1)
            return replace(table, game=game)._next_hand(now)
        if self.to_act == seat:
            return table.move(Move(folds=True, cause=Cause.LEFT), now)
        return table

    def end_early(self, now: float) -> "Table":
        """A manager's doing. Places go by the chips before any unfinished hand."""
        match self.stage:
            case Stage.OVER:
                return self
            case Stage.LOBBY:
                return self._ended(Ending.NEVER_STARTED, now)
            case Stage.RUNOUT:
                return self._waiting(Stage.RESULT, now).end_early(now)
            case Stage.RESULT if len(self._settled().game.playing) == 1:  # it has been won already
                return self._settled()._next_hand(now)
            case Stage.RESULT:
                return self._settled()._ended(Ending.BY_MANAGER, now)
            case _:
                return self._ended(Ending.BY_MANAGER, now)

    def resumed(self, now: float) -> "Table":
        """After an outage, whoever is waited for gets their whole time again."""
        if self.stage is Stage.LOBBY:
            return replace(self, since=min(self.since, now))
        return self if self.stage is Stage.OVER else replace(self, since=now)

    def at(self, now: float) -> "Table":
        if now < self.deadline:
            return self
        match self.stage:
            case Stage.LOBBY:
                return self._ended(Ending.NEVER_STARTED, now)
            case Stage.BETTING if self.waits_for_computer:
                return self
            case Stage.RUNOUT:
                street = Street(self.dealt_to + 1)
                stage = Stage.RESULT if street is Street.RIVER else Stage.RUNOUT
                return replace(self, dealt_to=street)._waiting(stage, now)
            case Stage.BETTING if now < self.since + self.clock:
                return replace(self, reminded=True)
            case Stage.BETTING:
                assert self.hand and self.to_act
                away = self._with(replace(self.to_act, away=True))
                return away.move(_check_or_fold(self.hand.betting, Cause.TIMEOUT), now)
            case Stage.RESULT:
                return self._settled()._next_hand(now)
            case Stage.PAUSED:
                return self._ended(Ending.ABANDONED, now)
            case Stage.OVER:
                return self

    def _next_hand(self, now: float) -> "Table":
        """Or the pause, or the end, if that is what comes next."""
        people = self.game.people_playing
        if len(self.game.playing) == 1 or all(seat.leaving for seat in self.game.playing):
            return self._ended(Ending.WON, now)
        if not people:
            return self._ended(Ending.NO_PEOPLE, now)
        if all(seat.away for seat in people):
            return self if self.stage is Stage.PAUSED else self._waiting(Stage.PAUSED, now)
        game = self.game.next_hand()
        seats = game.from_buttons_left()
        hand = Hand(
            number=game.hand_number,
            entries=tuple(seat.entry for seat in seats),
            cards=deal(self.seed, self.interaction_id, game.hand_number, len(seats)),
            betting=Betting.open(tuple(seat.chips for seat in seats), blinds_at(game.level)),
        )
        return replace(self, game=game)._played_on(hand, now)

    def _played_on(self, hand: Hand, now: float) -> "Table":
        """Moves at once for those who have left or are away, until someone must be asked."""
        while (player := hand.betting.turn) is not None:
            seat = self.game.seat(hand.entries[player])
            if seat.leaving:
                hand = hand.after(Move(folds=True, cause=Cause.LEFT))
            elif seat.away:
                hand = hand.after(_check_or_fold(hand.betting, Cause.AWAY))
            else:
                break
        table = replace(self, hand=hand, dealt_to=hand.betting.street)
        if hand.ends_early and table.has_person_in_hand:
            return table._waiting(Stage.RUNOUT, now)
        return table._waiting(Stage.RESULT if hand.is_over else Stage.BETTING, now)

    def _require_host(self, player: Player, is_manager: bool) -> None:
        """The opener or a manager, or anyone seated once the opener has left."""
        opener = next((seat.player for seat in self.game.seats if seat.entry == OPENER), None)
        if opener and not is_manager and player != opener:
            raise Refusal("Only {}, who opened the table, or a manager can do that.", opener.name)
        if not is_manager and not self.game.seat_of(player):
            raise Refusal("Join the table first.")

    def _settled(self) -> "Table":
        assert self.hand
        return replace(self, game=self.game.settled(self.hand))

    def _is_broke(self, seat: Seat) -> bool:
        """Knocked out by the result that is showing, so that leaving now changes no place."""
        if self.stage is not Stage.RESULT or not self.hand or seat.entry not in self.hand.entries:
            return False
        return not self.hand.finishing_stacks[self.hand.entries.index(seat.entry)]

    def _with(self, seat: Seat) -> "Table":
        return replace(self, game=self.game.with_seat(seat))

    def _waiting(self, stage: Stage, now: float) -> "Table":
        return replace(self, stage=stage, since=now, reminded=False)

    def _ended(self, ending: Ending, now: float) -> "Table":
        return replace(self._waiting(Stage.OVER, now), ending=ending)


def _check_or_fold(betting: Betting, cause: Cause) -> Move:
    assert betting.turn is not None
    return Move(folds=betting.to_call(betting.turn) > 0, cause=cause)
