"""How far a forecasting method misses, and whether its errors have a pattern.

Throughout, `fitted` has an entry for each value of the series, NaN where there is none. Its last
`holdout` entries are forecasts made without those values.
"""

from collections.abc import Iterator, Sequence
from math import isnan, sqrt

import numpy as np

from xlregress.declare.inputs.series import TimeSeries
from xlregress.report.blocks import Note, ResultColumn, ResultTable
from xlregress.report.formats import COUNT, P_VALUE, TEXT, fixed, percent
from xlregress.report.wording import number, percentage
from xlregress.stats.arrays import Floats, is_constant
from xlregress.stats.forecast_errors import Accuracy, autocorrelations, errors_of, ljung_box

_USUAL_LAGS, _MOST_LAGS = 8, 60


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


def holdout_notes(series: TimeSeries, holdout: int) -> list[Note]:
    if not holdout:
        return []
    text = (
        f"The accuracy figures and the chart's fitted line come from a fit that stops at "
        f"{series.labels[-holdout - 1]}, before the hold-out. All else uses every period."
    )
    return [Note(text)]
