import random
from dataclasses import replace
from functools import partial

import pytest

from bot.poker.cards import unspell
from bot.poker.holdem.analysis import counting, review
from bot.poker.holdem.analysis.counting import PlayerStats
from bot.poker.holdem.analysis.starting_hands import best_first, top_share
from bot.poker.holdem.betting import CALL, FOLD, Betting, Blinds, Move, Stakes
from bot.poker.holdem.computer.habits import situation
from bot.poker.holdem.computer.strategy import STYLES, decide
from bot.poker.holdem.entrant import CHECK_OR_FOLD, Entrant
from bot.poker.holdem.event.stages import Ending
from bot.poker.holdem.hand import Deal, HoldemHand, deal
from bot.poker.holdem.seat_view import seat_view
from bot.poker.holdem.seating import Seating
from bot.poker.holdem.table import Table
from bot.poker.holdem.variant import HOLDEM
from tests.poker.holdem.events import OPENER, PEOPLE, all_go_in, lobby, move, next_hand, table
from tests.poker.holdem.play import any_move, new_hand

BOARD = "Kh 9d 4c 2s 7h"


def hand_of(holes, stacks, moves=(), board=BOARD):
    cards = Deal(tuple(map(unspell, holes)), unspell(board))
    hand = HoldemHand(1, tuple(range(len(stacks))), cards, Betting.open(stacks, Blinds(10, 20)))
    for made in moves:
        hand = hand.after(Move(raise_to=made) if isinstance(made, int) else made)
    return hand


def to_act(hand, earlier):
    past = [seat_view(each, None) for each in earlier]
    return situation(seat_view(hand, hand.entries[hand.betting.turn]), past)


def choices(hole, stacks=(1000, 1000), moves=(), earlier=(), style="middle", times=20):
    view = to_act(hand_of([hole] * len(stacks), stacks, moves), earlier)
    return [decide(view, STYLES[style], random.Random(n).randrange) for n in range(times)]


def test_every_move_is_legal_and_owes_nothing_to_a_hidden_card():
    chance = random.Random(1)
    for n in range(40):
        hand = new_hand(chance, tuple(chance.randint(1, 1500) for _ in range(chance.randint(2, 9))))
        while not hand.is_over:
            me, other = hand.betting.turn, deal(chance.randbytes(32), 2, 2, len(hand.entries))
            holes = (*other.holes[:me], hand.cards.holes[me], *other.holes[me + 1 :])
            changed = replace(hand, cards=Deal(holes, hand.board + other.board[len(hand.board) :]))
            views = to_act(hand, [hand]), to_act(changed, [changed])
            style = list(STYLES.values())[n % 3]
            first, second = (decide(view, style, random.Random(n).randrange) for view in views)
            assert views[0] == views[1] and first == second
            assert first != FOLD or hand.betting.to_call(me)
            assert hand.after(first) != hand
            hand = hand.after(chance.choice([first, any_move(chance, hand.betting)]))


def test_every_starting_hand_has_its_place():
    assert len(set(best_first())) == 1326
    assert (top_share(unspell("As Ad")), top_share(unspell("3s 2d"))) == (6 / 1326, 1)


def test_it_opens_more_hands_from_the_button_than_from_first_place():
    assert set(choices("Kd 9c", (1000,) * 6)) == {FOLD}
    assert set(choices("Kd 9c", (1000,) * 6, [FOLD] * 3)) == {Move(raise_to=50)}


def test_when_short_it_shoves_or_folds():
    assert set(choices("Ad 8c", (1000, 180))) == {Move(raise_to=180)}
    assert set(choices("8d 3c", (1000, 180))) == {FOLD}


def test_it_bets_a_strong_hand_and_bluffs_some_of_the_time():
    assert all(move.raise_to for move in choices("Ks Kd", moves=[CALL, CALL]))
    bluffs = {
        style: sum(
            move != CALL for move in choices("6d 5c", moves=[CALL] * 2, style=style, times=60)
        )
        for style in STYLES
    }
    assert 0 < bluffs["tight"] < bluffs["middle"] < bluffs["loose"] < 40


def test_it_calls_with_a_draw_only_at_the_right_price():
    assert FOLD not in choices("Qs Js", (3000, 3000), [100, CALL, 20])
    assert set(choices("Qs Js", (3000, 3000), [100, CALL, 2900])) == {FOLD}


