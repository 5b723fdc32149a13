"""Guesses what a computer's opponents hold, and how the computer's hand does against those guesses.

The guesses assume that players bet their best hands. Someone who raises one hand in five, and has
raised this one, is given hands from the best fifth. Each move narrows the guess further.
"""

from bot.poker.cards import DECK, Card, Cards
from bot.poker.dealer import Below
from bot.poker.holdem.analysis.starting_hands import best_first
from bot.poker.holdem.betting import Kind, Street
from bot.poker.holdem.computer.habits import Situation

_GUESSES_FOR_EACH_OPPONENT = 80
_SHOWDOWNS_SAMPLED = 200
# This many guesses are kept whatever the betting after the flop says, in case of a bluff.
_BLUFF_GUESSES = 8
# However tight an opponent seems, guesses are drawn from at least this many starting combinations.
_LEAST_COMBINATIONS = 30
_LARGE_BET_BIG_BLINDS = 12

# A move multiplies the share of hands that an opponent may hold by how often they make such a
# move, raised to one of these powers. A higher power treats the move as stronger evidence.
_LARGE_RAISE_POWER = 1.5
_LARGE_CALL_POWER = 2
_CALL_POWER = 0.7
_LATER_BET_POWER = 0.6


def chance_to_win(view: Situation, opponents: list[int], below: Below) -> float:
    """Returns the computer's average share of the pot over a sample of showdowns."""
    seen = {*view.hole, *view.board}
    stock = [card for card in DECK if card not in seen]
    guesses = [_likely_hands(view, opponent, seen, below) for opponent in opponents]
    showdowns = _SHOWDOWNS_SAMPLED // view.variant.slowness
    strength = view.variant.quick_strength
    pots_won = 0.0
    for _ in range(showdowns):
        # Two opponents may be given the same card. That matters too little to deal again.
        holes = [hands[below(len(hands))] for hands in guesses]
        taken = set(sum(holes, ()))
        board = view.board
        while len(board) < 5:
            card = stock[below(len(stock))]
            if card not in taken:
                taken.add(card)
                board += (card,)
        mine = strength(view.hole, board)
        theirs = [strength(hole, board) for hole in holes]
        if mine >= max(theirs):
            pots_won += 1 / (1 + theirs.count(mine))
    return pots_won / showdowns


def _likely_hands(view: Situation, opponent: int, seen: set[Card], below: Below) -> list[Cards]:
    """Returns a sample of the hole cards that fit an opponent's moves in this hand."""
    ranked = best_first(len(view.hole))
    played = max(_LEAST_COMBINATIONS, round(len(ranked) * _share_played(view, opponent)))
    candidates = list(filter(seen.isdisjoint, ranked[:played]))
    if not candidates:
        candidates = list(filter(seen.isdisjoint, ranked))
    hands = [candidates[below(len(candidates))] for _ in range(_GUESSES_FOR_EACH_OPPONENT)]
    if not view.board:
        return hands
    bluffs = hands[:_BLUFF_GUESSES]
    hands.sort(key=lambda hole: view.variant.quick_strength(hole, view.board), reverse=True)
    best, worst = _part_of_range(view, opponent)
    return hands[int(best * len(hands)) : int(worst * len(hands)) + 1] + bluffs


def _share_played(view: Situation, opponent: int) -> float:
    """Returns the share of the best starting hands that fits an opponent's moves before the flop.

    The share is near 1 for someone who always raises, because their raise says nothing.
    """
    habit = view.habits[opponent].before_flop
    share = 1.0
    for action in view.betting.actions:
        if action.player != opponent or action.street is not Street.PREFLOP:
            continue
        is_large = action.amount > _LARGE_BET_BIG_BLINDS * view.betting.blinds.big
        if action.kind is Kind.RAISE:
            share *= habit.raises**_LARGE_RAISE_POWER if is_large else habit.raises
        elif action.kind is Kind.CALL:
            share *= (1 - habit.folds) ** (_LARGE_CALL_POWER if is_large else _CALL_POWER)
    return share


def _part_of_range(view: Situation, opponent: int) -> tuple[float, float]:
    """Returns the best and worst that an opponent may hold, judging by their moves since the flop.

    Each is a position among the hands that they could have started with, from 0 for the strongest
    on this board to 1 for the weakest.
    """
    habit = view.habits[opponent].after_flop
    best = 0.0
    worst = 1.0
    for action in view.betting.actions:
        if action.player != opponent or action.street is Street.PREFLOP:
            continue
        if action.kind in (Kind.BET, Kind.RAISE):
            is_first_evidence = worst == 1
            best = 0.0
            worst *= habit.raises if is_first_evidence else habit.raises**_LATER_BET_POWER
        elif action.kind is Kind.CALL:
            best = 0.0
            worst *= (1 - habit.folds) ** _CALL_POWER
        else:
            # A check rules out the better half of the hands that they would have bet.
            best = worst * habit.raises / 2
    return best, worst
