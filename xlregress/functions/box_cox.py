"""BOXCOX."""

from enum import StrEnum
from math import isnan
from typing import Annotated

from xlregress.data.arguments import read_variables
from xlregress.declare.function import Result, worksheet_function
from xlregress.declare.options import Level
from xlregress.errors import ExcelError, InputError
from xlregress.functions.regression import X, Y
from xlregress.functions.results import one_or_all, stat_choice
from xlregress.stats.regression.box_cox import WIDEST_POWER, BoxCox, check_rows
from xlregress.stats.regression.factorize import factorize
from xlregress.stats.regression.fit import Fit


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
    data = read_variables({"y": y, "x": x}, vectors=["y"])
    name, values = data.names["y"][0], data.values["y"][:, 0]
    if (bad := values <= 0).any():
        raise InputError(
            f"Box-Cox needs a positive Y, but {name} is {values[bad][0]:,.15g} in cell "
            f"{data.used[bad][0] + 1:,} of its range.",
            ExcelError.NUM,
        )
    fit = Fit(factorize(data.values["x"], data.names["x"]), values, name)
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
