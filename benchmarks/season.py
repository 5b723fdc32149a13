"""Whole seasons in simulated time, and how soon they find the bugs that are put back."""

import time
from concurrent.futures import ProcessPoolExecutor
from statistics import median
from typing import NamedTuple

from tests.random_seasons import big_night, season
from tests.random_seasons.planted import BUGS, planted
from tests.random_seasons.world import Failure

HANDS = 20_000
LONGEST = 120  # seconds
_MOST_SEEDS = 100
_WEEKS_TO_FIND_A_BUG = 24


class Outcome(NamedTuple):
    seed: int
    took: float
    hands: int = 0  # A season that failed counts none.
    interactions: int = 0
    failure: str | None = None


def measure():
    """One season alone, and then others two at a time until there are enough hands."""
    first = _timed(0)
    size = f"{first.hands:,} hands and {first.interactions:,} interactions"
    is_met = first.took <= LONGEST and not first.failure
    yield "A season of 12 weeks", f"{first.took:.0f} s for {size}", "", f"{LONGEST} s", is_met
    outcomes = [first, *_further_seasons(HANDS - first.hands)]
    in_time = sum(each.took <= LONGEST for each in outcomes)
    slowest = max(outcomes, key=lambda each: each.took)
    measured = (
        f"{median(each.took for each in outcomes):.0f} s at the median; "
        f"{in_time} of {len(outcomes)} in time; "
        f"the slowest {slowest.took:.0f} s, for {slowest.hands:,} hands"
    )
    yield "Every season", measured, "", f"{LONGEST} s", in_time == len(outcomes)
    failures = [f"seed {each.seed}: {each.failure}" for each in outcomes if each.failure]
    failed = "; ".join([f"{len(failures)} of {len(outcomes)}", *failures])
    yield "Seasons that failed a check", failed, "", "0", not failures
    hands = sum(each.hands for each in outcomes)
    total = f"{hands:,} in {len(outcomes) - len(failures)} seasons"
    yield "Hands that passed every check", total, "", f"{HANDS:,}", hands >= HANDS


def measure_night():
    with ProcessPoolExecutor(2) as pool:
        for seed, (minutes, hands) in enumerate(pool.map(big_night.play, range(4))):
            what, measured = f"25 play a `normal` night, seed {seed}", f"{minutes:.0f} minutes"
            yield what, f"{measured}, {hands} hands", "", "96 to 144", 96 <= minutes <= 144


def measure_planted():
    with ProcessPoolExecutor(2) as pool:
        for name, (weeks, took, words) in zip(BUGS, pool.map(_hunt, BUGS), strict=True):
            found = f"found in week {weeks}, after {took:.0f} s: {words}"
            yield name, found if words else f"not found in {weeks} weeks", "", "found", bool(words)


def _further_seasons(hands_wanted):
    """A season that can no longer be called off is played to its end, and counts as the rest do."""
    outcomes = []
    with ProcessPoolExecutor(2) as pool:
        queued = [pool.submit(_timed, seed) for seed in range(1, _MOST_SEEDS)]
        for future in queued:
            if future.cancelled():
                continue
            outcomes.append(future.result())
            if outcomes[-1].failure or sum(each.hands for each in outcomes) >= hands_wanted:
                for later in queued:
                    later.cancel()
    return outcomes


def _timed(seed):
    began = time.perf_counter()
    try:
        played = season.play(seed)
    except Failure as failure:
        return Outcome(seed, time.perf_counter() - began, failure=repr(failure.__cause__)[:70])
    return Outcome(seed, time.perf_counter() - began, played.hands, played.interactions)


def _hunt(name):
    """One week of each seed in turn."""
    began = time.perf_counter()
    for weeks in range(1, _WEEKS_TO_FIND_A_BUG + 1):
        try:
            with planted(name):
                season.play(weeks - 1, nights=1)
        except Failure as failure:
            return weeks, time.perf_counter() - began, repr(failure.__cause__)[:70]
    return weeks, time.perf_counter() - began, ""
