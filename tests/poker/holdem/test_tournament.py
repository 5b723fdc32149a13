from dataclasses import replace

import pytest

from bot.poker.dealer import fair_source
from bot.poker.holdem.betting import FOLD
from bot.poker.holdem.event import lobbies, structures
from bot.poker.holdem.event.forms import TOURNAMENT
from bot.poker.holdem.event.stages import Ending, EventStage, Pause
from bot.poker.holdem.event.terms import Pace
from bot.poker.outage import Outage
from bot.poker.permissions import Actor
from bot.poker.refusal import Refusal
from tests.poker.holdem.events import (
    MANAGER,
    PEOPLE,
    all_go_in,
    lobby,
    move,
    next_hand,
    places,
    rigged,
    seasoned,
    started,
    table,
)

START = 10_000


def scheduled(entered, checked_in):
    night = lobbies.scheduled(lobby(0, TOURNAMENT), START, 0)
    for player in PEOPLE[:entered]:
        night = night.join(player, 1, 0)
    assert night.deadline == START - 600 and not any(map(night.holds, night.bench))
    night = night.at(START - 600)
    for number, player in enumerate(PEOPLE[:checked_in], 100):
        night = night.join(player, number, START - 1)
    return night


def next_level_at(night):
    return structures.next_level_at(night)


def folded_until(night, done):
    for _ in range(5000):
        if done(night):
            return night
        night = move(night, FOLD) if table(night).to_act else night.at(night.deadline)
    raise AssertionError("it never happened")


@pytest.mark.parametrize(("players", "sizes"), [(9, [9]), (10, [5, 5]), (20, [7, 7, 6])])
def test_the_draw_is_dealt_out_to_the_fewest_tables(players, sizes):
    night, waiting, below = (
        started(players, TOURNAMENT),
        PEOPLE[:players],
        fair_source(bytes(32), "5/0"),
    )
    drawn = [waiting.pop(below(left)) for left in range(players, 0, -1)]
    assert [len(each.seats) for each in night.tables] == sizes
    assert [seat.player for seat in table(night).seats] == drawn[:: len(sizes)]
    assert [each.hand.number for each in night.tables] == list(range(1, len(sizes) + 1))


def test_it_takes_90_and_needs_a_host_to_start_it():
    with pytest.raises(Refusal, match="90 players"):
        lobby(91, TOURNAMENT)
    with pytest.raises(Refusal, match="Manage Events"):
        lobby(2, TOURNAMENT).start(Actor(PEOPLE[0]), 5, 999)
    assert lobby(2, TOURNAMENT).start(Actor(PEOPLE[9], manages_events=True), 5, 0).hands


def test_only_those_who_checked_in_are_dealt_in_from_the_last_check_in():
    night = scheduled(5, 3).at(START)
    assert len(night.seated) == 3 and night.interaction_id == 102
    assert len(night.join(PEOPLE[4], 7, START + 60).seated) == 4


def test_someone_who_never_came_has_no_place_and_is_not_kept():
    over = scheduled(3, 2).at(START).end_early(START)
    assert len(over.results()) == 2 and over.entrant_of(PEOPLE[2]) is None


def test_someone_who_missed_the_start_cannot_be_the_91st():
    full = scheduled(90, 89).at(START).join(PEOPLE[90], 7, START)
    assert "90 players" in full.why_not_join(PEOPLE[89])


@pytest.mark.parametrize("players", [2, 30])
@pytest.mark.parametrize(
    ("pace", "minutes"), [(Pace.QUICK, 15), (Pace.NORMAL, 30), (Pace.LONG, 45)]
)
def test_late_entry_lasts_a_fixed_time_however_many_have_entered(players, pace, minutes):
    night = started(players, TOURNAMENT, pace=pace)
    assert replace(night, played=minutes * 60 - 1).why_not_join(PEOPLE[50]) is None
    with pytest.raises(Refusal, match=f"too late to enter: entry closed after {minutes} minutes"):
        replace(night, played=minutes * 60).join(PEOPLE[50], 7, 0)


