"""Simple, Holt's and Holt-Winters exponential smoothing."""

from collections.abc import Iterator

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
    named,
)
from xlregress.analyses.forecasting.parts.options import (
    Holdout,
    Horizon,
    require_above_zero,
    training,
)
from xlregress.analyses.forecasting.parts.periods import forecast_tables, period_table
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.inputs.series import TimeSeries
from xlregress.declare.menu import Menu
from xlregress.declare.options.smoothing import (
    LevelConstant,
    Period,
    SeasonConstant,
    SmoothingMethod,
    StartLevel,
    StartRule,
    StartTrend,
    TrendConstant,
)
from xlregress.report.blocks import Block, ResultColumn, ResultTable, Sentences
from xlregress.report.formats import TEXT, fixed
from xlregress.report.report import Report
from xlregress.report.wording import listed, number
from xlregress.stats.arrays import without_noise
from xlregress.stats.smoothing import AVERAGED_VALUES, Method, Smoothed, Smoother, Start

_TITLE = "Exponential Smoothing"
_NAMES = {
    Method.SIMPLE: "Simple exponential smoothing",
    Method.HOLT: "Holt's smoothing",
    Method.ADDITIVE: "Additive Holt-Winters smoothing",
    Method.MULTIPLICATIVE: "Multiplicative Holt-Winters smoothing",
}
_FORECASTS = {
    Method.SIMPLE: "the level of the period before",
    Method.HOLT: "the level plus the trend of the period before",
    Method.ADDITIVE: "level + trend of the period before, plus the season of a cycle before",
    Method.MULTIPLICATIVE: "(level + trend) of the period before × the season of a cycle before",
}
_ALL_BUT_ONE = 0.999


@analysis(
    menu=Menu.FORECASTING,
    title=_TITLE,
    position=4,
    megastat="Exponential Smoothing (simple and two-factor)",
    example=Example("smoothing", "Rentals", {"y": "Rentals", "method": Method.MULTIPLICATIVE}),
)
def smoothing(
    series: TimeSeries,
    method: SmoothingMethod = Method.SIMPLE,
    alpha: LevelConstant = None,
    beta: TrendConstant = None,
    gamma: SeasonConstant = None,
    period: Period = None,
    horizon: Horizon = 4,
    holdout: Holdout = 0,
    start: StartRule = Start.AVERAGED,
    start_level: StartLevel = None,
    start_trend: StartTrend = None,
) -> Report:
    """Forecast by simple, Holt's or Holt-Winters smoothing. Constants left blank are fitted.

    Holt's is MegaStat's two-factor. Fitting seeks the least MSE one period ahead. Alpha is the
    weight of the newest value: 1 minus the Analysis ToolPak's damping factor. The updates are
    those of R's HoltWinters. The "averaged" start is the mean of the first six values for simple
    smoothing, as in MegaStat; the line through them for Holt's; and R's decomposition of the first
    two cycles for Holt-Winters. The "first values" start is the first value; the second value and
    the first change; or the first cycle's mean and the change per period to the second's.
    """
    if method.has_seasons:
        period = period or series.period
    smoother = Smoother(method, alpha, beta, gamma, period, start, start_level, start_trend)
    if method is Method.MULTIPLICATIVE:
        require_above_zero(series, "Multiplicative smoothing", "additive seasons", "method")
    early = training(series, holdout, smoother.fewest)
    found = smoother.smooth(series.values)
    trial = smoother.smooth(early) if holdout else found
    tested, forecast = np.r_[trial.fitted, trial.end.ahead(holdout)], found.end.ahead(horizon)
    used = listed(f"{name} = {number(getattr(trial.constants, name))}" for name in smoother.given)
    blocks: list[Block] = [
        headline(series, _NAMES[method], forecast),
        Sentences([*_meaning(smoother, found), *accuracy_sentences(series, tested, holdout)]),
        _constants_table(smoother, found),
        _states_table(series, smoother, found),
        *forecast_tables(series, [ResultColumn("forecast", forecast)]),
        accuracy_table(series, tested, holdout),
        *holdout_tables(series, tested, holdout, f", with {used}"),
        forecast_chart(series, tested, forecast, holdout, fitted_name="One-period forecast"),
        *autocorrelation_tables(series, tested, holdout, period),
        _workings(series, method, found),
    ]
    return Report(_TITLE, blocks)


