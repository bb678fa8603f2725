"""The chi-square goodness of fit of a sample to a normal distribution."""

from dataclasses import dataclass
from math import log2

import numpy as np
from scipy import special

from xlregress.stats.arrays import ROUNDING, Floats, Indexes
from xlregress.stats.description import Description
from xlregress.stats.distributions import chi_square_p_value
from xlregress.stats.outcome import Outcome

FEWEST_FOR_FIT = 10
_FEWEST_CLASSES = 4  # the mean, the standard deviation and the total each take a degree of freedom
SAFE_EXPECTED = 5


@dataclass(frozen=True)
class NormalFit:
    """`limits` lie between the classes, each of which includes its lower limit."""

    limits: Floats
    observed: Indexes

    @property
    def expected(self) -> float:
        return float(self.observed.mean())

    @property
    def contributions(self) -> Floats:
        return np.asarray((self.observed - self.expected) ** 2 / self.expected)

    @property
    def test(self) -> Outcome:
        statistic, df = float(self.contributions.sum()), len(self.observed) - 3
        return Outcome(statistic, chi_square_p_value(statistic, df), df)


def normal_fit(data: Description) -> NormalFit | None:
    """Equally likely classes, as many as Sturges' rule gives while each expects 5 values."""
    if data.n < FEWEST_FOR_FIT or not data.varies:
        return None
    count = max(_FEWEST_CLASSES, min(round(1 + log2(data.n)), data.n // SAFE_EXPECTED))
    limits = data.sample.mean + data.sample.std_dev * special.ndtri(np.arange(1, count) / count)
    classes = np.searchsorted(limits - ROUNDING * np.abs(limits), data.values, side="right")
    return NormalFit(limits, np.bincount(classes, minlength=count))
