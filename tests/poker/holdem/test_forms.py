"""What holds for every form of play, whatever its people do."""

import random

import pytest

from bot.poker.holdem.event.forms import DROP_IN, SIT_AND_GO, TOURNAMENT
from bot.poker.holdem.table import Phase
from tests.poker.holdem.events import PEOPLE, any_step, started

CASES = [
    *((SIT_AND_GO, 2 + seed % 6, seed) for seed in range(25)),
    *((DROP_IN, 2 + seed, seed) for seed in range(12)),
    *((TOURNAMENT, size, size) for size in (2, 3, 9, 10, 11, 17, 18, 19, 27, 28, 45, 82, 90)),
]


def check_seats(event):
    everyone = [*event.seated, *event.bench]
    assert len({each.entry for each in everyone}) == len({each.player for each in everyone})
    assert len(everyone) == len(event.entrants)
    assert all(len(table.seats) <= 9 for table in event.tables)


def chips_taken_by_leavers(before, event):
    """In a game or a tournament, which is the only way that chips go."""
    taken = 0
    for table in before.tables:
        for seat in table.finished(0).seats:
            now = event.entrants[seat.entry]
            taken += seat.chips if now.out and now.leaving else 0
    return taken


def check_new_hand(before, table):
    """The big blind moves on by one, and whoever paid it last pays the small or nobody does."""
    posts = dict(zip(table.hand.entries, table.hand.betting.forced.posts, strict=True))
    small, big = table.hand.betting.blinds
    [payer] = [entry for entry in posts if posts[entry] == big]
    if not (before and before.seating.big_blind):
        return
    last, known = before.seating.big_blind, [seat.entry for seat in before.seating.in_turn]
    assert payer != last or set(posts).isdisjoint(set(known) - {last})
    if payer in known and all(seat.chips for seat in before.seats):
        assert payer == next(entry for entry in known if entry in posts) or len(posts) < len(known)
    assert len(posts) == 2 or [e for e in posts if posts[e] == small] in ([], [last])


@pytest.mark.parametrize(("form", "size", "seed"), CASES)
def test_chips_add_up_the_blinds_go_round_and_play_goes_on_to_an_end(form, size, seed):
    chance, people, now, gone = random.Random(seed), PEOPLE[: size + 4], 0, 0
    event = started(size, form, seed=chance.randbytes(32), reentries=1)
    for steps in range(20_000):
        before = event
        event, now = any_step(chance, event, now, people)
        if form is DROP_IN and steps == 1500:
            event = event.end_early(now)
        check_seats(event)
        nets = sum(entrant.net for entrant in event.contestants)
        if nets != gone:
            assert form is not DROP_IN and nets < gone
            assert gone - nets == chips_taken_by_leavers(before, event) or not event.is_on
            gone = nets
        for table in event.tables:
            if table.hand and table.hand.number > before.hands:
                check_new_hand(before.table(table.number), table)
                assert len(table.seats) <= min(len(each.seats) for each in event.tables) + 1
                assert len(event.seated) > 9 * (len(event.tables) - 1)
            assert all(
                table.seating.seat(entry) for entry in (table.hand.entries if table.hand else ())
            )
        if not event.is_on:
            break
        assert event.pause or any(table.phase is not Phase.IDLE for table in event.tables)
    assert not event.is_on and event.results().keys() == {each.entry for each in event.contestants}
    if form is not DROP_IN:
        ranked = sorted(each.place for each in event.results().values())
        assert all(place == ranked.index(place) + 1 for place in ranked) or ranked[0] == len(ranked)
