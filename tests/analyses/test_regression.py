import datetime
import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import xlregress
from tests.support.needs import ROOT, SCORES, TIRES
from tests.support.reports import by_row, charts, column, words
from xlregress import InputError, regress, regression
from xlregress.data.cells import Area

STATES = ROOT / "workbooks" / "us_states.xlsx"
scores = pd.read_csv(SCORES)


def test_rows_with_a_blank_y_are_predicted():
    data = pd.concat([scores, pd.DataFrame({"Student": [21, 22], "Quant": [500, 900]})])
    report = regression(data.reset_index(drop=True), y="Verbal", x="Quant")
    assert report.figure("n") == 20
    assert by_row(report, "Predicted", "Predicted")[21] == pytest.approx(534.8240, abs=1e-4)
    assert by_row(report, "Predicted", "Extrapolation") == {21: "no", 22: "yes: Quant out of range"}


def test_an_unusual_combination_is_flagged():
    report = regression(STATES, y="Murder", x=["Poverty", "HighSchool"], predict=["14,87", "21,91"])
    assert column(report, "Predicted", "Extrapolation") == ["no", "yes: an unusual combination"]


def test_unusual_rows_go_by_name():
    report = regression(STATES, y="Murder", x=["Poverty", "Urban"])
    assert by_row(report, "Unusual", "Why")["District of Columbia"] == "outlier, high leverage"


def test_with_no_x_named_all_measurements_are_used():
    assert column(regression(SCORES, y="Verbal"), "Regression output", "") == ["Intercept", "Quant"]


def test_independence_is_judged_only_in_time_order():
    wave = {"x": list(range(1, 31)), "y": np.sin(np.arange(30) / 3).tolist()}
    days = [datetime.date(2024, 1, day) for day in wave["x"]]

    def verdict(data, **options):
        report = regression(data, y="y", x="x", **options)
        return by_row(report, "Assumption", "verdict")["Independence: Durbin-Watson"]

    assert verdict(wave).startswith("No verdict")
    assert verdict(wave, time_order=True).startswith("Evidence of autocorrelation")
    assert verdict({"Day": days, **wave}).startswith("Evidence of autocorrelation")


def test_the_probability_plot_shows_sorted_residuals_against_normal_scores():
    plot = charts(regression(SCORES, y="Verbal", x="Quant"))["Normal probability plot of residuals"]
    slope, intercept = np.polyfit(scores.Quant, scores.Verbal, 1)
    assert plot.series[0].y == pytest.approx(
        sorted(scores.Verbal - intercept - slope * scores.Quant)
    )
    assert plot.series[0].x[[0, -1]] == pytest.approx([-1.868242, 1.868242])


def test_each_predictor_has_a_residual_plot():
    assert list(charts(regression(STATES, y="Murder", x=["Poverty", "Urban"]))) == [
        "Actual against predicted Murder",
        "Residuals against predicted Murder",
        "Residuals against Poverty",
        "Residuals against Urban",
        "Residuals in order",
        "Histogram of residuals",
        "Normal probability plot of residuals",
    ]


def test_the_printed_equation_gives_the_predictions_even_where_terms_cancel():
    years = np.arange(2001.0, 2021)
    y = np.cos(years / 4) * 50 + years % 3
    headline = regression({"t": years, "y": y}, y="y", x="t", degree=3).blocks[0].text
    formula = headline.partition("=")[2].translate(
        str.maketrans({"−": "-", "×": "*", ",": "", "²": "**2", "³": "**3"})
    )
    assert eval(formula, {"t": years}) == pytest.approx(regress(y, years, degree=3).fitted, abs=0.1)


def test_a_square_straightens_the_tires():
    report = regression(TIRES, y="Depth", x="Mileage", degree=2)
    tires = pd.read_csv(TIRES)
    expected = np.polyfit(tires.Mileage, tires.Depth, 2)[::-1]
    assert by_row(report, "Regression output", "coef") == pytest.approx(
        dict(zip(["Intercept", "Mileage", "Mileage²"], expected, strict=True))
    )


