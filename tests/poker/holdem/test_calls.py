from fractions import Fraction
from itertools import combinations
from random import Random

import pytest
from treys import Card, Evaluator

from bot.poker.cards import DECK
from bot.poker.holdem.analysis import calls
from bot.poker.holdem.betting import CALL, FOLD, Blinds, Kind, Move, Stakes, Street
from bot.poker.holdem.hand import Deal, HoldemHand, deal
from bot.poker.holdem.seat_view import seat_view
from bot.poker.holdem.variant import HOLDEM, OMAHA
from tests.poker.holdem.play import any_move

TREYS = Evaluator()
BY_NAME = {"23456789TJQKA"[card.rank - 2] + card.suit: card for card in DECK}
IN_TREYS = {card: Card.new(name) for name, card in BY_NAME.items()}


def cards(text):
    return tuple(BY_NAME[name] for name in text.split())


def played(stacks, holes, moves, board="2c 7d 9h Js 3s"):
    betting = HOLDEM.open_betting(stacks, Stakes(Blinds(10, 20)), True)
    for move in moves:
        betting = betting.after(move)
    dealt = Deal(tuple(map(cards, holes)), cards(board))
    return HoldemHand(1, tuple(range(len(stacks))), dealt, betting)


def open_calls(hand, player):
    return calls.calls_in(seat_view(hand, player), dict(enumerate(hand.cards.holes)))


def rank(hole, board):
    hole, board = [IN_TREYS[card] for card in hole], [IN_TREYS[card] for card in board]
    if len(hole) == 2:
        return TREYS.evaluate(hole, board)
    fives = ((two, three) for two in combinations(hole, 2) for three in combinations(board, 3))
    return min(TREYS.evaluate(list(two), list(three)) for two, three in fives)


def chip_by_chip(before, caller):
    """Returns the chips at risk, and who contests each chip that the caller can win."""
    paid = [total - ante for total, ante in zip(before.paid, before.antes, strict=True)]
    at_risk = min(before.to_call(caller), max(paid) - paid[caller])
    paid[caller] += at_risk
    staying = [p for p in before.still_in if paid[p] >= paid[caller] or not before.stacks[p]]
    contested = {tuple(staying): sum(before.antes)}
    for chip in range(1, paid[caller] + 1):
        among = tuple(player for player in staying if paid[player] >= chip)
        contested[among] = contested.get(among, 0) + sum(total >= chip for total in paid)
    return at_risk, contested


def board_by_board(contested, caller, holes, board):
    staying = max(contested, key=len)
    stock = set(DECK).difference(board, *(holes[player] for player in staying))
    draws = list(combinations(stock, 5 - len(board)))
    won = Fraction()
    for draw in draws:
        ranks = {player: rank(holes[player], board + draw) for player in staying}
        for among, chips in contested.items():
            theirs = [ranks[player] for player in among]
            if ranks[caller] == min(theirs):
                won += Fraction(chips, theirs.count(min(theirs)))
    return won / len(draws) / sum(contested.values())


@pytest.mark.parametrize(("variant", "hands"), [(HOLDEM, 80), (OMAHA, 25)])
def test_price_and_equity_agree_with_brute_force(variant, hands):
    chance = Random(1)
    counted = set()
    for _ in range(hands):
        stacks = tuple(chance.choice([7, 15, 45, 90, 150, 400, 900]) for _ in range(4))
        stakes = Stakes(Blinds(10, 20), chance.choice([0, 20]) * variant.has_antes)
        dealt = deal(chance.randbytes(32), 1, 1, 4, variant)
        moments = [variant.open_betting(stacks, stakes, True)]
        while moments[-1].turn is not None:
            moments.append(moments[-1].after(any_move(chance, moments[-1])))
        hand = HoldemHand(1, (0, 1, 2, 3), dealt, moments[-1], variant)
        found = [call for player in range(4) for call in open_calls(hand, player)]
        assert len(found) == sum(action.kind is Kind.CALL for action in hand.betting.actions)
        for call in found:
            before = moments[call.position]
            at_risk, contested = chip_by_chip(before, before.turn)
            assert call.price == Fraction(at_risk, sum(contested.values()))
            # A flop takes long by brute force, so only the first with side pots is counted.
            kind = before.street, len(contested) > 1
            if before.street > Street.FLOP or (kind == (Street.FLOP, True) and kind not in counted):
                board = dealt.board[: before.street.cards]
                [verdict] = calls.verdicts([call])
                assert verdict.equity == board_by_board(contested, before.turn, dealt.holes, board)
                counted.add(kind)
    assert {(Street.FLOP, True), (Street.TURN, True)} <= counted


def test_a_short_caller_is_priced_on_what_they_can_win():
    hand = played((100, 1000), ["Ks Kd", "As Ad"], [Move(raise_to=1000), CALL])
    [call] = open_calls(hand, 0)
    assert (call.at_risk, call.pot) == (80, 200)


def test_a_hand_that_loses_the_main_pot_is_worth_its_side_pot():
    checks = [CALL] * 7
    moves = [*checks, Move(raise_to=100), CALL]
    hand = played((500, 500, 20), ["Qs Qd", "Ks Kd", "As Ad"], moves)
    [verdict] = calls.verdicts(open_calls(hand, 1))
    assert (verdict.call.price, verdict.equity) == (Fraction(100, 260), Fraction(200, 260))


def test_a_call_has_no_verdict_while_one_rival_is_unseen():
    moves = [CALL, CALL, CALL, Move(raise_to=20), FOLD, CALL, *[CALL] * 4]
    seen = seat_view(played((500,) * 3, ["Qs Qd", "Ks Kd", "As Ad"], moves), 2)
    limp, on_the_flop = calls.calls_in(seen, seen.known)
    assert (limp.rivals, on_the_flop.rivals) == ([1], [0])
    for judge in (calls.verdicts, calls.quick_verdicts):
        assert [verdict.call for verdict in judge([limp, on_the_flop])] == [on_the_flop]


def test_an_estimate_is_counted_only_if_it_may_make_the_list():
    hand = played((100, 1000), ["Ks Kd", "As Ad"], [Move(raise_to=1000), CALL])
    [call] = open_calls(hand, 0)
    [estimate], [exact] = calls.quick_verdicts([call]), calls.verdicts([call])
    assert float(exact.equity) == pytest.approx(0.1736, abs=0.0001)
    assert abs(estimate.equity - exact.equity) < 0.08
    hopeless, close, good = (
        calls.Verdict(call, equity) for equity in (0, estimate.equity - Fraction(1, 20), 1)
    )
    assert calls.costliest([good, close, estimate, hopeless], 5) == [hopeless, close]
    assert calls.next_to_count([estimate, hopeless], 1) is None
    assert calls.next_to_count([estimate, hopeless], 2) == estimate
    assert calls.next_to_count([estimate, close], 1) == estimate
