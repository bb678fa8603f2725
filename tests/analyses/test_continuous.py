import math

import numpy as np
import pytest

from tests.support.oracles import needs_r, run_r
from tests.support.reports import charts, column, words
from xlregress import InputError, continuous
from xlregress.report.blocks import Mark

IN_R = {
    "norm(#, 500, 80": {"mean": 500, "sd": 80},
    "t(#, 7.5": {"distribution": "t", "df": 7.5},
    "f(#, 5, 20": {"distribution": "f", "df": 5, "df2": 20},
    "chisq(#, 6": {"distribution": "chi-square", "df": 6},
    "exp(#, 0.25": {"distribution": "exponential", "rate": 0.25},
    "exp(#, 1/3": {"distribution": "exponential", "mean_time": 3},
    "unif(#, 2, 12": {"distribution": "uniform", "minimum": 2, "maximum": 12},
}


@needs_r
def test_both_directions_match_r_far_into_the_tails():
    calls, ours = [], []
    for call, options in IN_R.items():
        for area in (0.025, 0.9) if "unif" in call else (1e-100, 1e-12, 0.025, 0.9):
            for side, lower in (("below", "TRUE"), ("above", "FALSE")):
                inverse = continuous(question=f"inverse {side}", probability=area, **options)
                [x] = column(inverse, "Values", "")
                calls += [f"p{call.replace('#', repr(x))}, lower.tail = {lower})"] * 2
                ours += [area, continuous(question=side, x=x, **options).figure("Probability")]
    assert ours == pytest.approx(run_r("c(" + ",\n".join(calls) + ")"), rel=1e-10, abs=0)


@needs_r
def test_means_and_variances_match_integration_in_r():
    calls, ours = [], []
    for call, options in IN_R.items():
        report = continuous(x=3, **options)
        ours += [report.figure("Mean"), report.figure("Variance") + report.figure("Mean") ** 2]
        quantile = f"q{call.replace('#', 'u')})"
        calls += [f"integrate(function(u) {quantile}^{power}, 0, 1)$value" for power in (1, 2)]
    assert ours == pytest.approx(run_r("c(" + ",\n".join(calls) + ")"), rel=1e-3, abs=1e-9)


@pytest.mark.parametrize("options", IN_R.values())
@pytest.mark.parametrize("question", ["between", "outside"])
def test_the_shaded_area_is_the_probability(options, question):
    inverse = continuous(question=f"inverse {question}", probability=0.4, **options)
    low, high = column(inverse, "Values", "")
    report = continuous(question=question, x=low, upper=high, **options)
    assert report.figure("Probability") == pytest.approx(0.4)
    [chart] = charts(report).values()
    shaded = [series for series in chart.series if series.mark is Mark.AREA]
    area = sum(np.diff(part.x) @ (part.y[1:] + part.y[:-1]) / 2 for part in shaded)
    assert area == pytest.approx(0.4, abs=0.01)


def test_far_and_thin_strips_keep_their_digits():
    far = continuous(question="between", x=10, upper=11).figure("Probability")
    assert far == pytest.approx((math.erfc(10 / 2**0.5) - math.erfc(11 / 2**0.5)) / 2, 1e-12, 0)
    thin = continuous(question="between", x=-1e-12, upper=1e-12).figure("Probability")
    assert thin == pytest.approx(math.erf(1e-12 / 2**0.5), 1e-12, 0)
    assert "P(Z > 50) < 1E-300" in words(continuous(question="above", x=50))


def test_values_outside_the_distribution():
    assert continuous(distribution="chi-square", df=1, x=-2).figure("Probability") == 0
    box = {"distribution": "uniform", "minimum": 0, "maximum": 4}
    assert continuous(question="between", x=-3, upper=9, **box).figure("Probability") == 1
    assert "P(X > 4) = 0 " in words(continuous(question="above", x=4, **box))


def test_an_unused_entry_is_named():
    text = words(continuous(distribution="t", df=5, x=1, mean=0, sd=1))
    assert "Not used" in text
    assert "Normal mean = 0 and Normal std. dev. = 1." in text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "Value .* needed"),
        ({"x": 1, "sd": 0}, "more than 0"),
        ({"question": "inverse", "probability": 1}, "less than 1"),
        ({"distribution": "F", "df": 3, "x": 1}, "Denominator"),
        ({"distribution": "exponential", "rate": 2, "mean_time": 2, "x": 1}, "not both"),
        ({"distribution": "uniform", "minimum": 2, "maximum": 2, "x": 1}, "more than the min"),
        (
            {"distribution": "chi-square", "df": 1, "question": "inverse", "probability": 1e-300},
            "too small",
        ),
    ],
)
def test_bad_input_is_explained(options, message):
    with pytest.raises(InputError, match=message):
        continuous(**options)
