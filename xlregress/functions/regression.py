"""REG_PI and the other functions of a regression."""

from enum import StrEnum
from functools import lru_cache
from math import nan
from typing import Annotated

import numpy as np

from xlregress.data.arguments import Variables, read_cases, read_variables
from xlregress.data.cells import Range
from xlregress.declare.fields import Choice
from xlregress.declare.function import Cells, Grid, Result, worksheet_function
from xlregress.declare.options import Intercept, Level
from xlregress.errors import ExcelError, InputError
from xlregress.functions.results import all_shown, one_or_all, stat_choice
from xlregress.stats.arrays import Floats
from xlregress.stats.regression.durbin_watson import durbin_watson, durbin_watson_statistic
from xlregress.stats.regression.factorize import factorize
from xlregress.stats.regression.fit import Fit
from xlregress.stats.regression.prediction import predict

Y = Annotated[Range, Cells("y", "The response: one column or row of numbers.")]
X = Annotated[Range, Cells("x", "The predictors: a column for each, as long as y.")]
NewX = Annotated[
    Range,
    Cells(
        "new_x",
        "The X values to predict at: a row per case, a column per predictor.",
        measured=False,
    ),
]


class Stat(StrEnum):
    R2 = "r2"
    ADJ_R2 = "adj_r2"
    R = "r"
    SE = "se"
    N = "n"
    K = "k"
    F = "f"
    P = "p"
    SSE = "sse"
    SSR = "ssr"
    SST = "sst"
    DW = "dw"
    DW_P = "dw_p"
    PRESS = "press"
    AIC = "aic"
    BIC = "bic"
    SIGMA_MLE = "sigma_mle"


class Residual(StrEnum):
    RAW = "raw"
    STANDARDIZED = "standardized"
    DELETED = "deleted"
    COOKS_D = "cooks_d"
    DFFITS = "dffits"


def read_model(y: Range, x: Range) -> Variables:
    return read_variables({"y": y, "x": x}, vectors=["y"])


@lru_cache(maxsize=4)
def fitted(data: Variables, intercept: bool, x: str = "x") -> Fit:
    """Equal ranges give the same `Variables`, so a filled-down column fits its model once."""
    design = factorize(data.values[x], data.names[x], intercept=intercept)
    return Fit(design, data.values["y"][:, 0], data.names["y"][0])


def _predicted(data: Variables, new_x: Range, level: float, intercept: bool, **parts: str) -> Grid:
    """`parts` maps each result column's label to its field of the prediction."""
    fit = fitted(data, intercept)
    cases = read_cases(new_x, data.names["x"], data.across)
    result = predict(fit, cases.values, level)
    rows = np.column_stack([getattr(result, part) for part in parts.values()])
    return cases.per_case(rows.tolist(), list(parts))


@worksheet_function(example="Sales, Ads, 25")
def reg_pi(y: Y, x: X, new_x: NewX, level: Level = 0.95, intercept: Intercept = True) -> Result:
    """The prediction interval for one new Y: lower and upper, a row for each case in new_x."""
    return _predicted(read_model(y, x), new_x, level, intercept, lower="pi_lower", upper="pi_upper")


@worksheet_function(example="Sales, Ads, 25")
def reg_ci(y: Y, x: X, new_x: NewX, level: Level = 0.95, intercept: Intercept = True) -> Result:
    """The confidence interval for the mean of Y: lower and upper, a row for each case in new_x."""
    return _predicted(read_model(y, x), new_x, level, intercept, lower="ci_lower", upper="ci_upper")


@worksheet_function(example="Sales, Ads, 25")
def reg_predict(y: Y, x: X, new_x: NewX, intercept: Intercept = True) -> Result:
    """The predicted Y for each case in new_x."""
    return _predicted(read_model(y, x), new_x, 0.95, intercept, predicted="predicted")


@worksheet_function(example="Sales, Predictors")
def reg_coef(y: Y, x: X, level: Level = 0.95, intercept: Intercept = True) -> Result:
    """The coefficient table: name, coefficient, std. error, t, p, lower and upper for each term."""
    fit = fitted(read_model(y, x), intercept)
    return coefficient_grid(fit, standard_terms(fit, level))


def standard_terms(fit: Fit, level: float) -> Floats:
    return np.column_stack(
        [fit.std_err, fit.t_values, fit.p_values, fit.confidence_interval(level)]
    )


