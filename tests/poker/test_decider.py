import pytest

from bot.poker.cards import unspell
from bot.poker.ranking import strength
from bot.text.decider import decider


@pytest.mark.parametrize(
    ("better", "worse", "said"),
    [
        ("Kc Kd 2h 5s 3c", "Qh Qs 9d 5c 2d", "pair decides: kings beat queens"),
        ("Kc Kd Ah 5s 3c", "Kh Ks 9d 5c 2d", "kicker decides: ace beats nine"),
        ("Kc Kd 9h 5s 3c", "Kh Ks 9d 5c 2d", "third kicker decides: three beats two"),
        ("Kc Kd 6h 6s 3c", "Kh Ks 5d 5c Ad", "second pair decides: sixes beat fives"),
        ("Kc Kd 6h 6s 3c", "Kh Ks 6d 6c 2d", "kicker decides: three beats two"),
        ("Ac Jc 9c 5c 3c", "Ah Jh 8h 7h 2h", "third card decides: nine beats eight"),
        ("2c 3d 4h 5s 6d", "Ac 2d 3h 4s 5c", "highest card decides: six beats five"),
        ("Kc Kd 2h 5s 3c", "Ah Qs 9d 5c 2d", None),
        ("Kc Kd 2h 5s 3c", "Kh Ks 2d 5c 3d", None),
    ],
)
def test_it_says_what_settled_two_hands_of_a_sort(better, worse, said):
    hands = strength(unspell(better)), strength(unspell(worse))
    assert decider(*hands) == decider(*hands[::-1]) == ([f"The {said}."] if said else [])
