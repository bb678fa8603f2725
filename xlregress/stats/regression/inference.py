"""Tests and estimates beyond a fit's standard table."""

from dataclasses import dataclass
from math import nan

import numpy as np

from xlregress.errors import ExcelError, InputError
from xlregress.stats.alternative import Alternative
from xlregress.stats.arrays import Floats, row_blocks, without_noise
from xlregress.stats.distributions import f_p_value, t_p_value, two_sided_t_p_values
from xlregress.stats.outcome import Outcome
from xlregress.stats.regression.fit import Fit

# Theil-Sen takes the slope of every pair of rows.
THEIL_SEN_ROWS = 3000


def coefficient_test(fit: Fit, term: int, value: float, alternative: Alternative) -> Outcome:
    t = nan if fit.is_perfect else float((fit.coef[term] - value) / fit.std_err[term])
    return Outcome(t, t_p_value(t, fit.df_residual, alternative), fit.df_residual)


def inverse_cross_products(fit: Fit) -> Floats:
    """The inverse of X'X. Times the residual mean square, it is the coefficients' covariance."""
    spread = fit.design.to_coefficients @ fit.design.root
    sizes = np.linalg.norm(spread, axis=1)
    return without_noise(spread @ spread.T, np.outer(sizes, sizes))


def robust_terms(fit: Fit, level: float) -> Floats:
    """A row per term: the HC3 standard error, t, p, lower and upper. NaN given a leverage of 1."""
    design = fit.design
    spread = (design.to_coefficients @ design.root).T
    variances = np.zeros(len(fit.coef))
    for rows in row_blocks(fit.n):
        pulls = (design.basis[rows] @ design.root) @ spread
        variances += fit.left_out_residuals[rows] ** 2 @ pulls**2
    std_err = np.sqrt(variances)
    t = fit.coef / np.where(std_err > 0, std_err, nan)
    p_values = two_sided_t_p_values(t, fit.df_residual)
    margin = fit.t_multiplier(level) * std_err
    return np.column_stack([std_err, t, p_values, fit.coef - margin, fit.coef + margin])


@dataclass(frozen=True)
class LackOfFit:
    """The residual sum of squares, parted by whether rows with equal X could have avoided it."""

    ss_lack: float
    df_lack: int
    ss_pure: float
    df_pure: int

    @property
    def f_statistic(self) -> float:
        return (self.ss_lack / self.df_lack) / (self.ss_pure / self.df_pure)

    @property
    def p_value(self) -> float:
        return f_p_value(self.f_statistic, self.df_lack, self.df_pure)


def lack_of_fit(fit: Fit) -> LackOfFit | None:
    """None unless some X values repeat with different Y, and the model could miss their means."""
    groups = np.zeros(fit.n, dtype=np.intp)
    for column in fit.design.x.T:
        codes = np.unique(column, return_inverse=True)[1]
        groups = np.unique(groups * fit.n + codes, return_inverse=True)[1]
        if groups.max() == fit.n - 1:
            return None
    sizes = np.bincount(groups)
    means = np.bincount(groups, fit.residuals) / sizes
    pure = fit.residuals - means[groups]
    ss_pure, df_pure = float(pure @ pure), fit.n - len(sizes)
    if df_pure >= fit.df_residual or ss_pure <= 1e-20 * fit.ss_residual:
        return None
    return LackOfFit(float(sizes @ means**2), fit.df_residual - df_pure, ss_pure, df_pure)


@dataclass(frozen=True)
class TheilSen:
    intercept: float
    slope: float
    lower: float
    upper: float


def theil_sen(fit: Fit, level: float) -> TheilSen:
    """The median of the pairs' slopes, with Sen's interval, through the median of y - slope * x."""
    from scipy.stats import theilslopes  # slow to import

    if fit.design.x.shape[1] > 1 or fit.k > 1 or not fit.intercept:
        raise InputError("A Theil-Sen line needs one predictor and an intercept.")
    if fit.n > THEIL_SEN_ROWS:
        raise InputError(
            f"The limit for a Theil-Sen line is {THEIL_SEN_ROWS:,} rows.", ExcelError.NUM
        )
    x = fit.design.x[:, 0]
    with np.errstate(invalid="ignore"):  # where nearly all values tie, there is no interval
        line = theilslopes(fit.y, x, level)
    intercept = np.median(fit.y - line.slope * x)
    return TheilSen(*map(float, (intercept, line.slope, line.low_slope, line.high_slope)))
