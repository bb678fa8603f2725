"""Seasonal indexes, the series without its seasons, and forecasts with them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

import numpy as np

from xlregress.analyses.columns import with_blanks
from xlregress.analyses.forecasting.parts.accuracy import (
    accuracy_sentences,
    accuracy_table,
    autocorrelation_tables,
    holdout_notes,
)
from xlregress.analyses.forecasting.parts.chart import forecast_chart
from xlregress.analyses.forecasting.parts.options import Holdout, require_above_zero, training
from xlregress.analyses.forecasting.parts.periods import fitted_table, forecast_tables
from xlregress.analyses.regression.parts.reading import equation
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.fields import Whole
from xlregress.declare.inputs.series import TimeSeries
from xlregress.declare.menu import Menu
from xlregress.declare.options.trend import SeasonalPattern, Start
from xlregress.errors import InputError
from xlregress.report.blocks import (
    Bars,
    Headline,
    Mark,
    ResultColumn,
    ResultTable,
    Scatter,
    Sentences,
    Series,
)
from xlregress.report.formats import COUNT, TEXT, Format, fixed, scaled
from xlregress.report.report import Report
from xlregress.report.wording import number, percentage
from xlregress.stats.arrays import is_constant, without_noise
from xlregress.stats.seasonal import Pattern, Seasonal, fewest_for_indexes

Period = Annotated[
    int | None,
    Whole(
        "Seasons in a cycle",
        "The periods in a cycle, such as 4 for quarters or 12 for months. Dates may show it.",
        at_least=2,
        at_most=1000,
    ),
]
Ahead = Annotated[
    int | None,
    Whole(
        "Periods to forecast",
        "How many periods past the data; by default, one cycle.",
        at_least=0,
        at_most=1000,
    ),
]


@analysis(
    menu=Menu.FORECASTING,
    title="Seasonal Indexes",
    position=2,
    megastat="Deseasonalization",
    example=Example("trends", "Garden sales", {"y": "Sales", "period": 4}),
)
def seasonal(
    series: TimeSeries,
    period: Period = None,
    model: SeasonalPattern = Pattern.MULTIPLICATIVE,
    start: Start = None,
    horizon: Ahead = None,
    holdout: Holdout = 0,
) -> Report:
    """Find seasonal indexes, take the seasons out of a series, and forecast with them.

    An index is the season's mean ratio to the centered moving average, rescaled so that the indexes
    sum to the number of seasons. Additive indexes use differences, and sum to 0. A forecast is the
    straight line through the deseasonalized values, with the season put back. A hold-out is only
    a test: the forecasts use every period. Two full cycles are needed, with no gap.
    """
    names, start = _seasons(series, period, start)
    if model is Pattern.MULTIPLICATIVE:
        require_above_zero(series, "A multiplicative model", "the additive one", "model")
    found = Seasonal(series.values, len(names), model, start, series.name)
    earlier = training(series, holdout, fewest_for_indexes(found.period))
    tested = replace(found, values=earlier).path(holdout)
    count, ahead = len(series.values), found.period if horizon is None else horizon
    fitted, forecast = np.split(found.path(ahead), [count])
    indexes, look = found.indexes[found.seasons(ahead)], _look(found)
    return Report(
        f"Seasonal Indexes ({model.capitalize()})",
        [
            _headline(found),
            Sentences(
                [
                    *_reading(found, names),
                    *(
                        f"The next forecast ({label}) is {number(forecast[0])}."
                        for label in series.future_labels(min(ahead, 1))
                    ),
                    *accuracy_sentences(series, tested, holdout),
                ]
            ),
            *holdout_notes(series, holdout),
            _index_table(found, names),
            *forecast_tables(
                series,
                [
                    ResultColumn("trend", found.line(ahead)[count:]),
                    ResultColumn("index", indexes[count:], look),
                    ResultColumn("forecast", forecast),
                ],
                [
                    f"Forecast = trend {'+' if model is Pattern.ADDITIVE else '×'} index. Time is "
                    f"t = 1 at {series.labels[0]}."
                ],
                first=1,
            ),
            forecast_chart(series, tested, forecast, holdout),
            _index_chart(found, names),
            _adjusted_chart(series, found),
            accuracy_table(series, tested, holdout),
            *autocorrelation_tables(series, fitted, period=found.period),
            fitted_table(
                series,
                [
                    ResultColumn("centered average", with_blanks(found.average)),
                    ResultColumn(_comparison(found), with_blanks(found.ratios), look),
                    ResultColumn("index", indexes[:count], look),
                    ResultColumn("deseasonalized", found.adjusted),
                ],
                fitted,
                tested[len(earlier) :],
            ),
        ],
    )


def _seasons(series: TimeSeries, period: int | None, start: int | None) -> tuple[list[str], int]:
    """The seasons' names, and which of them comes first in the data."""
    timeline, count = series.timeline, period or series.period
    if not count:
        raise InputError(
            "Give the number of seasons, such as 4 for quarters or 12 for months.", field="period"
        )
    if timeline.closings().any():
        after = series.labels[int(timeline.closings().argmax())]
        raise InputError(
            f"A day is skipped after {after}, which would put later values in the wrong season. "
            "Add a row for it, with an estimate."
        )
    if count == series.period and start in (None, timeline.first_season):
        return list(timeline.seasons), timeline.first_season
    return [str(season) for season in range(1, count + 1)], start or 1


