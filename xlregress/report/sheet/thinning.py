"""Chooses the points to draw from a series too long for a chart."""

import numpy as np
from numpy.typing import NDArray

from xlregress.report.blocks import Block, Mark, Scatter, Series

MOST_POINTS = 2000
MOST_UNUSUAL = 500  # or a twentieth of 100,000 rows would seem to be most of them
_TILES = 32  # along each axis
_STRETCHES = MOST_POINTS // 4


def _most(series: Series) -> int:
    return MOST_UNUSUAL if series.mark is Mark.UNUSUAL_POINTS else MOST_POINTS


def _numbers(series: Series) -> NDArray[np.intp]:
    return np.flatnonzero(np.isfinite(series.x) & np.isfinite(series.y))


def is_long(series: Series) -> bool:
    return _numbers(series).size > _most(series)


def needs_thinning(block: Block) -> bool:
    return isinstance(block, Scatter) and any(map(is_long, block.series))


def points_to_draw(series: Series) -> NDArray[np.intp]:
    """The places of the points that are numbers, in their order.

    Of too many it keeps the extremes, those with a label, and enough others to show the shape.
    """
    places = _numbers(series)
    if places.size <= _most(series):
        return places
    x, y = series.x[places], series.y[places]
    is_cloud = series.mark in (Mark.POINTS, Mark.UNUSUAL_POINTS)
    shape = _of_cloud(x, y, _most(series)) if is_cloud else _of_line(y)
    kept = np.zeros(places.size, bool)
    kept[shape] = kept[[x.argmin(), x.argmax(), y.argmin(), y.argmax()]] = True
    if series.labels:
        kept |= np.array([bool(label) for label in series.labels])[places]
    return places[kept]


def _tile(values: NDArray[np.float64]) -> NDArray[np.uint16]:
    """In a type so small that NumPy sorts it by counting."""
    share = (values - values.min()) / (np.ptp(values) or 1.0)
    return np.asarray(np.minimum(share * _TILES, _TILES - 1), dtype=np.uint16)


def _of_cloud(x: NDArray[np.float64], y: NDArray[np.float64], most: int) -> NDArray[np.intp]:
    """A point from each tile that has any keeps the outline; a random sample, the dense middle."""
    _, outline = np.unique(_tile(x) * _TILES + _tile(y), return_index=True)
    sample = np.random.default_rng(0).choice(x.size, max(0, most - outline.size), replace=False)
    return np.concatenate([outline, sample])


def _of_line(y: NDArray[np.float64]) -> list[int]:
    """The ends, the peak and the trough of each short stretch, which cover what the line would."""
    kept: list[int] = []
    for run in np.array_split(np.arange(y.size), _STRETCHES):
        kept += [run[0], run[y[run].argmin()], run[y[run].argmax()], run[-1]]
    return kept
