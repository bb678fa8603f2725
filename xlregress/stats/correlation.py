"""Pearson's correlation: its tests, its interval and its critical value."""

from dataclasses import dataclass
from math import atanh, copysign, log, nan, sqrt, tanh

import numpy as np
from scipy import special

from xlregress.errors import ExcelError, InputError
from xlregress.progress import advance
from xlregress.stats.alternative import Alternative
from xlregress.stats.arrays import Floats, Indexes, is_constant, without_noise
from xlregress.stats.distributions import (
    t_critical,
    t_p_value,
    two_sided_t_p_values,
    z_for,
    z_p_value,
)
from xlregress.stats.outcome import Outcome
from xlregress.stats.regression.factorize import factorize
from xlregress.stats.regression.fit import Fit

MOST_VARIABLES = 250  # in a matrix
FISHER_PAIRS = 4  # the fewest for his z
_MOST_CANCELLATION = 1e-4  # leaves about 11 digits in 1 - r²
_LEAST_VARIANCE = 1e-24  # of values scaled to 1; any less may be only rounding


@dataclass(frozen=True)
class Correlation:
    """`unexplained` is 1 - r², kept apart because r itself loses it when r is near 1."""

    r: float
    n: int
    unexplained: float

    def t_test(self, alternative: Alternative = Alternative.TWO_SIDED) -> Outcome:
        """The test of no correlation. NaN for a perfect one."""
        _need_pairs(self.n, 3)
        df = self.n - 2
        t = self.r * sqrt(df / self.unexplained) if self.unexplained else nan
        return Outcome(t, t_p_value(t, df, alternative), df)

    def z_test(self, rho: float, alternative: Alternative = Alternative.TWO_SIDED) -> Outcome:
        """Fisher's test against any hypothesized correlation."""
        z = (self._fisher_z - atanh(rho)) / self._fisher_std_err
        return Outcome(z, z_p_value(z, alternative))

    def interval(self, level: float) -> tuple[float, float]:
        margin = z_for(level) * self._fisher_std_err
        return tanh(self._fisher_z - margin), tanh(self._fisher_z + margin)

    @property
    def _fisher_z(self) -> float:
        if abs(self.r) < 0.9:
            return atanh(self.r)
        if not self.unexplained:
            return nan
        return copysign(log(1 + abs(self.r)) - log(self.unexplained) / 2, self.r)

    @property
    def _fisher_std_err(self) -> float:
        _need_pairs(self.n, FISHER_PAIRS)
        return 1 / sqrt(self.n - 3)


def correlate(first: Floats, second: Floats, names: tuple[str, str]) -> Correlation:
    _need_pairs(len(first), 3)
    fit = Fit(factorize(second[:, None], names[1:]), first, names[0])
    return Correlation(fit.r, fit.n, fit.ss_residual / fit.ss_total)


@dataclass(frozen=True)
class Correlations:
    """A `Correlation` at each position. r is NaN with under 3 pairs or a constant variable."""

    r: Floats
    n: Indexes
    unexplained: Floats

    def __getitem__(self, at: tuple[int, int]) -> Correlation:
        return Correlation(float(self.r[at]), int(self.n[at]), float(self.unexplained[at]))

    def significance(self, alternative: Alternative) -> Floats:
        """`p_values`, but a perfect correlation has its limit, as it is past any critical r."""
        with np.errstate(all="ignore"):
            t = self.r * np.sqrt((self.n - 2) / self.unexplained)
        if alternative is Alternative.TWO_SIDED:
            return two_sided_t_p_values(t, self.n - 2)
        return np.asarray(special.stdtr(self.n - 2, t if alternative is Alternative.LESS else -t))

    def p_values(self, alternative: Alternative) -> Floats:
        return np.where(self.unexplained > 0, self.significance(alternative), nan)


def correlate_columns(values: Floats, leading: int | None = None) -> Correlations:
    """Row i pairs column i with every column, for the `leading` columns or else for all.

    NaN is a gap, and each pair uses the rows that have both. Matrix products do the work, except
    for the few pairs where they would lose digits.
    """
    present = ~np.isnan(values)
    scaled = np.where(present, values, 0.0)
    scaled = np.ldexp(scaled, -np.frexp(np.abs(scaled).max(axis=0, initial=0.0))[1])  # exact
    weights, lead = present.astype(np.float64), slice(leading)
    shifted = (scaled - scaled.sum(axis=0) / np.maximum(weights.sum(axis=0), 1)) * weights
    squared = shifted**2
    n = weights[:, lead].T @ weights
    sums = np.array([shifted[:, lead].T @ weights, weights[:, lead].T @ shifted])
    squares = np.array([squared[:, lead].T @ weights, weights[:, lead].T @ squared])
    with np.errstate(all="ignore"):
        spreads = squares - sums**2 / n
        r = (shifted[:, lead].T @ shifted - sums.prod(axis=0) / n) / np.sqrt(spreads.prod(axis=0))
        unexplained = (1 - r) * (1 + r)
        kept_digits = unexplained * (spreads / squares).min(axis=0) > _MOST_CANCELLATION
    sound = kept_digits & (spreads > n * _LEAST_VARIANCE).all(axis=0)
    r[~sound | (n < 3)] = unexplained[~sound | (n < 3)] = nan
    doubtful = np.argwhere(np.triu(~sound & (n >= 3), 1)).tolist()
    for done, (i, j) in enumerate(doubtful):
        advance("Correlating", done / len(doubtful))
        both = present[:, i] & present[:, j]
        first, second = scaled[both, i], scaled[both, j]
        if not (is_constant(first) or is_constant(second)):
            pair = correlate(first, second, ("A column", "A column"))
            r[i, j], unexplained[i, j] = pair.r, pair.unexplained
    for i in range(len(r)):
        r[i, :i], unexplained[i, :i] = r[:i, i], unexplained[:i, i]
        if n[i, i] >= 3 and not is_constant(scaled[present[:, i], i]):
            r[i, i], unexplained[i, i] = 1.0, 0.0
    return Correlations(without_noise(r, 1.0), n.astype(np.intp), unexplained)


def stated_correlation(r: float, n: int) -> Correlation:
    return Correlation(r, n, (1 - r) * (1 + r))


def critical_r(n: int, upper_tail: float) -> float:
    _need_pairs(n, 3)
    t = t_critical(upper_tail, n - 2)
    return t / sqrt(t * t + n - 2)


def _need_pairs(n: int, fewest: int) -> None:
    if n < fewest:
        raise InputError(f"This needs at least {fewest} complete pairs, not {n}.", ExcelError.NUM)
