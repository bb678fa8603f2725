"""REG_PARTIAL_F."""

from enum import StrEnum
from typing import Annotated

from xlregress.data.arguments import read_variables
from xlregress.data.cells import Range
from xlregress.declare.function import Cells, Result, worksheet_function
from xlregress.declare.options import Intercept
from xlregress.errors import ExcelError, InputError
from xlregress.functions.regression import Y
from xlregress.functions.results import one_or_all, stat_choice
from xlregress.stats.regression.factorize import factorize
from xlregress.stats.regression.fit import Fit
from xlregress.stats.regression.nested import contains, partial_f


class Stat(StrEnum):
    F = "f"
    DF1 = "df1"
    DF2 = "df2"
    P = "p"
    SS = "ss"
    PARTIAL_R2 = "partial_r2"
    N = "n"


@worksheet_function(example="Sales, Predictors, Ads")
def reg_partial_f(
    y: Y,
    x_full: Annotated[Range, Cells("x_full", "All the predictors: a column for each.")],
    x_reduced: Annotated[Range, Cells("x_reduced", "The predictors that the smaller model keeps.")],
    stat: Annotated[Stat | None, stat_choice(Stat)] = None,
    intercept: Intercept = True,
) -> Result:
    """The partial F test of whether the full model's extra predictors add anything."""
    data = read_variables({"y": y, "x_full": x_full, "x_reduced": x_reduced}, vectors=["y"])
    full, reduced = (
        Fit(
            factorize(data.values[x], data.names[x], intercept=intercept),
            data.values["y"][:, 0],
            data.names["y"][0],
        )
        for x in ("x_full", "x_reduced")
    )
    if full.k <= reduced.k or not contains(full.design, reduced.design):
        raise InputError(
            "x_full must hold all the predictors of x_reduced, and at least one more.",
            ExcelError.NUM,
        )
    test = partial_f(full, reduced)
    return one_or_all(
        stat,
        {
            Stat.F: lambda: test.f_statistic,
            Stat.DF1: lambda: test.extra_df,
            Stat.DF2: lambda: test.df_residual,
            Stat.P: lambda: test.p_value,
            Stat.SS: lambda: test.extra_ss,
            Stat.PARTIAL_R2: lambda: test.partial_r_squared,
            Stat.N: lambda: full.n,
        },
    )
