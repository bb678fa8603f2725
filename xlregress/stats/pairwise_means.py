"""Every pair among several means: t tests, Bonferroni, Tukey-Kramer and Games-Howell."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import sqrt
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from xlregress.stats.arrays import Floats, Indexes, without_noise
from xlregress.stats.studentized_range import range_critical, range_p_value

MOST_COMPARED = 50  # groups, which make 1,225 pairs


def bonferroni(p_values: Floats) -> Floats:
    return np.minimum(p_values * len(p_values), 1.0)


@dataclass(frozen=True)
class MeanPairs:
    """Each difference is the `first` mean minus the `second`. `df` is one number, or one each."""

    groups: int
    first: Indexes
    second: Indexes
    differences: Floats
    std_errs: Floats
    df: Floats

    @classmethod
    def pooled(cls, means: ArrayLike, counts: ArrayLike, std_dev: float, df: float) -> Self:
        sizes = np.asarray(counts, float)
        first, second = np.triu_indices(len(sizes), 1)
        std_errs = std_dev * np.sqrt(1 / sizes[first] + 1 / sizes[second])
        return cls(len(sizes), first, second, _differences(means), std_errs, np.array(df, float))

    @classmethod
    def unpooled(cls, means: Floats, counts: Floats, std_devs: Floats) -> Self:
        """Each pair has Welch's standard error and degrees of freedom."""
        first, second = np.triu_indices(len(means), 1)
        own = std_devs / np.sqrt(counts)
        std_errs = np.hypot(own[first], own[second])
        df = 1 / np.sum([(own[at] / std_errs) ** 4 / (counts[at] - 1) for at in (first, second)], 0)
        return cls(len(means), first, second, _differences(means), std_errs, df)

    def labels(self, names: Sequence[str]) -> list[str]:
        return [f"{names[i]} − {names[j]}" for i, j in zip(self.first, self.second, strict=True)]

    @property
    def t(self) -> Floats:
        return self.differences / self.std_errs

    @property
    def q(self) -> Floats:
        return np.abs(self.t) * sqrt(2)

    @cached_property
    def range_p_values(self) -> Floats:
        """Tukey-Kramer's if pooled, and otherwise Games-Howell's."""
        return range_p_value(self.q, self.groups, self.df)

    def critical_q(self, alpha: float) -> Floats:
        return range_critical(alpha, self.groups, self.df)

    def range_limits(self, level: float) -> tuple[Floats, Floats]:
        margins = self.critical_q(1 - level) / sqrt(2) * self.std_errs
        return self.differences - margins, self.differences + margins


def _differences(means: ArrayLike) -> Floats:
    values = np.asarray(means, float)
    first, second = np.triu_indices(len(values), 1)
    return without_noise(values[first] - values[second], np.abs(values[first]) / 4)
