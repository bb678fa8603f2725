"""Continuous distributions, each a standard one that is moved and stretched."""

import math
from dataclasses import dataclass

import numpy as np

from xlregress.errors import ExcelError, InputError
from xlregress.stats.arrays import Floats
from xlregress.stats.reference import ChiSquare, FisherF, Normal, Reference, StudentT

# A strip with less than this share of its tail would lose its digits in a subtraction.
_THIN = 1e-5


@dataclass(frozen=True)
class _UnitUniform(Reference):
    symbol, lowest = "u", 0.0

    def below(self, x: float) -> float:
        return min(x, 1.0)

    def above(self, x: float) -> float:
        return 1 - self.below(x)

    def with_above(self, tail: float) -> float:
        return 1 - tail

    def with_below(self, tail: float) -> float:
        return tail

    def density(self, x: Floats) -> Floats:
        return np.ones_like(x)


@dataclass(frozen=True)
class Continuous:
    """A mean or a variance is NaN where the distribution has none."""

    standard: Reference
    standard_mean: float
    standard_variance: float
    location: float = 0.0
    scale: float = 1.0
    highest: float = math.inf

    @property
    def lowest(self) -> float:
        return self.location + self.standard.lowest

    @property
    def mean(self) -> float:
        return self.location + self.scale * self.standard_mean

    @property
    def sd(self) -> float:
        return self.scale * math.sqrt(self.standard_variance)

    def standardized(self, x: float) -> float:
        return max((x - self.location) / self.scale, self.standard.lowest)

    def below(self, x: float) -> float:
        return self.standard.below(self.standardized(x))

    def above(self, x: float) -> float:
        return self.standard.above(self.standardized(x))

    def between(self, low: float, high: float) -> float:
        tail, beyond = min((self.below(high), self.below(low)), (self.above(low), self.above(high)))
        if low < high and tail - beyond < tail * _THIN:  # Simpson's rule
            heights = self.density(np.linspace(low, high, 3))
            return float(heights @ np.array([1, 4, 1])) * (high - low) / 6
        return tail - beyond

    def density(self, x: Floats) -> Floats:
        """For values from `lowest` to `highest`."""
        return self.standard.density((x - self.location) / self.scale) / self.scale

    def with_below(self, area: float) -> float:
        if area > 0.5:
            return self.with_above(1 - area)
        return self.location + self.scale * self.standard.with_below(area)

    def with_above(self, area: float) -> float:
        if area > 0.5:
            return self.with_below(1 - area)
        return self.location + self.scale * self.standard.with_above(area)

    def can_invert(self, tail: float, is_upper: bool) -> bool:
        """False where the answer is beyond floating point, and SciPy gives its nearest instead."""
        standard = self.standard
        if is_upper:
            found = standard.above(standard.with_above(tail))
        else:
            found = standard.below(standard.with_below(tail))
        return math.isclose(found, tail, rel_tol=1e-5)


def normal(mean: float, sd: float) -> Continuous:
    return Continuous(Normal(), 0, 1, mean, sd)


def student_t(df: float) -> Continuous:
    return Continuous(
        StudentT(df), 0 if df > 1 else math.nan, df / (df - 2) if df > 2 else math.nan
    )


def chi_square(df: float) -> Continuous:
    return Continuous(ChiSquare(df), df, 2 * df)


def fisher_f(df1: float, df2: float) -> Continuous:
    mean = df2 / (df2 - 2) if df2 > 2 else math.nan
    variance = 2 * mean**2 * (df1 + df2 - 2) / (df1 * (df2 - 4)) if df2 > 4 else math.nan
    return Continuous(FisherF(df1, df2), mean, variance)


def exponential(mean: float) -> Continuous:
    return Continuous(ChiSquare(2), 2, 4, scale=mean / 2)


def uniform(minimum: float, maximum: float) -> Continuous:
    if maximum <= minimum:
        raise InputError("The maximum must be more than the minimum.", ExcelError.NUM, "maximum")
    return Continuous(_UnitUniform(), 1 / 2, 1 / 12, minimum, maximum - minimum, maximum)
