"""Events to test with, and ways to move them on."""

from contextlib import suppress
from dataclasses import replace

from bot.poker.cards import unspell
from bot.poker.hand import Player
from bot.poker.holdem import amounts
from bot.poker.holdem.betting import CALL, Betting
from bot.poker.holdem.event.drop_in import top_up
from bot.poker.holdem.event.event import Event
from bot.poker.holdem.event.forms import DROP_IN, SIT_AND_GO, TOURNAMENT
from bot.poker.holdem.event.ladders import steep
from bot.poker.holdem.event.lobbies import scheduled
from bot.poker.holdem.event.terms import Pace, Terms
from bot.poker.holdem.hand import Deal
from bot.poker.permissions import Actor
from bot.poker.refusal import Refusal
from tests.poker.holdem.play import any_move

PEOPLE = [Player(n, 9, f"P{n}") for n in range(100)]
OPENER, MANAGER = Actor(PEOPLE[0]), Actor(Player(999, 9, "Boss"), manages_server=True)
BEST_FIRST = ["As Ad", "Ks Kd", "Qs Qd", "Js Jd", "Ts Td"]


def lobby(players, form=SIT_AND_GO, seed=bytes(32), **terms):
    terms = Terms(**{"pace": Pace.QUICK, "clock": form.clock, "chips": form.chips} | terms)
    event = Event(number=1, form=form, seed=seed, terms=terms, since=0)
    event = scheduled(event, None, 0) if form is TOURNAMENT else event.opened_by(PEOPLE[0], 0, 5, 0)
    for player in PEOPLE[:players]:
        event = event.join(player, 5, 0)
    return event


def started(players, form=SIT_AND_GO, **options):
    return lobby(players, form, **options).start(MANAGER, 5, 0)


def table(event):
    return event.tables[0]


def move(event, *moves, now=None):
    for each in moves:
        event = event.with_table(
            table(event).move(each, table(event).since if now is None else now)
        )
    return event


def rigged(*stacks, form=SIT_AND_GO, **options):
    """These stacks from the button's left, where the first has the best cards; and the players."""
    event = started(len(stacks), form, **options)
    while len(table(event).hand.entries) < len(stacks):  # a drop-in table starts with two
        event = next_hand(all_call(event))
    hand = table(event).hand
    for entry, chips in zip(hand.entries, stacks, strict=True):
        event = event.with_entrant(replace(event.entrants[entry], chips=chips))
    cards = Deal(tuple(map(unspell, BEST_FIRST[: len(stacks)])), unspell("2c 7h 9c 3h 4c"))
    hand = replace(hand, cards=cards, betting=Betting.open(stacks, steep(0).blinds))
    players = [event.entrants[entry].player for entry in hand.entries]
    return event.with_table(replace(table(event), hand=hand)), players


def seasoned(event):
    """As if everyone had played enough for a place."""
    for entrant in event.entrants.values():
        event = event.with_entrant(replace(entrant, chosen_hands=5))
    return event


def all_go_in(event):
    while table(event).to_act:
        event = move(event, amounts.all_in(table(event).hand.betting) or CALL)
    return event


def all_call(event):
    while table(event).to_act:
        event = move(event, CALL)
    return event


def next_hand(event):
    hands = event.hands
    while event.hands == hands and event.is_on and table(event).hand:
        event = event.at(event.deadline)
    return event


def results(event, players):
    return [event.results()[event.entrant_of(player).entry][:2] for player in players]


def places(event, players):
    return [place for place, _ in results(event, players)]


def any_step(chance, event, now, people, choose=any_move):
    """Something that a person or the clock does: the event after it, and the time."""
    roll, someone = chance.random(), chance.choice(people)
    asked = [table for table in event.tables if table.to_act]
    with suppress(Refusal):
        if roll < 0.01:
            return event.leave(someone, now), now
        if roll < 0.06:
            return event.join(someone, 7, now), now
        if roll < 0.14:
            return event.back(someone, now), now
        if roll < 0.145:
            return event.set_paused(MANAGER, chance.random() < 0.3, now), now
        if roll < 0.147:
            return event.remove(MANAGER, chance.choice(list(event.entrants)), now), now
        if roll < 0.2 and event.form.name == DROP_IN.name:
            return top_up(event, someone, now), now
    if event.pause == "asked" and roll < 0.9:
        return event.set_paused(MANAGER, False, now), now
    if asked and roll < 0.9:
        table = chance.choice(asked)
        return event.with_table(table.move(choose(chance, table.hand.betting), now)), now
    now = max(now, event.deadline)
    return event.at(now), now
