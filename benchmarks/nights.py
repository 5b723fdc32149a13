"""Tournaments by the rules alone: their length, and what stalling gains."""

import random
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from statistics import mean, median, stdev

from bot.poker.holdem import amounts
from bot.poker.holdem.analysis.starting_hands import top_share
from bot.poker.holdem.betting import CALL, FOLD, Street
from bot.poker.holdem.computer import habits, strategy
from bot.poker.holdem.event.forms import TOURNAMENT
from bot.poker.holdem.event.part_states import LevelState
from bot.poker.holdem.event.terms import HouseRules, Pace
from bot.poker.holdem.table import RESULT_SECONDS
from bot.poker.ranking import Category
from tests.poker.holdem.events import MANAGER, lobby

NIGHTS = {6: 40, 25: 20, 90: 10}  # by entrants, at each pace. Seeds under 100 were used in fitting
STALLED_NIGHTS = 1000
_A_HAND = 3600 / 50 - RESULT_SECONDS - 1  # seconds; the last is the mean of a runout
_A_TURN = 6  # seconds on average, which also comes to about 50 hands an hour
_STALLER = 2  # an entry


def measure_length():
    with ProcessPoolExecutor(2) as pool:
        for entrants, nights in NIGHTS.items():
            for pace in Pace:
                played = list(
                    pool.map(partial(timed_night, entrants, pace), range(100, 100 + nights))
                )
                lengths = [seconds / 3600 / pace.hours for seconds, _ in played]
                near = sum(abs(length - 1) <= 0.2 for length in lengths)
                yield (
                    f"{entrants} entrants, `{pace}`",
                    f"{near} of {nights} within a fifth; the median is {median(lengths):.2f}×; "
                    f"{mean(short for _, short in played):.0%} of hands are short",
                    "",
                    "four in five",
                    near >= 0.8 * nights,
                )
        steep = list(pool.map(partial(timed_night, 25, Pace.NORMAL, is_steep=True), range(20)))
    length, short = median(seconds for seconds, _ in steep) / 60, mean(s for _, s in steep)
    yield "25 entrants on a game's ladder", f"{length:.0f} minutes; {short:.0%} short", "", "", True


def measure_stalling():
    with ProcessPoolExecutor(2) as pool:
        gains = []
        for has_bank, nights in ((True, STALLED_NIGHTS), (False, STALLED_NIGHTS // 2)):
            places = list(pool.map(partial(stalled_night, has_bank), range(nights), chunksize=10))
            gains.append((14 - mean(places), 1.96 * stdev(places) / nights**0.5))
    measured, baseline = ("{:+.1f} ± {:.1f} places".format(*each) for each in gains)
    yield "A staller of 27", measured, f"45 s, no bank: {baseline}", "≤ 1", gains[0][0] <= 1


def timed_night(entrants, pace, seed, is_steep=False):
    """Its seconds, and its share of hands with a median stack of 12 big blinds or less."""
    chance, short = random.Random(seed), []
    event = lobby(entrants, TOURNAMENT, chance.randbytes(32), pace=pace, clock=600)
    event = _on_the_steep_ladder(event) if is_steep else event

    def play_the_hand(event, table):
        betting, now = table.hand.betting, table.since + _A_HAND
        short.append(median(seat.chips for seat in event.seated) <= 12 * betting.blinds.big)
        while seat := table.to_act:
            situation = habits.situation(table.view(seat.entry), [])
            move = strategy.decide(situation, strategy.style_of(seat.entry), chance.randrange)
            table = table.move(move, table.since)
        return replace(table, since=now)

    return _played_out(event, play_the_hand).since, mean(short)


def stalled_night(has_bank, seed):
    """The place of one who plays as the others do, but takes all the time that they safely can."""
    chance = random.Random(seed)
    event = lobby(27, TOURNAMENT, chance.randbytes(32), pace=Pace.NORMAL)
    if not has_bank:
        event = _on_the_steep_ladder(event)
        event = replace(event, terms=event.terms._replace(clock=45))

    def play_the_hand(event, table):
        while seat := table.to_act:
            takes = min(table.clock - 1, chance.expovariate(1 / _A_TURN))
            takes = table.time_for_turn - 1 if seat.entry == _STALLER else takes
            table = table.move(_plain_move(table.view(seat.entry)), table.since + takes)
        return table

    return _played_out(event, play_the_hand).results()[_STALLER].place


def _played_out(event, play_the_hand):
    """A hand's betting is worked out when it is dealt, and its table then waits until its end."""
    event = event.start(MANAGER, 5, 0)
    while event.is_on:
        for table in [table for table in event.tables if table.to_act]:
            event = event.with_table(play_the_hand(event, table))
        event = event.at(event.deadline)
    return event


def _on_the_steep_ladder(event):
    """With levels of 10 minutes, 1,500 chips, no ante, no time bank and no hand for hand."""
    form = replace(event.form, rules=HouseRules())
    event = replace(event, form=form, levels=LevelState(level_seconds=600))
    return replace(event, terms=event.terms._replace(chips=1500))


def _plain_move(view):
    """A computer's sampling is too slow for a thousand nights."""
    betting = view.betting
    owed, stack = betting.to_call(view.player), betting.stacks[view.player]
    if betting.street is Street.PREFLOP:
        share, is_opened = top_share(view.hole), betting.price > betting.blinds.big
        raises = share < (0.05 if is_opened else 1.6 / len(betting.still_in) ** 0.9)
        calls = share < (0.2 if owed < stack / 4 else 0.1)
    else:
        made = view.variant.strength(view.hole, view.board)
        is_own = made.category > Category.HIGH_CARD and any(
            c.rank in made.ranks[:2] for c in view.hole
        )
        calls = is_own and (made.category > Category.PAIR or owed < stack / 4)
        raises = is_own and not owed
    if raises and (legal := betting.raises()):
        size = max(legal[0], amounts.share_of_pot(betting, 0.7))
        return CALL._replace(raise_to=size if size < legal[-1] / 3 else legal[-1])
    return CALL if raises or calls or not owed else FOLD
