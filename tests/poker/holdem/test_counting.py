import pytest

from bot.poker.cards import unspell
from bot.poker.holdem.analysis import counting
from bot.poker.holdem.analysis.counting import HighlightKind, PlayerStats
from bot.poker.holdem.betting import CALL, FOLD, Betting, Blinds, Move
from bot.poker.holdem.hand import Deal, HoldemHand

ACES_KINGS_QUEENS = tuple(map(unspell, ("As Ah", "Ks Kh", "Qs Qh")))


def played(board, *moves, number=1):
    betting = Betting.open((500, 1000, 2000), Blinds(10, 20))
    hand = HoldemHand(number, (1, 2, 3), Deal(ACES_KINGS_QUEENS, unspell(board)), betting)
    for move in moves:
        hand = hand.after(move)
    return hand


def test_styles_knockouts_and_highlights():
    three_way = played(
        "Kd 2c 3d 8h 9c", Move(raise_to=60), Move(raise_to=500), Move(raise_to=1000), CALL
    )
    styles, knockouts, highlights, early = counting.counted(
        [three_way, played("", FOLD, FOLD, number=2)]
    )
    assert PlayerStats(**styles[2]) == PlayerStats(2, 1, 1, 1, 1, 1, 1, knockouts=1)
    assert PlayerStats(**styles[3]) == PlayerStats(2, 1, 1, faced_raises=1, showdowns=1)
    assert knockouts == [(2, 1, 1)] and early == [three_way]
    assert highlights == {
        HighlightKind.BIGGEST_POT: (1, 2, 2500),
        HighlightKind.LAST_HAND: (2, 2, 20),
    }
    all_ins = counting.all_ins(three_way)
    assert sum(each.worth for each in all_ins) == pytest.approx(2500)
    assert all_ins[0].worth == pytest.approx(1500 * all_ins[0].share)  # the main pot alone
    assert counting.worst_beat(all_ins) == {
        HighlightKind.WORST_BEAT: (1, 1, pytest.approx(0.677, abs=0.01))
    }


def test_one_entrys_style_is_theirs_alone():
    hands = [played("", Move(raise_to=60), FOLD, FOLD), played("", FOLD, FOLD), played("", CALL)]
    assert counting.style_of(hands, 3) == PlayerStats(dealt=2, entered=1, raised=1)
    assert counting.style_of(hands, 1) == PlayerStats(dealt=2, faced_raises=1)
    assert counting.style_of(hands, 4) == PlayerStats()


def test_a_favourite_who_wins_is_no_beat_and_a_side_pot_decides_its_own_knockout():
    hand = played("Qd 2c 3d 8h Ac", Move(raise_to=2000), CALL, CALL)
    assert not counting.worst_beat(counting.all_ins(hand)) and hand.knockouts == [(1, 2)]
