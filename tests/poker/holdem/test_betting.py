import random
import tomllib
import warnings
from pathlib import Path

import pokerkit
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.poker.cards import spell
from bot.poker.holdem import amounts
from bot.poker.holdem.betting import CALL, FOLD, Action, Betting, Blinds, Kind, Move, Stakes
from bot.poker.holdem.hand import HoldemHand, deal
from bot.poker.holdem.history import phh
from bot.poker.holdem.history.replay import replay
from bot.poker.holdem.variant import HOLDEM, OMAHA, VARIANTS
from bot.poker.refusal import Refusal
from tests.poker.holdem.play import any_move, new_hand, played_out
from tests.support.sweeps import sweep

CASES = {
    each: (Path(__file__).parents[2] / f"cases/{each.name}.phhs").read_text("utf-8")
    for each in VARIANTS
}
POKERKIT = {HOLDEM: pokerkit.NoLimitTexasHoldem, OMAHA: pokerkit.PotLimitOmahaHoldem}
BLINDS = Blinds(10, 20)


def limits(betting):
    legal = betting.raises()
    return [legal[0], legal[-1]] if legal else []


@pytest.mark.parametrize(
    "history",
    [each for text in CASES.values() for each in phh.read(text)],
    ids=lambda history: f"{history.variant.name} {history.title}",
)
def test_a_known_hand_has_its_legal_raises_and_its_result(history):
    known = tomllib.loads(CASES[history.variant])[history.title]
    *events, finish = replay(history)
    betting, offered = (
        history.variant.open_betting(history.starting_stacks, Stakes(history.blinds), True),
        [],
    )
    for action in (event for event in events if isinstance(event, Action)):
        offered.append(limits(betting))
        betting = betting.after(action.move)
    assert offered == known["_raises"] and betting.turn is None
    assert list(finish.stacks) == known["finishing_stacks"]


def test_a_known_seed_deals_its_known_cards():
    cards = deal(b"\x07" * 32, 5, 2, players=2)
    assert spell(sum(cards.holes, ()) + cards.board) == "5s Td 4s 4h 3d Ts 9h Jd Ks"


@pytest.mark.parametrize("amount", [-40, 0, 20, 39, 1501])
def test_an_illegal_raise_is_refused_with_the_legal_range(amount):
    with pytest.raises(Refusal, match="from 40 to 1,500"):
        Betting.open((1500, 1500), BLINDS).after(Move(raise_to=amount))


def test_a_third_short_all_in_does_not_shut_what_two_have_reopened():
    betting = Betting.open((66, 72, 500, 500, 47), BLINDS)
    for move in (Move(raise_to=40), CALL, *(Move(raise_to=to) for to in (47, 66, 72))):
        betting = betting.after(move)
    assert betting.turn == 2 and limits(betting) == [92, 500]


def test_nobody_moves_once_the_betting_is_over():
    with pytest.raises(Refusal):
        Betting.open((1500, 1500), BLINDS).after(FOLD).after(CALL)


def test_a_win_by_a_fold_on_the_river_shows_no_cards():
    hand = new_hand(random.Random(1), (1500, 1500))
    for move in [CALL] * 6 + [Move(raise_to=20), FOLD]:
        assert not hand.shown
        hand = hand.after(move)
    assert not hand.shown and len(hand.board) == 5 and hand.finishing_stacks == (1520, 1480)


@given(st.lists(st.integers(1, 400), min_size=2, max_size=9), st.randoms(use_true_random=False))
def test_every_hand_ends_and_no_chip_is_made_or_lost(stacks, chance):
    hand = new_hand(chance, tuple(stacks))
    for _ in range(400):
        assert min(hand.betting.stacks) >= 0
        if not hand.is_over:
            hand = hand.after(any_move(chance, hand.betting))
    assert hand.is_over and sum(hand.finishing_stacks) == sum(stacks)
    for before, after in zip(stacks, hand.finishing_stacks, strict=True):
        assert after <= sum(min(before, other) for other in stacks)


def pokerkit_state(hand):
    by_itself = [a for a in pokerkit.Automation if "DEALING" not in a.name and "BURN" not in a.name]
    stacks = hand.betting.starting_stacks
    state = POKERKIT[hand.variant].create_state(
        tuple(by_itself), True, 0, tuple(BLINDS), BLINDS.big, stacks, len(stacks)
    )
    for hole in hand.cards.holes:
        state.deal_hole("".join(map(str, hole)))
    return state


def forgets_short_all_ins(state):
    """It counts them afresh once they add up to a raise, so one more shuts the betting again."""
    latest = sum(state.consecutive_short_all_in_amounts)
    full_raise, owed = state.completion_betting_or_raising_amount, state.checking_or_calling_amount
    return 0 < latest < full_raise <= owed and state.actor_index in state.acted_player_indices


def catch_up(state, hand):
    """Deals pokerkit's board, and makes the checks that it asks for against nobody."""
    while state.status:
        if state.can_burn_card("??"):
            state.burn_card("??")
            out = len(state.board_cards)
            state.deal_board("".join(map(str, hand.cards.board[out : out + 1 if out else 3])))
        elif hand.is_over and state.checking_or_calling_amount == 0:
            state.check_or_call()
        else:
            return


