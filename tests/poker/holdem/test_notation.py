"""Ranges, boards and dead cards as players type them."""

import pytest

from bot.poker.cards import DECK, spell
from bot.poker.holdem.analysis.equity_input import read_question
from bot.poker.holdem.analysis.range_equity import sampled, shares
from bot.poker.refusal import Refusal


def answer(typed, board="", dead=""):
    asked = read_question([typed], board, dead)
    return shares(asked.ranges, asked.board, asked.dead)


@pytest.mark.parametrize(
    ("typed", "spelling", "combinations"),
    [
        ("Random", "any", 1326),
        ("T9s-54s", "T9s-54s", 24),
        ("64o-108o", "64o-T8o", 60),
        ("Ax", "A2-AK", 192),
        ("Kxs", "K2s-KQs", 44),
        ("AxKx", "AKs", 4),
        ("AxKy", "AKo", 12),
        ("AJs+", "AJs+", 12),
        ("AKs+", "AKs+", 4),
        ("10 %", "best 10% (down to KJs)", 130),
        ("100%", "best 100% (down to 32o)", 1326),
        *(
            (typed, "QQ:0.5", 6)
            for typed in ("QQ:0.5", "QQ : .5", "QQ@50", "QQ:50%", "[50]QQ[/50]")
        ),
        ("[10]QQ, KK[/10],AA", "QQ:0.1,KK:0.1,AA", 18),
        ("QQ+,KK:0", "QQ+,KK:0", 12),
    ],
)
def test_a_range_is_read_and_said_back(typed, spelling, combinations):
    first, _ = read_question([f"{typed} vs 22"], "").ranges
    assert (first.spelling, len(first.combinations)) == (spelling, combinations)


@pytest.mark.parametrize(
    ("typed", "share"),
    [("AKs vs random", 67.04), ("T9s-76s JJ", 20.19), ("AKs QQ:0.25,76s", 56.96)],
)
def test_the_known_shares(typed, share):
    first = answer(typed)[0]
    assert 100 * first.fraction == pytest.approx(share, abs=100 * (first.margin or 0.00005))


def test_a_sample_keeps_to_the_weights_and_the_dead_cards():
    asked = read_question(["AKs QQ:0.25,76s on 8h 5h 2c"], "", "Ad Kd 9s 4s")
    possible = [each.without(asked.board + asked.dead) for each in asked.ranges]
    weights = [each.weights for each in asked.ranges]
    found = sampled(possible, asked.board, dead=asked.dead, weights=weights)[0]
    exact = shares(asked.ranges, asked.board, asked.dead)[0]
    assert found.fraction == pytest.approx(exact.fraction, abs=1.5 * found.margin)
    assert abs(exact.fraction - answer("AKs QQ:0.25,76s", "8h5h2c")[0].fraction) > 0.02


@pytest.mark.parametrize(
    ("typed", "players", "board"),
    [
        *((f"AKs QQ {board}", 2, "Qh 7h 2c") for board in ("Qh7h2c", "Qh 7h 2c", "on Q♥ 7♥ 2♣")),
        ("AKs QQ Qh7h2c3d", 2, "Qh 7h 2c 3d"),
        ("AhKh, JsJd, Qh7h2c3d9s", 2, "Qh 7h 2c 3d 9s"),
        ("AsKsQdJd AhAc7h6c Qh8h2c", 2, "Qh 8h 2c"),
        ("AsKsQdJd AhAc7h6c Qh8h2c3d", 3, ""),
        ("AhKh Js Jd Qs Qd", 3, ""),
        ("Ah Kh Js Jd Qs Qd", 3, ""),
        ("AhKhJsJd", 2, ""),
    ],
)
def test_a_board_may_follow_the_hands(typed, players, board):
    asked = read_question([typed], "")
    assert (len(asked.ranges or asked.holes), spell(asked.board)) == (players, board)


@pytest.mark.parametrize(
    ("typed", "others", "doubt"),
    [
        ("76s+ AA", {}, "76s for that hand, or 76s-AKs"),
        ("AhKh JsJd Qh7h2c3d", {}, "a board or two hands"),
        ("AKs QQ Qh7h2c", {"board": "2d3d4d"}, "two boards"),
        ("QQ:50 AK", {}, "weight"),
        ("QQ:0 AK", {}, "no hand in it"),
        ("0% AK", {}, "over 0%"),
        ("T9s-53s AK", {}, "must be alike"),
        ("AhKh JsJd", {"dead": "Ah"}, "there twice"),
        ("AA KK", {"dead": spell(DECK[:44])}, "would run out"),
        ("AA KK", {"dead": "As Ah Ad"}, "dead cards leave no hand"),
        ("A2+,KK,QQ " * 8, {}, "cannot give a useful figure"),
    ],
)
def test_a_doubt_is_named(typed, others, doubt):
    with pytest.raises(Refusal, match=doubt):
        answer(typed, **others)


@pytest.mark.parametrize(
    ("typed", "spelling", "board"),
    [
        *((typed, "AsKh", "") for typed in ("AsKh", "kh, as", "A♠️ K♥️")),
        ("AsKh Qh7h2c", "AsKh", "Qh 7h 2c"),
        ("AK", "AK", ""),
        ("QQ+ on Qh 7h 2c", "QQ+", "Qh 7h 2c"),
    ],
)
def test_one_hand_plays_against_any(typed, spelling, board):
    asked = read_question([typed], "")
    assert [each.spelling for each in asked.ranges] == [spelling, "any"]
    assert asked.is_against_any and spell(asked.board) == board
