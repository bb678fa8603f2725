"""MARKET_MODEL."""

from enum import StrEnum
from typing import Annotated

from xlregress.data.cells import Range
from xlregress.declare.fields import Number
from xlregress.declare.function import Cells, Result, worksheet_function
from xlregress.declare.options import Level, Tail
from xlregress.errors import ExcelError, InputError
from xlregress.functions.results import one_or_all, stat_choice
from xlregress.functions.samples import read_paired
from xlregress.stats.alternative import Alternative
from xlregress.stats.market import MarketModel, could_be_returns, differ_in_units


class Stat(StrEnum):
    BETA = "beta"
    ALPHA = "alpha"
    SE = "se"
    LOWER = "lower"
    UPPER = "upper"
    T = "t"
    P = "p"
    R2 = "r2"
    MARKET_VARIANCE = "market_variance"
    SPECIFIC_VARIANCE = "specific_variance"
    N = "n"


@worksheet_function(example="Stock, Market")
def market_model(
    stock: Annotated[Range, Cells("stock", "The stock's returns, not its prices.")],
    market: Annotated[Range, Cells("market", "The market's returns in the same periods.")],
    stat: Annotated[Stat | None, stat_choice(Stat)] = None,
    alternative: Tail = Alternative.TWO_SIDED,
    level: Level = 0.95,
    risk_free: Annotated[
        float, Number("risk_free", "The risk-free rate per period, written as the returns are.")
    ] = 0.0,
) -> Result:
    """A stock's beta, alpha and risk from returns. se, lower and upper are beta's; t and p test
    beta = 1."""
    y, x, names = read_paired(stock=stock, market=market)
    model = MarketModel.of(y - risk_free, x - risk_free, names)
    if not (could_be_returns(y) and could_be_returns(x)) or differ_in_units(y, x):
        raise InputError(
            "These look like prices, or like returns in different units. The function needs "
            "returns; Market Model on the ribbon takes prices too.",
            ExcelError.NUM,
        )
    fit, test = model.fit, model.beta_test(1, alternative)
    return one_or_all(
        stat,
        {
            Stat.BETA: lambda: model.beta,
            Stat.ALPHA: lambda: model.alpha,
            Stat.SE: lambda: fit.std_err[1],
            Stat.LOWER: lambda: fit.confidence_interval(level)[1, 0],
            Stat.UPPER: lambda: fit.confidence_interval(level)[1, 1],
            Stat.T: lambda: test.statistic,
            Stat.P: lambda: test.p_value,
            Stat.R2: lambda: fit.r_squared,
            Stat.MARKET_VARIANCE: lambda: model.variances[0],
            Stat.SPECIFIC_VARIANCE: lambda: model.variances[1],
            Stat.N: lambda: fit.n,
        },
    )
