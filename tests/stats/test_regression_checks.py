from itertools import combinations

import numpy as np
import pytest
from scipy.stats import f
from statsmodels.sandbox.stats.runs import Runs
from statsmodels.stats import stattools

from tests.support.oracles import needs_r, run_r
from xlregress import regress
from xlregress.stats.alternative import Alternative
from xlregress.stats.normality import jarque_bera, normal_scores, probability_band, shapiro_wilk
from xlregress.stats.regression.checks import breusch_pagan, curvature
from xlregress.stats.regression.durbin_watson import _chance_negative, durbin_watson
from xlregress.stats.runs import runs_test


def sample(n, k, memory=0.0):
    random = np.random.default_rng(n + k)
    x, errors = random.normal(3, 1, (n, k)), random.normal(size=n)
    errors[1:] += memory * errors[:-1]
    return x.sum(axis=1) + errors, x


@needs_r
@pytest.mark.parametrize(
    ("n", "k", "memory", "intercept"),
    [
        (6, 2, 0, True),
        (15, 1, 0.7, True),
        (40, 3, -0.6, True),
        (30, 2, 0, False),
        (700, 2, 0.1, True),
    ],
)
def test_checks_agree_with_r(n, k, memory, intercept):
    y, x = sample(n, k, memory)
    expected = run_r(
        f"""
        model <- lm(y ~ x {"" if intercept else "- 1"})
        lapply(list(
            dwtest(model, alternative = "two.sided", iterations = 200),
            bptest(model, ~ x),
            resettest(model, power = 2),
            shapiro.test(residuals(model))
        ), function(test) unname(c(test$statistic, test$p.value)))
        """,
        ["lmtest"],
        y=y,
        x=x,
    )
    fit = regress(y, x, intercept)
    ours = [durbin_watson(fit), breusch_pagan(fit), curvature(fit), shapiro_wilk(fit.residuals)]
    for outcome, figures in zip(ours, expected, strict=True):
        assert [outcome.statistic, outcome.p_value] == pytest.approx(figures, rel=2e-6)


@pytest.mark.parametrize(("positive", "negative", "ratio"), [(1, 1, 1), (7, 2, 3), (200, 150, 40)])
def test_quadratic_form_tail_against_the_f_distribution(positive, negative, ratio):
    weights = np.array([ratio / positive] * positive + [-1 / negative] * negative)
    expected = f.sf(ratio, negative, positive)
    assert _chance_negative(weights) == pytest.approx(expected, rel=1e-9, abs=0)


def test_untestable_checks_say_so():
    assert curvature(regress([1, 2, 4, 7], [0, 0, 1, 1])) is None
    tiny = regress([1, 3, 2], [1, 2, 3])
    assert [check(tiny) for check in (curvature, breusch_pagan, durbin_watson)] == [None] * 3


def test_a_symmetric_curve_is_found_although_the_line_is_flat():
    x = np.arange(-4.0, 5)
    assert curvature(regress(x**2, x)).p_value < 1e-10


@pytest.mark.parametrize("pattern", ["1100110", "1010101010", "1111100000", "0010000", "110"])
def test_runs_against_enumeration(pattern):
    sequence = np.array([mark == "1" for mark in pattern])
    runs = runs_test(sequence)
    counts = np.array(
        [
            1 + np.count_nonzero(np.diff(np.isin(range(len(sequence)), places)))
            for places in combinations(range(len(sequence)), sequence.sum())
        ]
    )
    tail = min((counts <= runs.value).mean(), (counts >= runs.value).mean())
    assert runs.p_value(Alternative.TWO_SIDED) == pytest.approx(min(1, 2 * tail))
    assert runs.z == pytest.approx(Runs(sequence * 1).runs_test(False)[0])


def test_jarque_bera_agrees_with_statsmodels():
    values = np.random.default_rng(0).standard_t(40, 6000)
    outcome = jarque_bera(values)
    assert (outcome.statistic, outcome.p_value) == pytest.approx(stattools.jarque_bera(values)[:2])


@needs_r
def test_normal_scores_agree_with_qqnorm():
    values = [5.0, 1, 9, 5, 3, 7, 2]
    assert normal_scores(np.array(values)) == pytest.approx(
        run_r("qqnorm(v, plot.it = FALSE)$x", v=values)
    )


def test_the_band_holds_each_rank_95_times_in_100():
    _, lower, upper = probability_band(9)
    draws = np.sort(np.random.default_rng(0).normal(size=(20_000, 9)))
    assert ((lower < draws) & (draws < upper)).mean(axis=0) == pytest.approx([0.95] * 9, abs=0.006)
