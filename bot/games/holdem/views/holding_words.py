"""Names what a player holds, for the title of their seat.

The title must not grow by a line on a phone. So a made hand has a shorter name when it shares the
title with a draw, or with the news that it is the board's.
"""

from bot.chat import markup
from bot.poker.cards import Card, Cards
from bot.poker.holdem.analysis import holdings
from bot.poker.holdem.variant import Variant
from bot.poker.language import Sentence, say
from bot.poker.ranking import Category
from bot.text import story

_ON_THE_BOARD = {
    Category.HIGH_CARD: Sentence("{face} high on board", context="title: at most 24 characters"),
    Category.PAIR: Sentence("a pair on board", context="title: at most 24 characters"),
    Category.TWO_PAIRS: Sentence("two pairs on board", context="title: at most 24 characters"),
    Category.THREE_OF_A_KIND: Sentence(
        "three {face}s on board", context="title: at most 24 characters"
    ),
    Category.STRAIGHT: Sentence("a straight on board", context="title: at most 24 characters"),
    Category.FLUSH: Sentence("a flush on board", context="title: at most 24 characters"),
    Category.FULL_HOUSE: Sentence("full house on board", context="title: at most 24 characters"),
    Category.FOUR_OF_A_KIND: Sentence(
        "four {face}s on board", context="title: at most 24 characters"
    ),
    Category.STRAIGHT_FLUSH: Sentence(
        "straight flush on board", context="title: at most 24 characters"
    ),
}
_WITH_A_DRAW = {
    (Category.PAIR, Category.STRAIGHT): Sentence(
        "pair, straight draw", context="title: at most 24 characters"
    ),
    (Category.PAIR, Category.FLUSH): Sentence(
        "pair, flush draw", context="title: at most 24 characters"
    ),
    (Category.TWO_PAIRS, Category.STRAIGHT): Sentence(
        "two pairs, straight draw", context="title: at most 24 characters"
    ),
    (Category.TWO_PAIRS, Category.FLUSH): Sentence(
        "two pairs, flush draw", context="title: at most 24 characters"
    ),
    (Category.THREE_OF_A_KIND, Category.STRAIGHT): Sentence(
        "trips, straight draw", context="title: at most 24 characters"
    ),
    (Category.THREE_OF_A_KIND, Category.FLUSH): Sentence(
        "trips, flush draw", context="title: at most 24 characters"
    ),
}
_DRAWS = {
    Category.STRAIGHT: Sentence("straight draw", context="title: at most 24 characters"),
    Category.FLUSH: Sentence("flush draw", context="title: at most 24 characters"),
}
_BOTH_DRAWS = Sentence("flush/straight draw", context="title: at most 24 characters")


def name(variant: Variant, hole: Cards, board: Cards) -> str:
    """Returns the name of a hand and of its draw. The flop must have been dealt."""
    made = variant.strength(hole, board)
    draws = holdings.draws(variant, hole, board)
    is_on_the_board = holdings.is_on_the_board(variant, hole, board)
    # A made straight has no room for a draw, and "straight, flush draw" would be misread.
    if draws and made.category < Category.STRAIGHT:
        made_and_draw = made.category, max(draws)
        if made_and_draw in _WITH_A_DRAW and not is_on_the_board:
            return _WITH_A_DRAW[made_and_draw]()
        return _BOTH_DRAWS() if len(draws) > 1 else _DRAWS[max(draws)]()
    if is_on_the_board:
        made_name = _ON_THE_BOARD[made.category](face=Card(made.ranks[0]).face)
    else:
        made_name = story.with_article(made)
    return with_two_that_play(made_name, variant, hole, board)


def with_two_that_play(name: str, variant: Variant, hole: Cards, board: Cards) -> str:
    """Adds the two hole cards that play to the name of an Omaha hand, as newcomers mistake them."""
    if not variant.plays_exactly_two:
        return name
    five = variant.best_five(hole, board)
    playing = " ".join(markup.card(card) for card in hole if card in five)
    return say(
        "{hand}, with {cards}",
        hand=name,
        cards=playing,
        context="title of a seat, so keep it short",
    )
