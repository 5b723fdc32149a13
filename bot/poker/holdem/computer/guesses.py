"""A computer's guess at what the others hold, and at how its own hand does against that."""

from bot.poker.cards import DECK, Card, Cards
from bot.poker.dealer import Below
from bot.poker.holdem.analysis.starting_hands import best_first
from bot.poker.holdem.betting import Kind, Street
from bot.poker.holdem.computer.habits import Situation

_GUESSES = 80  # hands considered for each opponent
_TRIALS = 200
_BLUFFS = 0.1  # of the guesses, kept whatever the betting says


def chance_to_win(view: Situation, opponents: list[int], below: Below) -> float:
    """Its share of the pot at a showdown, sampled."""
    seen = {*view.hole, *view.board}
    stock = [card for card in DECK if card not in seen]
    guesses = [_likely_hands(view, opponent, seen, below) for opponent in opponents]
    pots, trials, rank = 0.0, _TRIALS // view.variant.slowness, view.variant.quick_strength
    for _ in range(trials):
        # Two opponents may be given the same card, which matters too little to try again.
        holes = [hands[below(len(hands))] for hands in guesses]
        board, taken = view.board, set(sum(holes, ()))
        while len(board) < 5:
            if (card := stock[below(len(stock))]) not in taken:
                taken.add(card)
                board += (card,)
        mine, theirs = rank(view.hole, board), [rank(hole, board) for hole in holes]
        if mine >= max(theirs):
            pots += 1 / (1 + theirs.count(mine))
    return pots / trials


def _likely_hands(view: Situation, opponent: int, seen: set[Card], below: Below) -> list[Cards]:
    every = best_first(len(view.hole))
    starts = every[: max(30, round(len(every) * _share_played(view, opponent)))]
    starts = [*filter(seen.isdisjoint, starts)] or [*filter(seen.isdisjoint, every)]
    hands = [starts[below(len(starts))] for _ in range(_GUESSES)]
    if not view.board:
        return hands
    bluffs = hands[: round(_GUESSES * _BLUFFS)]
    hands.sort(key=lambda hole: view.variant.quick_strength(hole, view.board), reverse=True)
    best, worst = _part_of_range(view, opponent)
    return hands[int(best * _GUESSES) : int(worst * _GUESSES) + 1] + bluffs


def _share_played(view: Situation, opponent: int) -> float:
    """How far down the starting hands they may be. Someone who always raises can have anything."""
    habit, share = view.habits[opponent].before_flop, 1.0
    big_blind = view.betting.blinds.big
    for action in view.betting.actions:
        if action.player == opponent and action.street is Street.PREFLOP:
            large = action.amount > 12 * big_blind
            if action.kind is Kind.RAISE:
                share *= habit.raises ** (1.5 if large else 1)
            elif action.kind is Kind.CALL:
                share *= (1 - habit.folds) ** (2 if large else 0.7)
    return share


def _part_of_range(view: Situation, opponent: int) -> tuple[float, float]:
    """Where their moves since the flop put them, from 0 for their best hand to 1."""
    habit, best, worst = view.habits[opponent].after_flop, 0.0, 1.0
    for action in view.betting.actions:
        if action.player == opponent and action.street is not Street.PREFLOP:
            if action.kind in (Kind.BET, Kind.RAISE):
                best, worst = 0, worst * habit.raises ** (1 if worst == 1 else 0.6)
            elif action.kind is Kind.CALL:
                best, worst = 0, worst * (1 - habit.folds) ** 0.7
            else:
                best = worst * habit.raises / 2
    return best, worst
