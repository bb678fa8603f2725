"""z and t inference on one mean, or on the difference of two."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import floor, hypot, isclose, isnan, nan, sqrt

import numpy as np

from xlregress.errors import ExcelError, InputError
from xlregress.stats.alternative import Alternative
from xlregress.stats.arrays import ROUNDING, Floats, without_noise
from xlregress.stats.description import Description
from xlregress.stats.distributions import tail_of
from xlregress.stats.means import Sample
from xlregress.stats.reference import Normal, Reference, StudentT


@dataclass(frozen=True)
class Estimate:
    """A mean or a difference of means, and the distribution of its standardized error."""

    value: float
    std_err: float
    distribution: Reference

    @property
    def df(self) -> float:
        """NaN for z."""
        return next(iter(self.distribution.df), nan)

    def statistic(self, hypothesized: float) -> float:
        return (self.value - hypothesized) / self.std_err

    def p_value(self, hypothesized: float, alternative: Alternative) -> float:
        return self.distribution.p_value(self.statistic(hypothesized), alternative)

    def multiplier(self, level: float) -> float:
        return self.distribution.with_above(tail_of(level))

    def margin(self, level: float) -> float:
        return self.multiplier(level) * self.std_err

    def interval(self, level: float) -> tuple[float, float]:
        return self.value - self.margin(level), self.value + self.margin(level)


def summarized(values: Floats) -> Sample:
    """One value has no standard deviation, and values that differ only by rounding have 0."""
    return Description(values).sample


def paired_differences(name: str, first: Floats, second: Floats) -> Floats:
    """Refuses differences that are all equal, as 0.3 - 0.1 and 0.5 - 0.3 are."""
    differences = first - second
    if len(differences) < 2:
        raise InputError(
            f"A paired test needs at least 2 complete pairs, not {len(differences)}.",
            ExcelError.NUM,
        )
    scale = np.abs(first).max() + np.abs(second).max()
    if np.ptp(differences) <= ROUNDING * scale:
        raise InputError(
            f"Every difference {name} is {without_noise(differences, scale)[0]:,.10g}. "
            "With no variation among the differences, there is no t test.",
            ExcelError.DIV0,
        )
    return differences


def require_spread(names: Sequence[str], samples: Sequence[Sample]) -> None:
    """Each sample must have a standard deviation, and one at least must vary."""
    for name, sample in zip(names, samples, strict=True):
        if sample.n < 2:
            raise InputError(
                f"{name} has only 1 value. A standard deviation needs at least 2.", ExcelError.NUM
            )
        if isnan(sample.std_dev):
            raise InputError(f"Give the standard deviation of {name}, or its known sigma.")
    if not any(sample.std_dev for sample in samples):
        raise InputError(
            f"There is no variation within {' or '.join(names)}, so there is no test or interval.",
            ExcelError.DIV0,
        )


def mean_of(name: str, sample: Sample, sigma: float | None = None, z: bool = False) -> Estimate:
    """t, unless `sigma` is known or `z` lets the sample's standard deviation stand for it."""
    if sigma:
        return Estimate(sample.mean, sigma / sqrt(sample.n), Normal())
    require_spread([name], [sample])
    return Estimate(sample.mean, sample.std_err, Normal() if z else StudentT(sample.n - 1))


def in_finite_population(estimate: Estimate, n: int, population: int) -> Estimate:
    return replace(estimate, std_err=estimate.std_err * sqrt((population - n) / (population - 1)))


def welch(first: Sample, second: Sample) -> Estimate:
    std_err = hypot(first.std_err, second.std_err)
    df = 1 / sum((sample.std_err / std_err) ** 4 / (sample.n - 1) for sample in (first, second))
    if isclose(df, round(df), rel_tol=1e-13):  # or 17.999999999999996 would be rounded down
        df = round(df)
    return Estimate(first.mean - second.mean, std_err, StudentT(df))


def welch_whole_df(first: Sample, second: Sample) -> Estimate:
    """As a table of t makes textbooks do it, with the degrees of freedom rounded down."""
    estimate = welch(first, second)
    return replace(estimate, distribution=StudentT(floor(estimate.df)))


def pooled_std_dev(*samples: Sample) -> float:
    df = sum(sample.n - 1 for sample in samples)
    return hypot(*(sample.std_dev * sqrt((sample.n - 1) / df) for sample in samples))


def pooled(first: Sample, second: Sample) -> Estimate:
    std_err = pooled_std_dev(first, second) * sqrt(1 / first.n + 1 / second.n)
    return Estimate(first.mean - second.mean, std_err, StudentT(first.n + second.n - 2))


def known_sigmas(first: Sample, second: Sample) -> Estimate:
    """The z test, which takes the samples' standard deviations for the populations'."""
    return Estimate(first.mean - second.mean, hypot(first.std_err, second.std_err), Normal())
