"""Tests of whether several mean ranks differ: Kruskal and Wallis's, and Friedman's."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import isclose, nan
from typing import NamedTuple

import numpy as np
from scipy import special

from xlregress.errors import ExcelError, InputError
from xlregress.stats.arrays import Floats, Indexes
from xlregress.stats.rank_shuffles import blocks_p_value, groups_p_value
from xlregress.stats.ranks import midranks
from xlregress.stats.reference import ChiSquare

MOST_COMPARED = 200


class RankPairs(NamedTuple):
    """Dunn's z test of each pair of mean ranks. `adjusted` is Bonferroni's p-value."""

    first: Indexes
    second: Indexes
    difference: Floats
    z: Floats
    p_value: Floats
    adjusted: Floats


@dataclass(frozen=True)
class MeanRanks(ABC):
    """Under H₀ a rank has the mean `expected` and this `variance`; or else `untied_variance`."""

    sums: Floats
    sizes: Floats
    expected: float
    variance: float
    untied_variance: float

    @property
    @abstractmethod
    def exact_p(self) -> float | None: ...

    @property
    def means(self) -> Floats:
        return self.sums / self.sizes

    @property
    def statistic(self) -> float:
        return self._between / self.variance

    @property
    def uncorrected(self) -> float:
        """The statistic without the correction for ties."""
        return self._between / self.untied_variance

    @property
    def has_ties(self) -> bool:
        return not isclose(self.variance, self.untied_variance, rel_tol=1e-14)

    @property
    def distribution(self) -> ChiSquare:
        return ChiSquare(len(self.sums) - 1)

    @property
    def approximate_p(self) -> float:
        return self.distribution.above(self.statistic)

    @property
    def p_value(self) -> float:
        return self.approximate_p if self.exact_p is None else self.exact_p

    def pairs(self) -> RankPairs:
        if len(self.sums) > MOST_COMPARED:
            raise InputError(
                f"At most {MOST_COMPARED} groups can be compared, not {len(self.sums):,}."
            )
        first, second = np.triu_indices(len(self.sums), 1)
        difference = self.means[first] - self.means[second]
        z = difference / np.sqrt(self.variance * (1 / self.sizes[first] + 1 / self.sizes[second]))
        p_value = 2 * special.ndtr(-np.abs(z))
        return RankPairs(first, second, difference, z, p_value, np.minimum(1, len(z) * p_value))

    @property
    def _between(self) -> float:
        return float(((self.sums - self.sizes * self.expected) ** 2 / self.sizes).sum())


@dataclass(frozen=True)
class KruskalWallis(MeanRanks):
    ranks: list[Floats]

    @cached_property
    def exact_p(self) -> float | None:
        return groups_p_value(self.ranks)

    @property
    def n(self) -> int:
        return int(self.sizes.sum())

    @property
    def epsilon_squared(self) -> float:
        """The share of the ranks' variation that lies between the groups."""
        return self.statistic / (self.n - 1)


@dataclass(frozen=True)
class Friedman(MeanRanks):
    """`ranks` has a row for each block."""

    ranks: Floats

    @cached_property
    def exact_p(self) -> float | None:
        return blocks_p_value(self.ranks)

    @property
    def kendalls_w(self) -> float:
        return self.statistic / self.most

    @property
    def most(self) -> int:
        """The statistic's value when all the blocks agree."""
        return len(self.ranks) * (len(self.sums) - 1)

    @property
    def mean_correlation(self) -> float:
        """Spearman's, over all pairs of rows. A row that is all tied has none."""
        deviations = self.ranks - self.expected
        lengths = np.linalg.norm(deviations, axis=1)
        units = deviations[lengths > 0] / lengths[lengths > 0, None]
        total, count = units.sum(axis=0), len(units)
        return float(total @ total - count) / (count * (count - 1)) if count > 1 else nan


def rank_groups(groups: Sequence[Floats]) -> KruskalWallis:
    """Ranks all the values together."""
    sizes = np.array([len(own) for own in groups])
    if len(sizes) < 2:
        raise InputError("This needs at least 2 groups, and there is 1.", ExcelError.NUM)
    if sizes.max() < 2:
        raise InputError(
            "Every group has just one value. Put each group's values in a column.", ExcelError.NUM
        )
    pooled = midranks(np.concatenate(groups))
    n, variance = len(pooled), float(pooled.var(ddof=1))
    if not variance:
        raise InputError("All the values are equal, so there is nothing to rank.", ExcelError.NUM)
    ranks = np.split(pooled, sizes.cumsum()[:-1])
    sums = np.array([own.sum() for own in ranks])
    return KruskalWallis(sums, sizes.astype(float), (n + 1) / 2, variance, n * (n + 1) / 12, ranks)


def rank_blocks(values: Floats, row: str = "block", column: str = "treatment") -> Friedman:
    """Ranks within each row. `row` and `column` are what messages call them."""
    n, k = values.shape
    if min(n, k) < 2:
        raise InputError(
            f"This needs at least 2 {row}s and 2 {column}s, not {n:,} and {k:,}.", ExcelError.NUM
        )
    ranks = midranks(values)
    variance = float(ranks.var(axis=1, ddof=1).mean())
    if not variance:
        raise InputError(
            f"Every {row} has one value for all the {column}s, so there is nothing to rank.",
            ExcelError.NUM,
        )
    sizes = np.full(k, float(n))
    return Friedman(ranks.sum(axis=0), sizes, (k + 1) / 2, variance, k * (k + 1) / 12, ranks)


def ranks_run_down(values: Floats) -> bool:
    """Whether each column is already a ranking, though the rows are not."""
    down, across = (np.array_equal(own, midranks(own)) for own in (values.T, values))
    return down and not across
