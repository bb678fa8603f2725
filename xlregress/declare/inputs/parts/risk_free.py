"""The risk-free rate, as a return for each period in the units of the other returns."""

from enum import StrEnum

import numpy as np

from xlregress.data.table import Table
from xlregress.declare.inputs.parts.columns import chosen
from xlregress.errors import InputError
from xlregress.stats.arrays import Floats

# A higher yearly rate than this is more likely a slip in the period or the units.
_HIGHEST_USUAL, _HIGHEST = 0.2, 1.0


class RatePer(StrEnum):
    AUTO = "auto"
    PERIOD = "period"
    YEAR = "year"


def risk_free_rates(
    table: Table, column: str | None, rate: float | None, per: RatePer, periods: int | None
) -> Floats | None:
    """One for each of the table's rows. `periods` is how many make a year, if dates tell."""
    if column and rate is not None:
        raise InputError("Give the risk-free rate or its column, not both.", field="risk_free")
    if column:
        rates = chosen(table, column, "risk_free_column").numbers()
    elif rate is not None:
        rates = np.full(table.row_count, rate)
    else:
        return None
    if per is not RatePer.YEAR:
        return rates
    if not periods:
        raise InputError(
            "Without dates, a yearly rate cannot be shared among periods. Give it per period.",
            field="rate_per",
        )
    return rates / periods


def check_rates(rates: Floats, market: Floats, per: RatePer, periods: int | None) -> None:
    """Both are fractions. A yearly rate taken as monthly would leave beta right and alpha wrong."""
    rate = float(rates.mean())
    if rate * (periods or 1) > _HIGHEST:
        raise InputError(
            f"The risk-free rate comes to {rate * (periods or 1):.0%} a year or more. Write "
            'it as a percentage, such as 4% or 0.04, and check "Rate is per".',
            field="risk_free",
        )
    highest = _HIGHEST_USUAL / periods if periods else market.std() / 2
    if per is RatePer.AUTO and rate > highest:
        raise InputError(
            f"A risk-free rate of {rate:.2%} is high for one period of these data. If it is "
            'right, set "Rate is per" (--rate-per) to year or period.',
            field="rate_per",
        )
