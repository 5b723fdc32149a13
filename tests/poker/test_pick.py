from collections import Counter
from itertools import product

import pytest

from bot.poker import pick
from bot.poker.cards import NUMBERED, spell, unspell
from bot.poker.ranking import Category


@pytest.mark.parametrize(
    ("hand", "label"),
    [
        ("7 9 9 9 9", "Four of a kind(9)"),
        ("10 7 10 7 7", "Full House(7)"),
        ("4 4 13 4 6", "Three of a kind(4)"),
        ("3 1 8 1 3", "Pair(1)"),
        ("2 11 7 3 5", "High Card(11)"),
        ("2 3 4 5 6", "High Card(6)"),
        ("1 2 3 4 5", "High Card(1)"),
    ],
)
def test_a_label_names_the_card_that_makes_the_rank(hand, label):
    assert pick.label(unspell(hand)) == label


@pytest.mark.parametrize(
    ("hand", "my_label", "house", "house_label", "result"),
    [
        ("7 1 9 10 6", "High Card(1)", "6 4 5 12 3", "High Card(12)", "won"),
        ("5 10 10 1 8", "Pair(10)", "11 5 2 13 11", "Pair(11)", "lost"),
        ("13 7 6 7 6", "Pair(7)", "1 12 2 6 13", "High Card(1)", "won"),
        ("7 11 3 7 3", "Pair(7)", "12 4 7 7 6", "Pair(7)", "tied"),
        ("4 4 13 4 6", "Three of a kind(4)", "7 12 7 11 6", "Pair(7)", "won"),
        ("4 8 8 7 8", "Three of a kind(8)", "3 2 5 5 5", "Three of a kind(5)", "won"),
        ("1 11 3 8 7", "High Card(1)", "7 9 9 9 9", "Four of a kind(9)", "lost"),
        ("1 10 1 10 1", "Full House(1)", "9 8 9 10 4", "Pair(9)", "won"),
    ],
)
def test_the_better_rank_then_the_higher_card_wins(hand, my_label, house, house_label, result):
    hand, house = unspell(hand), unspell(house)
    assert (pick.label(hand), pick.label(house)) == (my_label, house_label)
    assert pick.outcome(hand, house) == result
    assert pick.outcome(hand, house).opposite == pick.outcome(house, hand)


def test_every_possible_hand_adds_up_to_the_known_counts():
    twelfths_and_thirteenths = Counter()
    for four in product(NUMBERED.values(), repeat=4):
        fifths = [card for card in NUMBERED.values() if pick.may_join(four, card)]
        for fifth in fifths:
            twelfths_and_thirteenths[pick.rank((*four, fifth)).category] += 156 // len(fifths)
    assert {category: n / 156 for category, n in twelfths_and_thirteenths.items()} == {
        Category.HIGH_CARD: 11_880,
        Category.PAIR: 15_180,
        Category.THREE_OF_A_KIND: 1_320,
        Category.FULL_HOUSE: 120,
        Category.FOUR_OF_A_KIND: 61,
    }


def test_a_fifth_of_a_kind_is_drawn_again_until_it_differs():
    script = iter([7, 7, 7, 7, 7, 2, 7, 7, 7, 7, 7, 9])
    hand, house = pick.deal(NUMBERED[7], lambda n: next(script) - 1)
    assert (spell(hand), spell(house)) == ("7 7 7 7 2", "7 7 7 7 9")
    assert list(script) == []
