"""The chart of a series, its fitted values and its forecasts."""

from collections.abc import Sequence

import numpy as np

from xlregress.declare.inputs.series import TimeSeries
from xlregress.report.blocks import Mark, Scatter, Series
from xlregress.stats.arrays import Floats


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
    """`fitted` is as for the accuracy figures. `forecast` is for the periods after the series."""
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
