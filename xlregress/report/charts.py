"""Round numbers for charts: histogram classes, and the steps along an axis."""

import math
from decimal import Decimal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from xlregress.report.styles import exponent

# Values that differ by less than this share of their size are taken as the same.
RESOLUTION = 1e-13
# How near to a limit a value must be to lie on it, as a share of the class width.
_ON_LIMIT = 1e-9
# But however wide the classes are, a cent short of a limit is short of it.
_WIDEST_HAIR = 1e-7


def _round_step(wanted: float) -> Decimal:
    """The nearest of 1, 2 or 5 times a power of ten."""
    steps = (Decimal(digit).scaleb(exponent(wanted)) for digit in (1, 2, 5, 10))
    return min(steps, key=lambda step: abs(math.log(float(step) / wanted))).normalize()


def round_steps(low: float, high: float, count: float) -> tuple[Decimal, int, int]:
    """A round step that cuts a span into about `count` parts, and the multiples that enclose it."""
    size = max(abs(low), abs(high))
    spread = high - low if high - low > size * RESOLUTION else size or 1.0
    step = _round_step(max(spread / count, 1e-300))
    first = math.floor(low / float(step) + _ON_LIMIT)
    return step, first, max(first + 1, math.ceil(high / float(step) - _ON_LIMIT))


def _lifted(values: NDArray[np.float64], width: float) -> NDArray[np.float64]:
    """Raised by a hair, so that 0.7 - 0.4 is not below 0.3."""
    noise = np.minimum(np.abs(values) * 4 * np.finfo(float).eps, width / 100)
    return np.asarray(values + np.maximum(min(width * _ON_LIMIT, _WIDEST_HAIR), noise))


def round_width(values: NDArray[np.float64]) -> Decimal:
    """A width that gives about as many classes as Sturges' rule. Whole numbers get at least 1."""
    step = round_steps(values.min(), values.max(), math.log2(values.size) + 1)[0]
    return Decimal(1) if step < 1 and not (values % 1).any() else step


def round_edges(values: ArrayLike, width: Decimal | None = None) -> NDArray[np.float64]:
    """Class limits that are multiples of a width, round by default. The last tops every value."""
    data = np.asarray(values, dtype=float)
    ends, step = np.array([data.min(), data.max()]), width or round_width(data)
    first, last = (math.floor(end / float(step)) for end in ends)
    edges = np.array([float(step * multiple) for multiple in range(first - 1, last + 3)])
    lowest, highest = np.searchsorted(edges, _lifted(ends, float(step)), side="right")
    return edges[lowest - 1 : highest + 1]


def class_numbers(values: ArrayLike, edges: ArrayLike) -> NDArray[np.intp]:
    """How many limits each value has reached. A class includes its lower limit, not its upper."""
    limits = np.asarray(edges, dtype=float)
    lifted = _lifted(np.asarray(values, dtype=float), float(np.diff(limits).min()))
    return np.searchsorted(limits, lifted, side="right")


def tally(values: ArrayLike, edges: ArrayLike) -> NDArray[np.int64]:
    """How many values lie below the first limit, in each class, and from the last limit up."""
    return np.bincount(class_numbers(values, edges), minlength=np.size(edges) + 1).astype(np.int64)


def histogram_counts(values: ArrayLike, edges: ArrayLike) -> NDArray[np.int64]:
    """How many values each class holds."""
    return tally(values, edges)[1:-1]
