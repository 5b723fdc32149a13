"""The stakes that an opener may choose, and the clock of someone alone with computers."""

import pytest

from bot.poker.holdem import amounts
from bot.poker.holdem.betting import CALL
from bot.poker.holdem.computer.strategy import _raise_to
from bot.poker.holdem.event.event import Event
from bot.poker.holdem.event.forms import DROP_IN, SIT_AND_GO
from bot.poker.holdem.event.stages import Ending
from bot.poker.holdem.event.table_options import TableOptions
from bot.poker.outage import Outage
from bot.poker.refusal import Refusal
from tests.poker.holdem.events import OPENER, PEOPLE, all_call, move, next_hand, table


def alone(form=DROP_IN, computers=2, **options):
    """Returns an event at time 0, in which it is the turn of its only person."""
    terms = TableOptions(**options).terms_for(form)
    event = Event(number=1, form=form, seed=bytes(32), terms=terms, since=0)
    event = event.opened_by(PEOPLE[0], computers, 5, 0).start(OPENER, 5, 0)
    while table(event).waits_for_computer:
        event = move(event, CALL)
    return event


def waited(event, until):
    """Lets time pass until then, or until a computer has to move."""
    while event.is_on and event.deadline <= until and not table(event).waits_for_computer:
        event = event.at(event.deadline)
    return event


@pytest.mark.parametrize(
    ("typed", "blinds"),
    [(None, (10, 20)), ("1/2", (1, 2)), ("5", (2, 5)), ("1/3", (1, 3)), ("500", (250, 500))]
    + [(typed, (25, 50)) for typed in ("25/50", "25-50", "50", " 25 / 50 ", "25\u201350")],
)
def test_a_table_deals_at_the_typed_blinds_with_100_of_the_big_one(typed, blinds):
    betting = table(alone(blinds=typed)).hand.betting
    assert betting.blinds == blinds and set(betting.starting_stacks) == {100 * blinds[1]}


@pytest.mark.parametrize(
    ("form", "options", "reason"),
    [
        (DROP_IN, {"pace": "long"}, "never rise"),
        (DROP_IN, {"blinds": "25/50", "chips": 999}, "1,000 or more"),
        (SIT_AND_GO, {"blinds": "25/50"}, "only for a drop-in"),
        (SIT_AND_GO, {"chips": 499}, "500 or more"),
        *[(DROP_IN, {"blinds": b}, "range") for b in ("1", "0/2", "501", "251/500", "9/501")],
        *[(DROP_IN, {"blinds": b}, "comes first") for b in ("50/25", "5/5")],
        *[(DROP_IN, {"blinds": b}, "cannot read") for b in ("", "{}", "-5", "0.5/1", "1/2/4")],
    ],
)
def test_an_option_that_does_not_suit_is_refused_with_the_reason(form, options, reason):
    with pytest.raises(Refusal, match=reason):
        TableOptions(**options).terms_for(form)


def test_the_smallest_stack_is_allowed_and_the_buttons_suit_the_smallest_blinds():
    betting = table(alone(blinds="1/2", chips=40)).hand.betting
    assert list(amounts.suggestions(betting).values()) == [4, 6, 8]


@pytest.mark.parametrize("form", [DROP_IN, SIT_AND_GO])
def test_the_table_waits_for_someone_alone_as_long_as_a_paused_one(form):
    event = alone(form)
    late = waited(event, 1799)
    assert table(late).turn == table(event).turn and not late.entrants[1].away
    assert late.costs_a_player(1800) and waited(late, 1800).ending is Ending.UNFINISHED
    assert waited(late.resumed(Outage(1799, 5000)), 6799).is_on


def test_a_computer_raises_in_single_chips_at_the_smallest_blinds():
    assert _raise_to(table(alone(blinds="1/2")).hand.betting, 7.2).raise_to == 7


def test_someone_who_asked_for_a_clock_has_one():
    assert waited(alone(clock=45), 45).entrants[1].away


@pytest.mark.parametrize(("form", "computers"), [(DROP_IN, 2), (DROP_IN, 8), (SIT_AND_GO, 2)])
def test_a_second_person_starts_a_whole_clock_from_when_they_come(form, computers):
    event = waited(alone(form, computers), 700).join(PEOPLE[1], 6, 700)
    assert not table(event).reminded and not waited(event, 744).entrants[1].away
    assert waited(event, 745).entrants[1].away


def test_a_long_turn_alone_does_not_shorten_later_turns():
    assert move(alone(), CALL, now=500).entrants[1].bank_used == 0


def test_the_clock_stops_again_once_the_second_person_has_gone():
    event = next_hand(all_call(alone().join(PEOPLE[1], 6, 0)))
    event = event.leave(PEOPLE[1], table(event).since)
    assert not table(event).is_untimed
    assert table(next_hand(all_call(event))).is_untimed
    in_line = alone(computers=8).join(PEOPLE[1], 6, 0)
    assert table(in_line.leave(PEOPLE[1], 9)).is_untimed
