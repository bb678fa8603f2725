"""Trailing and centred moving averages, with NaN where the window does not fit."""

import numpy as np

from xlregress.errors import ExcelError, InputError
from xlregress.stats.arrays import Floats


def trailing_average(values: Floats, terms: int) -> Floats:
    """The mean of each value and the `terms` - 1 before it."""
    _require(values, terms, terms)
    return np.pad(_window_sums(values, terms) / terms, (terms - 1, 0), constant_values=np.nan)


def centred_average(values: Floats, terms: int) -> Floats:
    """With an even number of terms, the mean of the two averages either side of each period."""
    _require(values, terms, terms // 2 * 2 + 1)
    means = _window_sums(values, terms) / terms
    if terms % 2 == 0:
        means = (means[:-1] + means[1:]) / 2
    return np.pad(means, terms // 2, constant_values=np.nan)


def _require(values: Floats, terms: int, fewest: int) -> None:
    if len(values) < fewest:
        raise InputError(
            f"This average of {terms:,} terms needs at least {fewest:,} values, and has "
            f"{len(values):,}.",
            ExcelError.NUM,
            "terms",
        )


def _window_sums(values: Floats, terms: int) -> Floats:
    """Each window is the end of one block and the beginning of the next.

    Unlike a difference of running totals, that keeps a huge value out of later windows' digits.
    """
    blocks = np.pad(values, (0, terms - len(values) % terms)).reshape(-1, terms)
    ends = blocks[:, ::-1].cumsum(axis=1)[:, ::-1]
    beginnings = np.pad(blocks[:, :-1].cumsum(axis=1), ((0, 0), (1, 0)))
    return np.asarray(ends[:-1] + beginnings[1:]).ravel()[: len(values) - terms + 1]
