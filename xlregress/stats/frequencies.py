"""Counts in classes or categories, with their shares and running totals."""

from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from xlregress.stats.arrays import Floats


@dataclass(frozen=True)
class Frequencies:
    counts: Floats | NDArray[np.int64]

    @property
    def cumulative(self) -> Floats:
        return np.cumsum(self.counts, dtype=float)

    @property
    def total(self) -> float:
        return float(self.cumulative[-1])

    @property
    def shares(self) -> Floats:
        return np.asarray(self.counts / self.total)

    @property
    def cumulative_shares(self) -> Floats:
        return self.cumulative / self.total


@dataclass(frozen=True)
class Classes:
    """Intervals between rising `edges`. An open class at either end has an infinite limit."""

    edges: Floats

    @property
    def _limits(self) -> list[tuple[Decimal, Decimal]]:
        """In decimal, so that the class from 0.2 to 0.3 is exactly 0.1 wide."""
        return list(pairwise(Decimal(repr(edge)) for edge in self.edges.tolist()))

    @property
    def widths(self) -> Floats:
        return np.array([float(upper - lower) for lower, upper in self._limits])

    @property
    def midpoints(self) -> Floats:
        return np.array([float((lower + upper) / 2) for lower, upper in self._limits])

    @property
    def closed(self) -> slice:
        """The classes that have both limits."""
        return slice(int(np.isinf(self.edges[0])), -1 if np.isinf(self.edges[-1]) else None)

    @property
    def is_even(self) -> bool:
        widths = self.widths[self.closed]
        return bool(np.allclose(widths, widths[0], rtol=1e-6, atol=0))
