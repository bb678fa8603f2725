"""The moving average and smoothing reports, against figures worked by hand."""

import pytest

from tests.support.reports import by_row, column, words
from xlregress.analyses.forecasting.moving_average import moving_average
from xlregress.analyses.forecasting.smoothing import smoothing
from xlregress.errors import InputError

# Weekly gasoline sales, from Anderson, Sweeney and Williams, Statistics for Business and Economics.
SALES = [17, 21, 19, 23, 18, 16, 20, 18, 22, 20, 15, 22]
DATA = {"Sales": SALES}


def test_the_textbooks_three_week_average():
    report = moving_average(DATA)
    assert column(report, "Forecasts", "forecast") == [19]
    assert column(report, "Moving averages", "forecast")[:5] == [None, None, None, 19, 21]
    assert column(report, "Accuracy", "MSE") == pytest.approx([92 / 9])
    assert column(report, "Accuracy", "MAPE") == pytest.approx([0.1436], abs=5e-5)


def test_the_textbooks_smoothing():
    report = smoothing(DATA, alpha=0.2, start="first")
    assert column(report, "Forecasts", "forecast") == pytest.approx([19.18] * 4, abs=5e-3)
    assert column(report, "Accuracy", "MSE") == pytest.approx([98.80 / 11], abs=5e-4)


def test_simple_smoothing_starts_from_the_mean_of_six():
    report = smoothing(DATA, alpha=0.5)
    assert column(report, "Smoothed values", "forecast")[:2] == [19, 18]
    assert "mean of the first 6 values" in words(report)
    assert column(smoothing(DATA, start_level=30), "Smoothed values", "forecast")[0] == 30


def test_a_centred_average_makes_no_forecasts():
    report = moving_average(DATA, terms=4, centred=True)
    assert column(report, "Centered", "average")[:3] == [None, None, 20.125]
    with pytest.raises(InputError, match="no forecasts"):
        moving_average(DATA, centred=True, holdout=2)


@pytest.mark.parametrize(
    ("command", "options"), [(moving_average, {}), (smoothing, {"method": "additive", "period": 4})]
)
def test_a_hold_out_is_forecast_without_its_values(command, options):
    report = command(DATA, holdout=3, **options)
    early = command({"Sales": SALES[:-3]}, horizon=3, **options)
    assert column(report, "Hold-out", "forecast") == column(early, "Forecasts", "forecast")
    whole = command(DATA, **options)
    assert column(report, "Forecasts", "forecast") == column(whole, "Forecasts", "forecast")


def test_the_latest_seasons_keep_their_names_after_part_of_a_cycle():
    quarters = [f"{2020 + at // 4} Q{at % 4 + 1}" for at in range(11)]
    data = {"Quarter": quarters, "Sales": [100 + [-9, 2, 12, -5][at % 4] for at in range(11)]}
    report = smoothing(data, method="additive")
    assert list(by_row(report, "Starting", "latest").values()) == pytest.approx(
        [100, 0, -9, 2, 12, -5]
    )
    assert column(report, "Forecasts", "forecast") == pytest.approx([95, 91, 102, 112])
