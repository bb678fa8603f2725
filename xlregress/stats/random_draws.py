"""Seeded random numbers and samples.

They come from `RandomState`, whose stream NumPy has frozen, so a stored seed outlives upgrades.
"""

from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from enum import StrEnum
from typing import Self

import numpy as np

from xlregress.errors import ExcelError, InputError
from xlregress.stats.arrays import Floats, Indexes

LARGEST_SEED = 2**32 - 1


class Shape(StrEnum):
    UNIFORM = "uniform"
    NORMAL = "normal"
    EXPONENTIAL = "exponential"


DEFAULTS = {
    Shape.UNIFORM: {"minimum": 0.0, "maximum": 1.0},
    Shape.NORMAL: {"mean": 0.0, "sd": 1.0},
    Shape.EXPONENTIAL: {"mean": 1.0},
}


@dataclass(frozen=True)
class Source:
    """A distribution, with its parameters as `DEFAULTS` names them."""

    shape: Shape
    parameters: dict[str, float]

    @classmethod
    def of(cls, shape: Shape, **given: float | None) -> Self:
        stated = {name: value for name, value in given.items() if value is not None}
        if foreign := [name for name in stated if name not in DEFAULTS[shape]]:
            raise InputError(
                f"The {shape} distribution is set by its {' and '.join(DEFAULTS[shape])}. "
                f"Clear the {foreign[0]}, or choose another distribution.",
                field=foreign[0],
            )
        own = DEFAULTS[shape] | stated
        if shape is Shape.UNIFORM and own["minimum"] >= own["maximum"]:
            raise InputError("The maximum must be above the minimum.", ExcelError.NUM, "maximum")
        scale = {Shape.NORMAL: "sd", Shape.EXPONENTIAL: "mean"}.get(shape)
        if scale and own[scale] <= 0:
            raise InputError(f"The {scale} must be more than 0.", ExcelError.NUM, scale)
        if huge := [name for name, value in own.items() if abs(value) > 1e290]:
            raise InputError(f"The {huge[0]} is too large.", ExcelError.NUM, huge[0])
        return cls(shape, own)

    def draw(self, seed: int, n: int, samples: int = 1, decimals: int | None = None) -> Floats:
        """A row for each sample. Asking for more samples leaves the earlier ones as they were."""
        from scipy.special import ndtri

        shares, own = np.random.RandomState(seed).random_sample((samples, n)), self.parameters
        if self.shape is Shape.UNIFORM:
            return _uniform(shares, own["minimum"], own["maximum"], decimals)
        if self.shape is Shape.NORMAL:
            values = own["mean"] + own["sd"] * ndtri(shares)
        else:
            values = -own["mean"] * np.log1p(-shares)
        return np.asarray(values if decimals is None else values.round(decimals) + 0.0)


def _uniform(shares: Floats, low: float, high: float, decimals: int | None) -> Floats:
    if decimals is None:
        return low + (high - low) * shares
    # Rounding would give each end only half its chance, and so load a die.
    first = int(Decimal(repr(low)).scaleb(decimals).to_integral_value(ROUND_CEILING))
    last = int(Decimal(repr(high)).scaleb(decimals).to_integral_value(ROUND_FLOOR))
    if last <= first:
        raise InputError(
            "There are too few decimal places for values to vary from the minimum to the maximum.",
            ExcelError.NUM,
            "decimals",
        )
    return np.asarray((float(first) + np.floor(shares * float(last - first + 1))) / 10**decimals)


def sample_positions(seed: int, size: int, population: int, with_replacement: bool) -> Indexes:
    """In the order drawn."""
    if size > population and not with_replacement:
        raise InputError(
            f"You cannot sample {size:,} of {population:,} rows without replacement.",
            ExcelError.NUM,
            "sample_size",
        )
    shares = np.random.RandomState(seed).random_sample(size if with_replacement else population)
    if with_replacement:
        return (shares * population).astype(np.intp)
    return np.argsort(shares, kind="stable")[:size]
