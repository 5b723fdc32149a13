"""Whole seasons in simulated time, and how soon they find the bugs that are put back."""

import time
from concurrent.futures import ProcessPoolExecutor
from statistics import median

from tests.simulation import big_night, season
from tests.simulation.planted import BUGS, planted
from tests.simulation.world import Failure

HANDS = 20_000
LONGEST = 120  # seconds
_MOST_SEEDS = 100
_WEEKS_TO_FIND_A_BUG = 24


def measure():
    """One season alone, and then others two at a time until there are enough hands."""
    played, took = _timed(0)
    size = f"{played.hands:,} hands and {played.interactions:,} interactions"
    yield "A season of 12 weeks", f"{took:.0f} s for {size}", "", f"{LONGEST} s", took <= LONGEST
    hands, times = [played.hands], [took]
    with ProcessPoolExecutor(2) as pool:
        for played, took in pool.map(_timed, range(1, _MOST_SEEDS)):
            hands.append(played.hands)
            times.append(took)
            if sum(hands) >= HANDS:
                break
        pool.shutdown(cancel_futures=True)
    in_time = sum(each <= LONGEST for each in times)
    slowest, its_hands = max(zip(times, hands, strict=True))
    measured = (
        f"{median(times):.0f} s at the median; {in_time} of {len(times)} in time; "
        f"the slowest {slowest:.0f} s, for {its_hands:,} hands"
    )
    yield "Every season", measured, "", f"{LONGEST} s", in_time == len(times)
    total = f"{sum(hands):,} in {len(hands)} seasons"
    yield "Hands that passed every check", total, "", f"{HANDS:,}", sum(hands) >= HANDS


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


def _timed(seed):
    began = time.perf_counter()
    return season.play(seed), time.perf_counter() - began


def _hunt(name):
    """One week of each seed in turn."""
    began = time.perf_counter()
    for weeks in range(1, _WEEKS_TO_FIND_A_BUG + 1):
        try:
            with planted(name):
                season.play(weeks - 1, weeks=1)
        except Failure as failure:
            return weeks, time.perf_counter() - began, repr(failure.__cause__)[:70]
    return weeks, time.perf_counter() - began, ""
