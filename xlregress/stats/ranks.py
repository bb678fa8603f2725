"""Ranks, with tied values sharing the mean of their places."""

import numpy as np

from xlregress.stats.arrays import ROUNDING, Floats

# A cell that holds 100.3 - 100.1 carries the rounding of 100, which is large beside 0.2.
_INHERITED_ROUNDING = 1e-11


def rounding(size: Floats, span: Floats | float) -> Floats:
    """How far apart equal values of this size may lie, in data that cover `span`."""
    return np.asarray(np.maximum(ROUNDING * size, _INHERITED_ROUNDING * np.minimum(size, span)))


def midranks(values: Floats, tolerance: float = 0.0) -> Floats:
    """From 1 for the smallest, along the last axis.

    Values tie if they differ only by rounding, or by no more than `tolerance`.
    """
    order = np.argsort(values, axis=-1)
    ordered = np.take_along_axis(values, order, axis=-1)
    noise = rounding(np.abs(ordered[..., 1:]), ordered[..., -1:] - ordered[..., :1])
    is_new = np.ones(values.shape, dtype=bool)
    is_new[..., 1:] = np.diff(ordered, axis=-1) > np.maximum(noise, tolerance)
    starts = np.flatnonzero(is_new)
    counts = np.diff(starts, append=values.size)
    shared = np.repeat(starts % values.shape[-1] + (counts + 1) / 2, counts)
    ranks = np.empty(values.shape)
    np.put_along_axis(ranks, order, shared.reshape(values.shape), axis=-1)
    return ranks


def tie_sizes(ranks: Floats) -> Floats:
    """The size of each set of two or more equal midranks. Each row of a table is taken alone."""
    rows = np.atleast_2d(ranks)
    codes = 2 * (rows + rows.shape[1] * np.arange(len(rows))[:, None])
    counts = np.bincount(codes.astype(np.intp).ravel())
    return np.asarray(counts[counts > 1], dtype=float)
