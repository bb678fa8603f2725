"""Tests of a regression's assumptions. Each is None where the data cannot support it."""

import numpy as np

from xlregress.stats.arrays import centred, is_constant
from xlregress.stats.distributions import chi_square_p_value, f_p_value
from xlregress.stats.normality import normality_test
from xlregress.stats.outcome import Outcome
from xlregress.stats.regression.fit import Fit

# A vector this much shorter than the one it came from is only rounding.
_NEGLIGIBLE = 1e-10


def curvature(fit: Fit) -> Outcome | None:
    """Ramsey's RESET: the F test for adding the squared fitted values to the model."""
    df = fit.df_residual - 1
    if fit.is_perfect or df < 1:
        return None
    design = fit.design
    # A flat line has no fitted values to square, but its one predictor can still bend.
    trend = design.basis[:, -1] if fit.k == 1 else design.basis @ fit.solution.weights
    square = (trend / (np.abs(trend).max() or 1.0)) ** 2
    bend = design.residuals_of(design.residuals_of(square))
    if np.linalg.norm(bend) <= _NEGLIGIBLE * np.linalg.norm(square):
        return None
    gained = bend * (bend @ fit.residuals / (bend @ bend))
    remaining = float(np.sum((fit.residuals - gained) ** 2))
    f = float(gained @ gained) * df / remaining if not fit.solution.is_noise(remaining) else np.inf
    return Outcome(f, f_p_value(f, 1, df), df)


def normality(fit: Fit) -> Outcome | None:
    """Shapiro-Wilk, or Jarque-Bera for more rows than that can take."""
    # With one degree of freedom the X values alone fix the shape of the residuals.
    if fit.df_residual < 2 or is_constant(fit.residuals):
        return None
    return normality_test(fit.residuals)


def breusch_pagan(fit: Fit) -> Outcome | None:
    """Koenker's form: n times the R² of the squared residuals on the model's terms."""
    if fit.is_perfect or fit.df_residual < 2:
        return None
    design = fit.design
    squares = (fit.residuals / fit.residual_std_err) ** 2
    variation = centred(squares)
    total = float(variation @ variation)
    if total <= _NEGLIGIBLE**2 * fit.n:
        return None
    effects = design.effects(variation)
    explained, df = float(effects @ effects), fit.k
    if not fit.intercept:
        # The squared residuals have a mean, so their own regression always needs a constant.
        constant = design.residuals_of(np.ones(fit.n))
        if constant @ constant > _NEGLIGIBLE**2 * fit.n:
            explained += float((constant @ variation) ** 2 / (constant @ constant))
        else:
            df -= 1
    statistic = fit.n * explained / total
    return Outcome(statistic, chi_square_p_value(statistic, df), df) if df else None
