from hypothesis import given
from hypothesis import strategies as st

from bot.poker.periods import Period


@given(st.integers(1_700_000_000, 2_000_000_000), st.sampled_from(list(Period)[1:]))
def test_a_period_lasts_exactly_until_its_reset(now, period):
    reset = period.resets_at(now)
    assert now < reset
    assert period.key(now) == period.key(reset - 1) != period.key(reset)