def _look(found: Seasonal) -> Format:
    return scaled() if found.pattern is Pattern.ADDITIVE else fixed(3)


def _comparison(found: Seasonal) -> str:
    return "difference" if found.pattern is Pattern.ADDITIVE else "ratio"


def _headline(found: Seasonal) -> Headline:
    level = Headline(f"Deseasonalized {found.name} = {number(found.adjusted[0])}")
    return equation(found.trend.fit) if found.trend else level


def _reading(found: Seasonal, names: list[str]) -> Iterator[str]:
    if is_constant(found.indexes):
        yield "The seasons do not differ."
        return
    high, low = int(found.indexes.argmax()), int(found.indexes.argmin())
    peak, trough = (
        f"season {names[at]}" if names[at].isdigit() else names[at] for at in (high, low)
    )
    above, below = (
        number(abs(index)) if found.pattern is Pattern.ADDITIVE else percentage(abs(index - 1))
        for index in found.indexes[[high, low]]
    )
    yield (
        f"The peak in {found.name} is {peak}, at {above} above the trend. The low is {trough}, at "
        f"{below} below it."
    )


def _index_table(found: Seasonal, names: list[str]) -> ResultTable:
    means, indexes = (
        np.append(values, without_noise(np.array([values.sum()]), np.abs(values).sum()))
        for values in (found.means, found.indexes)
    )
    kind, total = _comparison(found), 0 if found.pattern is Pattern.ADDITIVE else found.period
    return ResultTable(
        "Seasonal indexes",
        [
            ResultColumn("season", [*names, "Total"], TEXT),
            ResultColumn("n", [*found.counts.tolist(), int(found.counts.sum())], COUNT),
            ResultColumn(f"mean {kind}", means, _look(found)),
            ResultColumn("index", indexes, _look(found)),
        ],
        [
            f"Each {kind} compares a value with its centered moving average. The indexes are the "
            f"means, adjusted to sum to {total}."
        ],
        has_total=True,
    )


def _index_chart(found: Seasonal, names: list[str]) -> Bars:
    is_additive = found.pattern is Pattern.ADDITIVE
    return Bars(
        "Seasonal effects",
        "Season",
        "Above or below trend" if is_additive else "% above or below trend",
        "How far each season lies above or below the trend.",
        names,
        {"Effect": found.indexes if is_additive else 100 * (found.indexes - 1)},
    )


def _adjusted_chart(series: TimeSeries, found: Seasonal) -> Scatter:
    return Scatter(
        f"Deseasonalized {series.name}",
        series.time_name,
        series.name,
        f"{series.name} with the seasons taken out, and its trend line.",
        [
            Series(Mark.JOINED_POINTS, series.axis, found.adjusted, "Deseasonalized"),
            Series(Mark.LINE, series.axis[[0, -1]], found.line()[[0, -1]], "Trend", group=1),
        ],
        x_is_date=series.is_dated,
    )