def test_entry_closes_on_time_in_the_middle_of_a_turn():
    night = replace(started(2, TOURNAMENT), played=15 * 60 - 1)
    assert night.at(1).why_not_join(PEOPLE[50])


@pytest.mark.parametrize(("chips", "big_blind"), [(1500, 20), (6000, 30), (10_000, 60)])
def test_a_night_starts_at_200_big_blinds_or_fewer_with_no_ante(chips, big_blind):
    stakes = started(13, TOURNAMENT, chips=chips).stakes
    assert (stakes.blinds.big, stakes.ante) == (big_blind, 0)


def test_with_one_player_it_waits_a_little_and_is_then_called_off():
    late = scheduled(3, 1).at(START)
    assert late.is_before_start and late.join(PEOPLE[2], 7, START + 299).hands == 1
    assert late.at(START + 300).ending is Ending.TOO_FEW


def test_after_an_outage_over_the_start_check_in_opens_again_unless_an_hour_has_gone():
    night = scheduled(3, 3)
    assert night.resumed(Outage(None, START - 1)) == night
    again = night.resumed(Outage(None, START + 3599))
    assert (again.stage, again.check_in.starts_at) == (EventStage.CHECK_IN, START + 3599 + 600)
    assert not again.starters
    assert night.resumed(Outage(None, START + 3600)).ending is Ending.MISSED


def test_an_outage_that_swallowed_check_in_gives_it_its_whole_time():
    night = replace(scheduled(3, 0), stage=EventStage.LOBBY)
    assert night.resumed(Outage(None, START - 300)) == night
    late = night.resumed(Outage(None, START - 1))
    assert (late.stage, late.check_in.starts_at) == (EventStage.CHECK_IN, START - 1 + 600)


def test_blinds_rise_by_time_played_which_stands_still_in_a_pause_or_an_outage():
    night = started(2, TOURNAMENT, chips=50_000)
    risen = folded_until(night, lambda n: table(n).hand.betting.blinds.big > 60)
    lasts = night.levels.level_seconds
    assert lasts <= table(risen).since <= lasts + 6
    paused = next_hand(move(night.set_paused(MANAGER, True, 0), FOLD))
    assert next_level_at(paused.set_paused(MANAGER, False, 1000)) == 1000 + lasts
    assert next_level_at(night.resumed(Outage(None, 5000))) == 5000 + lasts


def test_there_is_a_break_of_five_minutes_after_each_hour_played():
    night = started(2, TOURNAMENT, chips=50_000, pace=Pace.LONG)
    resting = folded_until(night, lambda n: n.pause and not table(n).hand)
    assert (resting.pause, resting.since, resting.deadline) == (Pause.BREAK, 3600, 3900)
    back = resting.at(3900)
    assert back.hands == resting.hands + 1 and structures.next_break_at(back) == 3900 + 3600


def test_a_player_re_enters_as_often_as_allowed_and_has_the_place_of_their_last_entry():
    for allowed in (0, 1):
        night, (_, loser, _) = rigged(
            1500, 100, 2000, form=TOURNAMENT, chips=1500, reentries=allowed
        )
        out = next_hand(all_go_in(night))
        assert bool(out.why_not_join(loser)) != bool(allowed)
    assert replace(out, played=15 * 60).why_not_join(loser)
    again = out.join(loser, 7, 20)
    assert len(again.contestants) == 3 and places(seasoned(again).end_early(20), [loser]) == [2]
    spent = again.with_entrant(replace(again.entrant_of(loser), out=out.entrant_of(loser).out))
    assert spent.why_not_join(loser)


def test_a_newcomer_gets_a_new_table_when_all_are_full():
    night = started(9, TOURNAMENT).join(PEOPLE[9], 7, 0)
    assert [len(each.seats) for each in night.tables] == [9, 1]
    due = table(night).seating.in_turn[:4]
    night = folded_until(night, lambda n: n.hands > 1)
    assert {seat.entry for seat in night.tables[1].seats} == {11, *(seat.entry for seat in due)}


def test_time_in_which_the_bot_stood_still_does_not_raise_the_blinds():
    assert started(2, TOURNAMENT).at(1000).played < 20
