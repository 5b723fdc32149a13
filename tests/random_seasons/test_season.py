"""Plays single weeks. The sweeps and the benchmarks play whole seasons."""

import inspect
import textwrap
from itertools import islice

import pytest

from tests.random_seasons import season
from tests.random_seasons.planted import BUGS, planted
from tests.random_seasons.schedules import SCHEDULES
from tests.random_seasons.world import Failure
from tests.support.sweeps import sweep


# In the first of these weeks a night is moved, and in the second a channel is deleted.
@pytest.mark.parametrize(("seed", "members"), [(21, 12), sweep(66, 8)])
def test_a_week_passes_every_check(seed, members, caplog):
    played = season.play(seed, nights=1, members=members)
    assert played.hands > 30 and played.results_seen > 10
    # The world has already checked that its own troubles caused each logged error.
    caplog.clear()


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("schedule", "seed", "nights"),
    [("fortnightly", 4, 4), ("first-friday", 5, 4), ("last-friday", 2, 2)],
)
def test_a_season_with_knockouts_and_a_final_passes_every_check(schedule, seed, nights, caplog):
    played = season.play(
        seed, nights=nights, schedule=schedule, has_midweek_play=False, has_final=True
    )
    assert played.hands > 30 * nights and played.knockout_points > 0
    caplog.clear()


def test_the_clocks_change_after_the_first_night_of_every_season():
    for name, schedule in SCHEDULES.items():
        for opening_day in schedule.opening_days:
            first, second = islice(schedule.starts(opening_day), 2)
            assert first.utcoffset() != second.utcoffset(), (name, opening_day)


def test_a_failure_gives_its_seed_and_last_steps_and_happens_again(caplog):
    failures = []
    for _ in range(2):
        with planted("A seat shows the river early"), pytest.raises(Failure) as failure:
            season.play(4, nights=1)
        failures.append(str(failure.value))
    assert failures[0] == failures[1] and failures[0].startswith("Seed 4 failed after:")
    caplog.clear()


def test_the_code_that_each_planted_bug_replaces_is_still_in_the_bot():
    """Otherwise the benchmark that hunts these bugs could not run."""
    for name, (function, right, _) in BUGS.items():
        source = textwrap.dedent(inspect.getsource(function))
        assert source.count(right) == 1, f"Update {name!r} in planted.py"
