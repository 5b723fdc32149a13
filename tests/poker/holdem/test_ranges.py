import csv
from fractions import Fraction
from itertools import combinations, product
from pathlib import Path

import pytest

from bot.pictures.range_grid import square
from bot.poker.cards import DECK
from bot.poker.holdem.analysis.equity_input import read_ranges
from bot.poker.holdem.analysis.range_equity import sampled, shares
from bot.poker.refusal import Refusal
from tests.poker.holdem.play import best_hand

with (Path(__file__).parents[2] / "cases/ranges.tsv").open() as file:
    _, *CASES = csv.reader(file, delimiter="\t")


def by_trying_everything(ranges, board):
    pots, tries = [Fraction()] * len(ranges), 0
    for holes in product(*(each.combinations for each in ranges)):
        known = sum(holes, board)
        if len(set(known)) < len(known):
            continue
        for rest in combinations([card for card in DECK if card not in known], 5 - len(board)):
            hands, tries = [best_hand(hole + board + rest) for hole in holes], tries + 1
            for player, hand in enumerate(hands):
                pots[player] += Fraction(hand == max(hands), hands.count(max(hands)))
    return [float(pot / tries) for pot in pots]


@pytest.mark.parametrize(("hands", "board", "sizes", "percentages"), CASES)
def test_the_known_answers_come_out_exactly_or_within_their_margin(
    pokerbot, hands, board, sizes, percentages
):
    lines = pokerbot("equity", *hands.split(), "--board", board).out.splitlines()
    for line, size, known in zip(lines, sizes.split(), percentages.split(), strict=True):
        figure, margin, *_ = line.split()
        allowed = float(margin[1:]) if margin.startswith("±") else 0.005
        assert abs(float(figure[:-1]) - float(known)) <= allowed <= 0.5
        assert f"  {size} combination" in line


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        *((typed, "AKs QQ") for typed in ("AKs QQ", "aks v. qq", "KAs|QQ", " AKS versus ＱＱ.")),
        *((typed, "AsKs QQ") for typed in ("A♠K♠ QQ", "Ks As vs QQ", "A ♠️ K ♠️ QQ")),
        ("QQ+, AK vs 76s", "QQ+,AK 76s"),
        ("1010 +,A10s, vs 55 – 22 ANY", "TT+,ATs 55-22 any"),
    ],
)
def test_ranges_are_read_as_people_type_them(typed, read):
    assert " ".join(each.spelling for each in read_ranges(typed, "")[0]) == read


@pytest.mark.parametrize("typed", ["AhKh, JsJd", "As Ks Qd Qc", "AhKh,QsQd JsJd", "AsAh joker"])
def test_single_hands_keep_their_meaning(typed):
    assert read_ranges(typed, "") is None


@pytest.mark.parametrize(
    ("typed", "board", "cause"),
    [
        ("AKx QQ", "", "cannot read “akx”"),
        ("QQs AK", "", "neither suited"),
        ("AKs-QTs QQ", "", "ends of AKs-QTs"),
        ("22-A5s QQ", "", "ends of"),
        ("AsAs QQ", "", "As is there twice"),
        ("AK, QQ", "", "put vs between"),
        ("any " * 10, "", "that is 10"),
        ("AK QQ", "2c 2c 3d", "2c is there twice"),
        ("AA QQ", "As Ah Ad", "leaves no hand of AA"),
        ("AA AA AA", "", "no deal"),
        ("A2+ " * 5, "", "no deal"),
    ],
)
def test_what_cannot_be_answered_names_its_cause(typed, board, cause):
    with pytest.raises(Refusal, match=cause):
        shares(*read_ranges(typed, board))


@pytest.mark.parametrize(
    ("typed", "board"),
    [
        ("AK,76s QQ", "Kh 9h 8h 2c"),
        ("AKs KQs 99", "Kh 9h 2d 3d"),
        ("AhKh 99", "Qh 9h 2c"),
        ("A2+ KK+", "As 3s 4s 5d Ks"),
    ],
)
def test_an_exact_count_agrees_with_trying_every_deal_and_board(typed, board):
    asked = read_ranges(typed, board)
    assert shares(*asked) == [(share, None) for share in by_trying_everything(*asked)]


def test_the_margin_covers_the_exact_answer_about_19_times_in_20():
    # These ranges clash often, which a careless sampler would get wrong by several points.
    ranges, board = read_ranges("AA,76s AK,AQ AJs+,KK", "8h 5h 2c 2d Jc")
    exact, possible = shares(ranges, board)[0], [each.without(board) for each in ranges]
    found = [sampled(possible, board, seed, wanted_margin=1)[0] for seed in range(200)]
    covered = sum(abs(each.fraction - exact.fraction) <= each.margin for each in found)
    assert exact.margin is None and 180 <= covered <= 198


def test_the_same_question_gets_the_same_answer_and_a_sample_says_so(pokerbot):
    first, second = (pokerbot("equity", "any", "any", "--board", "AsKsQsJsTs").out for _ in "12")
    assert first == second and first.startswith(" 50.00% ±0.")


def test_suited_hands_are_above_the_diagonal():
    assert [str(square(*ranks)) for ranks in ((14, 14), (14, 13), (13, 14))] == ["AA", "AKs", "AKo"]