def _meaning(smoother: Smoother, found: Smoothed) -> Iterator[str]:
    level = number(found.end.level)
    trend = float(without_noise(np.array(found.end.trend), abs(found.end.level)))
    if smoother.method.has_trend:
        change = f"{'falls' if trend < 0 else 'rises'} by {number(abs(trend))} a period"
        aside = "Seasons aside, the" if smoother.method.has_seasons else "The"
        yield f"{aside} series ends at a level of {level}, and {change}."
    else:
        yield f"The series ends at a level of {level}, the forecast for every later period."
        if smoother.alpha is None and found.constants.alpha > _ALL_BUT_ONE:
            yield (
                "With an alpha of 1, each forecast is just the last value. If the series has a "
                "trend or seasons, try Holt or Winters."
            )


def _constants_table(smoother: Smoother, found: Smoothed) -> ResultTable:
    given = smoother.given
    sources = ["fitted for the least MSE" if value is None else "given" for value in given.values()]
    return ResultTable(
        "Smoothing constants",
        [
            ResultColumn("constant", list(given), TEXT),
            ResultColumn("value", found.constants[: len(given)], fixed(4)),
            ResultColumn("smooths", ["level", "trend", "seasons"][: len(given)], TEXT),
            ResultColumn("source", sources, TEXT),
        ],
    )


def _start_sources(smoother: Smoother, count: int) -> tuple[str, str, str]:
    """Where the starting level, trend and seasons came from."""
    if smoother.method.has_seasons:
        how = "ratio to" if smoother.method is Method.MULTIPLICATIVE else "difference from"
        if smoother.start is Start.FIRST:
            change = "change per period, first cycle to second"
            return "mean of the first cycle", change, f"{how} the first cycle's mean"
        line = "of two cycles' centered averages"
        return f"intercept {line}", f"slope {line}", f"{how} the centered average, adjusted"
    if smoother.start is Start.FIRST:
        return f"{'second' if smoother.method.has_trend else 'first'} value", "first change", ""
    early = f"of the first {min(count, AVERAGED_VALUES)} values"
    return f"{'intercept' if smoother.method.has_trend else 'mean'} {early}", f"slope {early}", ""


def _states_table(series: TimeSeries, smoother: Smoother, found: Smoothed) -> ResultTable:
    start, end = found.start, found.end
    level, trend, season = _start_sources(smoother, end.periods)
    rows = [("level", start.level, end.level, level if smoother.start_level is None else "given")]
    if smoother.method.has_trend:
        source = trend if smoother.start_trend is None else "given"
        rows.append(("trend", start.trend, end.trend, source))
    if smoother.period:
        latest = np.roll(end.seasons, end.periods).tolist()
        rows += [
            (f"season of {named(series, series.labels[at])}", start.seasons[at], latest[at], season)
            for at in range(smoother.period)
        ]
    parts, first, last, sources = zip(*rows, strict=True)
    when = named(series, series.labels[start.periods])
    return ResultTable(
        "Starting and latest values",
        [
            ResultColumn("part", parts, TEXT),
            ResultColumn("starting", first),
            ResultColumn("latest", last),
            ResultColumn("starting value is", sources, TEXT),
        ],
        [f"The starting values give the first forecast, for {when}."],
    )


def _workings(series: TimeSeries, method: Method, found: Smoothed) -> ResultTable:
    parts = {"level": found.levels, "trend": found.trends, "season": found.seasons}
    columns = [ResultColumn(name, with_blanks(parts[name])) for name in list(parts)[: method.parts]]
    return period_table(
        series,
        "Smoothed values",
        [*columns, *forecast_and_error(series, found.fitted)],
        [f"Each forecast is {_FORECASTS[method]}."],
    )
