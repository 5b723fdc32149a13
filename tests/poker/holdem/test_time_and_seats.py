"""A tournament's time bank, its antes, hand for hand, and moves between tables."""

import random
import re
from dataclasses import replace
from itertools import pairwise

import pokerkit
import pytest

from bot.poker.holdem import amounts
from bot.poker.holdem.betting import CALL, FOLD, Blinds, Cause, Stakes
from bot.poker.holdem.entrant import News
from bot.poker.holdem.event import balancing
from bot.poker.holdem.event.forms import SIT_AND_GO, TOURNAMENT
from bot.poker.holdem.event.ladders import smooth
from bot.poker.holdem.event.stages import Ending, Pause
from bot.poker.holdem.event.terms import Pace
from bot.poker.holdem.hand import HoldemHand, PastHand, deal
from bot.poker.holdem.history import phh, pokerstars
from bot.poker.holdem.history.replay import replay
from bot.poker.holdem.variant import HOLDEM
from bot.poker.permissions import Power
from bot.poker.refusal import Refusal
from tests.poker.holdem.events import (
    MANAGER,
    OPENER,
    PEOPLE,
    all_go_in,
    move,
    next_hand,
    places,
    rigged,
    seasoned,
    started,
    table,
)
from tests.poker.holdem.play import any_move, played_out


def test_a_turn_draws_on_the_bank_for_at_most_30_seconds():
    night = started(3, TOURNAMENT)
    entry = table(night).to_act.entry
    assert move(night, CALL, now=20).entrants[entry].bank_used == 0
    assert move(night, CALL, now=32).entrants[entry].bank_used == 12
    assert table(night.at(49.9)).turn == table(night).turn
    late = night.at(50)
    assert table(late).hand.betting.actions[0].move.cause is Cause.TIMEOUT
    assert late.entrants[entry].bank_used == 30
    nearly_spent = night.with_entrant(replace(night.entrants[entry], bank_used=85))
    assert table(nearly_spent).time_for_turn == 25 and table(started(3)).time_for_turn == 45


def test_the_bank_grows_by_15_seconds_a_level_up_to_its_90():
    night = started(2, TOURNAMENT, clock=6000)
    for seat, used in zip(night.seated, (40, 10), strict=True):
        night = night.with_entrant(replace(seat, bank_used=used))
    while night.level < 2:
        night = night.at(night.deadline)
    assert [seat.bank_used for seat in night.seated] == [10, 0]


def test_nobody_is_removed_from_a_tournament_for_being_away():
    for form, stays in ((TOURNAMENT, True), (SIT_AND_GO, False)):
        night = started(3, form, pace=Pace.LONG)
        night = night.with_entrant(replace(gone := night.seated[0], away=True))
        while night.played < 600:
            night = move(night, FOLD) if table(night).to_act else night.at(night.deadline)
        assert night.entrants[gone.entry].is_in == stays


def test_the_ladder_never_rises_by_more_than_half_and_has_an_ante_from_its_fourth_level():
    levels = [smooth(level) for level in range(40)]
    assert all(1 < b.blinds.big / a.blinds.big <= 1.5 for a, b in pairwise(levels))
    assert [each.ante for each in levels[:5]] == [0, 0, 0, 60, 80]


def test_the_levels_are_fitted_once_to_the_entrants_their_chips_and_the_pace():
    def lasts(*arguments, **terms):
        return started(*arguments, TOURNAMENT, **terms).levels.level_seconds

    assert lasts(90) < lasts(25) < lasts(6) < lasts(6, chips=1500) < lasts(6, pace=Pace.LONG)
    assert started(6, TOURNAMENT).join(PEOPLE[50], 7, 1).levels.level_seconds == lasts(6)


@pytest.mark.parametrize(("stack", "ante", "blind"), [(500, 60, 60), (100, 40, 60), (50, 0, 50)])
def test_a_short_big_blind_pays_the_blind_before_the_ante(stack, ante, blind):
    betting = HOLDEM.open_betting((900, stack, 900), smooth(3), True)
    assert (betting.antes, betting.bets) == ((0, ante, 0), (30, blind, 0))


class WithAntes(pokerkit.PokerStarsParser):
    """pokerkit's own has no pattern for them."""

    ANTE_POSTING = re.compile(r"(?P<player>.+): posts the ante (?P<ante>\d+)")


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("players", [2, 3, 6])
def test_pokerkit_reads_hands_with_an_ante_to_the_same_stacks(players):
    chance, night = random.Random(players), started(players, TOURNAMENT, chips=1500)
    names = {entry: f"P{entry}" for entry in range(players)}
    for number in range(1, 13):
        stacks = tuple(chance.choice([720, 1440, 2880]) for _ in range(players))
        betting = HOLDEM.open_betting(stacks, Stakes(Blinds(30, 60), 60), True)
        hand = HoldemHand(number, tuple(names), deal(bytes(32), 1, number, players), betting)
        hand = played_out(chance, hand, needless_folds=False)
        text = phh.write_as_seen(1, hand, list(names.values()), 1, 0)
        assert list(replay(*phh.read(text)))
        tracker = pokerstars.write(night, PastHand(hand, 1, 0), names, 0, {})
        assert "posts the ante 60" in tracker and "Level IV (30/60)" in tracker
        [written] = pokerkit.HandHistory.loads_all(text)
        [parsed] = WithAntes()(tracker)
        for history in (written, parsed):
            *_, state = history
            theirs = dict(zip(history.players, state.stacks, strict=True))
            ours = zip(names.values(), hand.finishing_stacks, strict=True)
            assert all(abs(theirs[name] - chips) < players for name, chips in ours)  # odd chips


