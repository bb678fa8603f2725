"""The Wald-Wolfowitz runs test on a sequence of two kinds."""

from math import sqrt

import numpy as np
from scipy import special

from xlregress.stats.arrays import Floats, Mask
from xlregress.stats.null_distributions import Exact, Statistic


def runs_test(sequence: Mask) -> Statistic | None:
    """The number of runs, unless it could not have been different."""
    n, first = len(sequence), int(sequence.sum())
    second = n - first
    if not first or not second or n < 3:
        return None
    count = 1 + int(np.count_nonzero(sequence[1:] != sequence[:-1]))
    expected = 1 + 2 * first * second / n
    std_dev = sqrt((expected - 1) * (expected - 2) / (n - 1))
    most = min(n, 2 * min(first, second) + 1)
    exact = Exact(np.arange(2.0, most + 1), _chances(first, second)[: most - 1])
    return Statistic(count, expected, std_dev, std_dev, exact)


def _chances(first: int, second: int) -> Floats:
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
