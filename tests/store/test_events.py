"""Every field of an event comes back from the database as it was saved."""

from dataclasses import MISSING, fields, replace

import pytest

from bot.games.holdem.store import rows
from bot.poker.holdem.betting import Blinds
from bot.poker.holdem.entrant import Entrant, Exit, News
from bot.poker.holdem.event.event import Event
from bot.poker.holdem.event.forms import TOURNAMENT
from bot.poker.holdem.event.part_states import CheckInState, DropInState, LevelState
from bot.poker.holdem.event.terms import HouseRules, Pace, Terms
from bot.store.connecting import connect

TERMS = Terms(Pace.LONG, clock=31, chips=700, reentries=2, open_cards=True, variant="omaha")
TERMS = TERMS._replace(blinds=Blinds(2, 5), waits_when_alone=True)
EMPTY = Event(number=1, seed=bytes(32), form=TOURNAMENT, terms=TERMS, since=5)
COMPUTER = Entrant(
    entry=2,
    player=None,
    computer=3,
    chips=4,
    away=True,
    leaving=5,
    advance=6,
    last_hand=7,
    chosen_hands=8,
    showed_down=True,
    sits_out=True,
    paid_big_blind=True,
    bank_used=9.5,
    to_learn=10,
    bought_in=11,
    out=Exit(12, 13),
    barred=True,
    away_from=14.5,
    away_hands=15,
    news=News.MOVED,
)
BUSY = replace(
    EMPTY,
    bench=(COMPUTER, Entrant(3, None, computer=1)),
    check_in=CheckInState(starts_at=900, is_late=True, checked_in=frozenset({2})),
    levels=LevelState(level_seconds=300, levels_banked=4, breaks_begun=1),
    drop_in=DropInState(waiting_since={2: 20.5}, wants_top_up=frozenset({3}), sat_out_at={3: 21.5}),
    entry_has_closed=True,
)


async def saved_and_loaded(path, first, *later):
    async with connect(path) as sql:
        await rows.insert(sql, first, server_id=1, channel_id=1)
        for event in later:
            await rows.update(sql, await rows.load(sql, 1), event)
        return await rows.load(sql, 1)


@pytest.mark.parametrize("value", [COMPUTER, BUSY.check_in, BUSY.levels, BUSY.drop_in])
def test_the_example_sets_every_field_so_that_a_new_field_must_be_stored(value):
    for field in fields(value):
        default = field.default if field.default_factory is MISSING else field.default_factory()
        assert getattr(value, field.name) != default, field.name


async def test_entrants_and_what_the_parts_remember_are_stored(path):
    assert await saved_and_loaded(path, EMPTY, BUSY) == BUSY


async def test_a_wait_that_has_ended_is_no_longer_stored(path):
    calm = replace(BUSY, check_in=CheckInState(), drop_in=DropInState())
    assert await saved_and_loaded(path, EMPTY, BUSY, calm) == calm


async def test_an_event_keeps_the_house_rules_that_it_began_with(path):
    earlier = replace(EMPTY, form=replace(TOURNAMENT, rules=HouseRules(time_bank_seconds=7)))
    assert await saved_and_loaded(path, earlier) == earlier