def test_it_notices_an_opponent_who_shoves_every_hand():
    shoves = [hand_of(["2c 2d"] * 2, (1000, 1000), [1000, FOLD])] * 20
    assert set(choices("Kd Tc", moves=[1000])) == {FOLD}
    assert set(choices("Kd Tc", moves=[1000], earlier=shoves)) == {CALL}


def test_it_does_not_bluff_an_opponent_who_never_folds():
    calls = [hand_of(["2c 2d"] * 2, (1000, 1000), [CALL, CALL, 20, CALL, 20, CALL, 20, CALL])] * 9
    assert set(choices("6d 5c", moves=[CALL, CALL], earlier=calls)) == {CALL}


def against_computers(how_many):
    return lobby(1).with_computers(how_many).start(OPENER, 5, 0)


def test_a_computers_move_counts_only_if_the_turn_is_unchanged():
    game = against_computers(5)
    game = game if table(game).waits_for_computer else move(game, CALL)
    at = table(game)
    moved = at.computers_moved({at.hand.betting: CALL}, 1)
    assert moved != at and moved.computers_moved({at.hand.betting: FOLD}, 2) == moved
    ended = table(game.end_early(1))
    assert ended.computers_moved({at.hand.betting: CALL}, 2) == ended and at.at(999) == at


@pytest.mark.parametrize(
    ("meanwhile", "then_acts"),
    [({"advance": None}, "person"), ({"advance": CHECK_OR_FOLD}, "computer")],
)
def test_a_person_who_changes_their_mind_while_computers_think_gets_no_move_of_theirs(
    meanwhile, then_acts
):
    seats = tuple(Entrant(n, None, computer=n, chips=500) for n in (1, 2, 3, 4))
    cards, stakes = partial(deal, bytes(32), 1, 1), Stakes(Blinds(10, 20))
    at = Table(1, 30, seating=Seating(seats)).dealt(1, HOLDEM, cards, stakes, 0)
    second = at.move(CALL, 0).to_act
    person = replace(second, player=PEOPLE[0], computer=None, advance=20)
    at = at.with_seat(person)
    chosen = {at.hand.betting: CALL, at.move(CALL, 0).hand.betting: Move(raise_to=500)}
    assert at.computers_moved(chosen, 1).hand.betting.price == 500

    changed = at.with_seat(replace(person, **meanwhile)).computers_moved(chosen, 1)
    assert changed.hand.betting.price == 20 and changed.hand.betting.actions
    assert changed.to_act.is_person == (then_acts == "person")


def test_computers_neither_give_nor_get_points_and_do_not_play_on_alone():
    game = against_computers(2)
    left = game.leave(PEOPLE[0], 0)
    assert (left.ending, left.hands) == (Ending.NO_PEOPLE, 1)
    while game.is_on:
        game = next_hand(all_go_in(game))
    assert [each.points for each in game.results().values()] == [None] * 3


@pytest.mark.parametrize(
    ("entry", "won", "outs"), [(0, 300, (2, 0)), (1, 400, (40, 42)), (2, 0, (0, 0))]
)
def test_luck_values_each_pot_among_those_who_could_win_it(entry, won, outs):
    # On the turn, kings have a set; only two aces among the 42 cards left can beat it.
    holes, moves = ["As Ad", "Ks Kd", "Qs Qd"], [CALL] * 6 + [80, 280, CALL]
    hand = hand_of(holes, (100, 300, 300), moves, board="Kh 9d 4c 2s Ah")
    own = counting.all_ins(hand)[entry]
    assert (own.won, own.worth) == (won, pytest.approx((300 * outs[0] + 400 * outs[1]) / 42))


def test_a_review_counts_entering_by_choice_and_ranks_the_pots_played():
    holes, stacks = ["As Ad", "Ks Kd"], (1000, 1000)
    plays = [FOLD], [CALL] * 8, [60, FOLD], [100, CALL, *[CALL] * 5, 900, CALL]
    hands = [hand_of(holes, stacks, moves) for moves in plays]
    styles, *_, early_ends = counting.counted(hands)
    assert [PlayerStats(**styles[entry])[:3] for entry in (0, 1)] == [(4, 1, 0), (4, 3, 2)]
    assert [hand.betting.pot for hand in review.biggest_pots(hands, 1, 5)] == [2000, 40, 40]
    assert not early_ends  # on the river there is no luck left
