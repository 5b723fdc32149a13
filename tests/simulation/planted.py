"""Bugs to put into the bot, one at a time, to show that the simulation can find things."""

import inspect
import textwrap
from contextlib import contextmanager

from bot.chat.live import plan, plan_seats
from bot.poker.holdem import pots
from bot.poker.holdem.table import Table

_BY_THE_BETTING = """while table.hand and table.hand.betting in chosen:
        table = table.move(chosen[table.hand.betting], now)"""
_IN_A_ROW = """if table.hand and table.hand.betting in chosen:
        for move in chosen.values():
            table = table.move(move, now)"""

BUGS = {  # each a function, some of its words, and what takes their place. The soak found two
    "An empty pot has no winner": (pots.pots, " or [Pot(0, betting.still_in)]", ""),
    "A computer's move is made for a person": (Table.computers_moved, _BY_THE_BETTING, _IN_A_ROW),
    "Odd chips are lost": (pots.awards, "share + (place < odd)", "share"),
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
