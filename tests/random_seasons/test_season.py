"""A few weeks of a few seeds. The benchmarks play whole seasons, and put bugs back."""

import pytest

from tests.random_seasons import season
from tests.random_seasons.planted import BUGS, planted
from tests.random_seasons.world import Failure


@pytest.mark.parametrize("seed", [21, 66])  # a moved night, and a deleted channel
def test_a_week_passes_every_check(seed, caplog):
    played = season.play(seed, weeks=1)
    assert played.hands > 30 and played.results_seen > 10
    caplog.clear()  # the world has seen to it that each error was of its own making


def test_a_failure_gives_its_seed_and_last_steps_and_happens_again(caplog):
    failures = []
    for _ in range(2):
        with planted("A seat shows the river early"), pytest.raises(Failure) as failure:
            season.play(4, weeks=1)
        failures.append(str(failure.value))
    assert failures[0] == failures[1] and failures[0].startswith("Seed 4 failed after:")
    caplog.clear()


@pytest.mark.parametrize("name", BUGS)
def test_each_bug_can_still_be_planted(name):
    function, before = BUGS[name][0], BUGS[name][0].__code__
    with planted(name):
        assert function.__code__ != before
