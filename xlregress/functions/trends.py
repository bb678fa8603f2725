"""The TREND_ and SEASONAL_ functions."""

from enum import StrEnum
from typing import Annotated

from xlregress.data.arguments import Variables
from xlregress.declare.fields import Choice, Whole
from xlregress.declare.function import Result, worksheet_function
from xlregress.declare.options import Level
from xlregress.declare.options.trend import Degree, SeasonalPattern, Start, TrendShape
from xlregress.errors import ExcelError, InputError
from xlregress.functions.results import all_shown
from xlregress.functions.smoothing import Ahead, InOrder, series_numbers, unbroken_series
from xlregress.stats.arrays import Floats
from xlregress.stats.seasonal import Pattern, Seasonal
from xlregress.stats.trend import Shape, Trend


class Limit(StrEnum):
    FORECAST = "forecast"
    LOWER = "lower"
    UPPER = "upper"


Period = Annotated[
    int,
    Whole("period", "The seasons in a cycle: 4 for quarters, 12 for months.", at_least=2),
]


def _along(data: Variables, results: Floats) -> Result:
    """Down or across, as the values run."""
    cells = all_shown(results.tolist())
    return [cells] if data.across else [[cell] for cell in cells]


def _trend(data: Variables, model: Shape, degree: int | None) -> Trend:
    if degree and model is not Shape.POLYNOMIAL:
        raise InputError('A degree needs the model "polynomial".')
    return Trend.of(series_numbers(data), model, degree or 2, name=data.names["values"][0])


def _seasonal(data: Variables, period: int, model: Pattern, start: int | None = None) -> Seasonal:
    return Seasonal(series_numbers(data), period, model, start or 1, data.names["values"][0])


@worksheet_function(example="Sales, 4")
def trend_forecast(
    values: InOrder,
    ahead: Ahead = 1,
    model: TrendShape = Shape.LINEAR,
    degree: Degree = None,
    stat: Annotated[
        Limit,
        Choice("stat", "forecast (the default), or the prediction limit lower or upper.", Limit),
    ] = Limit.FORECAST,
    level: Level = 0.95,
) -> Result:
    """A trend's forecasts for the periods after the values, or their prediction limits."""
    data = unbroken_series(values, model)
    rows = _trend(data, model, degree).intervals(ahead, level)
    return _along(data, rows[list(Limit).index(stat)])


@worksheet_function(example="Sales")
def trend_fitted(
    values: InOrder, model: TrendShape = Shape.LINEAR, degree: Degree = None
) -> Result:
    """The trend beside each value."""
    data = unbroken_series(values, model)
    return data.per_row(all_shown(_trend(data, model, degree).fitted.tolist()), "trend")


@worksheet_function(example="Sales")
def trend_coef(values: InOrder, model: TrendShape = Shape.LINEAR, degree: Degree = None) -> Result:
    """A trend's coefficients for t = 1, 2, ..., intercept first. If exponential, those of ln(Y)."""
    data = unbroken_series(values, model)
    return _along(data, _trend(data, model, degree).fit.coef)


@worksheet_function(example="Sales, 4")
def seasonal_index(
    values: InOrder,
    period: Period,
    season: Annotated[
        int | None, Whole("season", "Which season, from 1. Leave it out for all.", at_least=1)
    ] = None,
    model: SeasonalPattern = Pattern.MULTIPLICATIVE,
    start: Start = None,
) -> Result:
    """Seasonal indexes, by the ratio to (or difference from) the centred moving average."""
    if season and season > period:
        raise InputError(f"season must be from 1 to {period:,}.", ExcelError.NUM)
    data = unbroken_series(values, model)
    indexes = _seasonal(data, period, model, start).indexes
    return float(indexes[season - 1]) if season else _along(data, indexes)


@worksheet_function(example="Sales, 4")
def seasonal_adjust(
    values: InOrder, period: Period, model: SeasonalPattern = Pattern.MULTIPLICATIVE
) -> Result:
    """Beside each value, that value with its season taken out."""
    data = unbroken_series(values, model)
    adjusted = _seasonal(data, period, model).adjusted
    return data.per_row(all_shown(adjusted.tolist()), "deseasonalized")


@worksheet_function(example="Sales, 4")
def seasonal_forecast(
    values: InOrder,
    period: Period,
    ahead: Ahead = 1,
    model: SeasonalPattern = Pattern.MULTIPLICATIVE,
) -> Result:
    """Forecasts from the line through the deseasonalized values, with the seasons put back."""
    data = unbroken_series(values, model)
    return _along(data, _seasonal(data, period, model).path(ahead)[-ahead:])
