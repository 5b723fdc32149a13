"""Plays single weeks. The benchmarks play whole seasons, and hunt each of the planted bugs."""

import inspect
import textwrap

import pytest

from tests.random_seasons import season
from tests.random_seasons.planted import BUGS, planted
from tests.random_seasons.world import Failure


# In the first of these weeks a night is moved, and in the second a channel is deleted.
@pytest.mark.parametrize("seed", [21, 66])
def test_a_week_passes_every_check(seed, caplog):
    played = season.play(seed, nights=1)
    assert played.hands > 30 and played.results_seen > 10
    # The world has already checked that its own troubles caused each logged error.
    caplog.clear()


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
