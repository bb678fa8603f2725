"""The parts that moving averages and smoothing share, as both forecast a period at a time."""

from collections.abc import Sequence

import numpy as np

from xlregress.analyses.forecasting.parts.shared import notable_periods, with_blanks
from xlregress.declare.inputs.series import TimeSeries
from xlregress.report.blocks import Headline, ResultColumn, ResultTable
from xlregress.report.formats import AS_TYPED, TEXT
from xlregress.report.wording import number
from xlregress.stats.arrays import Floats
from xlregress.stats.forecast_errors import errors_of


def named(series: TimeSeries, label: str) -> str:
    """A bare number gets its column's name, as in "Week 27"."""
    return f"{series.time_name} {label}" if label.isdigit() else label


def headline(series: TimeSeries, method: str, forecast: Floats) -> Headline:
    if not len(forecast):
        return Headline(f"{method} of {series.name}")
    when = named(series, series.future_labels(1)[0])
    return Headline(f"{method}: the forecast of {series.name} for {when} is {number(forecast[0])}")


def forecast_tables(series: TimeSeries, forecast: Floats) -> list[ResultTable]:
    columns = [
        ResultColumn(series.time_name, series.future_labels(len(forecast)), TEXT),
        ResultColumn("forecast", forecast),
    ]
    return [ResultTable("Forecasts", columns)] if len(forecast) else []


def forecast_and_error(series: TimeSeries, fitted: Floats) -> list[ResultColumn]:
    """For as many of the last periods as `fitted` covers."""
    errors = errors_of(series.values[-len(fitted) :], fitted)
    return [
        ResultColumn("forecast", with_blanks(fitted)),
        ResultColumn("error", with_blanks(errors)),
    ]


def period_table(
    series: TimeSeries, title: str, columns: Sequence[ResultColumn], footnote: str
) -> ResultTable:
    """The last periods' times and values, as many as the columns have."""
    count = len(columns[0].values)
    leading = [
        ResultColumn(series.time_name, series.labels[-count:], TEXT),
        ResultColumn(series.name, series.values[-count:], AS_TYPED),
    ]
    errors = next((own.values for own in columns if own.heading == "error"), np.zeros(count))
    kept = notable_periods(np.array(errors, dtype=np.float64))
    return ResultTable(title, [*leading, *columns], [footnote], essential=kept)


def holdout_tables(
    series: TimeSeries, tested: Floats, holdout: int, detail: str = ""
) -> list[ResultTable]:
    if not holdout:
        return []
    note = (
        f"All are forecast from the data up to {named(series, series.labels[-holdout - 1])}"
        f"{detail}. The report's other forecasts are made afresh, from the whole series."
    )
    return [period_table(series, "Hold-out", forecast_and_error(series, tested[-holdout:]), note)]
