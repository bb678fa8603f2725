"""One sample's centre, spread and shape, by the formulas of Excel's own functions."""

from dataclasses import dataclass
from functools import cached_property
from math import nan, sqrt

import numpy as np

from xlregress.stats.arrays import ROUNDING, Floats, Indexes, Mask, centred, is_constant
from xlregress.stats.means import Sample

MILD, EXTREME = 1.5, 3.0  # interquartile ranges beyond the quartiles


@dataclass(frozen=True, eq=False)
class Description:
    """Of at least one value. A figure that the values leave undefined is NaN."""

    values: Floats

    @property
    def n(self) -> int:
        return len(self.values)

    @cached_property
    def minimum(self) -> float:
        return float(self.values.min())

    @cached_property
    def maximum(self) -> float:
        return float(self.values.max())

    @property
    def range(self) -> float:
        return self.maximum - self.minimum

    @cached_property
    def varies(self) -> bool:
        return not is_constant(self.values)

    @cached_property
    def sample(self) -> Sample:
        """Cleared of rounding: 0.1, 0.2 and -0.3 have a mean of 0."""
        if not self.varies:
            return Sample(self.n, self.minimum, 0.0 if self.n > 1 else nan)
        found = Sample.of(self.values)
        noise = ROUNDING * float((np.abs(self.values) / self.n).sum())
        return found if abs(found.mean) > noise else Sample(self.n, 0.0, found.std_dev)

    @property
    def variance(self) -> float:
        return self.sample.std_dev * self.sample.std_dev

    @property
    def population_std_dev(self) -> float:
        return self.sample.std_dev * sqrt(1 - 1 / self.n) if self.varies else 0.0

    @property
    def population_variance(self) -> float:
        return self.population_std_dev * self.population_std_dev

    @property
    def sum(self) -> float:
        with np.errstate(over="ignore"):
            return float(self.values.sum()) if self.sample.mean else 0.0

    @property
    def sum_of_squares(self) -> float:
        with np.errstate(over="ignore"):
            return float(self.values @ self.values)

    @property
    def ssx(self) -> float:
        """The sum of squared deviations from the mean."""
        return self.population_variance * self.n

    @property
    def cv(self) -> float:
        return self.sample.std_dev / self.sample.mean if self.sample.mean else nan

    def interval(self, level: float) -> tuple[float, float]:
        return self.sample.interval(level) if self.n > 1 else (nan, nan)

    @cached_property
    def z_scores(self) -> Floats:
        """Only for values that vary."""
        return centred(self.values) / self.sample.std_dev

    @property
    def skewness(self) -> float:
        n = self.n
        if n < 3 or not self.varies:
            return nan
        return n / ((n - 1) * (n - 2)) * float(np.square(self.z_scores) @ self.z_scores)

    @property
    def kurtosis(self) -> float:
        """The excess over a normal distribution's."""
        n = self.n
        if n < 4 or not self.varies:
            return nan
        squares = np.square(self.z_scores)
        fourth = n * (n + 1) / (n - 1) * float(squares @ squares)
        return (fourth - 3 * (n - 1) ** 2) / ((n - 2) * (n - 3))

    def share_within(self, std_devs: int) -> float:
        """A value on the limit is within it."""
        if not self.varies:
            return nan
        reach = std_devs * self.sample.std_dev
        return 1 - float(self._beyond(self.sample.mean - reach, self.sample.mean + reach).mean())

    @cached_property
    def quartiles(self) -> tuple[float, float, float]:
        first, median, third = np.quantile(self.values, [0.25, 0.5, 0.75]).tolist()
        return first, median, third

    @property
    def iqr(self) -> float:
        return self.quartiles[2] - self.quartiles[0]

    @cached_property
    def modes(self) -> Floats:
        """In the order in which they first appear. There are none if no value repeats."""
        order = np.argsort(self.values)
        rising = self.values[order]
        # 0.1 + 0.2 is a repeat of 0.3.
        starts = np.flatnonzero(np.diff(rising, prepend=-np.inf) > ROUNDING * np.abs(rising))
        firsts, counts = np.minimum.reduceat(order, starts), np.diff(starts, append=len(order))
        return np.asarray(self.values[np.sort(firsts[counts == max(2, counts.max())])])

    @property
    def mode(self) -> float:
        return float(self.modes[0]) if self.modes.size else nan

    def fences(self, reach: float) -> tuple[float, float]:
        return self.quartiles[0] - reach * self.iqr, self.quartiles[2] + reach * self.iqr

    @cached_property
    def is_outlier(self) -> Mask:
        """Mild or extreme. A value on a fence is inside it."""
        return self._beyond(*self.fences(MILD))

    @cached_property
    def is_extreme(self) -> Mask:
        return self._beyond(*self.fences(EXTREME))

    @cached_property
    def outliers(self) -> Indexes:
        """Their positions, from the lowest value to the highest."""
        found = np.flatnonzero(self.is_outlier)
        return found[np.argsort(self.values[found], kind="stable")]

    def outlier_count(self, *, high: bool, extreme: bool) -> int:
        side = (self.values > self.quartiles[1]) == high
        return int((self.is_outlier & side & (self.is_extreme == extreme)).sum())

    def outlier_kind(self, position: int) -> str:
        side = "high" if self.values[position] > self.quartiles[1] else "low"
        return f"{side}, {'extreme' if self.is_extreme[position] else 'mild'}"

    def _beyond(self, low: float, high: float) -> Mask:
        slack = ROUNDING * max(abs(low), abs(high))
        return (self.values < low - slack) | (self.values > high + slack)
