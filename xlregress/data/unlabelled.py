"""Summary rows that only their figures give away. Arrays are indexed by column, then by row."""

import numpy as np

from xlregress.data.strips import Floats, Indices, Mask

MOST_SUMMARY_ROWS = 12
_FEWEST_ROWS = 3
_MOST_DECIMALS = 6
# Published totals miss the sum of their rounded parts by a little.
_ROUNDED_PARTS = 1e-4
_ROWS_SAMPLED = 1000
# How rarely an observation must match the mean for a match to count. A blank row above it helps.
_CHANCE = 0.005


def summary_rows(values: Floats, *, is_last_apart: bool = False) -> list[int]:
    """A first row of sums, or a row of sums or means near the foot and the statistics under it."""
    count = values.shape[1]
    if count <= _FEWEST_ROWS:
        return []
    found = [0] if _are_totals(_Parts(values[:, 1:]), values[:, 0]) else []
    start = len(found)
    for row in (_candidates(values[:, start:]) + start).tolist():
        data = values[:, start:row]
        parts = _Parts(data)
        chance = _CHANCE * (10 if is_last_apart and row == count - 1 else 1)
        if _are_totals(parts, values[:, row]) or _are_sums_or_means(parts, values[:, row], chance):
            below = [at for at in range(row + 1, count) if _is_statistic(data, values[:, at])]
            return [*found, row, *below]
    return found


def _candidates(values: Floats) -> Indices:
    """Rows near the foot that are worth a closer look, as hardly any of plain data are."""
    first = max(_FEWEST_ROWS, values.shape[1] - MOST_SUMMARY_ROWS)
    present, foot = ~np.isnan(values), values[:, first:]
    sums = np.where(present, values, 0).cumsum(axis=1)[:, first - 1 : -1]
    counts = present.cumsum(axis=1)[:, first - 1 : -1]
    is_near_sum = np.abs(foot - sums) <= 1 + _ROUNDED_PARTS * np.abs(foot)
    may_be_mean = np.isnan(foot) | (counts == 0) | shows(foot, sums / np.maximum(counts, 1))
    return np.flatnonzero(is_near_sum.any(axis=0) | may_be_mean.all(axis=0)) + first


class _Parts:
    """Figures for each column of the rows that another might sum up."""

    def __init__(self, values: Floats) -> None:
        present = ~np.isnan(values)
        self.sums = values.sum(axis=1, where=present)
        self.counts = present.sum(axis=1)
        self.terms = (present & (values != 0)).sum(axis=1)
        self.low, self.high = np.fmin.reduce(values, axis=1), np.fmax.reduce(values, axis=1)
        self.sample = values[:, :_ROWS_SAMPLED]


def _last_digit(values: Floats) -> Floats:
    """The place value of each number's last digit, from 1 down; tiny for a computed number."""
    scales = 10.0 ** np.arange(_MOST_DECIMALS + 1)
    each, size = values[..., np.newaxis], np.abs(values)
    is_short = np.abs(np.rint(each * scales) / scales - each) <= 1e-14 * size[..., np.newaxis]
    return np.where(is_short.any(axis=-1), 1 / scales[is_short.argmax(axis=-1)], 1e-12 * size)


def shows(row: Floats, statistic: Floats) -> Mask:
    """Where `row` is the statistic, as rounded to the row's own last digit."""
    return np.asarray(np.abs(row - statistic) <= _last_digit(row) * 0.5001)


def _is_telling(parts: _Parts, row: Floats) -> Mask:
    """Small whole numbers add up by chance."""
    return np.asarray(
        (parts.terms >= 3) & ((np.abs(row) >= 20) | (np.abs(row - row.round()) > 1e-6))
    )


def _are_totals(parts: _Parts, row: Floats) -> bool:
    """Sums in two columns of amounts settle it, since columns of rates do not add up."""
    dwarfs = (parts.low >= 0) & (row > 1.5 * parts.high)
    if dwarfs.sum() < 2:
        return False
    close = shows(row, parts.sums) | (np.abs(row - parts.sums) <= _ROUNDED_PARTS * row)
    return bool((dwarfs & close & _is_telling(parts, row)).sum() >= 2)


def _are_sums_or_means(parts: _Parts, row: Floats, most_chance: float) -> bool:
    """Columns with no value in this row have no say."""
    silent = np.isnan(row) | (parts.counts == 0)
    if (silent | (np.abs(parts.sums - row) <= 1e-12 * np.abs(row))).all():
        return bool(_is_telling(parts, row).any() and parts.terms[~silent].sum() >= 5)
    means = parts.sums / np.maximum(parts.counts, 1)
    if not (silent | shows(row, means)).all():
        return False
    # A mean is told from a middling observation by having more decimals than the data.
    unit, spread = _last_digit(row), parts.high - parts.low
    finer = unit < 0.5 * np.fmin.reduce(_last_digit(parts.sample), axis=1)
    varies = ~silent & (spread > 0)
    chance = np.minimum(1, unit[varies] / spread[varies]).prod()
    return bool((finer & varies).any() and chance < most_chance)


def _is_statistic(data: Floats, row: Floats) -> bool:
    columns = [(column[~np.isnan(column)], at) for at, column in enumerate(data)]
    columns = [(column, at) for column, at in columns if column.size > 1 and not np.isnan(row[at])]
    if not columns:
        return False
    figures = np.array([_statistics(column) for column, _ in columns]).T
    own = row[[at for _, at in columns]]
    return any(2 * shows(own, statistic).sum() > len(own) for statistic in figures)


def _statistics(column: Floats) -> list[float]:
    variances = [float(column.var(ddof=lost)) for lost in (0, 1)]
    figures = [
        column.size,
        column.sum(),
        column.mean(),
        np.median(column),
        column.min(),
        column.max(),
    ]
    return [*map(float, figures), *variances, *(variance**0.5 for variance in variances)]
