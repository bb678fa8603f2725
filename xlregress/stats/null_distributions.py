"""A statistic that is a count or a sum of ranks, with its distribution under H₀."""

from dataclasses import dataclass
from math import nan
from typing import NamedTuple

import numpy as np
from scipy import special

from xlregress.stats.alternative import Alternative
from xlregress.stats.arrays import Floats, Indexes
from xlregress.stats.reference import Normal

# A tail of 1/20 is within an alpha of .05, however its sum was rounded.
_SLACK = 1 + 1e-12


class Exact(NamedTuple):
    """The values that a statistic can take, in rising order, and their chances."""

    values: Floats
    chances: Floats

    def p_value(self, observed: float, alternative: Alternative) -> float:
        below, above = self.chances[self.values <= observed], self.chances[self.values >= observed]
        return min(1.0, float(f"{alternative.p_value(below.sum(), above.sum()):.14g}"))

    def critical(self, alpha: float, alternative: Alternative) -> tuple[float, float]:
        """H₀ is rejected up to the first and from the second. NaN where no value rejects."""
        tail = _SLACK * (alpha / 2 if alternative is Alternative.TWO_SIDED else alpha)
        low = self.values[np.cumsum(self.chances) <= tail]
        high = self.values[::-1][np.cumsum(self.chances[::-1]) <= tail]
        return (
            float(low[-1]) if low.size and alternative is not Alternative.GREATER else nan,
            float(high[-1]) if high.size and alternative is not Alternative.LESS else nan,
        )


@dataclass(frozen=True)
class Statistic:
    """`std_dev` allows for ties, and `untied_std_dev` does not. `exact` is None if it is slow."""

    value: float
    expected: float
    std_dev: float
    untied_std_dev: float
    exact: Exact | None

    @property
    def z(self) -> float:
        return (self.value - self.expected) / self.std_dev

    @property
    def untied_z(self) -> float:
        return (self.value - self.expected) / self.untied_std_dev

    def corrected_z(self, alternative: Alternative) -> float:
        return alternative.corrected(self.value - self.expected, 0.5) / self.std_dev

    def p_value(self, alternative: Alternative) -> float:
        if self.exact:
            return self.exact.p_value(self.value, alternative)
        return Normal().p_value(self.corrected_z(alternative), alternative)


def coin_tosses(n: int) -> Exact:
    """The number of heads."""
    heads = np.arange(n + 1.0)
    logs = -special.gammaln(heads + 1) - special.gammaln(n - heads + 1)
    ways = np.exp(logs - logs.max())
    return Exact(heads, ways / ways.sum())


def sum_of_any(ranks: Floats) -> Exact:
    """The sum of a subset of the ranks, every subset being as likely as any other."""
    scores, unit = _whole_scores(ranks)
    ways, reach = np.zeros(scores.sum() + 1), 1
    ways[0] = 1
    for score in scores.tolist():
        ways[score : score + reach] += ways[:reach]
        reach += score
    return _possible(ways, unit)


def sum_of_some(ranks: Floats, count: int) -> Exact:
    """The sum of `count` of the ranks, drawn at random."""
    if 2 * count > len(ranks):
        rest = sum_of_some(ranks, len(ranks) - count)
        return Exact(ranks.sum() - rest.values[::-1], rest.chances[::-1])
    scores, unit = _whole_scores(ranks)
    totals = np.concatenate([[0], np.cumsum(scores)]).tolist()
    ways = np.zeros((count + 1, scores[-count:].sum() + 1))
    ways[0, 0] = 1
    for seen, score in enumerate(scores.tolist()):
        # A draw with too few ranks left to complete it is not followed up.
        for drawn in range(min(seen, count - 1), max(0, count - len(scores) + seen) - 1, -1):
            low, high = totals[drawn], totals[seen] - totals[seen - drawn] + 1
            ways[drawn + 1, low + score : high + score] += ways[drawn, low:high]
    return _possible(ways[count], unit)


def _whole_scores(ranks: Floats) -> tuple[Indexes, float]:
    """Midranks as rising whole multiples of the largest unit that will do."""
    doubled = np.sort(2 * ranks).astype(np.intp)
    common = int(np.gcd.reduce(doubled))
    return doubled // common, common / 2


def _possible(ways: Floats, unit: float) -> Exact:
    sums = np.flatnonzero(ways)
    return Exact(sums.astype(np.float64) * unit, ways[sums] / ways.sum())
