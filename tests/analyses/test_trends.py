import json

import numpy as np
import pandas as pd
import pytest

from tests.support.oracles import all_printed, needs_r, run_r
from tests.support.reports import column, words
from xlregress import InputError, functions
from xlregress.analyses.forecasting.seasonal import seasonal
from xlregress.analyses.forecasting.trend import trend
from xlregress.stats.seasonal import Pattern, rescaled


@pytest.fixture
def air(shared_data):
    return pd.read_csv(shared_data / "classroom" / "airpassengers.csv")


def close(expected):
    return pytest.approx(np.ravel(expected).tolist(), rel=1e-9)


def flat(result):
    return np.ravel(result).tolist()


@needs_r
@pytest.mark.parametrize(
    ("model", "degree", "formula", "back"),
    [
        ("linear", None, "y ~ t", "identity"),
        ("exponential", None, "log(y) ~ t", "exp"),
        ("polynomial", 3, "y ~ poly(t, 3, raw = TRUE)", "identity"),
    ],
)
def test_trends_match_r(air, model, degree, formula, back):
    r = run_r(
        f"""d <- data.frame(y = as.numeric(AirPassengers), t = 1:144)
        m <- lm({formula}, d); e <- d$y - {back}(fitted(m))
        miss <- d$y - {back}(predict(lm({formula}, d[1:132, ]), d))
        both <- function(v) c(mean(v[1:132]), mean(v[133:144]))
        list(coef = coef(m), mad = both(abs(miss)), mse = both(miss^2),
          mape = both(abs(miss / d$y)),
          pi = t({back}(predict(m, data.frame(t = 145:148), interval = "prediction", level = .9))),
          acf = acf(e, 12, plot = FALSE)$acf[-1], q = Box.test(e, 12, "Ljung")$statistic, e = e)"""
    )
    report = trend(air, model=model, degree=degree, holdout=12, level=0.9)
    values = air.Passengers.tolist()
    assert column(report, "Forecasts", "")[0] == "Jan 1961"
    for name, expected in zip(("forecast", "lower", "upper"), r["pi"], strict=True):
        assert column(report, "Forecasts", name) == close(expected)
        assert flat(functions.TREND_FORECAST(values, 4, model, degree, name, 90)) == close(expected)
    assert column(report, "Regression output", "coefficients") == close(r["coef"])
    assert flat(functions.TREND_COEF(values, model, degree)) == close(r["coef"])
    assert flat(functions.TREND_FITTED(values, model, degree)) == close(air.Passengers - r["e"])
    for name in "mad", "mse", "mape":
        assert column(report, "Accuracy", name.upper()) == close(r[name])
    row = column(report, "Trends compared", "").index("Cubic" if degree else model.capitalize())
    assert [column(report, "Trends compared", "MSE", "hold-out")[row]] == close(r["mse"][1])
    assert column(report, "Autocorrelations", "r") == close(r["acf"])
    assert column(report, "Autocorrelations", "Q")[-1:] == close(r["q"])


