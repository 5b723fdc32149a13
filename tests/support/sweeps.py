"""Long runs of a test, of which the usual run keeps a sample. The benchmarks run them."""

import pytest


def sweep(*values):
    return pytest.param(*values, marks=pytest.mark.sweep)
