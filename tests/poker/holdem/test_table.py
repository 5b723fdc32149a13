from dataclasses import replace

from bot.poker.holdem.betting import CALL, FOLD, Cause, Kind, Move
from bot.poker.holdem.entrant import CHECK_OR_FOLD
from bot.poker.outage import Outage
from tests.poker.holdem.events import move, next_hand, started, table


def chosen(at, player, price):
    entry = at.hand.entries[player]
    return at.in_advance(entry, at.wait_of(entry), price, 0)


def kinds(at):
    return [action.kind for action in at.hand.betting.actions]


def test_a_slow_player_is_reminded_then_folds_and_is_away_until_they_press():
    game = started(3)
    slow = table(game).to_act.player
    assert not table(game.at(14.9)).reminded and table(game.at(15)).reminded
    assert table(game.at(15).at(44.9)).turn == table(game).turn
    game = game.at(15).at(45)
    assert table(game).hand.betting.actions[0].move == FOLD._replace(cause=Cause.TIMEOUT)
    game = move(next_hand(move(game, FOLD)), CALL, CALL)  # and the away player has the big blind
    action = table(game).hand.betting.actions[2]
    assert (action.kind, action.move.cause) == (Kind.CHECK, Cause.AWAY)
    assert not game.back(slow, 60).entrant_of(slow).away


def test_an_outage_gives_the_player_a_whole_clock():
    game = started(2).at(15).resumed(Outage(None, 1000))
    assert table(game.at(1044)).turn == table(game).turn != table(game.at(1045)).turn


def test_the_clock_starts_when_the_turn_reaches_its_player():
    at = table(started(2))
    unreached = at.at(15, None).at(30, None).at(600, None)
    assert unreached.turn == at.turn and unreached.stalled_since == 15
    reached = unreached.at(615, 610)
    assert not reached.stalled_since
    assert reached.at(654, 610).turn == at.turn != reached.at(654, 610).at(655, 610).turn


def test_a_move_in_advance_is_played_at_once_as_a_choice_and_a_second_press_takes_it_back():
    at = table(started(4))  # player 2 is to act
    assert chosen(chosen(at, 3, 20), 3, 20) == at
    played = chosen(chosen(at, 3, 20), 0, CHECK_OR_FOLD).move(CALL, 0)
    assert kinds(played) == [Kind.CALL, Kind.CALL, Kind.FOLD]
    assert {action.move.cause for action in played.hand.betting.actions} == {Cause.CHOICE}


def test_a_call_in_advance_is_dropped_if_the_price_changes_and_check_or_fold_is_not():
    at = chosen(chosen(table(started(4)), 3, 20), 0, CHECK_OR_FOLD).move(Move(raise_to=60), 0)
    assert kinds(at) == [Kind.RAISE] and at.to_act.advance is None
    assert chosen(at, 1, 20) == at
    assert kinds(at.move(CALL, 0))[-1] is Kind.FOLD


def test_a_move_in_advance_ends_with_the_street():
    at = table(started(3)).move(CALL, 0)
    entry, wait = at.hand.entries[2], at.wait_of(at.hand.entries[2])
    flop = chosen(at, 2, CHECK_OR_FOLD).move(CALL, 0).move(CALL, 0)
    assert flop.seating.seat(entry).advance is None
    assert flop.in_advance(entry, wait, CHECK_OR_FOLD, 0) == flop


def test_a_press_in_advance_that_lands_after_ones_own_move_is_not_a_second_move():
    at = table(started(3))
    entry, wait = at.to_act.entry, at.wait_of(at.to_act.entry)
    raised = at.move(CALL, 0).move(Move(raise_to=60), 0).move(CALL, 0)
    assert (
        raised.to_act.entry == entry and raised.in_advance(entry, wait, CHECK_OR_FOLD, 0) == raised
    )


def test_someone_alone_with_computers_waits_less():
    at = table(started(2)).move(FOLD, 0)
    assert (at.deadline, replace(at, alone=True).deadline) == (6, 2.5)
