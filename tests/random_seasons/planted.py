"""Bugs to put into the bot, one at a time, to show that the simulation can find things."""

import inspect
import textwrap
from contextlib import contextmanager

from bot.chat.live import plan, plan_seats
from bot.games.holdem.views import results
from bot.leagues.schedule import Schedule
from bot.poker.holdem import pots
from bot.poker.holdem.analysis import counting
from bot.poker.holdem.betting import Forced
from bot.poker.holdem.event import closed_cards
from bot.poker.holdem.table import Table
from bot.poker.league.season import night_points

_BY_THE_BETTING = """while table.hand and table.hand.betting in chosen:
        table = table.move(chosen[table.hand.betting], now)"""
_IN_A_ROW = """if table.hand and table.hand.betting in chosen:
        for move in chosen.values():
            table = table.move(move, now)"""
_AT_THE_FIRST_OFFSET = """datetime.fromtimestamp(
        datetime.combine(day, self.at, self.zone).timestamp()
        + self.zone.dst(day).seconds
        - self.zone.dst(datetime.combine(self.first_day, self.at)).seconds,
        self.zone,
    )"""

# Each bug is a function, a piece of its source, and the wrong code that takes its place.
BUGS = {
    "An empty pot has no winner": (pots.pots, " or [Pot(0, betting.still_in)]", ""),
    "A computer's move is made for a person": (Table.computers_moved, _BY_THE_BETTING, _IN_A_ROW),
    "Odd chips are lost": (pots.awards, "winners[:odd_chips]", "winners[:0]"),
    "A seat shows the river early": (Table.view, "self.dealt_to if", "Street.RIVER if"),
    "An outage gives no time back": (Table.restarted, "since=now, ", ""),
    "Play is shown in last week's post": (
        plan._plan_public,
        "page > sent.page or is_stuck or",
        "is_stuck and",
    ),
    "A seat changes only on its turn": (
        plan_seats.plan_seat,
        "elif seat.view is not view",
        "elif False",
    ),
    "An ante is never paid": (Forced.with_big_blind_ante, "min(ante, ", "min(0, "),
    "A recap takes the smallest pot for the biggest": (counting.counted, "figure >", "figure <"),
    "A recap gives a pot to the wrong player": (
        results._highlight_text,
        "form.names[winner]",
        "form.names[min(form.names)]",
    ),
    "Someone who never moved gets the seed": (
        closed_cards.are_open,
        "entrant.is_person for",
        "entrant.is_person and entrant.chosen_hands > 0 for",
    ),
    "Only a night's first knockout scores": (night_points, "knockouts *", "min(knockouts, 1) *"),
    "A league ignores a change of the clocks": (
        Schedule.next_start,
        "datetime.combine(day, self.at, self.zone)",
        _AT_THE_FIRST_OFFSET,
    ),
}


@contextmanager
def planted(name):
    function, right, wrong = BUGS[name]
    source, made = textwrap.dedent(inspect.getsource(function)), {}
    assert source.count(right) == 1, f"{function.__qualname__} has changed; plant the bug anew"
    exec(source.replace(right, wrong), function.__globals__, made)
    sound, function.__code__ = function.__code__, made[function.__name__].__code__
    try:
        yield
    finally:
        function.__code__ = sound
