"""Names what a player holds, for the title of their seat.

The title must not grow by a line on a phone. So a made hand has a shorter name when it shares the
title with a draw, or with the news that it is the board's.
"""

from bot.chat import markup
from bot.poker.cards import Card, Cards
from bot.poker.holdem.analysis import holdings
from bot.poker.holdem.variant import Variant
from bot.poker.ranking import Category
from bot.text import story

_ON_THE_BOARD = {
    Category.HIGH_CARD: "{rank} high on board",
    Category.PAIR: "a pair on board",
    Category.TWO_PAIRS: "two pairs on board",
    Category.THREE_OF_A_KIND: "three {rank}s on board",
    Category.STRAIGHT: "a straight on board",
    Category.FLUSH: "a flush on board",
    Category.FULL_HOUSE: "full house on board",
    Category.FOUR_OF_A_KIND: "four {rank}s on board",
    Category.STRAIGHT_FLUSH: "straight flush on board",
}
_WITH_A_DRAW = {
    Category.PAIR: "pair, {draw}",
    Category.TWO_PAIRS: "two pairs, {draw}",
    Category.THREE_OF_A_KIND: "trips, {draw}",
}
_DRAWS = {Category.STRAIGHT: "straight draw", Category.FLUSH: "flush draw"}
_BOTH_DRAWS = "flush/straight draw"


def name(variant: Variant, hole: Cards, board: Cards) -> str:
    """Returns the name of a hand and of its draw. The flop must have been dealt."""
    made = variant.strength(hole, board)
    draws = holdings.draws(variant, hole, board)
    is_on_the_board = holdings.is_on_the_board(variant, hole, board)
    # A made straight has no room for a draw, and "straight, flush draw" would be misread.
    if draws and made.category < Category.STRAIGHT:
        best_draw = _DRAWS[max(draws)]
        if made.category in _WITH_A_DRAW and not is_on_the_board:
            return _WITH_A_DRAW[made.category].format(draw=best_draw)
        return _BOTH_DRAWS if len(draws) > 1 else best_draw
    if is_on_the_board:
        name = _ON_THE_BOARD[made.category].format(rank=Card(made.ranks[0]).face)
    else:
        name = story.with_article(made)
    return with_two_that_play(name, variant, hole, board)


def with_two_that_play(name: str, variant: Variant, hole: Cards, board: Cards) -> str:
    """Adds the two hole cards that play to the name of an Omaha hand, as newcomers mistake them."""
    if not variant.plays_exactly_two:
        return name
    five = variant.best_five(hole, board)
    playing = " ".join(markup.card(card) for card in hole if card in five)
    return f"{name}, with {playing}"
