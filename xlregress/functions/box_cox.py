"""BOXCOX."""

from enum import StrEnum
from math import isnan
from typing import Annotated

from xlregress.data.arguments import require_positive
from xlregress.declare.function import Result, worksheet_function
from xlregress.declare.options import Level
from xlregress.errors import ExcelError, InputError
from xlregress.functions.regression import X, Y, fitted, read_model
from xlregress.functions.results import one_or_all, stat_choice
from xlregress.stats.regression.box_cox import WIDEST_POWER, BoxCox, check_rows


class Stat(StrEnum):
    LAMBDA = "lambda"
    LOWER = "lower"
    UPPER = "upper"
    P = "p"
    P_LOG = "p_log"


@worksheet_function(example="Sales, Predictors")
def boxcox(
    y: Y,
    x: X,
    stat: Annotated[Stat | None, stat_choice(Stat)] = None,
    level: Level = 0.95,
) -> Result:
    """The best Box-Cox power of Y and its limits. p tests no transform, and p_log the log."""
    data = read_model(y, x)
    require_positive(y, data, "y", "Box-Cox needs a positive Y")
    fit = fitted(data, True)
    check_rows(fit)
    profile = BoxCox(fit)
    result = one_or_all(
        stat,
        {
            Stat.LAMBDA: lambda: profile.best,
            Stat.LOWER: lambda: profile.interval(level)[0],
            Stat.UPPER: lambda: profile.interval(level)[1],
            Stat.P: lambda: profile.p_value(1),
            Stat.P_LOG: lambda: profile.p_value(0),
        },
    )
    if isinstance(result, float) and isnan(result):
        raise InputError(f"That power lies beyond ±{WIDEST_POWER}.", ExcelError.NUM)
    return result
