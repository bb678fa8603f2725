"""Chooses the points to draw from a series too long for a chart."""

import numpy as np
from numpy.typing import NDArray

from xlregress.report.blocks import Block, Scatter, Series

MOST_POINTS = 2000
_TILES = 32  # along each axis


def needs_thinning(block: Block) -> bool:
    return isinstance(block, Scatter) and any(s.x.size > MOST_POINTS for s in block.series)


def _tile(values: NDArray[np.float64]) -> NDArray[np.intp]:
    share = (values - values.min()) / (np.ptp(values) or 1.0)
    return np.asarray(np.minimum(share * _TILES, _TILES - 1), dtype=np.intp)


def points_to_draw(series: Series) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The points that are numbers, in their order.

    Of too many it keeps the extremes, a point from each tile of the plot that has any, and a
    random sample. So the cloud keeps its outline, its strays and its dense middle.
    """
    x, y = np.asarray(series.x, dtype=float), np.asarray(series.y, dtype=float)
    finite = np.isfinite(x) & np.isfinite(y)
    x, y = x[finite], y[finite]
    if x.size <= MOST_POINTS:
        return x, y
    in_tile = np.zeros(_TILES**2, dtype=np.intp)
    in_tile[_tile(x) * _TILES + _tile(y)] = np.arange(x.size)
    kept = np.union1d(in_tile, [x.argmin(), x.argmax(), y.argmin(), y.argmax()])
    sample = np.random.default_rng(0).choice(x.size, MOST_POINTS - kept.size, replace=False)
    kept = np.union1d(kept, sample)
    return x[kept], y[kept]
