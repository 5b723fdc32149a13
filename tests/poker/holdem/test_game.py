from dataclasses import replace

import pytest

from bot.poker.dealer import fair_source
from bot.poker.holdem import amounts
from bot.poker.holdem.betting import CALL, FOLD, Cause
from bot.poker.holdem.event.ladders import steep
from bot.poker.holdem.event.stages import LONGEST_WAIT_SECONDS, Ending, Pause
from bot.poker.holdem.event.structures import hands_until_rise
from bot.poker.holdem.event.terms import Pace
from bot.poker.holdem.table import Phase
from bot.poker.outage import Outage
from bot.poker.permissions import Actor
from bot.poker.refusal import Refusal
from tests.poker.holdem.events import (
    MANAGER,
    OPENER,
    PEOPLE,
    all_call,
    all_go_in,
    lobby,
    move,
    next_hand,
    places,
    results,
    rigged,
    seasoned,
    started,
    table,
)


def shove(event):
    return move(event, amounts.all_in(table(event).hand.betting))


def test_the_blinds_follow_the_schedule_and_then_double():
    bigs = [20, 30, 50, 100, 150, 200, 300, 400, 600, 1000, 2000, 4000]
    assert [steep(level).blinds for level in range(12)] == [(big // 2, big) for big in bigs]
    for pace, hands in zip(Pace, (4, 8, 16), strict=True):
        games = [replace(lobby(2, pace=pace), hands=n) for n in (1, hands, hands + 1)]
        assert [(g.level, hands_until_rise(g)) for g in games] == [(0, hands), (0, 1), (1, hands)]


def test_seats_are_drawn_from_the_seed_and_the_first_pays_the_big_blind():
    at, waiting, below = table(started(6)), PEOPLE[:6], fair_source(bytes(32), "5/0")
    drawn = [waiting.pop(below(left)) for left in range(6, 0, -1)]
    assert [seat.player for seat in at.seats] == drawn != PEOPLE[:6]
    assert at.seating.seat(at.hand.entries[1]).player == drawn[0]
    assert at.to_act.player == drawn[1]


def test_the_opener_or_a_manager_starts_or_anyone_seated_once_the_opener_has_had_their_time():
    game, seated, outsider = lobby(3), Actor(PEOPLE[1]), Actor(PEOPLE[5])
    left = game.leave(PEOPLE[0], 0)
    for refused, who, now in (
        (game, seated, 179),
        (game, outsider, 180),
        (left, outsider, 0),
        (lobby(1), OPENER, 0),
    ):
        with pytest.raises(Refusal):
            refused.start(who, 5, now)
    for allowed, who, now in ((game, MANAGER, 0), (left, seated, 0), (game, seated, 180)):
        assert allowed.start(who, 5, now).hands == 1
    game = started(2)
    assert game.start(MANAGER, 6, 9) == game


def test_a_lobby_lapses_after_30_minutes_and_an_outage_does_not_extend_it():
    game = lobby(2).resumed(Outage(None, 900))
    assert game.at(1799) == game and game.at(1800).ending is Ending.NEVER_STARTED


def test_a_lobby_with_no_person_closes():
    assert lobby(1).with_computers(8).leave(PEOPLE[0], 0).ending is Ending.NEVER_STARTED


def test_a_newcomer_pays_the_next_big_blind_while_three_levels_last():
    game = started(3, chips=700).join(PEOPLE[3], 6, 0)
    assert len(table(game).hand.entries) == 3 and game.entrant_of(PEOPLE[3]).chips == 700
    game = next_hand(move(game, FOLD, FOLD))
    assert game.entrants[table(game).seating.big_blind].player == PEOPLE[3]
    assert replace(game, hands=12).join(PEOPLE[4], 6, 0)
    with pytest.raises(Refusal, match="too late"):
        replace(game, hands=13).join(PEOPLE[4], 6, 0)
    with pytest.raises(Refusal, match="9 players"):
        started(9).join(PEOPLE[9], 6, 0)


def test_nobody_enters_twice():
    game, (_, loser, _) = rigged(1500, 100, 2000)
    assert game.join(loser, 6, 0) == game
    with pytest.raises(Refusal, match="twice"):
        next_hand(all_go_in(game)).join(loser, 6, 0)


def test_when_the_big_blind_has_gone_nobody_pays_the_small_one():
    game, players = rigged(900, 20, 900, 900, 900)
    after = table(next_hand(all_call(game)))
    assert after.hand.betting.forced.posts == (20, 0, 0, 0)
    assert [after.seating.seat(after.hand.entries[n]).player for n in (0, -1)] == players[2::-2]


def test_of_those_knocked_out_together_the_larger_stack_places_higher_and_equals_share():
    game, players = rigged(900, 100, 300, 100)
    end = next_hand(all_go_in(game))
    assert end.ending is Ending.WON and results(end, players) == [(1, 3), (3, 0), (2, 2), (3, 0)]


def test_a_leaver_is_folded_in_turn_and_places_below_anyone_knocked_out():
    game, players = rigged(900, 2000, 100)
    game = seasoned(game).leave(players[1], 0)
    assert not table(game).hand.betting.actions and not game.holds(game.entrant_of(players[1]))
    game = all_go_in(game)
    assert table(game).hand.betting.actions[-1].move == FOLD._replace(cause=Cause.LEFT)
    assert places(next_hand(game), players) == [1, 3, 2]


def test_a_leaver_who_is_all_in_stays_in_the_hand_and_can_win_the_game():
    game, players = rigged(900, 100)
    end = next_hand(move(shove(move(game, CALL)).leave(players[0], 0), CALL))
    assert end.ending is Ending.WON and places(end, players) == [1, 2]


def test_leaving_after_losing_your_last_chip_costs_no_place():
    game, players = rigged(900, 300, 100)
    game = all_go_in(game)
    while table(game).phase is not Phase.RESULT:
        game = game.at(game.deadline)
    assert places(next_hand(game.leave(players[1], 0)), players) == [1, 2, 3]


def test_when_all_leave_in_one_hand_the_last_to_leave_wins():
    game, (poor, rich, middle) = rigged(100, 2000, 900)
    end = seasoned(game).leave(rich, 0).leave(middle, 0).leave(poor, 0)
    assert end.ending is Ending.WON and places(end, [poor, middle, rich]) == [1, 2, 3]


def test_with_everyone_away_play_pauses_and_ends_after_30_minutes():
    game = started(2)
    while not game.pause or table(game).hand:
        game = game.at(game.deadline)
    assert game.pause is Pause.AWAY and game.back(PEOPLE[5], 500) == game
    assert game.back(PEOPLE[0], 500).hands == game.hands + 1
    assert game.leave(PEOPLE[0], 500).ending is Ending.WON
    assert game.at(game.since + LONGEST_WAIT_SECONDS - 1) == game
    assert game.at(game.since + LONGEST_WAIT_SECONDS).ending is Ending.UNFINISHED


@pytest.mark.parametrize(("think", "hands"), [(0, 50), (40, 11)])
def test_away_for_ten_hands_and_five_minutes_is_leaving(think, hands):
    game = started(3, pace=Pace.LONG, chips=50_000, clock=600)
    absent = replace(table(game).seats[0], away=True)
    game = game.with_entrant(absent)
    while not game.entrants[absent.entry].out:
        if table(game).to_act:
            game = move(game, FOLD, now=table(game).since + think)
        else:
            game = game.at(game.deadline)
    assert game.hands - 1 == pytest.approx(hands, abs=1) and game.hands > 11


def test_a_pause_waits_for_the_hand_and_only_a_host_may_ask_for_it():
    with pytest.raises(Refusal, match="opened the table"):
        started(2).set_paused(Actor(PEOPLE[1]), True, 0)
    game = started(2).set_paused(OPENER, True, 0)
    assert table(game).to_act
    game = next_hand(move(game, FOLD))
    assert game.hands == 1 and game.back(PEOPLE[1], 9).hands == 1
    assert game.set_paused(MANAGER, False, 10).hands == 2


@pytest.mark.parametrize("now", [300, LONGEST_WAIT_SECONDS])
def test_an_openers_pause_ends_by_itself_after_five_minutes(now):
    paused = next_hand(move(started(2).set_paused(OPENER, True, 0), FOLD))
    assert paused.deadline == 300 and paused.at(299) == paused
    assert paused.set_paused(OPENER, True, 200) == paused
    assert (paused.at(now).pause, paused.at(now).hands) == (None, 2)


def test_an_opener_has_two_pauses_and_a_manager_any_number():
    game = started(2)
    for actor in (MANAGER, OPENER, MANAGER, OPENER._replace(manages_server=True), OPENER):
        game = game.set_paused(actor, True, 0).set_paused(actor, False, 0)
    with pytest.raises(Refusal, match="both of your pauses"):
        game.set_paused(OPENER, True, 0)
    assert next_hand(move(game.set_paused(MANAGER, True, 0), FOLD)).deadline == LONGEST_WAIT_SECONDS


def test_a_game_that_is_paused_for_30_minutes_gives_places_and_no_points():
    game, players = rigged(500, 600, 900)
    paused = next_hand(move(move(seasoned(game).set_paused(MANAGER, True, 0), FOLD), FOLD))
    assert results(paused.at(LONGEST_WAIT_SECONDS), players) == [(3, None), (2, None), (1, None)]


def test_a_game_that_was_abandoned_under_the_earlier_rule_keeps_its_points():
    game, players = rigged(500, 600, 900)
    assert results(seasoned(game).end_early(0, Ending.ABANDONED), players)[-1] == (1, 2)


def test_a_manager_ends_it_by_the_chips_before_the_unfinished_hand_and_it_earns_nothing():
    game, players = rigged(500, 500, 900)
    end = shove(seasoned(game)).end_early(0)
    assert results(end, players) == [(2, None), (2, None), (1, None)]


def test_a_hand_whose_betting_is_over_counts_when_a_manager_ends_it():
    game, players = rigged(500, 600, 900)
    game = move(game, FOLD)
    end = all_go_in(seasoned(game)).end_early(0)
    assert [end.entrant_of(player).chips for player in players] == [1000, 100, 900]


def test_whoever_never_presses_comes_last_and_gets_nothing_however_long_they_last():
    game, players = rigged(900, 5000, 100)
    game = game.with_entrant(replace(game.entrant_of(players[1]), away=True))
    end = next_hand(all_go_in(game)).leave(players[0], 99)
    assert results(next_hand(end), players) == [(1, 1), (3, None), (2, 0)]


def test_joining_late_and_leaving_at_once_is_last_place_with_no_points():
    game, players = rigged(900, 300, 100, 1000)
    game = next_hand(all_go_in(game)).join(PEOPLE[8], 6, 20).leave(PEOPLE[8], 20)
    while game.is_on:
        game = next_hand(all_go_in(game))
    assert results(game, [PEOPLE[8], players[2]]) == [(5, None), (4, 0)]


def test_friends_who_join_and_leave_give_no_points():
    game = started(4)
    while table(game).to_act.player != PEOPLE[0]:
        game = move(game, CALL)
    game = move(game, CALL)
    for friend in PEOPLE[1:4]:
        game = game.leave(friend, 0)
    game = next_hand(all_call(game))
    assert results(game, PEOPLE[:4]) == [(1, None), *[(2, None)] * 3]
