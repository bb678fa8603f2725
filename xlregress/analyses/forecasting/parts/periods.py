"""The tables with a row for each period. Given `first`, they also count t from there."""

from collections.abc import Sequence

import numpy as np

from xlregress.analyses.columns import with_blanks
from xlregress.declare.inputs.series import TimeSeries
from xlregress.report.blocks import ResultColumn, ResultTable
from xlregress.report.formats import AS_TYPED, COUNT, TEXT
from xlregress.stats.arrays import Floats, Mask
from xlregress.stats.forecast_errors import errors_of

_LATEST, _MOST_MISSES = 24, 20


def _when(series: TimeSeries, labels: list[str], first: int | None) -> list[ResultColumn]:
    """The periods' names and t, or only t if the names would repeat it."""
    names = ResultColumn(series.time_name, labels, TEXT)
    if first is None:
        return [names]
    t = ResultColumn("t", list(range(first, first + len(labels))), COUNT)
    return [t] if labels == list(map(str, t.values)) else [names, t]


def _notable(errors: Floats) -> Mask:
    """What a long table keeps when it is cut: the latest periods, and the worst misses."""
    sizes = np.nan_to_num(np.abs(errors))
    worst = np.argsort(sizes)[-_MOST_MISSES:]
    kept = np.arange(len(errors)) >= len(errors) - _LATEST
    kept[worst] |= sizes[worst] > 3 * np.sqrt(np.square(sizes).mean())
    return kept


def forecast_tables(
    series: TimeSeries,
    columns: Sequence[ResultColumn],
    footnotes: Sequence[str] = (),
    first: int | None = None,
) -> list[ResultTable]:
    """One table, or none if no period is forecast."""
    labels = series.future_labels(len(columns[0].values))
    when = _when(series, labels, None if first is None else first + len(series.values))
    return [ResultTable("Forecasts", [*when, *columns], footnotes)] if labels else []


def period_table(
    series: TimeSeries,
    title: str,
    columns: Sequence[ResultColumn],
    footnotes: Sequence[str] = (),
    first: int | None = None,
) -> ResultTable:
    """The last periods' times and values, as many as the columns have."""
    count = len(columns[0].values)
    values = ResultColumn(series.name, series.values[-count:], AS_TYPED)
    errors = next((own.values for own in columns if own.heading == "error"), np.zeros(count))
    return ResultTable(
        title,
        [*_when(series, series.labels[-count:], first), values, *columns],
        footnotes,
        essential=_notable(np.array(errors, dtype=np.float64)),
    )


def fitted_table(
    series: TimeSeries,
    workings: Sequence[ResultColumn],
    fitted: Floats,
    held_out: Floats,
    first: int = 1,
) -> ResultTable:
    """`held_out` has the forecasts of the last periods that were made without them."""
    columns = [
        *workings,
        ResultColumn("fitted", fitted),
        ResultColumn("error", errors_of(series.values, fitted)),
    ]
    if len(held_out):
        blanks = [None] * (len(fitted) - len(held_out))
        columns.append(ResultColumn("hold-out forecast", blanks + with_blanks(held_out)))
    return period_table(series, "Period by period", columns, first=first)
