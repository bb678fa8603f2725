"""Hard designs against exact rational arithmetic."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.oracles import correct_digits, exact_least_squares
from xlregress import regress
from xlregress.stats.wide import Wide

seeds = st.integers(0, 2**32)


def assert_digits(fit, columns, y, digits=14):
    coefficients, variances, residuals, leverage = exact_least_squares(columns, y)
    assert min(map(correct_digits, fit.coef, coefficients)) >= digits
    assert min(map(correct_digits, fit.std_err**2, variances)) >= digits - 1
    assert min(map(correct_digits, fit.leverage, leverage)) >= digits - 1
    assert correct_digits(fit.ss_residual, residuals @ residuals) >= digits


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize(
    ("start", "span"), [(3.2, 0.2), (1990, 35), (1.7e9, 3600), (45000, 365), (1.7e12, 1e5)]
)
@settings(max_examples=8)
@given(seed=seeds, degree=st.integers(1, 5))
def test_polynomials_on_a_narrow_range(start, span, intercept, seed, degree):
    random = np.random.default_rng(seed)
    share = random.uniform(size=20)
    x, y = start + span * share, 50 * np.sin(3 * share) + random.normal(size=20)
    powers = range(0 if intercept else 1, degree + 1)
    columns = [[Fraction(value) ** power for value in x] for power in powers]
    assert_digits(regress(y, x, intercept, degree=degree), columns, y)


@settings(max_examples=10)
@given(seeds)
def test_powers_typed_as_columns_of_their_own(seed):
    random = np.random.default_rng(seed)
    design = random.uniform(3.2, 3.4, (30, 1)) ** np.arange(6)
    y = random.normal(size=30)
    assert_digits(regress(y, design[:, 1:]), design.T, y)


@given(seeds)
def test_years_and_timestamps_beside_mixed_units(seed):
    random = np.random.default_rng(seed)
    x = random.normal([2005, 1.7e9, 1.39e8, 0.037], [8, 5e4, 4e7, 0.01], (25, 4))
    y = x @ [2, 1e-4, 1e-7, 0] + random.normal(size=25)
    assert_digits(regress(y, x), [np.ones(25), *x.T], y)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize(("error", "digits"), [(1e-2, 14), (1e-6, 11)])
@settings(max_examples=6)
@given(seed=seeds, shared=st.sampled_from([0, 30]))
def test_tight_fits(intercept, error, digits, seed, shared):
    """The last coefficient is as small as the error, and has what is left of about 22 digits."""
    random = np.random.default_rng(seed)
    x = random.normal(1, 1, (20, 3)) + shared * random.normal(size=(20, 1))
    y = x @ [3, -2, 0] + error * random.normal(size=20)
    assert_digits(regress(y, x, intercept), [np.ones(20)] * intercept + [*x.T], y, digits)


@pytest.mark.parametrize("error", [1e-3, 100])
def test_years_over_many_blocks_of_rows(error):
    """Repeating the rows changes no coefficient."""
    random = np.random.default_rng(2)
    x = random.normal([2005, 1, 1.7e12], [8, 3, 1e4], (25, 3))
    y = x @ [2, 0, 1e-3] + error * random.normal(size=25)
    exact = exact_least_squares([np.ones(25), *x.T], y)[0]
    fit = regress(y.repeat(1000), x.repeat(1000, axis=0))
    assert min(map(correct_digits, fit.coef, exact)) >= 14


def test_a_wild_x_keeps_its_diagnostics():
    x, y = [1, 2, 3, 4, 5, 1e7], [2, 1, 4, 3, 6, 5]
    _, _, residuals, leverage = exact_least_squares([[1] * 6, x], y)
    exact = residuals[-1] ** 2 / (1 - leverage[-1]) / (residuals @ residuals / 4)
    assert correct_digits(regress(y, x).standardized_residuals[-1] ** 2, exact) >= 8


@given(seeds)
def test_wide_products(seed):
    random = np.random.default_rng(seed)
    left, right = (Wide.sum(*random.normal(size=(2, 4, 4)) * [[[1]], [[1e-12]]]) for _ in range(2))

    def exact(wide):
        return np.vectorize(Fraction)(wide.high) + np.vectorize(Fraction)(wide.low)

    assert abs(exact(left @ right) - exact(left) @ exact(right)).max() < 1e-28
    assert abs(exact(left * right) - exact(left) * exact(right)).max() < 1e-30
