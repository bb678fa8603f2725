"""Trailing moving averages, which forecast, and centered ones, which describe."""

from typing import Annotated

import numpy as np

from xlregress.analyses.columns import with_blanks
from xlregress.analyses.forecasting.parts.accuracy import (
    accuracy_sentences,
    accuracy_table,
    autocorrelation_tables,
)
from xlregress.analyses.forecasting.parts.chart import forecast_chart
from xlregress.analyses.forecasting.parts.one_step import (
    forecast_and_error,
    headline,
    holdout_tables,
)
from xlregress.analyses.forecasting.parts.options import Holdout, Horizon, training
from xlregress.analyses.forecasting.parts.periods import forecast_tables, period_table
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.fields import Flag
from xlregress.declare.inputs.series import TimeSeries
from xlregress.declare.menu import Menu
from xlregress.declare.options.smoothing import Terms
from xlregress.errors import InputError
from xlregress.report.blocks import Block, Note, ResultColumn, Sentences
from xlregress.report.report import Report
from xlregress.stats.forecast_errors import errors_of
from xlregress.stats.moving_average import centred_average, trailing_average

_TITLE = "Moving Average"


@analysis(
    menu=Menu.FORECASTING,
    title=_TITLE,
    position=3,
    megastat=_TITLE,
    example=Example("smoothing", "Orders", {"y": "Orders", "terms": 4}),
)
def moving_average(
    series: TimeSeries,
    terms: Terms = 3,
    centred: Annotated[
        bool,
        Flag("Centered", "Center each average on its period, to show the trend. No forecasts."),
    ] = False,
    horizon: Horizon = 1,
    holdout: Holdout = 0,
) -> Report:
    """Smooth a time series with a trailing or a centered moving average.

    A trailing average stands beside the last period that it covers, and is the forecast for the
    next; the last one is the forecast for every later period. A centered average of an even number
    of terms is the mean of the two averages either side of its period.
    """
    if not centred:
        return Report(_TITLE, _trailing(series, terms, horizon, holdout))
    if holdout:
        raise InputError("A centered average makes no forecasts to hold out.", field="holdout")
    return Report(_TITLE, _centred(series, terms))


def _trailing(series: TimeSeries, terms: int, horizon: int, holdout: int) -> list[Block]:
    averages = trailing_average(series.values, terms)
    cut = len(training(series, holdout, terms))
    fitted, forecast = np.r_[np.nan, averages[:-1]], np.full(horizon, averages[-1])
    tested = np.r_[fitted[:cut], np.full(holdout, averages[cut - 1])]
    basis = f"the mean of the {terms:,} values" if terms > 1 else "the value"
    meaning = f"Each forecast is {basis} before it, so it lags behind any trend."
    return [
        headline(series, f"{terms:,}-period moving average", forecast),
        Sentences([meaning, *accuracy_sentences(series, tested, holdout)]),
        *forecast_tables(series, [ResultColumn("forecast", forecast)]),
        accuracy_table(series, tested, holdout),
        *holdout_tables(series, tested, holdout),
        forecast_chart(series, tested, forecast, holdout, fitted_name="One-period forecast"),
        *autocorrelation_tables(series, tested, holdout),
        period_table(
            series,
            "Moving averages",
            [ResultColumn("average", with_blanks(averages)), *forecast_and_error(series, fitted)],
            ["Each average ends at its own period, and is the forecast for the next."],
        ),
    ]


def _centred(series: TimeSeries, terms: int) -> list[Block]:
    averages, nothing = centred_average(series.values, terms), np.empty(0)
    covers = f"Each average covers its own period and {terms // 2:,} on each side"
    return [
        headline(series, f"Centered {terms:,}-period moving average", nothing),
        Note(
            "A centered average uses later values, so it makes no forecasts. A trailing one does."
        ),
        forecast_chart(series, averages, nothing, fitted_name="Centered average"),
        period_table(
            series,
            "Centered moving averages",
            [
                ResultColumn("average", with_blanks(averages)),
                ResultColumn("difference", with_blanks(errors_of(series.values, averages))),
            ],
            [f"{covers}{', the outermost two at half weight' * (terms % 2 == 0)}."],
        ),
    ]
