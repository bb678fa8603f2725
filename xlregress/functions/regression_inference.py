"""Functions for what goes beyond a regression's standard tables."""

from enum import StrEnum
from typing import Annotated

import numpy as np

from xlregress.data.arguments import read_variables
from xlregress.data.cases import term_position
from xlregress.data.cells import Range
from xlregress.declare.fields import Flag, Number, Text, Whole
from xlregress.declare.function import Cells, Result, worksheet_function
from xlregress.declare.options import Intercept, Level, Tail
from xlregress.errors import ExcelError, InputError
from xlregress.functions.regression import (
    X,
    Y,
    coefficient_grid,
    fitted,
    read_model,
    standard_terms,
)
from xlregress.functions.results import one_or_all, stat_choice
from xlregress.stats.alternative import Alternative
from xlregress.stats.regression import inference
from xlregress.stats.regression.factorize import factorize
from xlregress.stats.regression.fit import Fit
from xlregress.stats.regression.nested import contains, partial_f


class TestStat(StrEnum):
    COEF = "coef"
    SE = "se"
    T = "t"
    DF = "df"
    P = "p"


class LackStat(StrEnum):
    F = "f"
    DF1 = "df1"
    DF2 = "df2"
    P = "p"
    SS_LACK = "ss_lack"
    SS_PURE = "ss_pure"


class LineStat(StrEnum):
    INTERCEPT = "intercept"
    SLOPE = "slope"
    LOWER = "lower"
    UPPER = "upper"


class PartialStat(StrEnum):
    F = "f"
    DF1 = "df1"
    DF2 = "df2"
    P = "p"
    SS = "ss"
    PARTIAL_R2 = "partial_r2"
    N = "n"


@worksheet_function(example='Sales, Predictors, "Ads", 2')
def reg_test(
    y: Y,
    x: X,
    term: Annotated[str, Text("term", "A predictor's header or position; 0 is the intercept.")],
    value: Annotated[float, Number("value", "The coefficient under the null hypothesis.")] = 0.0,
    stat: Annotated[TestStat | None, stat_choice(TestStat)] = None,
    alternative: Tail = Alternative.TWO_SIDED,
    intercept: Intercept = True,
) -> Result:
    """The t test of one coefficient against any value."""
    fit = fitted(read_model(y, x), intercept)
    positions = [str(at + 1 - intercept) for at in range(len(fit.names))]
    number = term.removesuffix(".0")
    at = positions.index(number) if number in positions else term_position(term, fit.names)
    test = inference.coefficient_test(fit, at, value, alternative)
    return one_or_all(
        stat,
        {
            TestStat.COEF: lambda: fit.coef[at],
            TestStat.SE: lambda: fit.std_err[at],
            TestStat.T: lambda: test.statistic,
            TestStat.DF: lambda: fit.df_residual,
            TestStat.P: lambda: test.p_value,
        },
    )


@worksheet_function(example="Sales, Predictors")
def reg_robust(y: Y, x: X, level: Level = 0.95, intercept: Intercept = True) -> Result:
    """The coefficient table as in REG_COEF, with HC3 standard errors, for unequal variance."""
    fit = fitted(read_model(y, x), intercept)
    return coefficient_grid(fit, inference.robust_terms(fit, level))


@worksheet_function(example="Sales, Ads, 2")
def reg_poly(
    y: Y,
    x: X,
    degree: Annotated[int, Whole("degree", "The highest power of x.", at_least=1, at_most=20)],
    level: Level = 0.95,
    intercept: Intercept = True,
) -> Result:
    """The coefficient table as in REG_COEF, for a polynomial in each predictor."""
    data = read_model(y, x)
    names = data.names["x"]
    design = factorize(data.values["x"], names, intercept=intercept, degrees=[degree] * len(names))
    fit = Fit(design, data.values["y"][:, 0], data.names["y"][0])
    return coefficient_grid(fit, standard_terms(fit, level))


@worksheet_function(example="Sales, Predictors")
def reg_cov(
    y: Y,
    x: X,
    scaled: Annotated[bool, Flag("scaled", "FALSE gives the inverse of X'X instead.")] = True,
    intercept: Intercept = True,
) -> Result:
    """The covariance matrix of the coefficients, the intercept first."""
    fit = fitted(read_model(y, x), intercept)
    matrix = inference.inverse_cross_products(fit) * (fit.ms_residual if scaled else 1)
    return [list(row) for row in np.asarray(matrix).tolist()]


@worksheet_function(example="Sales, Ads")
def reg_lack_of_fit(
    y: Y,
    x: X,
    stat: Annotated[LackStat | None, stat_choice(LackStat)] = None,
    intercept: Intercept = True,
) -> Result:
    """The F test of lack of fit, for data in which some X values repeat."""
    if (test := inference.lack_of_fit(fitted(read_model(y, x), intercept))) is None:
        raise InputError(
            "This test needs rows with equal X and different Y, and more distinct X values than "
            "coefficients.",
            ExcelError.NUM,
        )
    return one_or_all(
        stat,
        {
            LackStat.F: lambda: test.f_statistic,
            LackStat.DF1: lambda: test.df_lack,
            LackStat.DF2: lambda: test.df_pure,
            LackStat.P: lambda: test.p_value,
            LackStat.SS_LACK: lambda: test.ss_lack,
            LackStat.SS_PURE: lambda: test.ss_pure,
        },
    )


@worksheet_function(example="Sales, Ads")
def theil_sen(
    y: Y, x: X, stat: Annotated[LineStat | None, stat_choice(LineStat)] = None, level: Level = 0.95
) -> Result:
    """The Theil-Sen line on one predictor, which outliers barely move, and its slope's interval."""
    fit = fitted(read_model(y, x), True)
    line = inference.theil_sen(fit, level)
    return one_or_all(
        stat,
        {
            LineStat.INTERCEPT: lambda: line.intercept,
            LineStat.SLOPE: lambda: line.slope,
            LineStat.LOWER: lambda: line.lower,
            LineStat.UPPER: lambda: line.upper,
        },
    )


@worksheet_function(example="Sales, Predictors, Ads")
def reg_partial_f(
    y: Y,
    x_full: Annotated[Range, Cells("x_full", "All the predictors: a column for each.")],
    x_reduced: Annotated[Range, Cells("x_reduced", "The predictors that the smaller model keeps.")],
    stat: Annotated[PartialStat | None, stat_choice(PartialStat)] = None,
    intercept: Intercept = True,
) -> Result:
    """The partial F test of whether the full model's extra predictors add anything."""
    data = read_variables({"y": y, "x_full": x_full, "x_reduced": x_reduced}, vectors=["y"])
    full, reduced = fitted(data, intercept, "x_full"), fitted(data, intercept, "x_reduced")
    if full.k <= reduced.k or not contains(full.design, reduced.design):
        raise InputError(
            "x_full must hold all the predictors of x_reduced, and at least one more.",
            ExcelError.NUM,
        )
    test = partial_f(full, reduced)
    return one_or_all(
        stat,
        {
            PartialStat.F: lambda: test.f_statistic,
            PartialStat.DF1: lambda: test.extra_df,
            PartialStat.DF2: lambda: test.df_residual,
            PartialStat.P: lambda: test.p_value,
            PartialStat.SS: lambda: test.extra_ss,
            PartialStat.PARTIAL_R2: lambda: test.partial_r_squared,
            PartialStat.N: lambda: full.n,
        },
    )
