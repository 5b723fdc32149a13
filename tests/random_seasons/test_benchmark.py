"""The `season` benchmark's own counting, with made-up seasons."""

import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

from benchmarks import season as benchmark
from tests.random_seasons.world import Failure


def test_a_season_that_fails_after_there_are_enough_hands_is_counted(monkeypatch):
    last_has_begun = threading.Event()

    def play(seed):
        if seed == 2:
            last_has_begun.set()
            raise Failure from AssertionError("chips were lost")
        if seed == 1:
            assert last_has_begun.wait(10)
        return SimpleNamespace(hands=benchmark.HANDS // 2, interactions=1)

    monkeypatch.setattr(benchmark.season, "play", play)
    monkeypatch.setattr(benchmark, "ProcessPoolExecutor", ThreadPoolExecutor)
    monkeypatch.setattr(benchmark, "_MOST_SEEDS", 3)
    rows = {name: (measured, is_met) for name, measured, *_, is_met in benchmark.measure()}
    failed = "1 of 3; seed 2: AssertionError('chips were lost')"
    assert rows["Seasons that failed a check"] == (failed, False)
    assert rows["Hands that passed every check"] == ("20,000 in 2 seasons", True)
