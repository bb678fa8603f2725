import numpy as np
import pytest
from scipy import integrate, special, stats

from tests.support.oracles import all_printed, needs_r, run_r
from xlregress import functions as fn
from xlregress.stats.studentized_range import range_critical, range_p_value

Q = np.array([0.5, 2, 3.5, 5, 7])


@needs_r
def test_against_r():
    """R's own error is about 1e-7 here, so the test against SciPy is the tighter one."""
    cases = [(3, 10), (5, 30), (20, 380), (10, 2000)]
    expected = run_r(
        "t(apply(cases, 1, function(x) ptukey(q, x[1], x[2], lower.tail = FALSE)))",
        cases=cases,
        q=Q,
    )
    for (groups, df), row in zip(cases, expected, strict=True):
        assert range_p_value(Q, groups, df) == pytest.approx(row, abs=1e-6)


@pytest.mark.parametrize(("groups", "df"), [(3, 1), (50, 1.5), (8, 4.3), (200, 40), (1000, 5000)])
def test_against_scipy(groups, df):
    expected = stats.studentized_range.sf(Q, groups, df)
    assert range_p_value(Q, groups, df) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(("q", "df"), [(14, 60), (40, 20), (25, 400)])
def test_far_tail_against_the_exact_form_for_three_means(q, df):
    """The range of three normal values has a tail that is one integral over an angle."""

    def beyond(angle):
        return np.exp(-df / 2 * np.log1p(q * q / (2 * df * np.cos(angle) ** 2)))

    exact = 6 / np.pi * integrate.quad(beyond, 0, np.pi / 6, epsabs=0, epsrel=1e-13)[0]
    assert exact < 1e-13
    assert range_p_value(q, 3, df) == pytest.approx(exact, rel=1e-11, abs=0)


def test_limits():
    assert range_p_value([0, np.inf], 6, 12) == pytest.approx([1, 0], abs=1e-12)
    assert range_p_value(Q, 2, 7) == pytest.approx(2 * special.stdtr(7, -Q / 2**0.5), rel=1e-12)
    assert fn.TUKEY_CRIT(3, 1e12) == pytest.approx(3.314493, abs=1e-6)


def test_critical_values():
    table = [(3, 1, 0.05), (3, 10, 0.05), (5, 20, 0.01), (20, 120, 0.05)]
    assert [fn.TUKEY_CRIT(*case) for case in table] == all_printed("26.98 3.877 5.29 5.126")
    assert fn.TUKEY_PVALUE(3.877, 3, 10) == pytest.approx(0.05, abs=1e-4)
    df = np.array([1, 2.5, 9, 300, 1e6])
    for groups in (2, 3, 50, 1000):
        for alpha in (0.5, 0.05, 1e-9):
            q = range_critical(alpha, groups, df)
            assert range_p_value(q, groups, df) == pytest.approx(alpha, rel=1e-9, abs=0)
