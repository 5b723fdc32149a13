import random
from dataclasses import replace

import pytest

from bot.poker.cards import unspell
from bot.poker.dealer import fair_source
from bot.poker.hand import Player
from bot.poker.holdem import amounts
from bot.poker.holdem.betting import CALL, FOLD, Betting, Cause, Kind
from bot.poker.holdem.hand import Deal
from bot.poker.holdem.table import PATIENCE, Ending, Stage, Table
from bot.poker.holdem.tournament import OPENER, Pace, Seat, Tournament, blinds_at
from bot.poker.refusal import Refusal
from tests.poker.holdem.play import any_move

PEOPLE = [Player(n, 9, f"P{n}") for n in range(12)]
BEST_FIRST = ["As Ad", "Ks Kd", "Qs Qd", "Js Jd"]


def lobby(players, pace=Pace.QUICK, seed=bytes(32)):
    table = Table(1, seed, 45, Tournament(pace, (Seat(OPENER, PEOPLE[0]),)), since=0)
    for player in PEOPLE[1:players]:
        table = table.join(player, 0)
    return table


def started(players, **options):
    return lobby(players, **options).start(PEOPLE[0], False, 5, 0)


def rigged(*stacks):
    """These stacks from the button's left, where the first has the best cards; and the players."""
    table = started(len(stacks))
    game = table.game
    for entry, chips in zip(table.hand.entries, stacks, strict=True):
        game = game.with_seat(replace(game.seat(entry), chips=chips))
    cards = Deal(tuple(map(unspell, BEST_FIRST[: len(stacks)])), unspell("2c 7h 9c 3h 4c"))
    hand = replace(table.hand, cards=cards, betting=Betting.open(stacks, blinds_at(0)))
    return replace(table, game=game, hand=hand), [game.seat(e).player for e in hand.entries]


def all_go_in(table):
    while table.to_act:
        table = table.move(amounts.all_in(table.hand.betting) or CALL, table.since)
    return table


def next_hand(table):
    number = table.game.hand_number
    while table.game.hand_number == number and table.stage not in (Stage.OVER, Stage.PAUSED):
        table = table.at(table.deadline)
    return table


def places(table, players):
    return [table.game.place(table.game.seat_of(player)) for player in players]


