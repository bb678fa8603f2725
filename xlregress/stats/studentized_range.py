"""The studentized range of k means, for whole arrays at once and accurate far into the tail.

Its tail is that of one pair, which is Student's t, times a factor between 1 and the number of
pairs. Only that smooth factor is integrated, so a tiny tail keeps its relative accuracy.
"""

from functools import lru_cache
from math import ceil, sqrt

import numpy as np
from numpy.polynomial import chebyshev
from numpy.typing import ArrayLike
from scipy import special

from xlregress.stats.arrays import Floats

_WIDEST = 24  # beyond this range, the factor is the number of pairs
_PIECES_PER_UNIT, _DEGREE = 2, 12
_DEPTH = 45.0  # the integrand is followed until its logarithm has fallen by this much
_ROOT_2 = sqrt(2)


def range_p_value(q: ArrayLike, groups: int, df: ArrayLike) -> Floats:
    """The area above `q`. There may be one `df`, or one for each `q`."""
    q, df = np.asarray(q, float), np.asarray(df, float)
    one_pair = 2 * special.stdtr(df, -q / _ROOT_2)
    return np.asarray(np.minimum(one_pair * _factor(np.minimum(q, 1e100), groups, df), 1.0))


def range_critical(alpha: float, groups: int, df: ArrayLike) -> Floats:
    """The value with `alpha` above it, by the secant method from Bonferroni's upper bound."""
    df = np.asarray(df, float)

    def excess(log_q: Floats) -> Floats:
        return np.log(range_p_value(np.exp(log_q), groups, df) / alpha)

    log_q = np.log(-_ROOT_2 * special.stdtrit(df, alpha / (groups * (groups - 1))))
    step, before = np.full(df.shape, -1e-3), excess(log_q + 1e-3)
    for _ in range(40):
        now = excess(log_q)
        is_open = np.abs(step) > 1e-10
        if not is_open.any():
            break
        step = np.divide(step * now, before - now, out=np.zeros(df.shape), where=is_open)
        log_q, before = log_q + step, now
    return np.asarray(np.exp(log_q))


def _factor(q: Floats, groups: int, df: Floats) -> Floats:
    """The known-sigma factor, averaged over log(s / sigma) by the trapezoid rule."""
    q, df = q[..., None], df[..., None]
    reach = np.sqrt(_DEPTH / df)
    left, right = reach + _DEPTH / df, np.minimum(reach, 2.5)
    count = ceil(np.max((left + right) / np.minimum(0.04, 0.35 / np.sqrt(df))))
    peak = -np.log1p(q * q / (2 * df)) / 2
    log_s = peak - left + (left + right) * np.linspace(0, 1, count)
    width = q * np.exp(log_s)
    log_weight = df * (log_s - np.expm1(2 * log_s) / 2) + special.log_ndtr(-width / _ROOT_2)
    weight = special.softmax(log_weight, axis=-1)
    return np.asarray((weight * _known_sigma_factor(width, groups)).sum(axis=-1))


def _known_sigma_factor(width: Floats, groups: int) -> Floats:
    place = np.minimum(width, _WIDEST - 1e-9) * _PIECES_PER_UNIT
    piece = place.astype(np.intp)
    within, logarithm = 2 * (place - piece) - 1, np.zeros_like(place)
    for coefficients in _pieces(groups):
        logarithm = logarithm * within + coefficients[piece]
    return np.asarray(np.exp(logarithm))


@lru_cache(maxsize=64)
def _pieces(groups: int) -> Floats:
    """Polynomials for the logarithm of the factor: a column each, the highest power first."""
    nodes = chebyshev.chebpts1(_DEGREE + 1)
    width = (np.arange(_WIDEST * _PIECES_PER_UNIT) + (nodes[:, None] + 1) / 2) / _PIECES_PER_UNIT
    step = 0.125
    largest = width[..., None] / 2 + np.arange(-8, 9, step)
    below = special.ndtr(largest)
    far_below = special.ndtr(largest - width[..., None]) / below
    any_far_below = -np.expm1(special.xlog1py(groups - 1, -np.minimum(far_below, 1)))
    density = groups * np.exp(-largest * largest / 2) / sqrt(2 * np.pi) * below ** (groups - 1)
    tail = step * (density * any_far_below).sum(axis=-1)
    return np.asarray(np.linalg.solve(np.vander(nodes), np.log(tail / special.erfc(width / 2))))
