"""The period-by-period parts of the trend and seasonal reports."""

from collections.abc import Sequence

import numpy as np

from xlregress.analyses.forecasting.parts.shared import notable_periods, with_blanks
from xlregress.declare.inputs.series import TimeSeries
from xlregress.report.blocks import Note, ResultColumn, ResultTable
from xlregress.report.formats import AS_TYPED, COUNT, TEXT
from xlregress.stats.arrays import Floats
from xlregress.stats.forecast_errors import errors_of


def _when(series: TimeSeries, labels: list[str], first: int) -> list[ResultColumn]:
    """The periods' names, and t unless it would only repeat them."""
    t = list(range(first, first + len(labels)))
    names = ResultColumn(series.time_name, labels, TEXT)
    is_repeat = labels == list(map(str, t))
    return [ResultColumn("t", t, COUNT)] if is_repeat else [names, ResultColumn("t", t, COUNT)]


def forecast_tables(
    series: TimeSeries, columns: Sequence[ResultColumn], notes: Sequence[str], first: int = 1
) -> list[ResultTable]:
    """One table, or none if no period is forecast."""
    labels = series.future_labels(len(columns[0].values))
    when = _when(series, labels, first + len(series.values))
    return [ResultTable("Forecasts", [*when, *columns], notes)] if labels else []


def period_table(
    series: TimeSeries,
    workings: Sequence[ResultColumn],
    fitted: Floats,
    held_out: Floats,
    first: int = 1,
) -> ResultTable:
    """`held_out` has the forecasts of the last periods that were made without them."""
    count, errors = len(fitted), errors_of(series.values, fitted)
    tested = with_blanks(np.pad(held_out, (count - len(held_out), 0), constant_values=np.nan))
    return ResultTable(
        "Period by period",
        [
            *_when(series, series.labels, first),
            ResultColumn(series.name, series.values, AS_TYPED),
            *workings,
            ResultColumn("fitted", fitted),
            ResultColumn("error", errors),
            *[ResultColumn("hold-out forecast", tested)] * bool(len(held_out)),
        ],
        essential=notable_periods(errors),
    )


def holdout_notes(series: TimeSeries, holdout: int) -> list[Note]:
    if not holdout:
        return []
    text = (
        f"The accuracy figures and the chart's fitted line come from a fit that stops at "
        f"{series.labels[-holdout - 1]}, before the hold-out. All else uses every period."
    )
    return [Note(text)]
