"""Which rows of a fit are unusual."""

from functools import cached_property
from math import sqrt
from typing import NamedTuple

import numpy as np

from xlregress.stats.arrays import Floats, Mask
from xlregress.stats.regression.fit import Fit

# A value exactly on a threshold, as in a balanced design, must not be decided by its last bit.
_TIE = 1e-12


class Thresholds(NamedTuple):
    leverage: float
    cooks_distance: float
    dffits: float
    residual: float = 2.0
    outlier: float = 3.0


def over(values: Floats, limit: float) -> Mask:
    return np.abs(values) > limit * (1 + _TIE)


def at_least(values: Floats, limit: float) -> Mask:
    return np.abs(values) >= limit * (1 - _TIE)


class UnusualRows:
    """`factor` multiplies the limits of the residual and the leverage."""

    def __init__(self, fit: Fit, factor: float = 1.0) -> None:
        self.fit, self.factor = fit, factor

    @cached_property
    def limits(self) -> Thresholds:
        n, k = self.fit.n, self.fit.k
        return Thresholds(2 * (k + self.fit.intercept) / n, 4 / n, 2 * sqrt(k / n))

    @cached_property
    def large_residual(self) -> Mask:
        return at_least(self.fit.standardized_residuals, self.factor * self.limits.residual)

    @cached_property
    def outlier(self) -> Mask:
        return at_least(self.fit.standardized_residuals, self.factor * self.limits.outlier)

    @cached_property
    def full_leverage(self) -> Mask:
        return at_least(self.fit.leverage, 1)

    @cached_property
    def high_leverage(self) -> Mask:
        return over(self.fit.leverage, self.factor * self.limits.leverage) | self.full_leverage

    @cached_property
    def unusual(self) -> Mask:
        return self.large_residual | self.high_leverage
