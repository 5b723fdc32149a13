"""Marks the long cases of a test. The usual run skips them, and the benchmarks run them."""

import pytest


def sweep(*values):
    return pytest.param(*values, marks=pytest.mark.sweep)
