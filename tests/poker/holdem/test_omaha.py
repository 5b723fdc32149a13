import csv
import random
from itertools import combinations
from pathlib import Path

import pytest

from bot.poker.cards import DECK, spell, unspell
from bot.poker.holdem import amounts
from bot.poker.holdem.analysis.equity import equities
from bot.poker.holdem.analysis.equity_input import read_question
from bot.poker.holdem.analysis.starting_hands import top_share
from bot.poker.holdem.betting import Blinds, Move, Stakes
from bot.poker.holdem.variant import OMAHA
from bot.poker.refusal import Refusal

KNOWN = (Path(__file__).parents[2] / "cases/omaha.tsv").read_text().splitlines()


def opened(*stacks):
    return OMAHA.open_betting(stacks, Stakes(Blinds(10, 20)), True)


@pytest.mark.parametrize("case", list(csv.DictReader(KNOWN, delimiter="\t")))
def test_hands_of_four_cards_are_omaha_and_their_equity_is_exact(case):
    asked = read_question([case["hands"]], case["board"])
    found = equities(asked.holes, asked.board, variant=asked.variant)
    assert " ".join(f"{100 * float(each.share):.4f}" for each in found) == case["equity %"]


def test_the_quick_ranking_is_the_plain_one():
    chance, two_suits = random.Random(1), [card for card in DECK if card.suit in "hs"]
    for _ in range(1500):
        cards = tuple(chance.sample(chance.choice([DECK, two_suits]), chance.randint(7, 9)))
        assert OMAHA.quick_strength(cards[:4], cards[4:]) == OMAHA.strength(cards[:4], cards[4:]), (
            spell(cards)
        )


def test_the_largest_size_is_the_pot_and_all_in_only_when_it_is_legal():
    deep, short = opened(2000, 2000, 2000), opened(2000, 2000, 65)
    assert amounts.suggestions(deep) == {"2×": 40, "3×": 60, "Pot": 70} and not amounts.all_in(deep)
    assert amounts.suggestions(short)["Pot"] is None and amounts.all_in(short) == Move(raise_to=65)
    assert amounts.read_raise("Pot", deep) == Move(raise_to=70)
    for typed in ("71", "all"):
        with pytest.raises(Refusal, match="from 40 to 70: the pot is the limit"):
            amounts.read_raise(typed, deep)


def test_a_computer_knows_a_good_start_from_a_bad():
    hands = "As Ah Ks Kh", "Js Ts 9h 8h", "7s 4h 3d 2c"
    shares = [top_share(unspell(hand)) for hand in hands]
    assert all(a < b for a, b in combinations(shares, 2)) and shares[0] < 0.01 and shares[2] > 0.9
