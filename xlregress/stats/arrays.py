"""The array types that statistics take and return."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Mask: TypeAlias = NDArray[np.bool_]
Indexes: TypeAlias = NDArray[np.intp]

# The relative error of a number that was saved with Excel's 15 digits.
ROUNDING = 4e-15


def row_blocks(count: int, size: int = 4096) -> list[slice]:
    """Runs of rows small enough that their temporaries stay in the processor's cache."""
    if 0 < count <= size:
        return [slice(0, count)]
    return [slice(start, start + size) for start in range(0, count, size)]


def is_constant(values: Floats) -> bool:
    """True also where the values differ only by rounding, as 0.1 + 0.2 and 0.3 do."""
    low, high = float(values.min()), float(values.max())
    return high - low <= ROUNDING * max(abs(low), abs(high))


def without_noise(values: Floats, scale: Floats | float) -> Floats:
    """Zero wherever a value is only rounding, beside the `scale` of what it was worked out from."""
    return np.where(np.abs(values) <= ROUNDING * scale, 0.0, values)


def centred(values: Floats) -> Floats:
    """Deviations from the mean. The second pass removes the first mean's own rounding."""
    deviations = values - values.mean(axis=0)
    deviations -= deviations.mean(axis=0)
    return np.asarray(deviations)
