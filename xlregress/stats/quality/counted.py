"""Counts of defective items, or of defects, in samples of known size."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from xlregress.errors import ExcelError, InputError
from xlregress.stats.arrays import Floats, Mask

# Names a sample's cell in a message.
Place: TypeAlias = Callable[[int], str]


def _refuse(bad: Mask, values: Floats, place: Place, why: str) -> None:
    if bad.any():
        at = int(bad.argmax())
        raise InputError(f"{values[at]:.15g} in {place(at)} {why}.", ExcelError.NUM)


def _is_fractional(values: Floats) -> Mask:
    return ~np.isclose(values, np.round(values), rtol=1e-12, atol=1e-12)


def are_proportions(values: Floats) -> bool:
    return bool(values.max() <= 1 and _is_fractional(values).any())


def defect_counts(values: Floats, sizes: Floats, place: Place, size_place: Place) -> Floats:
    _refuse(sizes <= 0, sizes, size_place, "is not a sample size: it must be more than 0")
    _refuse(
        (values < 0) | _is_fractional(values), values, place, "is not a count, such as 0, 1 or 2"
    )
    return np.round(values)


def defective_counts(values: Floats, sizes: Floats, place: Place, size_place: Place) -> Floats:
    """`values` are counts, or else all proportions."""
    unfit = (sizes < 1) | _is_fractional(sizes)
    _refuse(unfit, sizes, size_place, "is not a sample size: it must be a whole number from 1")
    if are_proportions(values):
        _refuse(values < 0, values, place, "is not a proportion")
        return values * sizes
    counts = defect_counts(values, sizes, place, size_place)
    _refuse(counts > sizes, values, place, "is more than the size of its sample")
    return counts


def pooled_rate(counts: Floats, sizes: Floats) -> float:
    if not counts.any():
        raise InputError(
            "Every count that sets the limits is 0, so the limits would have no width.",
            ExcelError.NUM,
        )
    return float(counts.sum() / sizes.sum())


def pooled_share(counts: Floats, sizes: Floats) -> float:
    if (counts == sizes).all():
        raise InputError(
            "Every item that sets the limits is defective, so the limits would have no width.",
            ExcelError.NUM,
        )
    return pooled_rate(counts, sizes)
