"""Whole seasons in simulated time, and how soon they find the bugs that are put back."""

import time
from concurrent.futures import ProcessPoolExecutor

from tests.simulation import big_night, season
from tests.simulation.planted import BUGS, planted
from tests.simulation.world import Failure

HANDS = 20_000
_WEEKS_TO_FIND_A_BUG = 24


def measure():
    played, took = _timed(0)
    yield (
        "A season of 12 weeks",
        f"{took:.0f} s for {played.hands:,} hands and {played.interactions:,} interactions",
        "12 weeks",
        "120 s",
        took <= 120,
    )
    seasons = [played]
    with ProcessPoolExecutor(2) as pool:
        while sum(each.hands for each in seasons) < HANDS:
            seasons += pool.map(season.play, (len(seasons), len(seasons) + 1))
    hands = sum(each.hands for each in seasons)
    yield (
        "Hands that passed every check",
        f"{hands:,} in {len(seasons)} seasons",
        "",
        f"{HANDS:,}",
        True,
    )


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
