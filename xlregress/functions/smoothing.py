"""MOVING_AVERAGE, the SMOOTH functions, FORECAST_ACCURACY and AUTOCORR."""

from enum import StrEnum
from functools import lru_cache
from math import sqrt
from typing import Annotated

import numpy as np

from xlregress.data.arguments import Variables, place_in, read_variables, require_positive
from xlregress.data.cells import Range
from xlregress.declare.fields import Choice, Flag, Whole
from xlregress.declare.function import Cells, Result, worksheet_function
from xlregress.declare.options.smoothing import (
    LevelConstant,
    Period,
    SeasonConstant,
    SmoothingMethod,
    StartLevel,
    StartRule,
    StartTrend,
    Terms,
    TrendConstant,
)
from xlregress.errors import ExcelError, InputError
from xlregress.functions.results import all_shown, one_or_all, stat_choice
from xlregress.functions.samples import read_paired
from xlregress.stats.arrays import Floats, is_constant
from xlregress.stats.forecast_errors import Accuracy, autocorrelations, ljung_box
from xlregress.stats.moving_average import centred_average, trailing_average
from xlregress.stats.seasonal import Pattern
from xlregress.stats.smoothing import Method, Smoothed, Smoother, Start
from xlregress.stats.trend import Shape

InOrder = Annotated[Range, Cells("values", "One column or row of numbers, oldest first.")]
Ahead = Annotated[
    int, Whole("ahead", "How many periods to forecast. 1 by default.", at_least=1, at_most=1000)
]


class SmoothStat(StrEnum):
    ALPHA = "alpha"
    BETA = "beta"
    GAMMA = "gamma"
    START_LEVEL = "start_level"
    START_TREND = "start_trend"
    LEVEL = "level"
    TREND = "trend"


class AccuracyStat(StrEnum):
    MAD = "mad"
    MSE = "mse"
    RMSE = "rmse"
    MAPE = "mape"
    BIAS = "bias"
    N = "n"


class LagStat(StrEnum):
    R = "r"
    Q = "q"
    P = "p"


def unbroken_series(values: Range, model: StrEnum | None = None) -> Variables:
    data = read_variables({"values": values}, vectors=["values"])
    if (holes := np.diff(data.used) > 1).any():
        place = place_in(values, int(data.used[holes.argmax()]) + 1, "values")
        raise InputError(
            f"There is no number in {place}, and skipping it would shift every later period. "
            "Fill it in, or start the range after it."
        )
    if model in (Method.MULTIPLICATIVE, Pattern.MULTIPLICATIVE, Shape.EXPONENTIAL):
        require_positive(values, data, "values", f"The {model} model needs values above zero")
    return data


def series_numbers(data: Variables) -> Floats:
    return data.values["values"][:, 0]


@lru_cache(maxsize=4)
def _smoothed(data: Variables, smoother: Smoother) -> Smoothed:
    """Equal ranges give the same `Variables`, so several cells share one fit."""
    return smoother.smooth(series_numbers(data))


@worksheet_function(example="Sales, 4")
def moving_average(
    values: InOrder,
    terms: Terms,
    centred: Annotated[
        bool, Flag("centred", "TRUE centers each average on its period. FALSE ends it there.")
    ] = False,
) -> Result:
    """The moving average beside each value. A trailing one is the next period's forecast."""
    data = unbroken_series(values)
    averages = (centred_average if centred else trailing_average)(series_numbers(data), terms)
    return data.per_row(all_shown(averages.tolist()), "moving average")


@worksheet_function(example="Sales")
def smooth_forecast(
    values: InOrder,
    ahead: Ahead = 1,
    method: SmoothingMethod = Method.SIMPLE,
    alpha: LevelConstant = None,
    beta: TrendConstant = None,
    gamma: SeasonConstant = None,
    period: Period = None,
    start: StartRule = Start.AVERAGED,
    start_level: StartLevel = None,
    start_trend: StartTrend = None,
) -> Result:
    """Exponential smoothing's forecasts for the periods after the values."""
    data = unbroken_series(values, method)
    smoother = Smoother(method, alpha, beta, gamma, period, start, start_level, start_trend)
    forecasts = _smoothed(data, smoother).end.ahead(ahead).tolist()
    return [forecasts] if data.across else [[forecast] for forecast in forecasts]


