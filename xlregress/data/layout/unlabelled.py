"""Summary rows that only their figures give away. Arrays are indexed by column, then by row."""

import numpy as np

from xlregress.data.strips import Floats, Mask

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
    first = max(_FEWEST_ROWS + len(found), count - MOST_SUMMARY_ROWS)
    parts = _Parts(values[:, len(found) : first])
    for row in range(first, count):
        chance = _CHANCE * (10 if is_last_apart and row == count - 1 else 1)
        if _are_totals(parts, values[:, row]) or _are_sums_or_means(parts, values[:, row], chance):
            data = values[:, len(found) : row]
            below = [at for at in range(row + 1, count) if _is_statistic(data, values[:, at])]
            return [*found, row, *below]
        parts.add(values[:, row])
    return found


class _Parts:
    """Running figures for each column, so that trying several rows costs one pass."""

    def __init__(self, values: Floats) -> None:
        present = ~np.isnan(values)
        self.sums = values.sum(axis=1, where=present)
        self.counts = present.sum(axis=1)
        self.terms = (present & (values != 0)).sum(axis=1)
        self.low, self.high = np.fmin.reduce(values, axis=1), np.fmax.reduce(values, axis=1)
        self.sample = values[:, :_ROWS_SAMPLED]

    def add(self, row: Floats) -> None:
        present = ~np.isnan(row)
        np.add(self.sums, row, out=self.sums, where=present)
        self.counts += present
        self.terms += present & (row != 0)
        self.low, self.high = np.fmin(self.low, row), np.fmax(self.high, row)


def _last_digit(values: Floats) -> Floats:
    """The place value of each number's last digit, from 1 down; tiny for a computed number."""
    unit = 1e-12 * np.abs(values)
    for decimals in range(_MOST_DECIMALS, -1, -1):
        is_short = np.abs(values.round(decimals) - values) <= 1e-14 * np.abs(values)
        unit[is_short] = 10.0**-decimals
    return unit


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
    if (
        not (silent | (np.abs(row - means) <= 0.5001)).all()
        or not (silent | shows(row, means)).all()
    ):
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