def all_in_at(night, number, now):
    """The first two to act there go all in, and the rest fold."""
    at = night.table(number)
    for _ in range(2):
        at = at.move(amounts.all_in(at.hand.betting), now)
    while at.to_act:
        at = at.move(FOLD, now)
    return night.with_table(at)


def test_hand_for_hand_the_tables_deal_together_and_their_losers_go_out_together():
    night = all_in_at(seasoned(started(11, TOURNAMENT, clock=600)), 1, 0)
    while night.table(1).hand:
        night = night.at(night.deadline)
    assert night.hands == 2 and len(night.seated) == 11
    night = next_hand(all_in_at(night, 2, 100))
    while night.hands == 2:
        night = night.at(night.deadline)
    losers = [each.player for each in night.bench]
    assert places(night.end_early(200), losers) == [10, 10]


def test_a_table_that_is_two_short_waits_for_players():
    night = started(18, TOURNAMENT, clock=600)
    for seat in night.table(1).seats[:3]:
        night = night.leave(seat.player, 0)
    while night.table(1).to_act:
        night = night.with_table(night.table(1).move(FOLD, 0))
    night = night.at(10)
    assert night.table(1).hand is None and night.hands == 2
    while night.table(2).to_act:
        night = night.with_table(night.table(2).move(FOLD, 10))
    assert sorted(len(each.hand.entries) for each in night.at(20).tables) == [7, 8]


def test_the_players_of_a_broken_table_keep_their_distance_from_the_big_blind():
    night = started(10, TOURNAMENT)
    night = night.with_table(night.table(2).finished(0))
    night = night.without(night.table(2).seating.in_turn[0])
    moving = [seat.entry for seat in night.table(2).seating.in_turn]
    [final] = balancing.balanced(night).tables
    assert [seat.entry for seat in final.seating.in_turn[:4]] == moving


def test_a_moved_player_who_has_just_paid_the_big_blind_lets_another_go_first():
    night = started(4, TOURNAMENT)
    night = night.with_table(table(night).finished(0))
    due, after, *rest = table(night).seating.in_turn
    moved = replace(due, news=News.MOVED, paid_big_blind=True)
    assert table(balancing.balanced(night.with_entrant(moved))).seating.in_turn == (
        after,
        moved,
        *rest,
    )


@pytest.mark.parametrize("seed", range(6))
def test_nobody_pays_the_big_blind_twice_running_or_plays_two_short(seed):
    chance, paid_last, seen = random.Random(seed), {}, set()
    night = started(27, TOURNAMENT, seed=chance.randbytes(32), clock=600)
    while len(night.seated) > 3:
        for at in [each for each in night.tables if each.hand and each.hand.number not in seen]:
            seen.add(at.hand.number)
            assert not paid_last.get(at.seating.big_blind)
            assert len(at.seats) + 2 > max(len(other.seats) for other in night.tables)
            paid_last |= {entry: entry == at.seating.big_blind for entry in at.hand.entries}
            while at.to_act:
                choice = any_move(chance, at.hand.betting) if chance.random() < 0.5 else FOLD
                at = at.move(choice, at.since + chance.uniform(0, 5))
            night = night.with_table(at)
        night = night.at(night.deadline)


def test_it_waits_a_minute_for_those_whom_the_last_hand_knocked_out_to_re_enter():
    night, (_, loser, _) = rigged(2000, 1500, 1500, form=TOURNAMENT, chips=1500, reentries=1)
    waiting = next_hand(all_go_in(night))
    assert waiting.is_on and waiting.pause is Pause.ALONE
    assert waiting.deadline == waiting.since + 60
    assert len(table(waiting.join(loser, 7, waiting.since + 59)).hand.entries) == 2
    assert waiting.at(waiting.deadline).ending is Ending.WON
    assert not waiting.join(loser, 7, waiting.deadline).why_not_join(PEOPLE[9])


def test_an_opener_who_has_left_or_been_removed_is_no_host_but_one_knocked_out_is():
    game = started(3)
    for gone in (game.leave(OPENER.player, 0), game.remove(MANAGER, 1, 0)):
        with pytest.raises(Refusal, match="Only whoever"):
            gone.set_paused(OPENER, True, 0)
    game, (_, loser, _) = rigged(1500, 100, 2000)
    out = next_hand(all_go_in(game)).entrant_of(loser)
    game = game.benched(replace(game.entrants[1], out=out.out))
    assert game.allows(OPENER, Power.PAUSE)


def test_places_start_at_1_even_if_nobody_has_played():
    assert places(started(2, TOURNAMENT).end_early(5), PEOPLE[:2]) == [1, 1]
