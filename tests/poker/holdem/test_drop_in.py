from dataclasses import replace

import pytest

from bot.poker.holdem.betting import FOLD
from bot.poker.holdem.entrant import News
from bot.poker.holdem.event.drop_in import TOP_UP_WITHIN, queue, top_up
from bot.poker.holdem.event.forms import DROP_IN
from bot.poker.holdem.event.stages import LONGEST_WAIT_SECONDS, Ending, Pause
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
    rigged,
    table,
)


def test_it_deals_as_soon_as_two_are_seated_and_the_blinds_stay():
    assert not lobby(1, DROP_IN).hands
    later = next_hand(move(replace(lobby(2, DROP_IN), hands=500), FOLD))
    assert table(later).hand.betting.blinds == (10, 20)


def test_newcomers_wait_in_order_for_a_seat():
    full = lobby(12, DROP_IN)
    assert [each.player for each in queue(full)] == PEOPLE[9:12]
    after = next_hand(all_call(full.leave(PEOPLE[9], 0).leave(PEOPLE[4], 0)))
    assert [each.player for each in queue(after)] == [PEOPLE[11]]
    assert after.entrant_of(PEOPLE[10]).news is News.SEATED and len(after.seated) == 9


def test_a_computer_gives_up_its_seat_to_a_person():
    full = lobby(1, DROP_IN).with_computers(7).add_computer(OPENER, 5, 0).join(PEOPLE[1], 6, 0)
    after = next_hand(all_call(full))
    assert sum(seat.is_person for seat in after.seated) == 2 and len(after.seated) == 9


@pytest.mark.parametrize(("stack", "comes_back_with"), [(3000, 3040), (500, 2000)])
def test_a_leaver_comes_back_with_their_chips_or_a_full_stack(stack, comes_back_with):
    drop_in, (winner, *_) = rigged(stack, 2000, 2000, form=DROP_IN)
    gone = next_hand(all_call(drop_in).leave(winner, 0))
    assert gone.join(winner, 6, 99).entrant_of(winner).chips == comes_back_with


def test_a_top_up_asked_for_in_a_hand_is_made_after_it():
    drop_in, (_, short) = rigged(2000, 700, form=DROP_IN)
    asked = top_up(drop_in, short, 0)
    assert asked.entrant_of(short).chips == 700
    after = next_hand(move(asked, FOLD)).entrant_of(short)
    assert (after.chips, after.bought_in) == (2000, 2000 + 1310)


def test_a_player_with_no_chips_tops_up_or_gives_up_the_seat():
    drop_in, (_, broke) = rigged(2000, 700, form=DROP_IN)
    paused = next_hand(all_go_in(drop_in))
    assert paused.pause is Pause.ALONE and top_up(paused, broke, 20).hands == paused.hands + 1
    assert paused.deadline == paused.since + TOP_UP_WITHIN
    alone = paused.at(paused.deadline)
    assert alone.entrant_of(broke).out and alone.deadline == paused.since + LONGEST_WAIT_SECONDS
    assert alone.at(alone.deadline).ending is Ending.UNFINISHED


def test_it_closes_when_the_last_person_leaves_or_after_1000_hands():
    drop_in = lobby(2, DROP_IN)
    assert drop_in.leave(PEOPLE[0], 0).leave(PEOPLE[1], 0).ending is Ending.NO_PEOPLE
    assert next_hand(move(replace(drop_in, hands=999), FOLD)).is_on
    assert next_hand(move(replace(drop_in, hands=1000), FOLD)).ending is Ending.LAST_HAND


def test_only_a_manager_removes_a_player_and_they_cannot_come_back():
    drop_in = lobby(3, DROP_IN)
    with pytest.raises(Refusal, match="Manage Server"):
        drop_in.remove(OPENER, 2, 0)
    with pytest.raises(Refusal, match="removed you"):
        next_hand(all_call(drop_in.remove(MANAGER, 2, 0))).join(PEOPLE[1], 6, 99)


def test_someone_who_comes_back_waits_behind_those_who_were_waiting():
    gone = next_hand(all_call(lobby(11, DROP_IN).leave(PEOPLE[4], 0)))
    assert [each.player for each in queue(gone.join(PEOPLE[4], 6, 99))] == [PEOPLE[10], PEOPLE[4]]


def test_a_leaver_cannot_sit_again_in_the_same_hand():
    drop_in, (leaver, *_) = rigged(2000, 2000, 2000, form=DROP_IN)
    with pytest.raises(Refusal, match="when this hand has ended"):
        drop_in.leave(leaver, 0).join(leaver, 6, 0)


def test_someone_who_sat_out_with_no_chips_comes_back_on_the_big_blind():
    drop_in, (_, _, broke) = rigged(3000, 4000, 700, form=DROP_IN)
    without = next_hand(all_go_in(drop_in))
    back = table(next_hand(move(top_up(without, broke, 20), FOLD)))
    assert back.seating.seat(back.seating.big_blind).player == broke
