"""How much each row sways a fit, and the usual thresholds for calling it unusual."""

from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

import numpy as np

from xlregress.stats.arrays import Floats
from xlregress.stats.regression.design import Design
from xlregress.stats.regression.solve import Solution

# Subtracting nearly equal numbers loses digits; beyond three, take the longer way.
_CANCELLATION = 1e-3


class Influence(NamedTuple):
    """NaN marks what is undefined: at leverage 1, in a perfect fit, or with no df to spare.

    A deleted residual is infinite where the other rows fit perfectly.
    """

    standardized: Floats
    deleted: Floats
    cooks_distance: Floats
    dffits: Floats
    left_out: Floats


@dataclass(frozen=True)
class Thresholds:
    leverage: float
    cooks_distance: float
    dffits: float
    residual: float = 2.0
    outlier: float = 3.0


def thresholds(n: int, k: int, intercept: bool) -> Thresholds:
    return Thresholds(2 * (k + intercept) / n, 4 / n, 2 * sqrt(k / n))


@np.errstate(divide="ignore", invalid="ignore")
def influence(design: Design, solution: Solution) -> Influence:
    residuals, sse = solution.residuals, solution.ss_residual
    count = design.basis.shape[1]
    df = len(residuals) - count
    slack = _one_minus_leverage(design)
    left_out = residuals / slack
    sse_without = sse - residuals * left_out
    if df == 1:
        sse_without[:] = np.nan
    elif sse:
        for row in (sse_without < _CANCELLATION * sse).nonzero()[0].tolist():
            others = residuals + design.hat_column(row) * left_out[row]
            others[row] = 0.0
            remaining = others @ others
            # High leverage magnifies the rounding too.
            sse_without[row] = 0.0 if solution.is_noise(remaining * slack[row]) else remaining
    adjusted = residuals / np.sqrt(slack)
    standardized = adjusted / sqrt(sse / df)
    deleted = adjusted / np.sqrt(sse_without / (df - 1.0))
    odds = design.leverage / slack
    return Influence(
        standardized,
        deleted,
        standardized * standardized * odds / float(count),
        deleted * np.sqrt(odds),
        left_out,
    )


def _one_minus_leverage(design: Design) -> Floats:
    """NaN at leverage 1. Near it, h(1 - h) is the sum of the row's other squared hat values."""
    slack = 1.0 - design.leverage
    for row in (slack < _CANCELLATION).nonzero()[0].tolist():
        others = design.hat_column(row)
        others[row] = 0.0
        exact = others @ others / design.leverage[row]
        slack[row] = exact if exact > 1e-24 else np.nan
    return slack
