"""Shove or fold: how soon it answers, and what the best reply wins from the computers."""

import random
import subprocess
from statistics import mean

from benchmarks.engine import seconds
from benchmarks.wire import POKERBOT
from bot.poker.holdem.analysis import shoving
from bot.poker.holdem.analysis.ranges import COMBINATIONS, StartingHand
from bot.poker.holdem.analysis.shoving import STARTING_HANDS, Decision, Spot
from bot.poker.holdem.betting import Betting, Blinds, Move
from bot.poker.holdem.computer.habits import situation
from bot.poker.holdem.computer.strategy import STYLES, by_judgement, decide
from bot.poker.holdem.hand import Deal, HoldemHand
from bot.poker.holdem.seat_view import seat_view

STACKS = 3, 5, 8, 10
TRIES = 12  # of each hand, since a computer's choice has chance in it
EXAMPLES = {StartingHand.of(hole): hole for hole in COMBINATIONS}


def measure():
    shoving._data.cache_clear()
    cold = seconds(lambda: [Spot(decision, 7.35, 0.45).share() for decision in Decision])
    command = [*POKERBOT[:-1], "shove", "7.35", "A2o"]
    whole = min(
        seconds(lambda: subprocess.run(command, capture_output=True, check=True)) for _ in range(3)
    )
    measured = f"{cold * 1000:.0f} ms; the whole command, {whole:.2f} s"
    yield "An answer, from cold", measured, "", "≤ 0.2 s", whole <= 0.2
    now, before = (
        mean(best_reply(play, stack) for stack in STACKS) for play in (decide, by_judgement)
    )
    measured, baseline = (
        f"{100 * now:.1f} big blinds in 100 spots",
        f"by judgement: {100 * before:.1f}",
    )
    yield "What the best reply wins from a computer", measured, baseline, "under 1", now < 0.01


def best_reply(play, stack):
    """In big blinds a hand, over both seats. Against the solution it is 0."""
    shoves, calls = (strategy(play, stack, decision) for decision in Decision)
    shove, call = (Spot(decision, stack) for decision in Decision)
    as_small, as_big = [], []
    for kind in map(StartingHand.of, COMBINATIONS):
        deals = shoving.against_each(kind)[0]
        is_shoved = sum(map(float.__mul__, shoves, map(float, deals))) / sum(deals)
        as_small.append(max(0, shove.gain_against(kind, calls)) - 0.5)
        as_big.append(
            (1 - is_shoved) / 2 + is_shoved * (max(0, call.gain_against(kind, shoves)) - 1)
        )
    return mean(as_small + as_big)


def strategy(play, stack, decision):
    betting, below = Betting.open((100 * stack,) * 2, Blinds(50, 100)), random.Random(1).randrange
    if decision is Decision.CALL:
        betting = betting.after(Move(raise_to=100 * stack))
    hands = (
        HoldemHand(1, (0, 1), Deal((EXAMPLES[kind],) * 2, ()), betting) for kind in STARTING_HANDS
    )
    views = (situation(seat_view(hand, betting.turn), []) for hand in hands)
    return [
        mean(float(not play(view, STYLES["middle"], below).folds) for _ in range(TRIES))
        for view in views
    ]
