"""The Durbin-Watson test, from the statistic's distribution for this very design."""

from math import nan, sqrt

import numpy as np
from scipy import special

from xlregress.stats.alternative import Alternative
from xlregress.stats.arrays import Floats
from xlregress.stats.distributions import z_p_value
from xlregress.stats.outcome import Outcome
from xlregress.stats.regression.fit import Fit

EXACT_ROWS = 500


def durbin_watson_statistic(fit: Fit) -> float:
    if fit.is_perfect:
        return nan
    steps = np.diff(fit.residuals)
    return float(steps @ steps) / fit.ss_residual


def durbin_watson(fit: Fit) -> Outcome | None:
    """Two-sided. Exact up to EXACT_ROWS rows; beyond, normal with the exact mean and variance."""
    if fit.is_perfect or fit.df_residual < 2:
        return None
    statistic = durbin_watson_statistic(fit)
    orthonormal = fit.design.basis @ fit.design.root
    if fit.n > EXACT_ROWS:
        mean, variance = _moments(orthonormal)
        return Outcome(statistic, z_p_value((statistic - mean) / sqrt(variance)))
    weights = _eigenvalues(orthonormal) - statistic
    weights[np.abs(weights) < 1e-13] = 0.0
    if not weights.any():
        return None
    smaller = _chance_negative(weights if weights.sum() > 0 else -weights)
    return Outcome(statistic, Alternative.TWO_SIDED.p_value(smaller, 1 - smaller))


def _eigenvalues(orthonormal: Floats) -> Floats:
    """Those of the sum of squared steps, as a quadratic form on the space of residuals."""
    residual_space = np.linalg.qr(orthonormal, mode="complete")[0][:, orthonormal.shape[1] :]
    steps = np.diff(residual_space, axis=0)
    return np.asarray(np.linalg.eigvalsh(steps.T @ steps), dtype=np.float64)


def _moments(orthonormal: Floats) -> tuple[float, float]:
    """Durbin and Watson (1971)."""
    n, count = orthonormal.shape
    df = n - count
    steps = np.diff(orthonormal, axis=0)
    cross = steps.T @ steps
    bends = np.diff(steps, axis=0)
    bend_squares = np.einsum("ij,ij->", bends, bends) + steps[0] @ steps[0] + steps[-1] @ steps[-1]
    trace = 2 * (n - 1) - np.trace(cross)
    square_trace = 2 * (3 * n - 4) - 2 * bend_squares + np.sum(cross * cross)
    mean = trace / df
    return float(mean), float(2 * (square_trace - trace * mean) / (df * (df + 2)))


def _chance_negative(weights: Floats) -> float:
    """P(sum of weights times independent chi-square(1) variables < 0).

    The moment generating function is inverted along a line through the saddle point, where the
    integrand barely oscillates, so even a tiny probability keeps its relative accuracy.
    """
    if weights.min() >= 0:
        return 0.0
    # The saddle lies between 0 and the first pole. It need only be found roughly.
    tilts = special.expit(np.linspace(-12, 12, 97)) / (2 * -weights.min())
    heights = -np.log1p(2 * np.outer(tilts, weights)).sum(axis=1) / 2 - np.log(tilts)
    tilt = tilts[heights.argmin()]
    rates = 2 * weights / (1 + 2 * tilt * weights)
    width = 1 / sqrt(rates @ rates / 2 + tilt**-2)
    # With t = width * sinh(u), the trapezoid rule converges geometrically.
    step = 0.125
    u = np.arange(step / 2, 40, step)
    t = width * np.sinh(u)
    slopes = np.outer(t, rates)
    size = np.exp(-np.log1p(slopes * slopes).sum(axis=1) / 4) / np.hypot(1, t / tilt)
    phase = np.arctan(slopes).sum(axis=1) / 2 + np.arctan(t / tilt)
    integral = step * width * np.sum(size * np.cos(phase) * np.cosh(u))
    return float(np.exp(heights.min()) * integral / np.pi)
