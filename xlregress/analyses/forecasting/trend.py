"""A trend in time, how it compares with the other shapes, and its forecasts."""

from collections.abc import Iterator
from math import exp, expm1, sqrt
from typing import Annotated, NamedTuple

import numpy as np

from xlregress.analyses.conclusions import evidence
from xlregress.analyses.forecasting.parts.accuracy import (
    accuracy_columns,
    accuracy_sentences,
    accuracy_table,
    autocorrelation_tables,
    holdout_notes,
)
from xlregress.analyses.forecasting.parts.chart import forecast_chart
from xlregress.analyses.forecasting.parts.options import (
    Holdout,
    Horizon,
    require_above_zero,
    training,
)
from xlregress.analyses.forecasting.parts.periods import fitted_table, forecast_tables
from xlregress.analyses.regression.parts.reading import equation
from xlregress.analyses.regression.parts.tables import anova_table, coefficient_table, fit_summary
from xlregress.declare.analysis import Example, analysis
from xlregress.declare.fields import Whole
from xlregress.declare.inputs.series import TimeSeries
from xlregress.declare.menu import Menu
from xlregress.declare.options import Alpha, Level
from xlregress.declare.options.trend import Degree, TrendShape
from xlregress.errors import InputError
from xlregress.report.blocks import (
    Headline,
    Mark,
    Note,
    ResultColumn,
    ResultTable,
    Sentences,
    Series,
)
from xlregress.report.formats import TEXT, fixed
from xlregress.report.report import Report
from xlregress.report.wording import level_text, number
from xlregress.stats.arrays import Floats
from xlregress.stats.forecast_errors import Accuracy
from xlregress.stats.regression.durbin_watson import durbin_watson
from xlregress.stats.trend import Shape, Trend, fewest_values

_LARGEST_EXPONENT = 700

First = Annotated[
    int,
    Whole("First t", "The value of t in the oldest period.", at_least=-1e6, at_most=1e6),
]


@analysis(
    menu=Menu.FORECASTING,
    title="Trend",
    position=1,
    megastat="Trendline Curve Fit",
    example=Example("trends", "Subscribers", {"y": "Subscribers", "model": "exponential"}),
)
def trend(
    series: TimeSeries,
    model: TrendShape = Shape.LINEAR,
    degree: Degree = None,
    horizon: Horizon = 4,
    holdout: Holdout = 0,
    first: First = 1,
    level: Level = 0.95,
    alpha: Alpha = 0.05,
) -> Report:
    """Fit a linear, exponential or polynomial trend, compare them, and forecast.

    Time is t = 1, 2, ... unless "First t" says otherwise. The exponential trend is a line fitted to
    ln(Y), as in Excel's GROWTH, and its forecasts are converted back with no bias correction.
    MAD, MSE and MAPE are in the units of Y and divide by n. A hold-out is only a test: the
    forecasts use every period. A gap in time, or a blank inside the series, is refused.
    """
    power = degree or 2
    earlier = training(series, holdout, fewest_values(model, power))
    if model is Shape.EXPONENTIAL:
        require_above_zero(series, "An exponential trend", "a linear one", "model")
    chosen = Trend.of(series.values, model, power, first, series.name)
    tested = _paths(series, earlier, model, power)
    path, fit = tested[_name(model, power)].path, chosen.fit
    forecast, lower, upper = limits = chosen.intervals(horizon, level)
    spanner, future = f"{level_text(level)} prediction interval", series.future_axis(horizon)
    return Report(
        f"{model.capitalize()} Trend",
        [
            _equation(series, chosen),
            Sentences(
                [
                    *_reading(series, chosen, limits, level, alpha),
                    *accuracy_sentences(series, path, holdout),
                    *_verdict(series, tested, holdout),
                ]
            ),
            Note(f"Time is t = {first} at {series.labels[0]}, and rises by 1 each period."),
            *_cautions(chosen, degree, alpha),
            *holdout_notes(series, holdout),
            *forecast_tables(
                series,
                [
                    ResultColumn("forecast", forecast),
                    ResultColumn("lower", lower, spanner=spanner),
                    ResultColumn("upper", upper, spanner=spanner),
                ],
                ["The intervals assume that the trend goes on, with independent errors."],
                first,
            ),
            forecast_chart(
                series,
                path,
                forecast,
                holdout,
                fitted_name="Trend",
                more=[
                    Series(Mark.OUTER_BAND, future, lower, spanner),
                    Series(Mark.OUTER_BAND, future, upper),
                ],
            ),
            accuracy_table(series, path, holdout),
            _comparison(series, tested, holdout),
            fit_summary(fit),
            anova_table(fit),
            coefficient_table(fit, level),
            *autocorrelation_tables(series, chosen.fitted),
            fitted_table(series, [], chosen.fitted, path[len(earlier) :], first),
        ],
    )


