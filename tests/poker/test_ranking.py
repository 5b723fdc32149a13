from collections import Counter
from itertools import combinations, combinations_with_replacement

import pytest
import treys

from bot.poker.cards import DECK, RANKS, Card, unspell
from bot.poker.ranking import strength

COUNTS = {  # aces high, and with ace-low straights
    "Straight flush": (36, 40),
    "Four of a kind": (624, 624),
    "Full house": (3_744, 3_744),
    "Flush": (5_112, 5_108),
    "Straight": (9_180, 10_200),
    "Three of a kind": (54_912, 54_912),
    "Two pairs": (123_552, 123_552),
    "Pair": (1_098_240, 1_098_240),
    "High card": (1_303_560, 1_302_540),
}


@pytest.mark.parametrize("ace_low", [False, True])
def test_every_possible_hand_adds_up_to_the_known_counts(ace_low):
    seen = Counter(strength(hand, ace_low).category for hand in combinations(DECK, 5))
    best_first = [(str(category), seen[category]) for category in sorted(seen, reverse=True)]
    assert best_first == [(name, counts[ace_low]) for name, counts in COUNTS.items()]


@pytest.mark.parametrize("ace_low", [False, True])
def test_a_straight_never_wraps_around(ace_low):
    assert str(strength(unspell("Qh Kd As 2c 3d"), ace_low).category) == "High card"


@pytest.mark.parametrize(
    ("better", "worse"),
    [("Kc Kd 9h 5s 3c", "Kh Ks 9d 5c 2d"), ("2c 3d 4h 5s 6d", "Ac 2d 3h 4s 5c")],
)
def test_kickers_count_and_the_wheel_is_the_lowest_straight(better, worse):
    assert strength(unspell(better)) > strength(unspell(worse))


@pytest.mark.parametrize(
    ("hand", "words", "making"),
    [
        ("Ac 9d 7h 4s 2c", "High card, ace", "Ac"),
        ("6c 6d Ah 4s 2c", "Pair of sixes", "6c 6d"),
        ("4c 4d Kh Ks Ac", "Two pairs, kings and fours", "4c 4d Kh Ks"),
        ("4c 4d 4h Ks Kc", "Full house, fours", "4c 4d 4h Ks Kc"),
        ("4c 4d 4h 4s Kc", "Four of a kind, fours", "4c 4d 4h 4s"),
        ("Ac 2d 3h 4s 5c", "Straight, five high", "Ac 2d 3h 4s 5c"),
    ],
)
def test_a_strength_has_words_and_knows_which_cards_make_it(hand, words, making):
    ranked = strength(unspell(hand))
    assert str(ranked) == words
    assert tuple(filter(ranked.makes, unspell(hand))) == unspell(making)


def one_hand_of_each_strength():
    for ranks in combinations_with_replacement(RANKS, 5):
        if len(set(ranks)) > 1:
            yield tuple(map(Card, ranks, "cdhsc"))
        if len(set(ranks)) == 5:
            yield tuple(map(Card, ranks, "sssss"))


def test_all_7462_strengths_stand_in_the_same_order_as_in_treys():
    hands, evaluator = sorted(one_hand_of_each_strength(), key=strength), treys.Evaluator()
    assert len(set(map(strength, hands))) == 7462
    places = [
        evaluator.evaluate([treys.Card.new(str(card)) for card in hand], []) for hand in hands
    ]
    assert places == list(range(7462, 0, -1))
