import csv
import re

import numpy as np
import pytest

from tests.support.needs import TIRES
from tests.support.oracles import needs_r, run_r
from tests.support.reports import by_row, charts, column, words
from xlregress import InputError, functions, regression, transform
from xlregress.report.blocks import Headline

RANDOM = np.random.default_rng(7)
A, B = RANDOM.uniform(1, 60, (2, 80))
NOISE = RANDOM.normal(size=80)
CURVED = {"A": A, "B": B, "Y": (3 + 0.1 * A + 0.05 * B + 0.3 * NOISE) ** 2}


def advice(report):
    return next(block.text for block in report.blocks if isinstance(block, Headline))


def recommended(report):
    y, x = re.fullmatch(r"In Regression, use (.*) as Y, with (.*) as X", advice(report)).groups()
    return y, re.split(", | and ", x)


def tires():
    rows = list(csv.DictReader(TIRES.read_text().splitlines()))
    return {name: np.array([float(row[name]) for row in rows]) for name in rows[0]}


@needs_r
@pytest.mark.parametrize(("data", "y"), [(CURVED, "Y"), (tires(), "Depth")])
def test_box_cox_agrees_with_mass(data, y):
    x = np.column_stack([values for name, values in data.items() if name != y])
    expected = run_r(
        """
        model <- lm(y ~ x, y = TRUE)
        at <- function(power) boxcox(model, lambda = power, plotit = FALSE)$y
        top <- optimize(at, c(-2, 2), maximum = TRUE, tol = 1e-10)
        drop <- function(power) top$objective - at(power) - qchisq(0.9, 1) / 2
        ends <- sapply(c(-3, 3), function(end) uniroot(drop, c(end, top$maximum), tol = 1e-10)$root)
        c(top$maximum, ends, pchisq(2 * (top$objective - at(c(1, 0))), 1, lower.tail = FALSE))
        """,
        ["MASS"],
        y=data[y],
        x=x,
    )
    report = transform(data, y=y, level=90)
    labels = ["best λ", "90% lower", "90% upper", "p-value, λ = 1 (as is)", "p-value, λ = 0 (log)"]
    expected = pytest.approx(expected, rel=1e-5, abs=0)
    assert [report.figure(label) for label in labels] == expected
    assert [value for _, value in functions.BOXCOX(data[y], x, None, 90)] == expected
    curve, _ = charts(report)[f"Box-Cox profile for {y}"].series
    assert curve.x[curve.y.argmax()] == report.figure("best λ")


@needs_r
def test_the_ladders_agree_with_lm_and_the_jacobian():
    expected = run_r(
        """
        rung <- function(v, power) if (power == 0) log(v) else v^power
        row <- function(p, q) {
            model <- lm(rung(Y, p) ~ rung(A, q) + B)
            jacobian <- sum(log(if (p == 0) 1 / Y else abs(p) * Y^(p - 1)))
            unname(c(logLik(model) + jacobian, summary(model)$r.squared,
                resettest(model, 2)$p.value, bptest(model)$p.value,
                shapiro.test(resid(model))$p.value))
        }
        powers <- c(2, 1, 0.5, 0, -0.5, -1, -2)
        list(Y = sapply(powers, row, q = 1), A = sapply(powers, row, p = 0.5))
        """,
        ["lmtest"],
        **CURVED,
    )
    report = transform(CURVED, y="Y")
    for name, rows in expected.items():
        headings = ["log-likelihood", "R²", "curvature", "variance", "normality"]
        found = [column(report, f"Tukey's ladder for {name}", heading) for heading in headings]
        np.testing.assert_allclose(found, rows, rtol=1e-5)


def test_the_advice_for_tires_removes_the_curve():
    report = transform(TIRES, y="Depth")
    y, x = recommended(report)
    assert (y, x) == ("1/sqrt(Depth)", ["Mileage"])
    assert "Evidence of curvature" in words(regression(TIRES, y="Depth"))
    assert "No evidence of curvature" in words(regression(TIRES, y=y, x=x))
    assert "Mileage is zero in row 2" in words(report)