def _name(shape: Shape, degree: int) -> str:
    if shape is not Shape.POLYNOMIAL:
        return shape.value
    return {2: "quadratic", 3: "cubic"}.get(degree, f"degree {degree}")


class _Tried(NamedTuple):
    """`path` is the fitted values, then the hold-out's forecasts. Both are in Y's own units."""

    path: Floats
    std_err: float


def _paths(series: TimeSeries, earlier: Floats, model: Shape, degree: int) -> dict[str, _Tried]:
    """Each shape that these data allow."""
    paths = {}
    for shape in Shape:
        for power in sorted({2, degree}) if shape is Shape.POLYNOMIAL else [degree]:
            try:
                found = Trend.of(earlier, shape, power, name=series.name)
                ahead = found.forecast(len(series.values) - len(earlier))
                sse = Accuracy.of(earlier, found.fitted).mse * len(earlier)
                paths[_name(shape, power)] = _Tried(
                    np.concatenate([found.fitted, ahead]), sqrt(sse / found.fit.df_residual)
                )
            except InputError:
                if (shape, power) == (model, degree):
                    raise
    return paths


def _equation(series: TimeSeries, chosen: Trend) -> Headline:
    start, rate = chosen.fit.coef[:2]
    if chosen.shape is not Shape.EXPONENTIAL or abs(start) > _LARGEST_EXPONENT:
        return equation(chosen.fit)
    digits = 3 + len(str(int(np.abs(chosen.fit.design.x).max())))
    growth = f"e^({number(rate, digits)} × t)"
    return Headline(f"Predicted {series.name} = {number(exp(start), 5)} × {growth}")


def _reading(
    series: TimeSeries, chosen: Trend, limits: Floats, level: float, alpha: float
) -> Iterator[str]:
    fit, slope = chosen.fit, chosen.fit.coef[1]
    if chosen.shape is not Shape.POLYNOMIAL:
        step = number(abs(slope))
        if chosen.shape is Shape.EXPONENTIAL:
            step = f"{number(100 * abs(expm1(slope)), 3)}%"
        yield f"The trend in {series.name} {'falls' if slope < 0 else 'rises'} by {step} a period."
    if not fit.is_perfect:
        yield evidence("of a trend", fit.f_p_value, alpha)
    if limits.size:
        forecast, lower, upper = map(number, limits[:, 0])
        interval = f", with a {level_text(level)} prediction interval from {lower} to {upper}"
        when = series.future_labels(1)[0]
        yield f"The next forecast ({when}) is {forecast}{interval * (not fit.is_perfect)}."


def _verdict(series: TimeSeries, paths: dict[str, _Tried], holdout: int) -> Iterator[str]:
    """On the past alone, MSE would always favor the trend with the most terms."""

    def error(name: str) -> float:
        path, std_err = paths[name]
        return Accuracy.of(series.values[-holdout:], path[-holdout:]).mse if holdout else std_err

    if len(paths) > 1:
        measure = "MSE in the hold-out" if holdout else "standard error, allowing for its terms"
        yield f"Of the trends compared, the {min(paths, key=error)} one has the smallest {measure}."


def _cautions(chosen: Trend, degree: int | None, alpha: float) -> Iterator[Note]:
    if degree and chosen.shape is not Shape.POLYNOMIAL:
        yield Note(
            f"Degree {degree} is only in the comparison. To forecast with it, choose the "
            "polynomial model."
        )
    if chosen.fit.is_perfect:
        yield Note("The fit is perfect, so the tests are undefined.")
    elif (test := durbin_watson(chosen.fit)) and test.p_value <= alpha:
        yield Note(
            f"The errors are autocorrelated (Durbin-Watson = {test.statistic:.2f}), so treat the "
            "p-values and intervals as rough. Seasons or another shape may be the cause."
        )


def _comparison(series: TimeSeries, paths: dict[str, _Tried], holdout: int) -> ResultTable:
    cut = len(series.values) - holdout
    earlier, later = np.split(series.values, [cut])
    fits = [Accuracy.of(earlier, path[:cut]) for path, _ in paths.values()]
    tests = [Accuracy.of(later, path[cut:]) for path, _ in paths.values()]
    notes = ["All are in the data's units, so the exponential R² is not that of its fit to ln(Y)."]
    if Shape.EXPONENTIAL not in paths:
        notes = ["An exponential trend cannot be fitted to these values."]
    return ResultTable(
        "Trends compared",
        [
            ResultColumn("trend", [name.capitalize() for name in paths], TEXT),
            ResultColumn("R²", [1 - fit.mse / float(earlier.var()) for fit in fits], fixed(3)),
            ResultColumn("std. error", [tried.std_err for tried in paths.values()]),
            *accuracy_columns(fits, "fit" if holdout else ""),
            *(accuracy_columns(tests, "hold-out") if holdout else []),
        ],
        notes,
    )
