"""Estimates the equity of known hands from random deals, where counting would take too long."""

from collections.abc import Sequence
from fractions import Fraction

from bot.poker.cards import DECK, Cards
from bot.poker.dealer import Below
from bot.poker.holdem.variant import Variant


def sampled_shares(
    holes: Sequence[Cards],
    board: Cards,
    dead: Cards,
    variant: Variant,
    *,
    deals: int,
    below: Below,
    unseen: int = 0,
) -> list[Fraction]:
    """Returns each hand's average share of a pot, against `unseen` more hands of any cards."""
    known = set(board + dead).union(*holes)
    stock = [card for card in DECK if card not in known]
    size = variant.hole_cards
    unseen_cards = unseen * size
    won = [0.0] * len(holes)
    for _ in range(deals):
        deck = stock.copy()
        drawn = tuple(deck.pop(below(len(deck))) for _ in range(unseen_cards + 5 - len(board)))
        others = [drawn[start : start + size] for start in range(0, unseen_cards, size)]
        whole_board = board + drawn[unseen_cards:]
        strengths = [variant.quick_strength(hole, whole_board) for hole in (*holes, *others)]
        best = max(strengths)
        for player in range(len(holes)):
            if strengths[player] == best:
                won[player] += 1 / strengths.count(best)
    return [Fraction(pots_won) / deals for pots_won in won]