@pytest.mark.filterwarnings("ignore::UserWarning")  # of folds where a check is free
@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("hands", [80, sweep(2000)])
def test_random_hands_with_short_stacks_agree_with_pokerkit(variant, hands):
    chance, side_pots = random.Random(7), 0
    for _ in range(hands):
        stacks = [chance.choice([chance.randint(1, 90), chance.randint(20, 600)]) for _ in range(9)]
        stacks = stacks[: chance.randint(2, 9)]
        big_blind = int(len(stacks) > 2)
        stacks[big_blind] = max(stacks[big_blind], 20)  # it would let the others call for less
        hand = new_hand(chance, tuple(stacks), variant)
        state = pokerkit_state(hand)
        catch_up(state, hand)
        while not hand.is_over:
            betting, player = hand.betting, hand.betting.turn
            assert (player, betting.to_call(player)) == (
                state.actor_index,
                state.checking_or_calling_amount,
            )
            may = state.can_complete_bet_or_raise_to()
            reopens_for_less = may and not betting.raises() and betting.acted_at[player] is not None
            has_forgotten = forgets_short_all_ins(state)
            if not (reopens_for_less or has_forgotten):
                assert bool(betting.raises()) == may
            if betting.raises() and not has_forgotten:
                assert betting.raises()[-1] == state.max_completion_betting_or_raising_to_amount
                assert state.can_complete_bet_or_raise_to(betting.raises()[0])
            move = CALL if has_forgotten else any_move(chance, betting, needless_folds=False)
            hand = hand.after(move)
            if move.raise_to:
                state.complete_bet_or_raise_to(move.raise_to)
            else:
                state.fold() if move.folds else state.check_or_call()
            catch_up(state, hand)
        odd_chips = sum(len(award.shares) - 1 for award in hand.awards)  # it gives them all to one
        assert not state.status
        assert list(hand.finishing_stacks) == pytest.approx(state.stacks, abs=odd_chips)
        side_pots += len(hand.awards) > 1
    assert side_pots > hands / 4


def test_what_we_write_is_read_back_by_us_and_by_pokerkit():
    chance = random.Random(3)
    for _ in range(60):
        players, source = chance.randint(2, 9), phh.Source(chance.randbytes(32), 5, 1)
        opened = Betting.open(tuple(chance.randint(5, 30) * 100 for _ in range(players)), BLINDS)
        hand = HoldemHand(1, tuple(range(players)), deal(*source, players), opened)
        hand = played_out(chance, hand, needless_folds=False)
        names = ['Zoë "\\\x7f\n🂡'] * players
        text = phh.write(1, hand, names, 9, source)
        [history] = phh.read(text)
        *_, finish = replay(history)
        assert (tuple(finish.stacks), history.names) == (hand.finishing_stacks, names)
        with warnings.catch_warnings(action="ignore"):
            *_, theirs = next(pokerkit.HandHistory.loads_all(text))
        assert not theirs.status and theirs.stacks == pytest.approx(finish.stacks, abs=players)


@pytest.mark.parametrize(
    ("typed", "total"),
    [
        *(
            (typed, 1200)
            for typed in ("1200", " 1,200 ", "1 200", "1.2k", "1,2 K", "１２００", "1200.0")
        ),
        *(("3bb", 60), ("2.5 BB", 50), (".5k", 500), ("all", 1500), ("All-in", 1500)),
    ],
)
def test_an_amount_is_read_as_people_type_it(typed, total):
    assert amounts.read_raise(typed, Betting.open((1500, 1500), BLINDS)).raise_to == total


@pytest.mark.parametrize(
    "typed",
    ["1.200", "1,200k", "+100", "50.5", "12,00,0", "", "lots", "{0}", "39", "2k", "1e3", "-60"],
)
def test_an_unclear_or_illegal_amount_gets_the_legal_range(typed):
    with pytest.raises(Refusal, match="from 40 to 1,500"):
        amounts.read_raise(typed, Betting.open((1500, 1500), BLINDS))


def test_every_size_offered_is_legal_and_short_of_all_in():
    chance, offered = random.Random(2), 0
    for _ in range(100):
        hand = new_hand(chance, tuple(chance.randint(1, 900) for _ in range(4)))
        while not hand.is_over:
            sizes = [size for size in amounts.suggestions(hand.betting).values() if size]
            assert len(set(sizes)) == len(sizes)
            for size in sizes:
                assert size % 5 == 0 and len(str(size).rstrip("0")) <= 2
                action = hand.betting.after(Move(raise_to=size)).actions[-1]
                assert action.kind in (Kind.BET, Kind.RAISE) and not action.all_in
                offered += 1
            if shove := amounts.all_in(hand.betting):
                assert hand.betting.after(shove).actions[-1].all_in
            hand = hand.after(any_move(chance, hand.betting))
    assert offered > 500


def test_a_bet_that_nobody_matched_goes_back_and_is_no_part_of_the_pot():
    betting = Betting.open((300, 1500), BLINDS).after(Move(raise_to=1500)).after(CALL)
    assert (betting.stacks, betting.pot) == ((0, 1200), 600)
