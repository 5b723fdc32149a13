"""Gathers what a computer decides from: its seat's view, and how each player has played."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from bot.poker.cards import Cards
from bot.poker.holdem.betting import Betting, Cause, Kind, Street
from bot.poker.holdem.seat_view import SeatView
from bot.poker.holdem.variant import Variant

# A computer remembers this many hands.
MEMORY = 40
# Every player is counted as having made this many ordinary moves, so that their first few real
# moves do not give them an extreme habit.
_ASSUMED_MOVES = 4


class Habit(NamedTuple):
    # This is the share of the player's moves that are bets or raises.
    raises: float
    # This is the share of the bets they face that the player folds to.
    folds: float


class Habits(NamedTuple):
    before_flop: Habit
    after_flop: Habit


class Situation(NamedTuple):
    """This is everything that the computer to act may know."""

    hole: Cards
    board: Cards
    betting: Betting
    # These are the habits of each player in the hand, in the betting's order.
    habits: tuple[Habits, ...]
    variant: Variant


def situation(hand: SeatView, earlier: Iterable[SeatView]) -> Situation:
    """Returns the situation in a hand, with habits counted from the moves chosen in `earlier`."""
    before_flop: defaultdict[int, Counter[Kind]] = defaultdict(Counter)
    after_flop: defaultdict[int, Counter[Kind]] = defaultdict(Counter)
    for past in earlier:
        for action in past.betting.actions:
            if action.move.cause is Cause.CHOICE:
                moves_by_entry = before_flop if action.street is Street.PREFLOP else after_flop
                moves_by_entry[past.entries[action.player]][action.kind] += 1
    ordinary = _ordinary_habits(len(hand.entries))
    habits = tuple(
        Habits(
            before_flop=_habit(before_flop[entry], ordinary.before_flop),
            after_flop=_habit(after_flop[entry], ordinary.after_flop),
        )
        for entry in hand.entries
    )
    return Situation(hand.hole, hand.board, hand.betting, habits, hand.variant)


def _ordinary_habits(players: int) -> Habits:
    """Returns the habits that are assumed of a stranger, who plays more hands at a small table."""
    looseness = 0.5 / players
    return Habits(
        before_flop=Habit(raises=0.12 + looseness, folds=0.7 - looseness),
        after_flop=Habit(raises=0.35, folds=0.42),
    )


def _habit(moves: Counter[Kind], ordinary: Habit) -> Habit:
    def share(times: int, chances: int, usual: float) -> float:
        return (times + usual * _ASSUMED_MOVES) / (chances + _ASSUMED_MOVES)

    bets_faced = moves[Kind.FOLD] + moves[Kind.CALL] + moves[Kind.RAISE]
    return Habit(
        raises=share(moves[Kind.BET] + moves[Kind.RAISE], moves.total(), ordinary.raises),
        folds=share(moves[Kind.FOLD], bets_faced, ordinary.folds),
    )
