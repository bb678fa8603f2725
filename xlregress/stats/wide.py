"""Double-double arithmetic: about 30 digits from pairs of float64, the same on every platform."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from xlregress.stats.arrays import Floats


@dataclass(slots=True)
class Wide:
    """The unrounded sum `high + low`, where `high` is the nearest float64."""

    high: Floats
    low: Floats

    @classmethod
    def of(cls, values: Floats) -> Self:
        return cls(values, np.zeros_like(values))

    @classmethod
    def sum(cls, first: Floats, second: Floats | float) -> Self:
        """Knuth's error-free addition."""
        total = first + second
        share = total - first
        return cls(total, (first - (total - share)) + (second - share))

    @property
    def transposed(self) -> "Wide":
        return Wide(self.high.T, self.low.T)

    def __getitem__(self, index: Any) -> "Wide":
        return Wide(self.high[index], self.low[index])

    def __neg__(self) -> "Wide":
        return Wide(-self.high, -self.low)

    def __add__(self, other: "Wide") -> "Wide":
        leading = Wide.sum(self.high, other.high)
        return Wide.sum(leading.high, leading.low + self.low + other.low)

    def __mul__(self, other: "Wide") -> "Wide":
        """Dekker's product, element by element."""
        product = self.high * other.high
        top, bottom = halves(self.high)
        other_top, other_bottom = halves(other.high)
        error = top * other_top - product + top * other_bottom + bottom * other_top
        error += bottom * other_bottom + (self.high * other.low + self.low * other.high)
        return Wide.sum(product, error)

    def __matmul__(self, other: "Wide") -> "Wide":
        """Ozaki's matrix product: slices with so few bits that BLAS multiplies them exactly."""
        bits = (53 - self.high.shape[1].bit_length()) // 2
        balance = power_of_two(np.abs(other.high).max(axis=1))
        left = Wide(self.high * balance, self.low * balance)
        right = Wide(other.high / balance[:, None], other.low / balance[:, None])
        left_1, left_2, left_rest = _slices(left, bits, axis=1)
        right_1, right_2, right_rest = _slices(right, bits, axis=0)
        rest = left_1 @ right_rest + left_2 @ (right_2 + right_rest) + left_rest @ right.high
        middle = Wide.sum(left_1 @ right_2, left_2 @ right_1)
        leading = Wide.sum(left_1 @ right_1, middle.high)
        return Wide.sum(leading.high, leading.low + middle.low + rest)


def power_of_two(size: Floats) -> Floats:
    """The power of two just above each size, or 1 for zero. Scaling by it is exact."""
    return np.asarray(np.ldexp(1.0, np.frexp(size)[1]))


def halves(values: Floats) -> tuple[Floats, Floats]:
    """Two parts of 26 bits each."""
    spread = values * (2.0**27 + 1)
    top = spread - (spread - values)
    return top, values - top


def _slices(matrix: Wide, bits: int, axis: int) -> tuple[Floats, Floats, Floats]:
    """Two leading slices of `bits` bits on a grid shared along `axis`, and what remains."""
    grid = (
        power_of_two(np.abs(matrix.high).max(axis=axis, keepdims=True)) * 1.5 * 2.0 ** (52 - bits)
    )
    first = (matrix.high + grid) - grid
    rest = matrix.high - first
    grid *= 2.0**-bits
    second = (rest + grid) - grid
    rest -= second
    rest += matrix.low
    return first, second, rest
