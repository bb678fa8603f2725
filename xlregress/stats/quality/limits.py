"""Three-sigma limits for each kind of chart, and the Western Electric rules."""

from dataclasses import dataclass
from math import inf
from typing import NamedTuple

import numpy as np

from xlregress.stats.arrays import ROUNDING, Floats, Mask
from xlregress.stats.quality.constants import c4, c5, d2, d3, for_sizes


class Rule(NamedTuple):
    """`needed` of the last `window` points lie more than `sigmas` to one side."""

    needed: int
    window: int
    sigmas: int


RULES = (Rule(1, 1, 3), Rule(2, 3, 2), Rule(4, 5, 1), Rule(8, 8, 0))


@dataclass(frozen=True)
class Limits:
    """An entry for each sample. The limits stop at `floor` and `ceiling`."""

    center: Floats
    std_err: Floats
    floor: float = 0.0
    ceiling: Floats | float = inf

    @property
    def lower(self) -> Floats:
        lower = self.center - 3 * self.std_err
        is_noise = np.abs(lower) <= ROUNDING * self.std_err
        return np.maximum(np.where(is_noise, 0.0, lower), self.floor)

    @property
    def upper(self) -> Floats:
        return np.minimum(self.center + 3 * self.std_err, self.ceiling)

    def times(self, sizes: Floats) -> "Limits":
        """From shares or rates to counts."""
        return Limits(self.center * sizes, self.std_err * sizes, self.floor, self.ceiling * sizes)

    def broken(self, values: Floats, rule: Rule) -> Mask:
        """The points that complete the rule's pattern. A point on a line is not beyond it."""
        rounding = ROUNDING * (np.abs(self.center) + 3 * self.std_err)
        reach, found = rule.sigmas * self.std_err + rounding, np.zeros(values.size, dtype=bool)
        for side in (1, -1):
            beyond = side * (values - self.center) > reach
            recent = np.convolve(beyond, np.ones(rule.window))[: values.size]
            found |= beyond & (recent >= rule.needed)
        return found


def mean_limits(mean: float, sigma: float, sizes: Floats) -> Limits:
    return Limits(np.full(sizes.size, mean), sigma / np.sqrt(sizes), -inf)


def range_limits(sigma: float, sizes: Floats) -> Limits:
    return Limits(sigma * for_sizes(d2, sizes), sigma * for_sizes(d3, sizes))


def std_dev_limits(sigma: float, sizes: Floats) -> Limits:
    return Limits(sigma * for_sizes(c4, sizes), sigma * for_sizes(c5, sizes))


def proportion_limits(share: float, sizes: Floats) -> Limits:
    return Limits(np.full(sizes.size, share), np.sqrt(share * (1 - share) / sizes), ceiling=1.0)


def rate_limits(rate: float, sizes: Floats) -> Limits:
    return Limits(np.full(sizes.size, rate), np.sqrt(rate / sizes))
