"""Draws, and hands that are the board's."""

from itertools import combinations
from random import Random

import pytest

from bot.games.holdem.views import holding_words
from bot.poker.cards import DECK, unspell
from bot.poker.holdem.analysis.holdings import draws
from bot.poker.holdem.variant import HOLDEM, OMAHA
from bot.poker.ranking import Category, strength


def best(hole, board):
    """Returns the best strength, and whether it needs no hole card."""
    own_counts = [2] if len(hole) == 4 else [0, 1, 2]
    hands = [
        (strength(own + shared), not own)
        for count in own_counts
        for own in combinations(hole, count)
        for shared in combinations(board, 5 - count)
    ]
    return max(hands)


def cards_to_come(hole, board):
    """Returns how many unseen cards improve the hand to each category, with a hole card's help."""
    counts = dict.fromkeys(Category, 0)
    held, _ = best(hole, board)
    for card in set(DECK) - {*hole, *board}:
        made, is_everyones = best(hole, (*board, card))
        category = Category.FLUSH if made.category is Category.STRAIGHT_FLUSH else made.category
        if category > held.category and not is_everyones:
            counts[category] += 1
    return counts


@pytest.mark.parametrize(("variant", "deals"), [(HOLDEM, 200), (OMAHA, 80)])
def test_a_draw_is_named_exactly_when_a_card_to_come_makes_it(variant, deals):
    chance, kinds_met = Random(1), set()
    for deal in range(deals):
        cards = tuple(chance.sample(DECK, variant.hole_cards + 3 + deal % 2))
        hole, board = cards[: variant.hole_cards], cards[variant.hole_cards :]
        counts = cards_to_come(hole, board)
        expected = {draw for draw in (Category.STRAIGHT, Category.FLUSH) if counts[draw]}
        assert draws(variant, hole, board) == expected, cards
        kinds_met.add(frozenset(expected))
    assert len(kinds_met) == 4


@pytest.mark.parametrize(
    ("hole", "board", "name"),
    [
        ("Qs Td", "2c 4d 4h 8s 4c", "three 4s on board"),
        ("Qs 4s", "2c 4d 4h 8s Kc", "three of a kind, fours"),
        ("9s 2d", "5c 6d 7h 8s 9c", "a straight on board"),
        ("Ts 2d", "5c 6d 7h 8s 9c", "a straight, ten high"),
        ("2h 3d", "5h 7h 9h Jh Kh", "a flush on board"),
        ("6h 3d", "5h 7h 9h Jh Kh", "a flush, king high"),
        ("2s 2d", "Kc Kd 9h 9s 5c", "two pairs on board"),
        ("Ah 5h", "Kh 9h 2c", "flush draw"),
        ("Ah 5h", "Kh 9h 2c 7d 8s", "ace high"),
        ("Ah 5d", "3c 4s 9h 2d", "a straight, five high"),
        ("Ah Kd", "2c 3s 4h", "straight draw"),
        ("Ah Kd", "5c 6c 7c 8c", "ace high"),
        ("9h 8h", "7h 6h 2c", "flush/straight draw"),
        ("Kh 5h", "Kc 9h 2h", "pair, flush draw"),
        ("9h 8h", "7h 6h 5c", "a straight, nine high"),
        ("Ah 5h", "Kc Kh 2h", "flush draw"),
        ("Ah Kc Kd 2s", "Qh 8h 7h", "a pair of kings, with K♣ K♦"),
        ("Ah Kh Qh 2h", "9h 8c 7d", "ace high, with A♥ K♥"),
        ("Ah Kh 2c 2d", "9h 8h 4s", "pair, flush draw"),
        ("9s Kc Kd 2s", "5c 6d 7h", "a pair of kings, with K♣ K♦"),
        ("5s 6c Kd 2h", "5c 6d 7h 8s 9c", "a straight, nine high, with 5♠ 6♣"),
    ],
)
def test_a_holding_is_named(hole, board, name):
    variant = HOLDEM if len(unspell(hole)) == 2 else OMAHA
    named = holding_words.name(variant, unspell(hole), unspell(board))
    assert named.replace("\N{VARIATION SELECTOR-15}", "") == name
