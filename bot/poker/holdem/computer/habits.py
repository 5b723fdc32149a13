"""What a computer goes by: its seat's view, and how the others have played."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from bot.poker.cards import Cards
from bot.poker.holdem.betting import Betting, Cause, Kind, Street
from bot.poker.holdem.seat_view import SeatView
from bot.poker.holdem.variant import Variant

MEMORY = 40  # hands
_BENEFIT_OF_THE_DOUBT = 4  # moves of an ordinary player that everyone starts with


class Habit(NamedTuple):
    raises: float  # the share of their moves that are bets or raises
    folds: float  # the share of bets that they fold to


class Habits(NamedTuple):
    before_flop: Habit
    after_flop: Habit


class Situation(NamedTuple):
    """Of the seat to act."""

    hole: Cards
    board: Cards
    betting: Betting
    habits: tuple[Habits, ...]  # each player's
    variant: Variant


def situation(hand: SeatView, earlier: Iterable[SeatView]) -> Situation:
    moves: defaultdict[tuple[int, bool], Counter[Kind]] = defaultdict(Counter)
    for past in earlier:
        for action in past.betting.actions:
            if action.move.cause is Cause.CHOICE:
                entry, before_flop = past.entries[action.player], action.street is Street.PREFLOP
                moves[entry, before_flop][action.kind] += 1
    short_handed = 1 / len(hand.entries)  # the fewer players, the more hands each plays
    ordinary = Habit(0.12 + short_handed / 2, 0.7 - short_handed / 2), Habit(0.35, 0.42)
    habits = tuple(
        Habits(_habit(moves[entry, True], ordinary[0]), _habit(moves[entry, False], ordinary[1]))
        for entry in hand.entries
    )
    return Situation(hand.hole, hand.board, hand.betting, habits, hand.variant)


def _habit(moves: Counter[Kind], ordinary: Habit) -> Habit:
    def share(times: int, chances: int, usual: float) -> float:
        return (times + usual * _BENEFIT_OF_THE_DOUBT) / (chances + _BENEFIT_OF_THE_DOUBT)

    faced = moves[Kind.FOLD] + moves[Kind.CALL] + moves[Kind.RAISE]
    return Habit(
        raises=share(moves[Kind.BET] + moves[Kind.RAISE], moves.total(), ordinary.raises),
        folds=share(moves[Kind.FOLD], faced, ordinary.folds),
    )
