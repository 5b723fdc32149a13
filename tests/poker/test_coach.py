import csv
import random
from itertools import combinations
from pathlib import Path

import pytest

from bot.poker.cards import DECK, spell, unspell
from bot.poker.coach import choices, review
from bot.poker.ranking import strength
from tests.support.sweeps import sweep

KNOWN = list(
    csv.reader((Path(__file__).parents[1] / "cases/draw.tsv").read_text().splitlines(), "excel-tab")
)[1:]


def random_position(seed):
    cards = random.Random(seed).sample(DECK, 10)
    return spell(cards[:5]), spell(cards[5:])


POSITIONS = [
    ("2h 7h 9h Jh Kc", "Qs Qd 4c 6s 8d"),  # a flush draw
    ("Ac 2c 3c 4c 9d", "2d 3h 4s 5c 6d"),  # a wheel draw, which needs the flush to win
    ("Ah 2h 3h Kh Qd", "As Js 9s 6s 2s"),  # only some flushes beat this one
    ("Ad 2c 3h 5s Kd", "Qc Qd Qh 7s 8c"),  # a wheel draw from the inside
    random_position(0),
    *(sweep(*random_position(seed)) for seed in range(1, 20)),
]


@pytest.mark.parametrize(("hand", "house", "keep", "wins", "draws"), KNOWN)
def test_the_best_choice_is_the_known_one(hand, house, keep, wins, draws):
    assert choices(unspell(hand), unspell(house))[0] == (unspell(keep), int(wins), int(draws))


@pytest.mark.parametrize(("hand", "house"), POSITIONS)
def test_every_choice_matches_walking_every_draw(hand, house):
    hand, house = unspell(hand), unspell(house)
    stock, target = [card for card in DECK if card not in hand + house], strength(house)
    found = choices(hand, house)
    assert len({choice.kept for choice in found}) == 32
    for kept, wins, draws in found:
        walked = [strength(kept + drawn) > target for drawn in combinations(stock, 5 - len(kept))]
        assert (wins, draws) == (sum(walked), len(walked))


def test_accuracy_is_your_chance_over_the_best():
    verdict = review(unspell("4c 4d 9h Js Ad"), unspell("Tc Td 2h 6s 7c"), unspell("4d 4c"))
    assert verdict.accuracy == pytest.approx(3410 / 4814)


def test_accuracy_is_full_when_nothing_can_win():
    assert review(unspell("4c 4d 9h Js Ad"), unspell("Ah Kh Qh Jh Th"), ()).accuracy == 1
