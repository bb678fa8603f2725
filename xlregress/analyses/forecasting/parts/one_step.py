"""The parts that moving averages and smoothing share, as both forecast a period at a time."""

from xlregress.analyses.columns import with_blanks
from xlregress.analyses.forecasting.parts.periods import period_table
from xlregress.declare.inputs.series import TimeSeries
from xlregress.report.blocks import Headline, ResultColumn, ResultTable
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


def forecast_and_error(series: TimeSeries, fitted: Floats) -> list[ResultColumn]:
    """For as many of the last periods as `fitted` covers."""
    errors = errors_of(series.values[-len(fitted) :], fitted)
    return [
        ResultColumn("forecast", with_blanks(fitted)),
        ResultColumn("error", with_blanks(errors)),
    ]


def holdout_tables(
    series: TimeSeries, tested: Floats, holdout: int, detail: str = ""
) -> list[ResultTable]:
    if not holdout:
        return []
    note = (
        f"All are forecast from the data up to {named(series, series.labels[-holdout - 1])}"
        f"{detail}. The report's other forecasts are made afresh, from the whole series."
    )
    return [period_table(series, "Hold-out", forecast_and_error(series, tested[-holdout:]), [note])]