@pytest.mark.parametrize(
    ("y", "terms"),
    [
        (CURVED["Y"], ("sqrt(Y)", ["A", "B"])),
        (A**1.5 * np.exp(0.02 * B + 0.2 * NOISE), ("ln(Y)", ["ln(A)", "B"])),
        (50 + A + 300 / B + NOISE, ("Y", ["A", "1/B"])),
        (np.exp(0.1 * A), ("ln(Y)", ["A", "B"])),
    ],
)
@pytest.mark.parametrize("units", [1e-30, 1, 1e30])
def test_finds_the_true_terms_in_any_units(y, terms, units):
    assert recommended(transform({"A": A * units, "B": B, "Y": y * units}, y="Y")) == terms


def test_every_rung_is_a_term_that_regression_reads():
    for term, r_squared in by_row(transform(CURVED, y="Y"), "Tukey's ladder for Y", "R²").items():
        assert regression(CURVED, y=term, x=["A", "B"]).figure("R²") == pytest.approx(r_squared)


@pytest.mark.parametrize("n", [10, 50])
def test_straight_data_are_seldom_transformed(n):
    random, advised = np.random.default_rng(n), 0
    for _ in range(40):
        a, b = random.uniform(1, 20, (2, n))
        data = {"A": a, "B": b, "Y": 10 + a + b + random.normal(0, 2, n)}
        advised += not advice(transform(data, y="Y")).startswith("No transform")
    assert advised <= 3


def test_variables_that_cannot_take_a_power_are_named():
    data = CURVED | {"Year": 1940 + RANDOM.permutation(80), "Gain": NOISE[::-1], "Twice": 2 * B}
    data["Region"] = ["N", "S"] * 40
    x = ["A", "A^2", "B", "Twice", "Year", "Gain", "Region"]
    report = transform(data, y="Y", x=x)
    assert recommended(report) == ("sqrt(Y)", ["A", "A^2", "B", "Year", "Gain", "Region"])
    for said in (
        "A and A^2 are kept",
        "Year is taken as years",
        "Gain is negative",
        "Twice is red",
    ):
        assert said in words(report)


def test_counts_with_zeros_can_still_take_a_square_root():
    x = np.linspace(0.5, 12, 200)
    report = transform({"X": x, "Y": np.random.default_rng(3).poisson(x**2)}, y="Y")
    assert recommended(report) == ("sqrt(Y)", ["X"])
    assert by_row(report, "Fit and checks", "log-likelihood")["recommended"] is None


def test_a_curve_that_no_power_removes_is_not_called_fine():
    report = transform({"X": A - 30, "Y": (A - 30) ** 2 - 200 + 20 * NOISE}, y="Y")
    assert advice(report) == "No transform helps enough"
    assert "such as X^2" in words(report)


def test_an_exact_line_needs_nothing():
    assert advice(transform({"X": A, "Y": 2 * A + 1}, y="Y")) == "No transform is needed"


def test_a_power_out_of_reach_is_not_given_as_a_number():
    y = 1e6 + A + NOISE
    assert transform({"X": A, "Y": y}, y="Y").figure("95% lower") == "beyond ±5"
    with pytest.raises(InputError, match="beyond"):
        functions.BOXCOX(y, A, "lower")


def test_refusals():
    with pytest.raises(InputError, match="at least 5 complete rows"):
        transform({"X": A[:4], "Y": B[:4]}, y="Y")
    with pytest.raises(InputError, match=r"Box-Cox needs .* row 2 of y"):
        functions.BOXCOX(NOISE, A)
    with pytest.raises(InputError, match="limit is 30"):
        transform({f"V{at}": RANDOM.uniform(1, 9, 40) for at in range(32)}, y="V0")