@needs_r
@pytest.mark.parametrize(
    ("model", "out", "back"), [("multiplicative", "/", "*"), ("additive", "-", "+")]
)
def test_seasons_match_r(air, model, out, back):
    r = run_r(
        f"""y <- as.numeric(AirPassengers)[-(1:4)]
        run <- function(n, period, ahead) {{
          f <- decompose(ts(y[1:n], frequency = period), "{model}")$figure
          d <- data.frame(a = y[1:n] {out} rep_len(f, n), t = 1:n)
          line <- predict(lm(a ~ t, d), data.frame(t = n + 1:ahead))
          list(f = f, a = d$a, ahead = line {back} rep_len(f, n + ahead)[n + 1:ahead]) }}
        c(run(140, 12, 12), list(odd = run(140, 7, 1)$f, held = run(130, 12, 10)$ahead))"""
    )
    from_may, values = air[4:], air.Passengers[4:].tolist()
    report = seasonal(from_may[::-1], model=model, holdout=10)
    by_month = np.roll(r["f"], 4)
    assert column(report, "Seasonal indexes", "season")[0] == "Jan"
    assert column(report, "Seasonal indexes", "index")[:12] == close(by_month)
    assert column(report, "Forecasts", "forecast") == close(r["ahead"])
    assert column(report, "Period by period", "hold-out")[-10:] == close(r["held"])
    undated = seasonal({"y": values}, period=12, start=5, model=model)
    assert column(undated, "Seasonal indexes", "index")[:12] == close(by_month)
    assert [functions.SEASONAL_INDEX(values, 12, 5, model, 5)] == close(r["f"][0])
    assert flat(functions.SEASONAL_INDEX(values, 7, None, model)) == close(r["odd"])
    assert flat(functions.SEASONAL_ADJUST(values, 12, model)) == close(r["a"])
    assert flat(functions.SEASONAL_FORECAST(values, 12, 12, model)) == close(r["ahead"])


def test_megastats_indexes(shared_data):
    """The source prints ratios rounded to three decimals, and not the series."""
    stored = json.loads((shared_data / "megastat_cases.json").read_text("utf-8"))
    cases = stored["cases"] if isinstance(stored, dict) else stored
    [case] = [case for case in cases if case["id"] == "seasonal_index_from_ratios"]
    means = np.mean(case["input"]["ratio_to_cma_by_quarter"], axis=1)
    assert means.tolist() == all_printed(case["printed"]["mean"])
    indexes = rescaled(means, Pattern.MULTIPLICATIVE)
    assert indexes.tolist() == all_printed(case["printed"]["adjusted"])


@pytest.mark.parametrize("period", [2, 3, 4, 7])
def test_an_exact_pattern_is_recovered(period):
    effects = np.random.default_rng(period).normal(size=period)
    effects -= effects.mean()
    whole = 0.3 * np.arange(4 * period) - 2 + np.tile(effects, 4)
    report = seasonal({"y": whole[:-period]}, period=period, model="additive")
    assert column(report, "Forecasts", "forecast") == close(whole[-period:])


def test_the_first_t_moves_only_the_equation():
    data = {"y": [5, 9, 8, 14, 19, 21]}
    plain, years = (trend(data, model="polynomial", first=first) for first in (1, 2020))
    assert column(years, "Forecasts", "t")[0] == 2026
    assert column(years, "Forecasts", "upper") == close(column(plain, "Forecasts", "upper"))


def test_degenerate_series():
    assert "fit is perfect" in words(trend({"y": [2, 4, 6, 8, 10]}, horizon=0))
    assert "MAPE is undefined" in words(trend({"y": [0, 3, 2, 7, 9]}))
    assert "seasons do not differ" in words(seasonal({"y": [5] * 8}, period=4))
    assert "Deseasonalized y = 5" in words(seasonal({"y": [2, 8] * 4}, period=2))


@pytest.mark.parametrize(
    ("run", "values", "options", "message"),
    [
        (trend, [4, 4, 4, 4], {}, "never changes"),
        (trend, [4, 0, 5, 9], {"model": "exponential"}, "zero or less for Period 2"),
        (trend, [4, 2, 5], {"model": "polynomial"}, "at least 4"),
        (trend, [4, 2, 5, 9], {"holdout": 2}, "at most 1"),
        (trend, [1, 90, 1e4, 1e6], {"model": "exponential", "horizon": 900}, "too large"),
        (seasonal, [4, 2, 5, 9, 3], {}, "number of seasons"),
        (seasonal, [4, 2, 5, 9, 3], {"period": 4}, "at least 8"),
        (seasonal, [4, 2, 5, 9, 3], {"period": 2, "start": 3}, "from 1 to 2"),
        (seasonal, [4, -2, 5, 9, 3], {"period": 2}, "additive"),
    ],
)
def test_refusals(run, values, options, message):
    with pytest.raises(InputError, match=message):
        run({"y": values}, **options)
