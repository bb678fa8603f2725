"""Moving averages and exponential smoothing, against R's filter and HoltWinters."""

import numpy as np
import pytest

from tests.support.oracles import needs_r, run_r
from xlregress.errors import InputError
from xlregress.stats.moving_average import centred_average, trailing_average
from xlregress.stats.smoothing import Method, Smoother, Start


def seasonal_series(count, period=4, seed=3):
    random = np.random.default_rng(seed)
    level = 400 + random.normal(0.5, 2, count).cumsum()
    wave = 1 + 0.1 * np.sin(np.arange(count) * 2 * np.pi / period + 1)
    return level * wave + random.normal(0, 4, count)


def squared_error(values, smoothed):
    return np.nansum((values - smoothed.fitted) ** 2)


@needs_r
def test_moving_averages_match_r():
    y = seasonal_series(23)
    expected = run_r(
        """lapply(2:22, function(k) list(
            as.numeric(filter(y, rep(1 / k, k), sides = 1)),
            as.numeric(filter(y, if (k %% 2) rep(1 / k, k) else c(.5, rep(1, k - 1), .5) / k))))""",
        y=y,
    )
    for terms, both in enumerate(expected, 2):
        found = [trailing_average(y, terms), centred_average(y, terms)]
        np.testing.assert_allclose(found, np.array(both, float), rtol=1e-13)


def test_a_huge_value_leaves_later_averages_exact():
    assert trailing_average(np.array([1e20, 1, 2, 3, 4, 5]), 3)[3:].tolist() == [2, 3, 4]


@needs_r
def test_given_constants_match_r():
    y = seasonal_series(43)
    cases = {
        "y, .3, FALSE, FALSE": Smoother(Method.SIMPLE, 0.3, start=Start.FIRST),
        "c(0, y), .3, FALSE, FALSE, l.start = mean(y[1:6])": Smoother(Method.SIMPLE, 0.3),
        "y, .3, .2, FALSE": Smoother(Method.HOLT, 0.3, 0.2, start=Start.FIRST),
        "c(0, 0, y), .3, .2, FALSE, l.start = b[1], b.start = b[2]": Smoother(
            Method.HOLT, 0.3, 0.2
        ),
        "ts(y, frequency = 4), .3, .2, .4": Smoother(Method.ADDITIVE, 0.3, 0.2, 0.4, 4),
        "ts(y, frequency = 7), .3, .2, .4, 'mult'": Smoother(
            Method.MULTIPLICATIVE, 0.3, 0.2, 0.4, 7
        ),
        "ts(y, frequency = 4), .3, .2, .4, 'mult', l.start = mean(y[1:4]), "
        "b.start = mean(y[5:8] - y[1:4]) / 4, s.start = y[1:4] / mean(y[1:4])": Smoother(
            Method.MULTIPLICATIVE, 0.3, 0.2, 0.4, 4, Start.FIRST
        ),
    }
    fits = ", ".join(f"HoltWinters({case})" for case in cases)
    expected = run_r(
        f"""b <- unname(coef(lm(y[1:6] ~ I(1:6))))
        lapply(list({fits}), function(fit) c(fit$fitted[, "xhat"], predict(fit, 9)))""",
        y=y,
    )
    for smoother, forecasts in zip(cases.values(), expected, strict=True):
        found = smoother.smooth(y)
        ours = [*found.fitted[found.start.periods :], *found.end.ahead(9)]
        assert ours == pytest.approx(forecasts, rel=1e-11)


@needs_r
@pytest.mark.parametrize("count", [60, 2500])
def test_fitted_constants_are_as_good_as_rs(count):
    y = seasonal_series(count, 12)
    expected = run_r(
        """x <- ts(y, frequency = 12)
        sapply(list(HoltWinters(y, beta = FALSE, gamma = FALSE), HoltWinters(y, gamma = FALSE),
            HoltWinters(x), HoltWinters(x, seasonal = "mult"), HoltWinters(x, beta = .1)),
            function(fit) fit$SSE)""",
        y=y,
    )
    smoothers = [
        Smoother(Method.SIMPLE, start=Start.FIRST),
        Smoother(Method.HOLT, start=Start.FIRST),
        Smoother(Method.ADDITIVE, period=12),
        Smoother(Method.MULTIPLICATIVE, period=12),
        Smoother(Method.ADDITIVE, beta=0.1, period=12),
    ]
    for smoother, in_r in zip(smoothers, expected, strict=True):
        assert squared_error(y, smoother.smooth(y)) / in_r < 1 + 1e-8


def test_fitted_constants_ignore_the_units():
    y, smoother = seasonal_series(40), Smoother(Method.ADDITIVE, period=4)
    expected = pytest.approx(smoother.smooth(y).constants, abs=1e-4)
    assert smoother.smooth(y * 1e-9).constants == expected
    assert smoother.smooth(y * 1e9).constants == expected


@pytest.mark.parametrize("method", Method)
def test_a_constant_series_forecasts_itself(method):
    smoother = Smoother(method, period=4 if method.has_seasons else None)
    assert smoother.smooth(np.full(12, 7.0)).end.ahead(3) == pytest.approx([7, 7, 7])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": Method.SIMPLE, "beta": 0.1}, "Beta needs a method with a trend"),
        ({"method": Method.HOLT, "period": 4}, "Period needs a method with seasons"),
        ({"method": Method.ADDITIVE}, "needs the seasons in a cycle"),
        ({"method": Method.ADDITIVE, "period": 12}, "at least 24 values"),
        ({"method": Method.MULTIPLICATIVE, "period": 4}, "period 1 has 0"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(InputError, match=message):
        Smoother(**options).smooth(np.arange(10.0))