def test_a_redundant_column_is_named_and_left_out():
    report = regression(scores.assign(Double=2 * scores.Quant), y="Verbal", x=["Quant", "Double"])
    assert "Double is redundant" in words(report)
    assert column(report, "ANOVA", "df") == [1, 18, 19]


def test_a_perfect_fit_gives_its_coefficients_and_a_note():
    report = regression({"C": [0, 10, 25, 37], "F": [32, 50, 77, 98.6]}, y="F", x="C")
    assert column(report, "Regression output", "coef") == pytest.approx([32, 1.8])
    assert "tests and the checks of assumptions are undefined" in words(report)


def test_through_the_origin_r_squared_is_labelled():
    report = regression(SCORES, y="Verbal", x="Quant", intercept=False)
    x, y = scores.Quant, scores.Verbal
    assert report.figure("r² (uncentered)") == pytest.approx((x @ y) ** 2 / (x @ x) / (y @ y))


def test_a_row_with_leverage_one_is_flagged():
    report = regression({"x": [0, 0, 0, 0, 5], "y": [1, 4, 2, 3, 9]}, y="y", x="x")
    assert by_row(report, "Unusual", "Why")[5].startswith("leverage 1")


def test_sentences_decide_at_alpha_and_can_be_switched_off():
    assert "there is not enough evidence" in words(regression(SCORES, y="Verbal", alpha=1e-6))
    assert "there is evidence" in words(regression(SCORES, y="Verbal"))
    assert "there is evidence" not in words(regression(SCORES, y="Verbal", sentences=False))


def test_thirty_predictors_from_the_wide_workbook():
    path = ROOT / "workbooks" / "synthetic_50_by_170.xlsx"
    names = [f"V{number:03}" for number in range(2, 152, 5)]
    data = pd.read_excel(path, engine="calamine")
    expected = np.linalg.lstsq(np.c_[np.ones(50), data[names]], data.Outcome)[0]
    report = regression(path, y="Outcome", x=names)
    assert column(report, "Regression output", "coef") == pytest.approx(expected)


@pytest.mark.parametrize(
    ("options", "field", "message"),
    [
        ({}, "y", "Response"),
        ({"y": "Verbl"}, "y", "Verbal"),
        ({"y": "Verbal", "x": ["Quant", "C"]}, "x", "cannot also be a predictor"),
        ({"y": "Verbal", "predict": "1,500"}, "predict", "one value"),
        ({"y": "Verbal", "predict": "5OO"}, "predict", "5OO"),
        ({"y": "Verbal", "level": 0.05}, "level", "alpha"),
        ({"y": "Verbal", "levle": 0.9}, None, "no option"),
    ],
)
def test_bad_options_point_at_their_field(options, field, message):
    with pytest.raises(InputError, match=message) as raised:
        regression(SCORES, **options)
    assert raised.value.field == field


cells = st.sampled_from([0, 1, 1, 2, 3, -2.5, 0.1, 1e9, 1e-9, None])


@settings(max_examples=150)
@given(st.lists(st.tuples(cells, cells, cells), max_size=9), st.booleans(), st.integers(1, 2))
def test_any_small_grid_gives_a_report_or_a_message(tmp_path_factory, rows, intercept, degree):
    try:
        report = xlregress.regression(
            [("y", "a", "b"), *rows], y="y", intercept=intercept, degree=degree, time_order=True
        )
    except InputError:
        return
    assert not {"nan", "inf"} & set(words(report).lower().replace(".", " ").split())
    json.loads(report.json(), parse_constant=pytest.fail)
    report.save(tmp_path_factory.mktemp("grid") / "report.xlsx")


@pytest.mark.parametrize("shift", [0, 1462])
def test_a_date_to_predict_at_follows_the_workbooks_date_system(shift):
    new_year = 45292 - shift
    rows = [["Day", "y"], *([float(new_year + day), 2.0 * day + day % 2] for day in range(6))]
    source = (Area(rows, date_columns=frozenset([1]), date_shift=shift),)
    report = regression.run(source, {"y": "y", "x": "Day", "predict": "2024-01-03"})
    assert column(report, "Predicted", "Day") == [new_year + 2]