@worksheet_function(example="Sales")
def smooth_fitted(
    values: InOrder,
    method: SmoothingMethod = Method.SIMPLE,
    alpha: LevelConstant = None,
    beta: TrendConstant = None,
    gamma: SeasonConstant = None,
    period: Period = None,
    start: StartRule = Start.AVERAGED,
    start_level: StartLevel = None,
    start_trend: StartTrend = None,
) -> Result:
    """Beside each value, exponential smoothing's forecast of it from the period before."""
    data = unbroken_series(values, method)
    smoother = Smoother(method, alpha, beta, gamma, period, start, start_level, start_trend)
    return data.per_row(all_shown(_smoothed(data, smoother).fitted.tolist()), "forecast")


@worksheet_function(example="Sales")
def smooth_stat(
    values: InOrder,
    stat: Annotated[
        SmoothStat | None,
        Choice(
            "stat",
            "alpha, beta, gamma, start_level, start_trend, or the last level or trend. "
            "Leave it out for all.",
            SmoothStat,
        ),
    ] = None,
    method: SmoothingMethod = Method.SIMPLE,
    alpha: LevelConstant = None,
    beta: TrendConstant = None,
    gamma: SeasonConstant = None,
    period: Period = None,
    start: StartRule = Start.AVERAGED,
    start_level: StartLevel = None,
    start_trend: StartTrend = None,
) -> Result:
    """Exponential smoothing's constants, and its starting and last level and trend."""
    smoother = Smoother(method, alpha, beta, gamma, period, start, start_level, start_trend)
    found = _smoothed(unbroken_series(values, method), smoother)
    return one_or_all(
        stat,
        {
            SmoothStat.ALPHA: lambda: found.constants.alpha,
            SmoothStat.BETA: lambda: found.constants.beta,
            SmoothStat.GAMMA: lambda: found.constants.gamma,
            SmoothStat.START_LEVEL: lambda: found.start.level,
            SmoothStat.START_TREND: lambda: found.start.trend,
            SmoothStat.LEVEL: lambda: found.end.level,
            SmoothStat.TREND: lambda: found.end.trend,
        },
    )


@worksheet_function(example="Sales, Forecast")
def forecast_accuracy(
    actual: Annotated[Range, Cells("actual", "One column or row of actual values.")],
    forecast: Annotated[Range, Cells("forecast", "The forecast of each. Blanks are skipped.")],
    stat: Annotated[AccuracyStat | None, stat_choice(AccuracyStat)] = None,
) -> Result:
    """How far forecasts miss. Each mean divides by n, and MAPE is a fraction: 0.05 is 5%."""
    actuals, forecasts, _ = read_paired(actual=actual, forecast=forecast)
    found = Accuracy.of(actuals, forecasts)
    if stat is AccuracyStat.MAPE and np.isnan(found.mape):
        raise InputError("MAPE is undefined, since an actual value is zero.", ExcelError.NUM)
    return one_or_all(
        stat,
        {
            AccuracyStat.MAD: lambda: found.mad,
            AccuracyStat.MSE: lambda: found.mse,
            AccuracyStat.RMSE: lambda: sqrt(found.mse),
            AccuracyStat.MAPE: lambda: found.mape,
            AccuracyStat.BIAS: lambda: found.bias,
            AccuracyStat.N: lambda: found.n,
        },
    )


@worksheet_function(example="Sales")
def autocorr(
    values: InOrder,
    lag: Annotated[
        int, Whole("lag", "How many periods apart. 1 by default.", at_least=1, at_most=10_000)
    ] = 1,
    stat: Annotated[
        LagStat,
        Choice("stat", "r (the default), or Ljung-Box's q or p for all lags up to this.", LagStat),
    ] = LagStat.R,
) -> Result:
    """The autocorrelation of a series at one lag."""
    numbers = series_numbers(unbroken_series(values))
    if lag >= len(numbers):
        raise InputError(f"lag must be less than the {len(numbers):,} values.", ExcelError.NUM)
    if is_constant(numbers):
        raise InputError("The values never vary, so they have no autocorrelation.", ExcelError.NUM)
    r = autocorrelations(numbers, lag)
    q, p = ljung_box(r, len(numbers))
    return float({LagStat.R: r, LagStat.Q: q, LagStat.P: p}[stat][-1])
