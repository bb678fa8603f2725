"""Tests and intervals for one proportion, and for the difference between two."""

import math
from dataclasses import dataclass
from typing import Self

from scipy import special

from xlregress.errors import ExcelError, InputError
from xlregress.stats.alternative import Alternative
from xlregress.stats.discrete import Binomial
from xlregress.stats.distributions import tail_of, z_for, z_p_value
from xlregress.stats.fisher import fisher_exact
from xlregress.stats.outcome import Outcome

LARGEST_N = 10**10
_HALVINGS = 100


def cohens_h(first: float, second: float) -> float:
    return 2 * (math.asin(math.sqrt(first)) - math.asin(math.sqrt(second)))


def _z_test(gap: float, std_err: float, alternative: Alternative, correction: float = 0) -> Outcome:
    if not std_err:
        return Outcome(math.nan, math.nan)
    z = alternative.corrected(gap, correction) / std_err
    return Outcome(z, z_p_value(z, alternative))


@dataclass(frozen=True)
class Proportion:
    """`successes` is fractional if it comes from a rounded proportion, as in MegaStat."""

    successes: float
    n: int

    @classmethod
    def of_share(cls, share: float, n: int) -> Self:
        count = share * n
        return cls(round(count) if math.isclose(count, round(count), rel_tol=1e-13) else count, n)

    @classmethod
    def stated(cls, figure: float, n: int) -> Self:
        """From a count, or from a proportion if `figure` is below 1."""
        if figure < 1:
            return cls.of_share(figure, n)
        if not math.isclose(figure, round(figure), rel_tol=1e-13):
            raise InputError(
                f"{figure:,.15g} is neither a whole count nor a proportion below 1. "
                "Write a percentage like 45.5% or 0.455.",
                ExcelError.NUM,
            )
        if round(figure) > n:
            raise InputError(
                f"There cannot be {figure:,.15g} successes in a sample of {n:,}.", ExcelError.NUM
            )
        return cls(round(figure), n)

    @property
    def failures(self) -> float:
        return self.n - self.successes

    @property
    def share(self) -> float:
        return self.successes / self.n

    @property
    def count(self) -> int:
        """The nearest whole number of successes, which exact methods use."""
        return math.floor(self.successes + 0.5)

    @property
    def std_err(self) -> float:
        return self.std_err_at(self.share)

    def std_err_at(self, share: float) -> float:
        return math.sqrt(share * (1 - share) / self.n)

    def z_test(self, p0: float, alternative: Alternative, corrected: bool = False) -> Outcome:
        return _z_test(self.share - p0, self.std_err_at(p0), alternative, corrected / (2 * self.n))

    def exact_p(self, p0: float, alternative: Alternative) -> float:
        return Binomial(self.n, p0).p_value(self.count, alternative)

    def normal_interval(self, level: float) -> tuple[float, float]:
        margin = z_for(level) * self.std_err
        return self.share - margin, self.share + margin

    def wilson_interval(self, level: float) -> tuple[float, float]:
        z = z_for(level)
        reach = z * z / 2 + z * math.sqrt(self.successes * self.failures / self.n + z * z / 4)
        # The roots' product gives the lower one without a subtraction.
        lower = self.successes * self.share / (self.successes + reach)
        return lower, (self.successes + reach) / (self.n + z * z) if self.failures else 1.0

    def exact_interval(self, level: float) -> tuple[float, float]:
        """Clopper and Pearson's."""
        hits, misses, tail = self.count, self.n - self.count, tail_of(level)
        return (
            float(special.betaincinv(hits, misses + 1, tail)) if hits else 0.0,
            float(special.betainccinv(hits + 1, misses, tail)) if misses else 1.0,
        )


@dataclass(frozen=True)
class Difference:
    """The first proportion minus the second, from independent samples."""

    first: Proportion
    second: Proportion

    @property
    def estimate(self) -> float:
        return self.first.share - self.second.share

    @property
    def pooled(self) -> Proportion:
        first, second = self.first, self.second
        return Proportion(first.successes + second.successes, first.n + second.n)

    @property
    def table(self) -> list[list[float]]:
        return [[sample.successes, sample.failures] for sample in (self.first, self.second)]

    @property
    def std_err(self) -> float:
        return math.hypot(self.first.std_err, self.second.std_err)

    def test_std_err(self, difference: float) -> float:
        """The textbook's: pooled only if the hypothesis makes the proportions equal."""
        return self.std_err if difference else self._std_err_at(self.pooled.share, 0)

    def z_test(
        self, difference: float, alternative: Alternative, corrected: bool = False
    ) -> Outcome:
        correction = corrected * (1 / self.first.n + 1 / self.second.n) / 2
        gap = self.estimate - difference
        return _z_test(gap, self.test_std_err(difference), alternative, correction)

    def score_test(self, difference: float, alternative: Alternative) -> Outcome:
        """Farrington and Manning's, which for a difference of 0 is the pooled z test."""
        second = self._likeliest_second(difference) if difference else self.pooled.share
        return _z_test(
            self.estimate - difference, self._std_err_at(second, difference), alternative
        )

    def exact_p(self, alternative: Alternative) -> float:
        """Fisher's test of no difference."""
        samples = (self.first, self.second)
        return fisher_exact([[one.count, one.n - one.count] for one in samples], alternative)

    def normal_interval(self, level: float) -> tuple[float, float]:
        margin = z_for(level) * self.std_err
        return self.estimate - margin, self.estimate + margin

    def newcombe_interval(self, level: float) -> tuple[float, float]:
        first, second = self.first.share, self.second.share
        first_lower, first_upper = self.first.wilson_interval(level)
        second_lower, second_upper = self.second.wilson_interval(level)
        return (
            self.estimate - math.hypot(first - first_lower, second_upper - second),
            self.estimate + math.hypot(first_upper - first, second - second_lower),
        )

    def _std_err_at(self, second: float, difference: float) -> float:
        return math.hypot(
            self.first.std_err_at(second + difference), self.second.std_err_at(second)
        )

    def _likeliest_second(self, difference: float) -> float:
        """By bisection, since the cubic's formula loses its digits for rare outcomes."""
        low, high = max(0.0, -difference), min(1.0, 1 - difference)
        for _ in range(_HALVINGS):
            middle = (low + high) / 2
            shares = ((self.first, middle + difference), (self.second, middle))
            if not all(0 < share < 1 for _, share in shares):
                break
            slope = sum(one.successes / share - one.failures / (1 - share) for one, share in shares)
            low, high = (middle, high) if slope > 0 else (low, middle)
        return middle
