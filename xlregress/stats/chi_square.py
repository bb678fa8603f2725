"""Pearson's chi-square tests of a two-way table and of one row of counts."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from xlregress.errors import ExcelError, InputError
from xlregress.stats.arrays import Floats, without_noise
from xlregress.stats.reference import ChiSquare


@dataclass(frozen=True, eq=False)
class CountTest:
    """`variances` are those of observed minus expected, cell by cell."""

    observed: Floats
    expected: Floats
    variances: Floats
    df: int

    @property
    def n(self) -> int:
        return int(self.observed.sum())

    @property
    def differences(self) -> Floats:
        return without_noise(self.observed - self.expected, self.expected)

    @property
    def contributions(self) -> Floats:
        return self.differences**2 / self.expected

    @property
    def adjusted_residuals(self) -> Floats:
        return self.differences / np.sqrt(self.variances)

    @property
    def statistic(self) -> float:
        return float(self.contributions.sum())

    @property
    def p_value(self) -> float:
        return float(ChiSquare(self.df).above(self.statistic))

    @property
    def phi(self) -> float:
        """Also Cohen's w."""
        return math.sqrt(self.statistic / self.n)


class TableTest(CountTest):
    @property
    def is_two_by_two(self) -> bool:
        return self.observed.shape == (2, 2)

    @property
    def contingency_coefficient(self) -> float:
        return math.sqrt(self.statistic / (self.statistic + self.n))

    @property
    def cramers_v(self) -> float:
        return self.phi / math.sqrt(min(self.observed.shape) - 1)

    @property
    def yates(self) -> float:
        """The correction never carries a difference past zero."""
        return float((np.maximum(np.abs(self.differences) - 0.5, 0) ** 2 / self.expected).sum())

    @property
    def yates_p_value(self) -> float:
        return float(ChiSquare(self.df).above(self.yates))


def independence_test(
    observed: Floats, row_names: Sequence[str], column_names: Sequence[str]
) -> TableTest:
    height, width = observed.shape
    if min(height, width) < 2:
        raise InputError(
            f"The test needs at least 2 rows and 2 columns of counts, not {height} by {width}. "
            "For one row or column, use Goodness of Fit.",
            ExcelError.NUM,
        )
    rows, columns, n = observed.sum(axis=1), observed.sum(axis=0), observed.sum()
    for sums, names in ((rows, row_names), (columns, column_names)):
        if not sums.all():
            raise InputError(
                f'Every count for "{names[int(sums.argmin())]}" is 0, so its expected counts are 0 '
                "and chi-square is undefined. Leave it out.",
                ExcelError.DIV0,
            )
    expected = np.outer(rows, columns) / n
    variances = expected * np.outer((n - rows) / n, (n - columns) / n)
    return TableTest(observed, expected, variances, (height - 1) * (width - 1))


def fit_test(
    observed: Floats, weights: Floats | None, names: Sequence[str], estimated: int = 0
) -> CountTest:
    """`weights` are expected counts, shares or ratios. None makes the categories equally likely."""
    count, n = len(observed), float(observed.sum())
    if count < estimated + 2:
        reason = f"With {estimated} estimated from the data, the" if estimated else "The"
        raise InputError(
            f"{reason} test needs at least {estimated + 2} categories, not {count}.", ExcelError.NUM
        )
    if not n:
        raise InputError("Every observed count is 0.", ExcelError.DIV0)
    expected = _expected(np.ones(count) if weights is None else weights, names, n)
    variances = expected * (1 - expected / expected.sum())
    return CountTest(observed, expected, variances, count - 1 - estimated)


def _expected(weights: Floats, names: Sequence[str], n: float) -> Floats:
    if len(weights) != len(names):
        raise InputError(
            f"There are {len(names)} observed counts but {len(weights)} expected values."
        )
    if (weights <= 0).any():
        at = int(weights.argmin())
        raise InputError(
            f'The expected value for "{names[at]}" is {weights[at]:g}. Each must be more than 0: '
            "combine that category with another.",
            ExcelError.NUM if weights[at] else ExcelError.DIV0,
        )
    total = float(weights.sum())
    if math.isclose(total, n, rel_tol=1e-3):
        return weights  # counts, perhaps rounded, as a textbook would use them
    if weights.max() < 1 and abs(total - 1) > min(0.005 * len(weights), 0.025):
        raise InputError(f"The expected shares add up to {total:.6g}, not 1.", ExcelError.NUM)
    return weights / total * n
