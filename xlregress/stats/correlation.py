"""Pearson's correlation: its tests, its interval and its critical value."""

from dataclasses import dataclass
from math import atanh, copysign, log, nan, sqrt, tanh

from xlregress.errors import ExcelError, InputError
from xlregress.stats.alternative import Alternative
from xlregress.stats.arrays import Floats
from xlregress.stats.distributions import t_critical, t_p_value, tail_of, z_critical, z_p_value
from xlregress.stats.outcome import Outcome
from xlregress.stats.regression.factorize import factorize
from xlregress.stats.regression.fit import Fit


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
        margin = z_critical(tail_of(level)) * self._fisher_std_err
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
        _need_pairs(self.n, 4)
        return 1 / sqrt(self.n - 3)


def correlate(first: Floats, second: Floats, names: tuple[str, str]) -> Correlation:
    _need_pairs(len(first), 3)
    fit = Fit(factorize(second[:, None], names[1:]), first, names[0])
    return Correlation(fit.r, fit.n, fit.ss_residual / fit.ss_total)


def stated_correlation(r: float, n: int) -> Correlation:
    return Correlation(r, n, (1 - r) * (1 + r))


def critical_r(n: int, upper_tail: float) -> float:
    _need_pairs(n, 3)
    t = t_critical(upper_tail, n - 2)
    return t / sqrt(t * t + n - 2)


def _need_pairs(n: int, fewest: int) -> None:
    if n < fewest:
        raise InputError(f"This needs at least {fewest} complete pairs, not {n}.", ExcelError.NUM)
