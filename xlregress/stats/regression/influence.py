"""How much each row sways a fit."""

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
    # In place from here, since with many rows a fresh array costs more than its arithmetic.
    odds = design.leverage / slack
    standardized = np.divide(residuals, np.sqrt(slack, out=slack), out=slack)
    deleted = np.divide(standardized, np.sqrt(sse_without, out=sse_without), out=sse_without)
    deleted *= sqrt(df - 1)
    standardized /= sqrt(sse / df)
    cooks_distance = standardized * standardized
    cooks_distance *= odds
    cooks_distance /= float(count)
    dffits = np.multiply(deleted, np.sqrt(odds, out=odds), out=odds)
    return Influence(standardized, deleted, cooks_distance, dffits, left_out)


def _one_minus_leverage(design: Design) -> Floats:
    """NaN at leverage 1. Near it, h(1 - h) is the sum of the row's other squared hat values."""
    slack = 1.0 - design.leverage
    for row in (slack < _CANCELLATION).nonzero()[0].tolist():
        others = design.hat_column(row)
        others[row] = 0.0
        exact = others @ others / design.leverage[row]
        slack[row] = exact if exact > 1e-24 else np.nan
    return slack
