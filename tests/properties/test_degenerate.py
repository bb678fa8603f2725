"""Degenerate data get the right result or a plain explanation, from every analysis that fits."""

import re

import numpy as np
import pytest

from tests.support.reports import by_row, column, words
from tests.support.trials import ON_DATA, each, example_grid, is_number, run
from xlregress import InputError
from xlregress.declare.catalogue import find_analysis

A, B, NOISE = np.random.default_rng(1).normal([[20], [20], [0]], 3, (3, 24)).round(2)
Y, ROW = 2 + A + B + NOISE, np.arange(24)
ALL_BUT_CONSTANT = np.where(ROW % 2, 0.1 + 0.2, 0.3)

SEVERAL = ["regression", "stepwise", "best-subsets", "transform", "compare-models"]
ONE = ["scatterplot", "correlation", "market-model"]


def among(names):
    return pytest.mark.parametrize("name", names)


def fit(name, y, terms=None, **columns):
    terms = terms or list(columns)
    options = {
        "compare-models": {"model": [f"Y ~ {' + '.join(terms)}", f"Y ~ {terms[0]} - 1"]},
        "correlation": {"columns": ["Y", *terms]},
        "market-model": {"y": "Y", "x": terms[0], "values": "returns"},
        "stepwise": {"y": "Y", "x": terms, "method": "backward" if terms[4:] else None},
    }
    analysis = find_analysis(name)
    return analysis({"Y": y, **columns}, **options.get(name, {"y": "Y", "x": terms}))


def said(name, y, terms=None, **columns):
    """The report, or else the refusal."""
    try:
        return words(fit(name, y, terms, **columns))
    except InputError as problem:
        return str(problem)


@among(SEVERAL + ONE)
def test_a_fit_that_is_exact_up_to_rounding_is_called_so_and_not_tested(name):
    text = words(fit(name, 0.1 * A + 0.7, A=A))
    assert "exact" in text or "perfect" in text
    assert "evidence" not in text
    assert "confidence interval from" not in text


@among(SEVERAL)
@pytest.mark.parametrize(
    "columns",
    [
        {"P": A, "Q": B, "R": 0.1 * A + 0.2 * B},
        {name: 1.0 * (at == ROW % 3) for at, name in enumerate("PQR")},
    ],
    ids=["a sum", "every dummy"],
)
def test_a_redundant_predictor_is_named(name, columns):
    text = words(fit(name, Y + 40 * columns["P"] - 30 * columns["Q"], **columns))
    assert re.search("[PQR] (is redundant: it )?can be worked out exactly", text)


@among(["regression", "stepwise"])
def test_a_redundant_predictor_takes_no_degree_of_freedom(name):
    report = fit(name, Y, P=A, Q=B, R=0.1 * A + 0.2 * B)
    assert "t (df=21)" in words(report)


@among(SEVERAL + ONE)
def test_a_variable_that_is_constant_up_to_rounding_is_named(name):
    for variable, text in {
        "Y": said(name, ALL_BUT_CONSTANT, X=A),
        "X": said(name, Y, X=ALL_BUT_CONSTANT),
    }.items():
        assert re.search(
            f"({variable}|Every predictor) is constant|no (model|correlation): {variable}", text
        )


@among(SEVERAL + ONE)
def test_too_few_rows_say_how_many_are_needed(name):
    assert "at least 3" in said(name, Y[:2], X=A[:2])


@among(SEVERAL)
def test_the_response_cannot_be_a_predictor(name):
    assert "cannot also be a predictor" in said(name, Y, ["A", "Y"], A=A)


@among([*SEVERAL, "scatterplot", "correlation"])
def test_a_log_of_zero_names_its_row(name):
    assert "zero or less in row 4" in said(name, Y, ["ln(A)"], A=A * (ROW != 3))


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("trend", {"model": "exponential"}),
        ("seasonal", {"period": 2}),
        ("smoothing", {"method": "Winters multiplicative", "period": 2}),
    ],
)
def test_a_series_that_must_be_positive_names_the_period(name, options):
    newest_first = {"Year": np.arange(2020, 2012, -1), "Sales": [9, 0, 7, 8, -1, 6, 4, 5]}
    with pytest.raises(InputError, match="zero or less for Year 2016 and 2019"):
        find_analysis(name)(newest_first, y="Sales", **options)


@among(SEVERAL + ONE)
def test_timestamps_give_the_strength_of_their_offsets(name):
    y = Y + 2 * ROW
    r = np.corrcoef(ROW, y)[0, 1]
    text = words(fit(name, y, T=1.7e12 + 60.0 * ROW))
    assert f"{r:.3f}" in text or f"{r * r:.3f}" in text


