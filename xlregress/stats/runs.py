"""The Wald-Wolfowitz runs test on a sequence of two kinds."""

from dataclasses import dataclass
from math import sqrt

import numpy as np
from scipy import special

from xlregress.stats.alternative import Alternative
from xlregress.stats.arrays import Floats, Mask
from xlregress.stats.distributions import z_p_value


@dataclass(frozen=True)
class Runs:
    """Both p-values are two-sided; the normal one has no continuity correction."""

    count: int
    expected: float
    z: float
    normal_p_value: float
    exact_p_value: float


def runs_test(sequence: Mask) -> Runs | None:
    """None unless the number of runs could have been different."""
    n, first = len(sequence), int(sequence.sum())
    second = n - first
    if not first or not second or n < 3:
        return None
    count = 1 + int(np.count_nonzero(sequence[1:] != sequence[:-1]))
    expected = 1 + 2 * first * second / n
    z = (count - expected) / sqrt((expected - 1) * (expected - 2) / (n - 1))
    chances = runs_distribution(first, second)
    exact = Alternative.TWO_SIDED.p_value(chances[: count - 1].sum(), chances[count - 2 :].sum())
    return Runs(count, expected, z, z_p_value(z), exact)


def runs_distribution(first: int, second: int) -> Floats:
    """The chances of 2, 3, 4, ... runs."""
    cuts = np.arange(min(first, second) + 1.0)
    one, other = (
        -special.gammaln(cuts + 1) - special.gammaln(size - cuts) for size in (first, second)
    )
    even = np.log(2) + one[:-1] + other[:-1]
    odd = np.logaddexp(one[1:] + other[:-1], one[:-1] + other[1:])
    ways = np.column_stack([even, odd]).ravel()
    chances = np.exp(ways - ways.max())
    return np.asarray(chances / chances.sum())
