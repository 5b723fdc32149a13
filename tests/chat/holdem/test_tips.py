"""The tips of a newcomer's seat, with no Discord at all."""

from dataclasses import replace

from bot.poker.holdem import lessons
from bot.poker.holdem.betting import CALL, FOLD
from bot.poker.holdem.lessons import Lesson
from bot.poker.holdem.variant import HOLDEM, OMAHA
from tests.chat.holdem.test_views import seen_by
from tests.poker.holdem.events import move, next_hand, started, table

EVERY_LESSON = lessons.for_entrant(HOLDEM, is_newcomer=True)


def newcomers(players, to_learn=EVERY_LESSON):
    event = started(players)
    for seat in table(event).seats:
        event = event.with_entrant(replace(seat, to_learn=to_learn))
    return event


def text_of(event, seat):
    return seen_by(event, seat.player.user_id)[1][0].embed.description


def test_a_tip_is_shown_only_on_a_turn_and_is_seen_only_by_moving_in_it():
    event = newcomers(3)
    first = table(event).to_act
    assert [seat for seat in table(event).seats if "💡" in text_of(event, seat)] == [first]
    assert "pay the blinds" in text_of(event, first)
    event = next_hand(move(event, FOLD, FOLD))
    # The big blind won with no turn.
    unseen = [bool(seat.to_learn & Lesson.BLINDS) for seat in table(event).seats]
    assert sorted(unseen) == [False, False, True]


def test_a_timeout_or_a_move_in_advance_uses_up_no_tip():
    event = newcomers(3)
    at = table(event)
    small_blind = at.hand.entries[0]
    at = at.in_advance(small_blind, at.wait_of(small_blind), 20, at.since).move(CALL, at.since)
    event = event.with_table(at)
    while len(table(event).hand.betting.actions) < 3:
        event = event.at(event.deadline)
    assert [seat.to_learn for seat in table(event).seats].count(EVERY_LESSON) == 2


def test_the_tips_say_what_bb_is_and_who_of_two_players_pays():
    for lesson, words in ((Lesson.BIG_BLIND, "big blind: 20"), (Lesson.BLINDS, "You both")):
        event = newcomers(2, lesson.value)
        assert words in text_of(event, table(event).to_act)


def test_a_regular_is_told_only_of_omahas_rule():
    assert lessons.for_entrant(OMAHA, is_newcomer=False) == Lesson.EXACTLY_TWO
    assert lessons.for_entrant(HOLDEM, is_newcomer=False) == 0