@among(SEVERAL)
def test_a_fifth_degree_on_a_narrow_range_keeps_every_term(name):
    x = np.linspace(3.2, 3.4, 24)
    y = np.sin(40 * x) + NOISE / 100
    sse = np.polynomial.Polynomial.fit(x, y, 5, full=True)[1][0][0]
    text = words(fit(name, y, ["X", "X^2", "X^3", "X^4", "X^5"], X=x))
    assert f"{1 - sse / (24 * y.var()):.3f}" in text
    assert "redundant" not in text


@among([*SEVERAL, "correlation"])
def test_twenty_predictors_with_others_between_them(name):
    x = np.random.default_rng(2).normal(9, 1, (40, 60))
    columns = {f"V{at}": values for at, values in enumerate(x)}
    assert "V38" in words(fit(name, x[::2].sum(axis=0) + x[1] / 9, list(columns)[::2], **columns))


def test_a_row_with_leverage_1_is_flagged_and_has_no_standardized_residual():
    report = fit("regression", Y, A=A, Only=1.0 * (ROW == 4))
    assert np.isnan(by_row(report, "Unusual", "Standardized")[5])
    assert by_row(report, "Unusual", "Leverage")[5] == pytest.approx(1)


def test_through_the_origin_r_squared_is_labelled_uncentred():
    report = find_analysis("regression")({"Y": Y, "A": A}, y="Y", x="A", intercept=False)
    for text in (words(report), words(fit("compare-models", Y, A=A))):
        assert "uncentered" in text
        assert f"{(A @ Y) ** 2 / (A @ A) / (Y @ Y):.3f}" in text


@among(["regression", "stepwise", *ONE])
def test_a_tiny_p_value_is_not_zero(name):
    from scipy.stats import linregress

    y = A + NOISE / 1e4
    assert f"{linregress(A, y).pvalue:.2E}" in words(fit(name, y, A=A))


@each(ON_DATA)
def test_rounding_alone_is_never_evidence(analysis):
    """Columns of 0.3 give the same conclusion when some of the values are 0.1 + 0.2."""

    def conclusion(other):
        grid = [
            [(0.3 if at % 3 else other) if is_number(cell) else cell for cell in row]
            for at, row in enumerate(example_grid(analysis))
        ]
        try:
            return words(run(analysis, grid, analysis.example.options))
        except InputError as problem:
            return str(problem)

    assert conclusion(0.1 + 0.2) == conclusion(0.3)


def test_equal_differences_are_given_without_their_rounding():
    with pytest.raises(InputError, match=r"Every difference P − Q is 0\. "):
        find_analysis("paired")({"P": ALL_BUT_CONSTANT, "Q": ALL_BUT_CONSTANT[::-1]})


def test_a_mode_counts_values_that_differ_only_by_rounding():
    report = find_analysis("describe")({"X": [0.5, 0.5, 0.3, 0.1 + 0.2, 0.3]})
    assert "mode 0.3" in words(report)


def test_an_extra_term_does_not_win_the_comparison_of_trends_by_fit_alone():
    report = find_analysis("trend")({"Y": [10, 14, 14, 19, 19, 24, 24, 27]})
    mse, std_err = (by_row(report, "Trends compared", name) for name in ("MSE", "std. error"))
    assert mse["Quadratic"] < mse["Linear"]
    assert std_err["Linear"] == pytest.approx((mse["Linear"] * 8 / 6) ** 0.5)
    assert "the linear one has the smallest" in words(report)


@among(["trend", "smoothing"])
def test_a_long_series_keeps_its_worst_miss_when_it_is_cut(name):
    values = 50 + np.arange(400) % 3.0
    values[200] = 777
    assert re.search(r"^201 +777", find_analysis(name)({"Y": values}).text(), re.MULTILINE)


def test_a_process_with_signals_is_not_called_capable():
    individuals, limits = find_analysis("individuals"), {"lsl": -900, "usl": 900}
    assert "the process is capable" in words(individuals({"Y": ROW % 3 + 5}, **limits))
    assert "cannot be called capable" in words(individuals({"Y": [*A, 90]}, **limits))


def test_pairs_are_compared_when_only_welch_finds_a_difference():
    steady = np.array([-1, 1, 0, -1, 1, 0, 1, -1])
    report = find_analysis("anova")(
        {"P": 50 + steady, "Q": 54 + steady, "R": 52 + 30 * steady}, pairs="if significant"
    )
    assert report.figure("p-value") > 0.05
    assert min(column(report, "Games-Howell", "adj. p-value")) < 0.05
