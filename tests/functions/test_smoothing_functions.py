"""The worksheet functions of moving averages, smoothing and forecast errors."""

import numpy as np
import pytest

from tests.support.oracles import needs_r, run_r
from xlregress import functions
from xlregress.errors import InputError

SALES = [17, 21, 19, 23, 18, 16, 20, 18, 22, 20, 15, 22]


def test_averages_line_up_with_their_rows():
    values = ["Sales", 17, 21, 19, 26, None]
    assert functions.MOVING_AVERAGE(values, 3) == [["moving average"], [""], [""], [19], [22], [""]]
    assert functions.MOVING_AVERAGE([values[1:5]], 3, True) == [["", 19, 22, ""]]


def test_a_gap_is_never_closed_up():
    with pytest.raises(InputError, match="no number in row 3 of values"):
        functions.SMOOTH_FORECAST([17, 21, None, 23, 18, 30])


@needs_r
def test_smoothing_and_its_errors_match_r():
    expected = run_r(
        """fit <- HoltWinters(y, .4, .3, FALSE); e <- residuals(fit)
        c(predict(fit, 2), fit$coefficients[["b"]], mean(abs(e)), mean(e^2), sqrt(mean(e^2)),
          mean(abs(e / y[-(1:2)])), mean(e), length(e), acf(y, plot = FALSE)$acf[3],
          Box.test(y, 2, "Ljung")$p.value)""",
        y=SALES,
    )
    options = {"method": "holt", "alpha": 0.4, "beta": 0.3, "start": "first"}
    fitted = functions.SMOOTH_FITTED(SALES, **options)
    assert [
        *np.ravel(functions.SMOOTH_FORECAST(SALES, 2, **options)),
        functions.SMOOTH_STAT(SALES, "trend", **options),
        *(value for _, value in functions.FORECAST_ACCURACY(SALES, fitted)),
        functions.AUTOCORR(SALES, 2),
        functions.AUTOCORR(SALES, 2, "p"),
    ] == pytest.approx(expected, rel=1e-11)


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("AUTOCORR", (SALES, 12), "less than the 12"),
        ("AUTOCORR", ([5, 5, 5],), "never vary"),
        ("MOVING_AVERAGE", (SALES, 13), "at least 13"),
        ("FORECAST_ACCURACY", ([0, 4], [1, 3], "mape"), "is zero"),
    ],
)
def test_refusals(name, arguments, message):
    with pytest.raises(InputError, match=message):
        getattr(functions, name)(*arguments)
