"""Inference on one variance, or on the ratio of two."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

from xlregress.errors import ExcelError, InputError
from xlregress.stats.alternative import Alternative
from xlregress.stats.distributions import tail_of
from xlregress.stats.mean_tests import require_spread
from xlregress.stats.means import Sample
from xlregress.stats.reference import ChiSquare, FisherF, Reference


@dataclass(frozen=True)
class Spread:
    """A variance or a ratio of two. `value` * `factor` / the true value has the distribution."""

    value: float
    factor: float
    distribution: Reference

    def __post_init__(self) -> None:
        if not 0 < self.value < inf:
            raise InputError(
                "The variance is too large or too small to work with. Change the units.",
                ExcelError.NUM,
            )

    def statistic(self, hypothesized: float) -> float:
        return self.value / hypothesized * self.factor

    def p_value(self, hypothesized: float, alternative: Alternative) -> float:
        return self.distribution.p_value(self.statistic(hypothesized), alternative)

    def interval(self, level: float) -> tuple[float, float]:
        low, high = self.distribution.critical(2 * tail_of(level), Alternative.TWO_SIDED)
        return self.statistic(high), self.statistic(low)


def variance_of(name: str, sample: Sample) -> Spread:
    require_spread([name], [sample])
    return Spread(sample.std_dev * sample.std_dev, sample.n - 1, ChiSquare(sample.n - 1))


def variance_ratio(names: Sequence[str], samples: Sequence[Sample]) -> Spread:
    """The first variance over the second."""
    for name, sample in zip(names, samples, strict=True):
        require_spread([name], [sample])
    first, second = samples
    ratio = first.std_dev / second.std_dev
    return Spread(ratio * ratio, 1, FisherF(first.n - 1, second.n - 1))
