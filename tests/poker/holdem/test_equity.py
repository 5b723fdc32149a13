import csv
import random
from collections import Counter
from fractions import Fraction
from itertools import combinations
from pathlib import Path

import pytest

from bot.poker.cards import DECK, spell
from bot.poker.holdem.analysis.equity import equities
from bot.poker.holdem.analysis.equity_input import read_position
from bot.poker.holdem.analysis.seven_cards import quick_best
from bot.poker.refusal import Refusal
from tests.poker.holdem.play import best_hand

LINES = (Path(__file__).parents[2] / "cases/equity.tsv").read_text().splitlines()
CASES = list(csv.DictReader(LINES, delimiter="\t"))


@pytest.mark.parametrize("case", CASES, ids=lambda c: c["hands"])
def test_a_known_position_has_its_known_figures(case):
    found = equities(*read_position(case["hands"], case["board"]))
    assert " ".join(str(each.wins) for each in found) == case["wins"]
    assert " ".join(str(each.ties) for each in found) == case["ties"]
    assert " ".join(f"{float(each.share) * 100:.2f}" for each in found) == case["equity %"]
    assert {each.boards for each in found} == {int(case["boards"])}


@pytest.mark.parametrize("seed", range(24))
def test_it_agrees_with_trying_every_board(seed):
    chance = random.Random(seed)
    # Mostly two suits, for flushes; before the flop, most of the deck is dead, to keep it quick.
    deck = sorted(DECK, key=lambda card: chance.random() + 0.4 * (card.suit in "cd"))
    players, out = chance.randint(2, 9), (0, 3, 4, 5)[seed % 4]
    holes = [(deck.pop(0), deck.pop(0)) for _ in range(players)]
    board, stock = tuple(deck[:out]), deck[out : out + (30 if out else 12)]
    shares, wins, ties, boards = Counter(), Counter(), Counter(), 0
    for drawn in combinations(stock, 5 - out):
        hands = [best_hand(hole + board + drawn) for hole in holes]
        winners = [player for player, hand in enumerate(hands) if hand == max(hands)]
        boards += 1
        (wins if len(winners) == 1 else ties).update(winners)
        shares.update(dict.fromkeys(winners, Fraction(1, len(winners))))
    expected = [(Fraction(shares[p], boards), wins[p], ties[p], boards) for p in range(players)]
    assert equities(holes, board, dead=tuple(deck[out + len(stock) :])) == expected


def test_the_quick_ranking_of_seven_agrees_with_the_plain_one():
    chance, two_suits = random.Random(1), [card for card in DECK if card.suit in "hs"]
    for _ in range(4000):
        cards = tuple(chance.sample(chance.choice([DECK, two_suits]), chance.randint(5, 7)))
        assert quick_best(cards) == best_hand(cards)


@pytest.mark.parametrize(
    "hands",
    ["AsAh KdKc", "as ah, KD KC", "A♠️ A♥️ vs K♦️K♣️", "AsAhKdKc", "As,Ah,Kd,Kc", "As Ah v. Kd Kc"],
)
def test_hands_are_read_as_people_type_them(hands):
    holes, board = read_position(hands, "10h, 7h2c")
    assert ([spell(hole) for hole in holes], spell(board)) == (["As Ah", "Kd Kc"], "Th 7h 2c")


@pytest.mark.parametrize(
    ("hands", "board", "named"),
    [
        ("AsAh AsKc", "", "As is there twice"),
        ("AsAh KdKc", "Kd 2c 3c", "Kd is there twice"),
        ("AsAh", "", "cards there is 2"),
        ("As Ah Kd Kc Qs", "", "cards there is 5"),
        (spell(DECK[:20]), "", "cards there is 20"),
        ("AsAhKd Kc", "", "As Ah Kd does not pair up"),
        ("As AhKd Kc", "", "Ah Kd does not pair up"),
        ("As Ah Kd vs Kc", "", "does not pair up"),
        ("AsAh KdKc", "2c 3c", "that is 2"),
        ("AsAh joker", "", "Not a card: joker"),
        ("[Ah Kd] [Qs Qc] [2c 3c 4c] [5d]", "", "Write the hands without"),
    ],
)
def test_a_repeated_card_or_a_wrong_count_is_named(hands, board, named):
    with pytest.raises(Refusal, match=named):
        read_position(hands, board)


def test_the_terminal_gives_a_line_for_each_hand(pokerbot):
    assert pokerbot("equity", "JcTd", "3c 3d", "--board", "AhAs6c6d").out.splitlines() == [
        " 81.82%  Jc Td  wins 30 and ties 12 of 44",
        " 18.18%  3c 3d  wins 2 and ties 12 of 44",
    ]
    assert pokerbot("equity", "JcTd", "3c").status == 2


def test_the_terminal_plays_one_hand_against_any_and_says_so(pokerbot):
    alone = pokerbot("equity", "JcTd", "--board", "AhAs6c6d2h")
    assert alone.out == pokerbot("equity", "JcTd", "any", "--board", "AhAs6c6d2h").out
    assert "against any hand" in alone.err
