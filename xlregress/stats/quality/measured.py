"""The spread of a measured process, and its capability."""

from dataclasses import dataclass
from enum import StrEnum
from math import inf, nan
from typing import Self

import numpy as np
from scipy import special

from xlregress.errors import ExcelError, InputError
from xlregress.stats.arrays import ROUNDING, Floats, Indexes, Mask
from xlregress.stats.quality.constants import c4, d2, for_sizes

_LARGEST = 1e150  # whose square still fits


class Spread(StrEnum):
    RANGE = "range"
    STD_DEV = "stdev"


@dataclass(frozen=True)
class Subgroups:
    """`values` run subgroup by subgroup. A subgroup of one has NaN for its spreads."""

    values: Floats
    sizes: Floats
    means: Floats
    ranges: Floats
    std_devs: Floats

    @classmethod
    def of(cls, values: Floats, counts: Indexes) -> Self:
        _refuse_huge(values)
        if counts.max() < 2:
            raise InputError(
                "Every subgroup has just one value. Give two or more for each, "
                "or use the individuals chart."
            )
        starts = np.cumsum(counts) - counts
        least = np.minimum.reduceat(values, starts)
        excess = values - np.repeat(least, counts)
        shifts = np.add.reduceat(excess, starts) / counts
        squares = np.add.reduceat((excess - np.repeat(shifts, counts)) ** 2, starts)
        df = np.where(counts > 1, counts - 1, nan)
        ranges = np.where(counts > 1, np.maximum.reduceat(excess, starts), nan)
        return cls(values, counts.astype(float), least + shifts, ranges, np.sqrt(squares / df))

    @classmethod
    def of_rows(cls, grid: Floats) -> Self:
        """NaN is a gap. No row may be all gaps."""
        filled = ~np.isnan(grid)
        return cls.of(grid[filled], filled.sum(axis=1))

    def values_in(self, chosen: Mask) -> Floats:
        return self.values[np.repeat(chosen, self.sizes.astype(np.intp))]

    def sigma(self, spread: Spread, chosen: Mask | slice = slice(None)) -> float:
        """The mean of each subgroup's unbiased estimate: R-bar / d2, if the sizes are equal."""
        spreads, constant = (self.ranges, d2) if spread is Spread.RANGE else (self.std_devs, c4)
        estimates = spreads[chosen] / for_sizes(constant, self.sizes[chosen])
        return _pooled(estimates, self.means[chosen], "within the subgroups")


def moving_ranges(values: Floats) -> Floats:
    """NaN for the first value."""
    _refuse_huge(values)
    return np.abs(np.diff(values, prepend=nan))


def moving_sigma(values: Floats, chosen: Mask | slice = slice(None)) -> float:
    """From the moving ranges that have both ends among the `chosen`."""
    kept = np.full(values.size, nan)
    kept[chosen] = values[chosen]
    return _pooled(moving_ranges(kept) / d2(2), values[chosen], "from one to the next")


def _refuse_huge(values: Floats) -> None:
    if np.nanmax(np.abs(values)) > _LARGEST:
        raise InputError("The values are too large. Change their units.", ExcelError.NUM)


def _pooled(estimates: Floats, levels: Floats, where: str) -> float:
    known = estimates[~np.isnan(estimates)]
    if not known.size:
        raise InputError(f"There are too few values to measure how they vary {where}.")
    if known.max() <= ROUNDING * np.abs(levels).max():
        raise InputError(
            f"The values that set the limits do not vary {where}, so sigma cannot be estimated.",
            ExcelError.NUM,
        )
    return float(known.mean())


@dataclass(frozen=True)
class Capability:
    """An index that needs a missing specification limit is NaN."""

    mean: float
    sigma: float
    lsl: float | None
    usl: float | None

    def __post_init__(self) -> None:
        if self.lsl is None and self.usl is None:
            raise InputError("Give a lower or an upper specification limit, or both.")
        if self.lsl is not None and self.usl is not None and self.lsl >= self.usl:
            raise InputError(
                "The lower specification limit must be below the upper.", ExcelError.NUM, "lsl"
            )

    @property
    def lower(self) -> float:
        return nan if self.lsl is None else (self.mean - self.lsl) / (3 * self.sigma)

    @property
    def upper(self) -> float:
        return nan if self.usl is None else (self.usl - self.mean) / (3 * self.sigma)

    @property
    def cp(self) -> float:
        return (self.lower + self.upper) / 2

    @property
    def cpk(self) -> float:
        return float(np.fmin(self.lower, self.upper))

    @property
    def expected_outside(self) -> float:
        """The share outside the specification, if the process is normal."""
        return float(np.nansum(special.ndtr([-3 * self.lower, -3 * self.upper])))

    def count_outside(self, values: Floats) -> int:
        low, high = -inf if self.lsl is None else self.lsl, inf if self.usl is None else self.usl
        return int(np.count_nonzero((values < low) | (values > high)))

    def overall(self, values: Floats) -> "Capability":
        """Pp and Ppk: by the values' own mean and standard deviation."""
        spread = float(values.std(ddof=1)) if np.ptp(values) else nan
        return Capability(float(values.mean()), spread, self.lsl, self.usl)