def coefficient_grid(fit: Fit, figures: Floats) -> Grid:
    rows = zip(fit.names, np.column_stack([fit.coef, figures]), strict=True)
    return [
        ["term", "coefficient", "std. error", "t", "p", "lower", "upper"],
        *([name, *all_shown(row)] for name, row in rows),
    ]


@worksheet_function(example="Sales, Predictors")
def reg_anova(y: Y, x: X, intercept: Intercept = True) -> Result:
    """The ANOVA table: SS, df, MS, F and p for the regression, the residual and the total."""
    fit = fitted(read_model(y, x), intercept)
    test = all_shown([fit.f_statistic, fit.f_p_value])
    return [
        ["source", "SS", "df", "MS", "F", "p"],
        ["Regression", fit.ss_regression, fit.k, fit.ms_regression, *test],
        ["Residual", fit.ss_residual, fit.df_residual, fit.ms_residual, "", ""],
        ["Total", fit.ss_total, fit.df_total, "", "", ""],
    ]


@worksheet_function(example="Sales, Predictors")
def reg_stat(
    y: Y,
    x: X,
    stat: Annotated[Stat | None, stat_choice(Stat)] = None,
    intercept: Intercept = True,
) -> Result:
    """One summary figure of a regression, such as "r2" or "se", or a table of them all."""
    fit = fitted(read_model(y, x), intercept)
    return one_or_all(
        stat,
        {
            Stat.R2: lambda: fit.r_squared,
            Stat.ADJ_R2: lambda: fit.adjusted_r_squared,
            Stat.R: lambda: fit.r,
            Stat.SE: lambda: fit.residual_std_err,
            Stat.N: lambda: fit.n,
            Stat.K: lambda: fit.k,
            Stat.F: lambda: fit.f_statistic,
            Stat.P: lambda: fit.f_p_value,
            Stat.SSE: lambda: fit.ss_residual,
            Stat.SSR: lambda: fit.ss_regression,
            Stat.SST: lambda: fit.ss_total,
            Stat.DW: lambda: durbin_watson_statistic(fit),
            Stat.DW_P: lambda: test.p_value if (test := durbin_watson(fit)) else nan,
            Stat.PRESS: lambda: fit.press,
            Stat.AIC: lambda: fit.aic,
            Stat.BIC: lambda: fit.bic,
            Stat.SIGMA_MLE: lambda: fit.sigma_mle,
        },
    )


@worksheet_function(example="Sales, Predictors")
def reg_resid(
    y: Y,
    x: X,
    kind: Annotated[
        Residual,
        Choice(
            "kind",
            "raw, standardized (also called studentized), deleted, cooks_d or dffits.",
            Residual,
            also=(("studentized", "standardized"),),
        ),
    ] = Residual.RAW,
    intercept: Intercept = True,
) -> Result:
    """Each row's residual, or another measure of how unusual the row is."""
    data = read_model(y, x)
    fit = fitted(data, intercept)
    values = {
        Residual.RAW: fit.residuals,
        Residual.STANDARDIZED: fit.standardized_residuals,
        Residual.DELETED: fit.deleted_residuals,
        Residual.COOKS_D: fit.cooks_distance,
        Residual.DFFITS: fit.dffits,
    }[kind]
    if not np.isfinite(values).any():
        cause = "the fit is perfect" if fit.is_perfect else "there are too few rows"
        raise InputError(f'The kind "{kind}" is undefined here: {cause}.', ExcelError.NUM)
    return data.per_row(all_shown(values), "residual" if kind is Residual.RAW else kind.value)


@worksheet_function(example="Predictors")
def leverage(
    x: Annotated[Range, Cells("x", "The predictors: a column for each.")],
    intercept: Intercept = True,
) -> Result:
    """Each row's leverage (hat value): how far its X values are from the others'."""
    data = read_variables({"x": x}, vectors=[])
    design = factorize(data.values["x"], data.names["x"], intercept=intercept)
    return data.per_row(design.leverage.tolist(), "leverage")


@worksheet_function(example="Predictors")
def reg_vif(x: Annotated[Range, Cells("x", "The predictors: a column for each.")]) -> Result:
    """Each predictor's name and variance inflation factor."""
    data = read_variables({"x": x}, vectors=[])
    design = factorize(data.values["x"], data.names["x"])
    return [[name, vif] for name, vif in zip(design.predictors, design.vif, strict=True)]
