"""One-factor analysis of variance, with Welch's version and Levene's test."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from math import fsum, hypot, nan, sqrt
from typing import NamedTuple, Self

import numpy as np

from xlregress.errors import ExcelError, InputError
from xlregress.stats.arrays import ROUNDING, Floats, without_noise
from xlregress.stats.distributions import f_p_value
from xlregress.stats.mean_tests import Estimate, pooled_std_dev, summarized
from xlregress.stats.means import Sample
from xlregress.stats.pairwise_means import MeanPairs
from xlregress.stats.reference import StudentT

MOST_GROUPS = 200


class Center(StrEnum):
    MEDIAN = "median"
    MEAN = "mean"


class FTest(NamedTuple):
    f: float
    df1: float
    df2: float

    @property
    def p_value(self) -> float:
        return f_p_value(self.f, self.df1, self.df2)


@dataclass(frozen=True)
class OneWay:
    """`offsets` are the means less a constant, with the digits that large means cannot hold."""

    names: tuple[str, ...]
    samples: tuple[Sample, ...]
    offsets: Floats

    @classmethod
    def of(cls, names: Sequence[str], groups: Sequence[Floats]) -> Self:
        check_group_count(names)
        samples = tuple(map(summarized, groups))
        means = np.array([sample.mean for sample in samples])
        lost = [
            fsum((own - mean).tolist()) / len(own) for own, mean in zip(groups, means, strict=True)
        ]
        return cls(tuple(names), samples, means - means[0] + lost)._checked()

    @classmethod
    def stated(cls, names: Sequence[str], samples: Sequence[Sample]) -> Self:
        check_group_count(names)
        means = np.array([sample.mean for sample in samples])
        return cls(tuple(names), tuple(samples), means - means[0])._checked()

    def _checked(self) -> Self:
        if not self.df_within:
            raise InputError(
                "Every group has only 1 value. At least one group needs 2 or more.", ExcelError.NUM
            )
        if not self.std_dev:
            raise InputError(
                "There is no variation within any group, so there is no F test.", ExcelError.DIV0
            )
        return self

    @cached_property
    def counts(self) -> Floats:
        return np.array([sample.n for sample in self.samples], float)

    @cached_property
    def means(self) -> Floats:
        return np.array([sample.mean for sample in self.samples])

    @cached_property
    def std_devs(self) -> Floats:
        return np.array([sample.std_dev for sample in self.samples])

    @property
    def n(self) -> int:
        return int(self.counts.sum())

    @property
    def df_between(self) -> int:
        return len(self.samples) - 1

    @property
    def df_within(self) -> int:
        return self.n - len(self.samples)

    @cached_property
    def std_dev(self) -> float:
        """The root of the mean square error."""
        return pooled_std_dev(*(sample for sample in self.samples if sample.n > 1))

    @cached_property
    def effects(self) -> Floats:
        """Each mean less the mean of all the values."""
        if np.ptp(self.offsets) <= ROUNDING / 4 * (np.abs(self.means).max() + self.std_dev):
            return np.zeros_like(self.offsets)
        return np.asarray(self.offsets - np.average(self.offsets, weights=self.counts))

    @cached_property
    def _root_between(self) -> float:
        """Roots of the sums of squares give F even where the sums would overflow."""
        return hypot(*(np.sqrt(self.counts) * self.effects))

    @property
    def ss_between(self) -> float:
        return self._root_between * self._root_between

    @property
    def ms_between(self) -> float:
        return self.ss_between / self.df_between

    @property
    def ms_within(self) -> float:
        return self.std_dev * self.std_dev

    @property
    def ss_within(self) -> float:
        return self.ms_within * self.df_within

    @property
    def overall(self) -> Sample:
        mean = without_noise(self.means[:1] - self.effects[:1], abs(self.means[0]) / 4)
        root_total = hypot(self._root_between, self.std_dev * sqrt(self.df_within))
        return Sample(self.n, float(mean[0]), root_total / sqrt(self.n - 1))

    @property
    def test(self) -> FTest:
        ratio = self._root_between / self.std_dev
        return FTest(ratio * ratio / self.df_between, self.df_between, self.df_within)

    @property
    def eta_squared(self) -> float:
        explained = self.test.f * self.df_between
        return explained / (explained + self.df_within)

    @property
    def omega_squared(self) -> float:
        """Zero where the formula would be negative, as it is when F is below 1."""
        excess = max(self.test.f - 1, 0) * self.df_between
        return excess / (excess + self.n)

    @property
    def cohens_f(self) -> float:
        return sqrt(self.test.f * self.df_between / self.df_within)

    @property
    def without_spread(self) -> list[str]:
        """The groups that rule out Welch's test and Games-Howell."""
        return [name for name, own in zip(self.names, self.std_devs, strict=True) if not own > 0]

    def _require_spread(self) -> None:
        if self.without_spread:
            raise InputError(
                "Every group needs at least 2 different values, which is not so for "
                f"{self.without_spread[0]}.",
                ExcelError.DIV0,
            )

    def welch(self) -> FTest:
        self._require_spread()
        k, std_errs = len(self.samples), self.std_devs / np.sqrt(self.counts)
        shares = (std_errs.min() / std_errs) ** 2
        shares /= shares.sum()
        scores = (self.effects - shares @ self.effects) / std_errs
        doubt = float(((1 - shares) ** 2 / (self.counts - 1)).sum()) / (k * k - 1)
        f = float(scores @ scores) / (k - 1) / (1 + 2 * (k - 2) * doubt)
        return FTest(f, k - 1, 1 / (3 * doubt))

    def tukey(self) -> MeanPairs:
        return MeanPairs.pooled(self.means, self.counts, self.std_dev, self.df_within)

    def games_howell(self) -> MeanPairs:
        self._require_spread()
        return MeanPairs.unpooled(self.means, self.counts, self.std_devs)

    def contrast(self, weights: Floats) -> Estimate:
        if len(weights) != len(self.names):
            raise InputError(
                f"A contrast needs {len(self.names)} weights, one for each group, "
                f"not {len(weights)}."
            )
        if not weights.any():
            raise InputError("A contrast's weights cannot all be 0.")
        if abs(weights.sum()) > 1e-9 * np.abs(weights).sum():
            raise InputError(
                f"A contrast's weights must add up to 0, not {weights.sum():.4g}. "
                "Give a third as 1/3."
            )
        value = without_noise(weights @ self.effects, np.abs(weights) @ np.abs(self.means) / 4)
        std_err = self.std_dev * hypot(*(weights / np.sqrt(self.counts)))
        return Estimate(float(value), std_err, StudentT(self.df_within))


def check_group_count(names: Sequence[str]) -> None:
    if len(names) < 2:
        raise InputError(
            f"At least 2 groups are needed, and there is only {''.join(names)}. Give a column for "
            "each group, or the stacked values and their groups.",
            ExcelError.NUM,
        )
    if len(names) > MOST_GROUPS:
        raise InputError(
            f"There are {len(names):,} groups, and the limit is {MOST_GROUPS:,}.", ExcelError.NUM
        )


def levene(groups: Sequence[Floats], center: Center = Center.MEDIAN) -> FTest:
    """The analysis of variance of distances from the centers. F is NaN if they never vary."""
    middle = np.median if center is Center.MEDIAN else np.mean
    distances = tuple(summarized(np.abs(own - middle(own))) for own in groups)
    fit = OneWay(("",) * len(groups), distances, np.array([own.mean for own in distances]))
    sizes = np.array([np.abs(own).max() for own in groups])
    if not (fit.std_devs > ROUNDING * sizes).any():
        return FTest(nan, fit.df_between, fit.df_within)
    return fit.test
