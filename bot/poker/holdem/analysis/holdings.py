"""Works out what a player's own cards add to the board: a made hand, a draw, or neither."""

from functools import lru_cache

from bot.poker.cards import DECK, Cards
from bot.poker.holdem.betting import Street
from bot.poker.holdem.variant import Variant
from bot.poker.ranking import Category, Strength, strength


# This is cached because it is called after every move, while the cards change only once a street.
@lru_cache(maxsize=1000)
def draws(variant: Variant, hole: Cards, board: Cards) -> frozenset[Category]:
    """Returns which of a straight and a flush the next card could improve the hand to.

    A straight or a flush that the board would give to everyone is not a draw.
    """
    if len(board) not in (Street.FLOP.cards, Street.TURN.cards):
        return frozenset()
    held = variant.quick_strength(hole, board).category
    seen = {*hole, *board}
    reached = set()
    for card in DECK:
        if card in seen:
            continue
        next_board = (*board, card)
        made = variant.quick_strength(hole, next_board)
        if not _is_everyones(variant, made, next_board):
            reached.add(made.category)
    if Category.STRAIGHT_FLUSH in reached:
        reached.add(Category.FLUSH)
    straight_or_flush = reached & {Category.STRAIGHT, Category.FLUSH}
    return frozenset(category for category in straight_or_flush if category > held)


def is_on_the_board(variant: Variant, hole: Cards, board: Cards) -> bool:
    """Returns whether the hole cards add nothing to the best hand but kickers."""
    five = variant.best_five(hole, board)
    made = strength(five)
    if _is_everyones(variant, made, board):
        return True
    return not any(made.makes(card) for card in five if card in hole)


def _is_everyones(variant: Variant, made: Strength, board: Cards) -> bool:
    """Returns whether any player could make this hand from the five cards of the board."""
    if variant.plays_exactly_two or len(board) < Street.RIVER.cards:
        return False
    return strength(board) == made
