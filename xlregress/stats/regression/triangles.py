"""The upper triangles of Householder QR."""

from collections.abc import Iterable

import numpy as np

from xlregress.stats.arrays import Floats

# What QR's own rounding can leave of a column that other columns reproduce exactly.
QR_NOISE = 1e-13


def triangles_of(columns: Floats) -> Floats:
    """QR's triangle, of one matrix or of each in a stack."""
    return np.asarray(np.linalg.qr(columns, mode="r"))


def triangle_of_blocks(blocks: Iterable[Floats]) -> Floats:
    """That of a tall matrix, given a block of rows at a time."""
    return triangles_of(np.vstack([triangles_of(block) for block in blocks]))


def inverses_of(triangles: Floats) -> Floats:
    """A singular triangle gets a huge inverse rather than an exception."""
    lifted = triangles.copy()
    at = np.arange(lifted.shape[-1])
    pivots = lifted[..., at, at]
    lifted[..., at, at] = np.where(np.abs(pivots) < 1e-16, 1e-16, pivots)
    return np.asarray(np.linalg.inv(lifted))
