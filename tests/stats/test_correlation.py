from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from xlregress.stats.correlation import correlate_columns


def exact_r_squared(a, b):
    both = ~np.isnan(a + b)
    a, b = (np.array([Fraction(value) for value in column[both]]) for column in (a, b))
    a, b = a - a.sum() / len(a), b - b.sum() / len(b)
    return (a @ b) ** 2 / (a @ a) / (b @ b)


@given(
    seed=st.integers(0, 10_000),
    offset=st.sampled_from([0, 2000, 1.7e9]),
    noise=st.sampled_from([1, 2e-2, 1e-3, 1e-7]),
    stray=st.sampled_from([0, 30, 1e9]),
    scale=st.sampled_from([1e-200, 1, 1e200]),
)
def test_keeps_its_digits_far_from_zero_and_near_one(seed, offset, noise, stray, scale):
    random = np.random.default_rng(seed)
    steps = random.permutation(15) * 100.0
    line = (steps + random.normal(size=15) * noise * 400) * scale
    values = np.column_stack([offset + steps, line, random.normal(size=15)])
    # A stray that only some pairs see pulls the column's mean away from those pairs' own.
    values[0] = np.nan, line[0] + stray * 400 * scale, 0.5
    values[1, 2] = np.nan
    found = correlate_columns(values)
    for i, j in [(0, 1), (1, 0), (0, 2), (2, 1)]:
        exact = exact_r_squared(values[:, i], values[:, j])
        assert abs(found.r[i, j]) == pytest.approx(float(exact) ** 0.5, abs=1e-11)
        assert found.unexplained[i, j] == pytest.approx(float(1 - exact), rel=1e-10, abs=0)
    assert correlate_columns(values, 1).r[0] == pytest.approx(found.r[0], abs=1e-11)


def test_a_column_that_varies_only_by_rounding_has_no_correlation():
    found = correlate_columns(np.array([[0.1 + 0.2, 1], [0.3, 2], [0.3, 4], [0.3, 3]]))
    np.testing.assert_equal(found.r, [[np.nan, np.nan], [np.nan, 1]])
