"""A 2 by 2 table of counts: Fisher's exact test, the odds ratio and the relative risk.

A table is [[a, b], [c, d]]: a row for each group, with its successes first.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from xlregress.stats.alternative import Alternative
from xlregress.stats.discrete import Hypergeometric
from xlregress.stats.distributions import z_for


def _counts(table: ArrayLike) -> list[float]:
    return [float(count) for count in np.asarray(table, dtype=float).reshape(4)]


def fisher_exact(table: ArrayLike, alternative: Alternative = Alternative.TWO_SIDED) -> float:
    """The p-value, for whole counts. "Greater" means an odds ratio above 1."""
    a, b, c, d = map(round, _counts(table))
    if not (a + b and a + c and c + d and b + d):
        return 1.0
    return Hypergeometric(a + b + c + d, a + b, a + c).p_value(a, alternative)


def odds_ratio(table: ArrayLike, level: float = 0.95) -> tuple[float, float, float]:
    """ad/bc and Woolf's limits. With an empty cell the limits are NaN."""
    a, b, c, d = cells = _counts(table)
    variance = sum(1 / cell for cell in cells) if all(cells) else math.nan
    return _ratio(a * d, b * c, variance, level)


def relative_risk(table: ArrayLike, level: float = 0.95) -> tuple[float, float, float]:
    """Row 1's share of successes over row 2's, and Katz's limits, which can be NaN."""
    a, b, c, d = _counts(table)
    variance = b / (a * (a + b)) + d / (c * (c + d)) if a and c and (b or d) else math.nan
    return _ratio(a * (c + d), c * (a + b), variance, level)


def _ratio(
    top: float, bottom: float, log_variance: float, level: float
) -> tuple[float, float, float]:
    if not bottom:
        return math.inf if top else math.nan, math.nan, math.nan
    estimate = top / bottom
    with np.errstate(over="ignore"):
        factor = float(np.exp(z_for(level) * math.sqrt(log_variance)))
    return estimate, estimate / factor, estimate * factor
