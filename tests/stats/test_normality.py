import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import shapiro

from tests.support.oracles import needs_r, run_r
from xlregress.stats.normality import shapiro_wilk

RANDOM = np.random.default_rng(5)
SAMPLES = [
    sample
    for n in [*range(3, 41), 100, 999, 5000]
    for sample in (RANDOM.normal(size=n), RANDOM.exponential(size=n), np.arange(n) ** 2 % 7 * 1.0)
]


def figures(samples):
    return np.array([(test.statistic, test.p_value) for test in map(shapiro_wilk, samples)])


@needs_r
def test_shapiro_wilk_agrees_with_r():
    expected = run_r(
        "lapply(samples, function(x) with(shapiro.test(x), unname(c(statistic, p.value))))",
        samples=SAMPLES,
    )
    assert_allclose(figures(SAMPLES), expected, rtol=1e-9)


def test_shapiro_wilk_agrees_with_scipy():
    assert_allclose(figures(SAMPLES), [tuple(shapiro(sample)) for sample in SAMPLES], rtol=1e-4)


@pytest.mark.parametrize("unit", [1e-200, 1, 1e200])
def test_three_values_span_the_range_of_p(unit):
    found = figures(unit * np.array([[1, 2, 3], [1, 1, 3]]))
    assert_allclose(found, [[1, 1], [0.75, 0]], atol=1e-14)
