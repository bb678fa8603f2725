"""The sign, signed-rank, Mann-Whitney and runs tests."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from math import sqrt

import numpy as np

from xlregress.errors import ExcelError, InputError
from xlregress.stats.arrays import ROUNDING, Floats, Mask
from xlregress.stats.null_distributions import (
    Exact,
    Statistic,
    coin_tosses,
    sum_of_any,
    sum_of_some,
)
from xlregress.stats.ranks import midranks, rounding, tie_sizes
from xlregress.stats.runs import runs_test

_MOST_SIGNED_RANKS = 500
_MOST_SMALLER_TIMES_TOTAL = 20_000


def gaps(values: Floats, reference: Floats | float) -> Floats:
    """Values minus their reference, and exactly 0 where the two differ only by rounding."""
    differences = values - reference
    noise = rounding(np.abs(values), float(np.ptp(values)))
    return np.where(np.abs(differences) <= noise, 0.0, differences)


def _require_signs(count: int) -> None:
    if not count:
        raise InputError(
            "No value or difference lies above or below the hypothesized median, so there is "
            "nothing to test.",
            ExcelError.DIV0,
        )


def sign_test(above: int, below: int) -> Statistic:
    """The statistic is the number above."""
    n = above + below
    _require_signs(n)
    return Statistic(above, n / 2, sqrt(n) / 2, sqrt(n) / 2, coin_tosses(n))


@dataclass(frozen=True)
class Signed:
    """One sample, or pairs if there is a `second`, against a hypothesized median."""

    first: Floats
    second: Floats | None
    median: float

    @cached_property
    def _subtracted(self) -> Floats | float:
        return 0.0 if self.second is None else self.second

    @cached_property
    def values(self) -> Floats:
        return gaps(self.first, self._subtracted)

    @cached_property
    def _tolerance(self) -> float:
        """A difference carries the rounding of the numbers that it came from."""
        return ROUNDING * float(np.max(np.abs(self.first) + np.abs(self._subtracted)))

    @cached_property
    def deviations(self) -> Floats:
        found = gaps(self.values, self.median)
        own_rounding = ROUNDING * (np.abs(self.first) + np.abs(self._subtracted))
        return np.where(np.abs(found) <= own_rounding, 0.0, found)

    @property
    def counts(self) -> tuple[int, int, int]:
        """Above the median, below it and equal to it."""
        above, below = int((self.deviations > 0).sum()), int((self.deviations < 0).sum())
        return above, below, len(self.first) - above - below

    @cached_property
    def signed_ranks(self) -> Floats:
        """Zeros are left out of the ranking, and get 0."""
        kept, ranks = self.deviations != 0, np.zeros(len(self.first))
        _require_signs(int(kept.sum()))
        ranks[kept] = midranks(np.abs(self.deviations[kept]), self._tolerance)
        return np.asarray(ranks * np.sign(self.deviations))

    @property
    def ranks(self) -> Floats:
        return np.asarray(np.abs(self.signed_ranks[self.signed_ranks != 0]))

    @property
    def rank_sums(self) -> tuple[float, float]:
        """Of the positive deviations, and of the negative ones."""
        positive = float(self.signed_ranks.clip(min=0).sum())
        return positive, float(self.ranks.sum()) - positive

    def signed_rank_test(self) -> Statistic:
        """The statistic is the sum of the positive ranks."""
        ranks, n = self.ranks, len(self.ranks)
        return Statistic(
            self.rank_sums[0],
            n * (n + 1) / 4,
            sqrt(ranks @ ranks) / 2,
            sqrt(n * (n + 1) * (2 * n + 1) / 24),
            sum_of_any(ranks) if n <= _MOST_SIGNED_RANKS else None,
        )


def joint_ranks(first: Floats, second: Floats) -> tuple[Floats, Floats]:
    ranks = midranks(np.concatenate([first, second]))
    return ranks[: len(first)], ranks[len(first) :]


def mann_whitney_test(first_ranks: Floats, second_ranks: Floats) -> Statistic:
    """The statistic is the first sample's U: the pairs in which it is higher, a tie being half."""
    ranks = np.concatenate([first_ranks, second_ranks])
    n, m, total = len(first_ranks), len(second_ranks), len(ranks)
    if not np.ptp(ranks):
        raise InputError(
            "Every value in both samples is the same, so there is nothing to test.", ExcelError.DIV0
        )
    ties, least, exact = tie_sizes(ranks), n * (n + 1) / 2, None
    if min(n, m) * total <= _MOST_SMALLER_TIMES_TOTAL:
        sums = sum_of_some(ranks, n)
        exact = Exact(sums.values - least, sums.chances)
    variance = n * m * (total + 1) / 12
    tied_share = float((ties**3 - ties).sum()) / (total**3 - total)
    u = float(first_ranks.sum()) - least
    return Statistic(u, n * m / 2, sqrt(variance * (1 - tied_share)), sqrt(variance), exact)


class AtCutoff(StrEnum):
    """What becomes of a value that equals the cut-off of a runs test."""

    OMIT = "omit"
    BELOW = "below"
    ABOVE = "above"

    def sides(self, values: Floats, cutoff: float) -> Floats:
        """1 above, -1 below and 0 for a value that is left out."""
        sides = np.sign(gaps(values, cutoff))
        return np.where(sides, sides, {"omit": 0.0, "below": -1.0, "above": 1.0}[self])


def number_of_runs(sequence: Mask) -> Statistic:
    if not (runs := runs_test(sequence)):
        first, n = int(sequence.sum()), len(sequence)
        raise InputError(
            "A runs test needs at least 3 values, with some of each kind or on each side of the "
            f"cut-off. There are {first:,} of one and {n - first:,} of the other.",
            ExcelError.NUM,
        )
    return runs


def usual_cutoff(values: Floats) -> float:
    """The median. Numbers of only two values are categories, and are split between them."""
    low, high = float(values.min()), float(values.max())
    is_coded = np.isin(values, (low, high)).all()
    return (low + high) / 2 if is_coded else float(np.median(values))