def test_the_blinds_follow_the_schedule_and_then_double():
    bigs = [20, 30, 50, 100, 150, 200, 300, 400, 600, 1000, 2000, 4000]
    assert [blinds_at(level) for level in range(12)] == [(big // 2, big) for big in bigs]
    for pace, hands in zip(Pace, (4, 8, 16), strict=True):
        games = [Tournament(pace, hand_number=n) for n in (1, hands, hands + 1)]
        assert [(g.level, g.hands_until_rise) for g in games] == [(0, hands), (0, 1), (1, hands)]


def test_seats_are_drawn_from_the_seed_and_the_first_pays_the_big_blind():
    table, waiting, below = started(6), PEOPLE[:6], fair_source(bytes(32), "5/0")
    drawn = [waiting.pop(below(left)) for left in range(6, 0, -1)]
    assert [seat.player for seat in table.game.seats] == drawn != PEOPLE[:6]
    assert table.game.seat(table.hand.entries[1]).player == drawn[0]
    assert table.to_act.player == drawn[1]


def test_the_opener_or_a_manager_starts_or_anyone_seated_once_the_opener_has_left():
    table, outsider = lobby(3), PEOPLE[5]
    left = table.leave(PEOPLE[0], 0)
    for refused, who in (
        (table, PEOPLE[1]),
        (table, outsider),
        (left, outsider),
        (lobby(1), PEOPLE[0]),
    ):
        with pytest.raises(Refusal):
            refused.start(who, False, 5, 0)
    assert table.start(outsider, True, 5, 0).hand and left.start(PEOPLE[1], False, 5, 0).hand
    game = started(2)
    assert game.start(PEOPLE[0], True, 6, 9) == game


def test_a_lobby_lapses_after_30_minutes_and_an_outage_does_not_extend_it():
    table = lobby(2).resumed(900)
    assert table.at(1799) == table and table.at(1800).ending is Ending.NEVER_STARTED


def test_a_newcomer_pays_the_next_big_blind_while_three_levels_last():
    table = started(3).join(PEOPLE[3], 0)
    assert len(table.hand.entries) == 3
    table = next_hand(table.move(FOLD, 0).move(FOLD, 0))
    assert table.game.seat(table.game.big_blind).player == PEOPLE[3]
    assert replace(table, game=replace(table.game, hand_number=12)).join(PEOPLE[4], 0)
    with pytest.raises(Refusal, match="too late"):
        replace(table, game=replace(table.game, hand_number=13)).join(PEOPLE[4], 0)
    with pytest.raises(Refusal, match="9 players"):
        started(9).join(PEOPLE[9], 0)


def test_nobody_enters_twice():
    table, (_, loser, _) = rigged(1500, 100, 2000)
    assert table.join(loser, 0) == table
    with pytest.raises(Refusal, match="twice"):
        next_hand(all_go_in(table)).join(loser, 0)


def test_of_those_knocked_out_together_the_larger_stack_places_higher_and_equals_share():
    table, players = rigged(900, 100, 300, 100)
    end = next_hand(all_go_in(table))
    assert end.ending is Ending.WON and places(end, players) == [1, 3, 2, 3]
    assert [end.game.points(end.game.seat_of(player)) for player in players] == [3, 0, 2, 0]


def test_a_leaver_is_folded_in_turn_and_places_below_anyone_knocked_out():
    table, players = rigged(900, 2000, 100)
    table = table.leave(players[1], 0)
    assert not table.hand.betting.actions
    table = all_go_in(table)
    assert table.hand.betting.actions[-1].move == FOLD._replace(cause=Cause.LEFT)
    assert places(next_hand(table), players) == [1, 3, 2]


def test_a_leaver_who_is_all_in_stays_in_the_hand_and_can_win_the_game():
    table, players = rigged(900, 100)
    table = table.move(CALL, 0)
    table = table.move(amounts.all_in(table.hand.betting), 0).leave(players[0], 0)
    end = next_hand(table.move(CALL, 0))
    assert end.ending is Ending.WON and places(end, players) == [1, 2]


def test_leaving_after_losing_your_last_chip_costs_no_place():
    table, players = rigged(900, 300, 100)
    table = all_go_in(table)
    while table.stage is not Stage.RESULT:
        table = table.at(table.deadline)
    assert places(next_hand(table.leave(players[1], 0)), players) == [1, 2, 3]


def test_a_slow_player_is_reminded_then_folds_and_is_away_until_they_press():
    table = started(3)
    slow = table.to_act.player
    assert not table.at(14.9).reminded and table.at(15).reminded
    assert table.at(15).at(44.9).turn == table.turn
    table = table.at(15).at(45)
    assert table.hand.betting.actions[0].move == FOLD._replace(cause=Cause.TIMEOUT)
    table = next_hand(table.move(FOLD, 45))
    table = table.move(CALL, 60).move(CALL, 60)  # and the away player has the big blind
    action = table.hand.betting.actions[2]
    assert (action.kind, action.move.cause) == (Kind.CHECK, Cause.AWAY)
    assert not table.back(slow, 60).game.seat_of(slow).away


def test_an_outage_gives_the_player_a_whole_clock():
    table = started(2).at(15).resumed(1000)
    assert table.at(1044).turn == table.turn != table.at(1045).turn


def test_with_everyone_away_play_pauses_and_ends_after_30_minutes():
    table = started(2)
    while table.stage is not Stage.PAUSED:
        table = table.at(table.deadline)
    assert table.back(PEOPLE[5], 500) == table
    assert table.back(PEOPLE[0], 500).game.hand_number == table.game.hand_number + 1
    assert table.leave(PEOPLE[0], 500).ending is Ending.WON
    assert table.at(table.since + PATIENCE - 1) == table
    assert table.at(table.since + PATIENCE).ending is Ending.ABANDONED


def test_a_manager_ends_it_by_the_chips_before_the_unfinished_hand_and_it_earns_nothing():
    table, players = rigged(500, 500, 900)
    end = table.move(amounts.all_in(table.hand.betting), 0).end_early(0)
    assert places(end, players) == [2, 2, 1] and not end.counts_for_points(0)


def test_only_three_games_a_day_count():
    end = next_hand(all_go_in(rigged(900, 100)[0]))
    assert end.counts_for_points(2) and not end.counts_for_points(3)


@pytest.mark.parametrize("seed", range(40))
def test_as_players_come_and_go_chips_add_up_and_the_big_blind_goes_round(seed):
    chance = random.Random(seed)
    table = started(chance.randint(2, 7), seed=chance.randbytes(32))
    for _ in range(5000):
        before, roll, someone = table, chance.random(), chance.choice(PEOPLE)
        if table.stage is Stage.OVER:
            break
        if roll < 0.02:
            table = table.leave(someone, table.since)
        elif roll < 0.08 and table.game.takes_entries and not table.game.seat_of(someone):
            table = table.join(someone, table.since)
        elif roll < 0.2:
            table = table.back(someone, table.since)
        elif roll < 0.95 and table.to_act:
            table = table.move(any_move(chance, table.hand.betting), table.since)
        else:
            table = table.at(table.deadline)
        if table.game.hand_number > before.game.hand_number:
            entries = [seat.entry for seat in table.game.seats]
            at = entries.index(before.game.big_blind) + 1
            due = next(e for e in entries[at:] + entries[:at] if e in table.hand.entries)
            assert due == table.hand.entries[len(table.hand.entries) > 2] != before.game.big_blind
            dealt = dict(zip(before.hand.entries, before.hand.finishing_stacks, strict=True))
            stacks = tuple(dealt.get(entry, 1500) for entry in table.hand.entries)
            assert table.hand.betting.starting_stacks == stacks and all(stacks)
            dropped = dealt.keys() - set(table.hand.entries)
            assert all(table.game.seat(entry).leaving or not dealt[entry] for entry in dropped)
    assert table.stage is Stage.OVER and 1 in map(table.game.place, table.game.seats)
