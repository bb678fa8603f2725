"""The options of every forecast, and what they ask of a series."""

from typing import Annotated

import numpy as np

from xlregress.declare.fields import Whole
from xlregress.declare.inputs.series import TimeSeries
from xlregress.errors import ExcelError, InputError
from xlregress.report.wording import listed
from xlregress.stats.arrays import Floats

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
