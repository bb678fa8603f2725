"""What every forecasting report has.

Throughout, `fitted` has an entry for each value of the series, NaN where there is none. Its last
`holdout` entries are forecasts made without those values.
"""

from collections.abc import Iterator, Sequence
from math import isnan, sqrt
from typing import Annotated

import numpy as np

from xlregress.declare.fields import Whole
from xlregress.declare.inputs.series import TimeSeries
from xlregress.errors import ExcelError, InputError
from xlregress.report.blocks import Mark, ResultColumn, ResultTable, Scatter, Series, Value
from xlregress.report.formats import COUNT, P_VALUE, TEXT, fixed, percent
from xlregress.report.wording import listed, number, percentage
from xlregress.stats.arrays import Floats, Mask, is_constant
from xlregress.stats.forecast_errors import Accuracy, autocorrelations, errors_of, ljung_box

_USUAL_LAGS, _MOST_LAGS = 8, 60

_LATEST, _MOST_MISSES = 24, 20

Horizon = Annotated[
    int,
    Whole("Periods to forecast", "How many periods past the data.", at_least=0, at_most=1000),
]
Holdout = Annotated[
    int,
    Whole(
        "Hold out",
        "Test the method on this many of the last periods, forecast from the earlier ones.",
        at_least=0,
    ),
]


def require_above_zero(series: TimeSeries, method: str, instead: str, field: str) -> None:
    """Names each period as the sheet does, where its number might count from the other end."""
    if (unfit := np.flatnonzero(series.values <= 0)).size:
        when = listed(np.take(series.labels, unfit))
        raise InputError(
            f"{method} needs values above zero, but {series.name} is zero or less for "
            f"{series.time_name} {when}. Use {instead}.",
            ExcelError.NUM,
            field,
        )


def notable_periods(errors: Floats) -> Mask:
    """What a long table keeps when it is cut: the latest periods, and the worst misses."""
    sizes = np.nan_to_num(np.abs(errors))
    worst = np.argsort(sizes)[-_MOST_MISSES:]
    kept = np.arange(len(errors)) >= len(errors) - _LATEST
    kept[worst] |= sizes[worst] > 3 * np.sqrt(np.square(sizes).mean())
    return kept


def training(series: TimeSeries, holdout: int, fewest: int) -> Floats:
    """The values before the hold-out, of which the method needs `fewest`."""
    count = len(series.values)
    if count < fewest:
        raise InputError(f"This needs at least {fewest:,} values, and {series.name} has {count:,}.")
    if count - holdout < fewest:
        raise InputError(
            f"Hold out at most {count - fewest:,} periods, since the fit needs {fewest:,}.",
            field="holdout",
        )
    return series.values[: count - holdout]


def with_blanks(values: Floats) -> list[Value]:
    """For a table: an empty cell in place of each NaN."""
    return [None if isnan(value) else value for value in values.tolist()]


def _accuracies(series: TimeSeries, fitted: Floats, holdout: int) -> dict[str, Accuracy]:
    cut = len(fitted) - holdout
    parts = {"Fit": slice(cut)} | ({"Hold-out": slice(cut, None)} if holdout else {})
    return {name: Accuracy.of(series.values[at], fitted[at]) for name, at in parts.items()}


def accuracy_columns(rows: Sequence[Accuracy], spanner: str = "") -> list[ResultColumn]:
    return [
        ResultColumn("MAD", [row.mad for row in rows], spanner=spanner),
        ResultColumn("MSE", [row.mse for row in rows], spanner=spanner),
        ResultColumn("MAPE", [row.mape for row in rows], percent(2), spanner),
    ]


def accuracy_table(series: TimeSeries, fitted: Floats, holdout: int = 0) -> ResultTable:
    parts = _accuracies(series, fitted, holdout)
    rows = list(parts.values())
    notes = ["An error is actual minus forecast. Each mean divides by n."]
    if holdout:
        notes.append("For this test, the method was fitted without the held-out periods.")
    if any(row.n and isnan(row.mape) for row in rows):
        notes.append("MAPE is undefined where an actual value is zero.")
    return ResultTable(
        "Accuracy",
        [
            ResultColumn("periods", list(parts), TEXT),
            ResultColumn("n", [row.n for row in rows], COUNT),
            *accuracy_columns(rows),
            ResultColumn("RMSE", [sqrt(row.mse) for row in rows]),
        ],
        notes,
    )


def accuracy_sentences(series: TimeSeries, fitted: Floats, holdout: int = 0) -> Iterator[str]:
    subjects = "The fitted values miss", "In the hold-out, the forecasts miss"
    for subject, row in zip(subjects, _accuracies(series, fitted, holdout).values(), strict=False):
        share = "" if isnan(row.mape) else f", or {percentage(row.mape)} (MAPE)"
        if row.n:
            yield f"{subject} by {number(row.mad)} on average (MAD){share}."


def autocorrelation_tables(
    series: TimeSeries, fitted: Floats, holdout: int = 0, period: int | None = None
) -> list[ResultTable]:
    """One table, or none if the fit's errors are too few or never vary."""
    errors = errors_of(series.values, fitted)[: len(fitted) - holdout]
    errors = errors[~np.isnan(errors)]
    wanted = max(_USUAL_LAGS, period or series.period or 0)
    lags = min(wanted, _MOST_LAGS, len(errors) // 2 - 1)
    if lags < 1 or is_constant(errors):
        return []
    correlations, limit = autocorrelations(errors, lags), 2 / sqrt(len(errors))
    q, p_values = ljung_box(correlations, len(errors))
    columns = [
        ResultColumn("lag", list(range(1, lags + 1)), COUNT),
        ResultColumn("r", correlations, fixed(3), flagged=np.abs(correlations) > limit),
        ResultColumn("Q", q, fixed(2), "Ljung-Box"),
        ResultColumn("p-value", p_values, P_VALUE, "Ljung-Box"),
    ]
    note = (
        f"An r beyond ±2/√n = ±{limit:.3f} is marked: it suggests a pattern that the method "
        "missed. Q tests all lags up to its own, with df = lag."
    )
    return [ResultTable("Autocorrelations of the errors", columns, [note])]


def forecast_chart(
    series: TimeSeries,
    fitted: Floats,
    forecast: Floats,
    holdout: int = 0,
    *,
    title: str = "",
    fitted_name: str = "Fitted",
    more: Sequence[Series] = (),
) -> Scatter:
    """`forecast` is for the periods after the series."""
    cut = len(fitted) - holdout
    known = np.flatnonzero(~np.isnan(fitted[:cut]))
    future = series.future_axis(len(forecast))
    drawn = [
        Series(Mark.JOINED_POINTS, series.axis, series.values, "Actual"),
        Series(Mark.LINE, series.axis[known], fitted[known], fitted_name, group=1),
        Series(Mark.JOINED_POINTS, series.axis[cut:], fitted[cut:], "Hold-out forecast", group=3),
        Series(Mark.JOINED_POINTS, future, forecast, "Forecast", group=2),
        *more,
    ]
    return Scatter(
        title or f"{series.name} over time",
        series.time_name,
        series.name,
        f"{series.name} in time order, with the fitted values and any forecasts.",
        [one for one in drawn if len(one.x)],
        x_is_date=series.is_dated,
        wide=True,
    )
