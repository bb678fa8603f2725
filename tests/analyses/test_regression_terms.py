"""Terms, remedies and further inference, against R."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.needs import SCORES, TIRES
from tests.support.oracles import all_printed, needs_r, run_r
from tests.support.reports import by_row, charts, column, words
from xlregress import InputError, regress, regression
from xlregress import functions as fn
from xlregress.data.frames import range_from_python
from xlregress.data.layout import read_table
from xlregress.data.term_syntax import read_term

_random = np.random.default_rng(4)
SHOPS = pd.DataFrame(
    {
        "Region": _random.choice(["West", "North", "South"], 30),
        "Size": _random.integers(1, 4, 30),
        "Ads": _random.uniform(1, 9, 30).round(2),
        "Staff": _random.integers(3, 40, 30),
    }
)
SHOPS["Sales"] = (SHOPS.Ads**0.7 * _random.lognormal(3, 0.2, 30)).round(1)
SHOPS.loc[SHOPS.Region == "South", "Sales"] *= 1.5


def in_r(expression, packages=()):
    return run_r(expression, packages, **{name: list(values) for name, values in SHOPS.items()})


def limits(report, table):
    return [
        column(report, table, side, kind)[0]
        for kind in ("confidence", "prediction")
        for side in ("lower", "upper")
    ]


@needs_r
@pytest.mark.parametrize(
    ("y", "x", "formula"),
    [
        ("Sales", ["Region", "Ads"], "Sales ~ Region + Ads"),
        ("Sales", ["category(Region, west)"], "Sales ~ relevel(factor(Region), 'West')"),
        (
            "Sales",
            ["category(Size)", "Region=South"],
            "Sales ~ factor(Size) + I(Region == 'South')",
        ),
        ("Sales", ["Ads", "Region", "Ads*Region"], "Sales ~ Ads * Region"),
        ("ln(Sales)", ["log10(Ads)", "sqrt(Staff)"], "log(Sales) ~ log10(Ads) + sqrt(Staff)"),
        (
            "1/Sales",
            ["Ads", "Ads^2", "Ads³", "Staff^-1.5"],
            "1/Sales ~ poly(Ads, 3, raw = TRUE) + I(Staff^-1.5)",
        ),
        (
            "ln(Sales/Staff)",
            ["Ads/Staff", "Size × Ads"],
            "log(Sales/Staff) ~ I(Ads/Staff) + I(Size * Ads)",
        ),
        ("diff(Sales)", ["lag(Ads, 2)"], "c(NA, diff(Sales)) ~ c(NA, NA, head(Ads, -2))"),
    ],
)
def test_terms_agree_with_r(y, x, formula):
    expected = in_r(f"unname(t(summary(lm({formula}))$coefficients))")
    report = regression(SHOPS, y=y, x=x)
    for heading, figures in zip(["coef", "std. error", "t", "p-value"], expected, strict=True):
        assert column(report, "Regression output", heading) == pytest.approx(figures)


@needs_r
def test_category_tests_and_predictions_agree_with_r():
    r = in_r(
        """
        full <- lm(Sales ~ Ads * Region)
        new <- data.frame(Ads = 4, Region = "South")
        list(f = c(anova(lm(Sales ~ Ads), full)$F[2], anova(lm(Sales ~ Ads + Region), full)$F[2]),
             limits = unlist(lapply(c("confidence", "prediction"), function(kind)
                 predict(full, new, interval = kind)[2:3])))
        """
    )
    report = regression(SHOPS, y="Sales", x=["Ads", "Region", "Ads*Region"], predict="4, south")
    assert by_row(report, "Tests of categories", "F") == pytest.approx(
        dict(zip(["Region", "Ads*Region"], r["f"], strict=True))
    )
    assert limits(report, "Predicted") == pytest.approx(r["limits"])


@needs_r
@pytest.mark.parametrize(
    ("y", "in_r_terms", "back", "case"),
    [
        ("ln(Sales)", "log(Sales)", "exp(v)", "4"),
        ("log10(Sales)", "log10(Sales)", "10^v", "4"),
        ("sqrt(Sales)", "sqrt(Sales)", "v^2", "4"),
        ("1/Sales", "1/Sales", "1/v[c(2, 1, 4, 3)]", "2"),
        ("ln(Sales/Staff)", "log(Sales/Staff)", "20 * exp(v)", "4, 20"),
    ],
)
def test_predictions_return_to_the_original_units(y, in_r_terms, back, case):
    expected = in_r(
        f"""
        model <- lm({in_r_terms} ~ log(Ads))
        v <- unlist(lapply(c("confidence", "prediction"), function(kind)
            predict(model, data.frame(Ads = {case[0]}), interval = kind)[2:3]))
        {back}
        """
    )
    report = regression(SHOPS, y=y, x="ln(Ads)", predict=case)
    assert limits(report, "Predicted values for Sales") == pytest.approx(expected)
    assert "the median Sales of all such cases" in words(report)


def test_the_tires_in_logs():
    report = regression(TIRES, y="ln(Depth)", x="Mileage", predict=[0, 32])
    assert column(report, "Predicted values for Depth", "Predicted") == all_printed("374.64 144.50")
    assert "When Mileage is 1 higher, the median Depth is 2.933% lower" in words(report)
    assert "Depth against Mileage" in charts(report)


def test_an_elasticity_is_read_whatever_the_bases():
    slope = np.polyfit(np.log(SHOPS.Ads), np.log(SHOPS.Sales), 1)[0]
    text = words(regression(SHOPS, y="log10(Sales)", x="ln(Ads)"))
    assert f"Ads is 1% higher, the median Sales is {100 * (1.01**slope - 1):.4f}% higher" in text
    assert f"The elasticity is {slope:.4f}" in text


def test_a_dummy_is_read_against_the_reference_and_a_curve_has_no_slope():
    text = words(regression(SHOPS, y="Sales", x=["Region", "Ads", "ln(Ads)"]))
    assert "When Region is South rather than North, Sales is on average" in text
    assert "When Ads is" not in text


def test_lags_follow_time_when_the_newest_row_is_first():
    data = SHOPS.assign(Year=range(1991, 2021))
    reports = [
        regression(rows, y="diff(Sales)", x="lag(Ads)")
        for rows in (data, data[::-1].reset_index(drop=True))
    ]
    assert column(reports[1], "Regression output", "coef") == pytest.approx(
        column(reports[0], "Regression output", "coef")
    )
    assert "Year skips periods" in words(regression(data.drop(index=9), y="diff(Sales)", x="Ads"))


def test_a_differenced_response_predicts_the_next_level():
    data = pd.concat([SHOPS, SHOPS[-1:].assign(Sales=None)], ignore_index=True)
    report = regression(data, y="diff(Sales)", x="Ads")
    [change], [level] = (
        column(report, f"Predicted values for {n}", "Predicted") for n in ("diff", "Sales")
    )
    assert level == pytest.approx(SHOPS.Sales.iloc[-1] + change)


def test_a_category_with_no_data_is_not_predicted_as_the_reference():
    data = pd.concat([SHOPS, SHOPS[-1:].assign(Sales=None, Region="East")], ignore_index=True)
    assert "Predicted values" not in words(regression(data, y="Sales", x=["Region", "Ads"]))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"x": "ln(diff(Ads))"}, r"diff\(Ads\) is zero or less in"),
        ({"x": "ln(Ads)", "predict": 0}, "zero or less in a case to predict"),
        ({"x": "ln(Adds)"}, 'Did you mean "Ads"'),
        ({"x": "log(Ads)"}, r"ln\(A\), log10\(A\)"),
        ({"x": "ln(Region)"}, "need numbers"),
        ({"x": "category(Region, East)"}, "neither a column nor a term"),
        ({"x": "Region", "predict": "East"}, "among North, South and West"),
        ({"x": "Region", "intercept": False}, "forced to zero"),
        ({"y": "Region"}, "holds text"),
        ({"leave_out": "Narnia"}, "No row is called"),
        ({"x": ["Ads", "Staff"], "test_value": 1}, "which coefficient"),
        ({"x": ["Ads", "Staff"], "theil_sen": True}, "one predictor"),
    ],
)
def test_what_cannot_be_done_is_explained(options, message):
    with pytest.raises(InputError, match=message):
        regression(SHOPS, **{"y": "Sales"} | options)


AWKWARD = read_table(
    range_from_python(SHOPS.rename(columns={"Ads": "Ads ($/day)", "Staff": "a*b"}))
)
terms = st.recursive(
    st.sampled_from(["Ads ($/day)", "a*b", "Sales", "Region=South"]),
    lambda inner: st.one_of(
        st.builds(
            str.format,
            st.sampled_from(["ln({})", "1/({})", "({})^2", "lag({}, 2)", "diff({})"]),
            inner,
        ),
        st.builds(str.format, st.sampled_from(["({})*({})", "({})/({})"]), inner, inner),
    ),
    max_leaves=3,
)


@given(terms)
def test_a_terms_name_reads_back_as_the_same_term(text):
    term = read_term(AWKWARD, text)
    assert read_term(AWKWARD, term.name) == term


@needs_r
def test_remedies_and_further_inference_agree_with_r():
    r = in_r(
        """
        model <- lm(Sales ~ Size)
        slopes <- outer(Sales, Sales, "-") / outer(Size, Size, "-")
        slope <- median(slopes[outer(Size, Size, ">")])
        t <- (coef(model)[[2]] - 1) / sqrt(vcov(model)[2, 2])
        lapply(list(
            robust = coeftest(model, vcovHC(model, "HC3"))[, c(2, 4)],
            lack = anova(model, lm(Sales ~ factor(Size)))[2, c("F", "Pr(>F)")],
            line = c(median(Sales - slope * Size), slope),
            test = c(t, pt(t, 28)),
            inverse = solve(crossprod(model.matrix(model))), covariance = vcov(model),
            sums = c(29 * var(Size), 29 * cov(Size, Sales), cov(Size, Sales), sum(Size * Sales)),
            critical = c(qt(0.975, 28), qt(0.95, 28), qf(0.95, 1, 28))
        ), as.numeric)
        """,
        ["lmtest", "sandwich"],
    )
    everything = dict.fromkeys(["robust", "theil_sen", "worked", "matrices"], True)
    report = regression(SHOPS, y="Sales", x="Size", test_value=1, alternative="less", **everything)

    def cells(table, *headings, rows=slice(None)):
        return [value for heading in headings for value in column(report, table, heading)[rows]]

    critical = ["Two-tailed t (df=28)", "One-tailed t (df=28)", "F (df=1, 28)"]
    shown = {
        "robust": cells("Robust", "std. error", "p-value"),
        "lack": cells("Lack of fit", "F", "p-value", rows=slice(1)),
        "line": cells("Theil-Sen", "intercept", "slope", rows=slice(1, 2)),
        "test": [report.figure("t (df=28)"), report.figure("p-value")],
        "inverse": cells("(X'X)", "Intercept", "Size"),
        "covariance": cells("Covariance", "Intercept", "Size"),
        "sums": [
            report.table("Worked sums")[name][0] for name in ("SSxx", "SSxy", "covariance", "Σxy")
        ],
        "critical": [report.figure(label) for label in critical],
    }
    y, x = list(SHOPS.Sales), list(SHOPS.Size)
    robust = fn.REG_ROBUST(y, x)[1:]
    computed = {
        "robust": [row[at] for at in (2, 4) for row in robust],
        "lack": [fn.REG_LACK_OF_FIT(y, x, stat) for stat in "fp"],
        "line": [fn.THEIL_SEN(y, x, stat) for stat in ("intercept", "slope")],
        "test": [fn.REG_TEST(y, x, 1.0, 1, stat, "less") for stat in "tp"],
        "inverse": np.ravel(fn.REG_COV(y, x, False)),
        "covariance": np.ravel(fn.REG_COV(y, x)),
    }
    for name, figures in [*shown.items(), *computed.items()]:
        assert figures == pytest.approx(r[name]), name


def test_reg_poly_agrees_with_numpy():
    table = fn.REG_POLY(list(SHOPS.Sales), list(SHOPS.Ads), 2)
    assert [row[1] for row in table[1:]] == pytest.approx(
        np.polyfit(SHOPS.Ads, SHOPS.Sales, 2)[::-1]
    )


def test_rows_are_left_out_by_label_or_by_sheet_row():
    rest = pd.read_csv(SCORES).drop(index=[9, 19])
    slope = np.polyfit(rest.Quant, rest.Verbal, 1)[0]
    for names in (["10", "20"], "10, row 21"):
        report = regression(SCORES, y="Verbal", x="Quant", leave_out=names)
        assert column(report, "Regression output", "coef")[1] == pytest.approx(slope)
    both = regression(SCORES, y="Verbal", x="Quant", without_unusual=True)
    assert repr(float(slope))[:12] in both.json()
    assert "Leaving out 10 and 20 changes no term's significance" in words(both)


def test_a_check_that_finds_trouble_names_its_remedy():
    assert "For curvature, add a square" in words(regression(TIRES, y="Depth"))
    assert "For curvature" not in words(regression(SCORES, y="Verbal"))


def test_a_mean_for_each_category_is_not_read_as_a_difference():
    report = regression(SHOPS, y="Sales", x=["Size=1", "Size=2", "Size=3"], intercept=False)
    assert "evidence that at least one coefficient differs from 0" in words(report)
    assert "rather than" not in words(report)
    assert "relationship" not in words(report)


def test_a_curve_in_a_lag_is_named_by_the_lag():
    report = regression(SHOPS, y="Sales", x=["lag(Sales)"], degree=2)
    assert "between Sales and lag(Sales)" in words(report)


@pytest.mark.parametrize(("y", "x"), [("ln(Sales)", "Sales"), ("Sales", "Sales^2")])
def test_a_form_of_the_response_cannot_predict_it(y, x):
    with pytest.raises(InputError, match="both are forms of Sales"):
        regression(SHOPS, y=y, x=["Ads", x])


def test_a_dummy_as_response_is_refused_as_a_category():
    with pytest.raises(InputError, match="not a category"):
        regression(SHOPS, y="Region=West", x=["Ads"])


def test_leaving_rows_out_says_when_a_test_is_lost():
    line = {"x": list(range(12)), "y": [2 * x + 9 * (x == 6) for x in range(12)]}
    assert "leaves a perfect fit" in words(regression(line, y="y", x=["x"], without_unusual=True))
    rare = SHOPS.assign(Mall=[1] + [0] * 29)
    report = regression(rare, y="Sales", x=["Ads", "Mall"], without_unusual=True)
    assert "leaves no way to estimate Mall" in words(report)


def test_a_far_row_off_an_exact_plane_has_an_infinite_deleted_residual():
    random = np.random.default_rng(0)
    for _ in range(600):
        x = random.lognormal(0, 2, (random.integers(5, 9), 2)).cumprod(axis=1)
        assert regress([36] + [25] * (len(x) - 1), x).deleted_residuals[0] == np.inf
