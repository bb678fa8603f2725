"""Spearman's rank correlation: Pearson's correlation of the midranks."""

from dataclasses import dataclass
from math import atanh, copysign, exp, inf, lgamma, nan, sqrt, tanh

import numpy as np
from scipy import special

from xlregress.errors import ExcelError, InputError
from xlregress.stats.alternative import Alternative
from xlregress.stats.arrays import Floats
from xlregress.stats.correlation import FISHER_PAIRS
from xlregress.stats.distributions import tail_of, z_critical
from xlregress.stats.rank_shuffles import pairs_tails
from xlregress.stats.ranks import midranks, tie_sizes
from xlregress.stats.reference import Normal, StudentT


@dataclass(frozen=True)
class RankCorrelation:
    """`tails` are the exact chances of an r as low and as high, where they are known."""

    r: float
    n: int
    squared_differences: float
    tails: tuple[float, float] | None

    @property
    def shortcut(self) -> float:
        """The textbook's formula, which equals r only if there are no ties."""
        return 1 - 6 * self.squared_differences / (self.n**3 - self.n)

    @property
    def t(self) -> float:
        unexplained = (1 - self.r) * (1 + self.r)
        return self.r * sqrt((self.n - 2) / unexplained) if unexplained else copysign(inf, self.r)

    @property
    def z(self) -> float:
        return self.r * sqrt(self.n - 1)

    def t_p(self, alternative: Alternative) -> float:
        return StudentT(self.n - 2).p_value(self.t, alternative) if abs(self.r) < 1 else nan

    def z_p(self, alternative: Alternative) -> float:
        return Normal().p_value(self.z, alternative)

    def p_value(self, alternative: Alternative) -> float:
        return alternative.p_value(*self.tails) if self.tails else self.t_p(alternative)

    def interval(self, level: float) -> tuple[float, float]:
        """On Fisher's scale, with the standard error of Bonett and Wright (2000)."""
        if self.n < FISHER_PAIRS or abs(self.r) == 1:
            return nan, nan
        margin = z_critical(tail_of(level)) * sqrt((1 + self.r**2 / 2) / (self.n - 3))
        return tanh(atanh(self.r) - margin), tanh(atanh(self.r) + margin)


def correlate_ranks(
    first: Floats, second: Floats, names: tuple[str, str], exact: bool = True
) -> RankCorrelation:
    """Takes midranks. Without `exact`, only a perfect correlation gets its exact tails."""
    n, pair = len(first), " and ".join(names)
    if n < 3:
        raise InputError(f"{pair} need at least 3 complete pairs, not {n}.", ExcelError.NUM)
    a, b = first - (n + 1) / 2, second - (n + 1) / 2
    for name, own in zip(names, (a, b), strict=True):
        if not own.any():
            raise InputError(
                f"{name} is constant in the rows used, so {pair} have no rank correlation.",
                ExcelError.NUM,
            )
    r = float(np.clip(a @ b / sqrt((a @ a) * (b @ b)), -1, 1))
    tails = pairs_tails(first, second) if exact else None
    if tails is None and abs(r) == 1:  # only swaps among tied values keep it perfect
        chance = exp(special.gammaln(tie_sizes(first) + 1).sum() - lgamma(n + 1))
        tails = (1.0, chance) if r > 0 else (chance, 1.0)
    return RankCorrelation(r, n, float((a - b) @ (a - b)), tails)


def column_ranks(values: Floats) -> Floats:
    """Each column ranked by itself. NaN is a gap, and stays one."""
    ranks = np.full(values.shape, nan, order="F")
    for own, column in zip(ranks.T, values.T, strict=True):
        if (filled := ~np.isnan(column)).any():
            own[filled] = midranks(column[filled])
    return ranks


def shared_ranks(first: Floats, second: Floats) -> tuple[Floats, Floats]:
    """Two columns of ranks with gaps, ranked afresh over the rows that have both."""
    both = ~(np.isnan(first) | np.isnan(second))
    if both.all() or not both.any():
        return first[both], second[both]
    return midranks(first[both]), midranks(second[both])
