"""How many observations give a margin of error, or a test's power."""

import math
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from scipy import special

from xlregress.errors import ExcelError, InputError
from xlregress.stats.alternative import Alternative
from xlregress.stats.distributions import chi_square_p_value, t_critical, tail_of, z_critical, z_for

MOST_OBSERVATIONS = 10**9
# A shift of this many standard errors, for each unit of the critical t, is never missed.
_SURE_SHIFT = 40
# Beyond this shift SciPy's noncentral t fails, and only the estimated sd still varies to speak of.
_VAST_SHIFT = 1e4


class Size(NamedTuple):
    """`reached` is the margin of error or the power that n observations give."""

    n: int
    reached: float
    unrounded: float | None = None


def _error_factor(n: int, population: int | None) -> float:
    """The standard error, where the standard deviation is 1."""
    return math.sqrt(((population - n) / (population - 1) if population else 1) / n)


def _by_formula(root: float, population: int | None, reached: Callable[[int], float]) -> Size:
    """`root` is the square root of the size for an unlimited population."""
    size = min(root, 1e100) ** 2
    if population:
        size = min(population, size * population / (size + population - 1))
    if size > MOST_OBSERVATIONS:
        raise InputError(
            f"That would take more than {MOST_OBSERVATIONS:,} observations. "
            "Check that the figures are in the same units.",
            ExcelError.NUM,
        )
    n = max(1, math.ceil(size * (1 - 1e-14)))  # rounding error must not add an observation
    return Size(n, reached(n), size)


def _smallest(is_enough: Callable[[int], bool], near: int, population: int | None) -> int:
    """From 2 up, since one observation has no standard deviation."""
    sizes = range(2, min(2 * near + 2000, population or 3 * MOST_OBSERVATIONS))
    return sizes.start + bisect_left(sizes, True, key=is_enough)


def proportion_sd(proportion: float) -> float:
    return math.sqrt(proportion * (1 - proportion))


@dataclass(frozen=True)
class MarginPlan:
    sd: float
    margin: float
    level: float
    population: int | None

    @classmethod
    def of_proportion(
        cls, proportion: float, margin: float, level: float, population: int | None
    ) -> "MarginPlan":
        if margin >= 1:
            raise InputError(
                f"A proportion's margin of error must be less than 1, not {margin:,.15g}. "
                "For 3 percentage points, enter 0.03 or 3%.",
                ExcelError.NUM,
                "margin",
            )
        return cls(proportion_sd(proportion), margin, level, population)

    @property
    def z(self) -> float:
        return z_for(self.level)

    def by_z(self) -> Size:
        root = self.z * (self.sd / self.margin)
        return _by_formula(root, self.population, lambda n: self.z * self._error(n))

    def by_t(self) -> Size:
        n = _smallest(lambda n: self._t_margin(n) <= self.margin, self.by_z().n, self.population)
        return Size(n, self._t_margin(n))

    def _error(self, n: int) -> float:
        return self.sd * _error_factor(n, self.population)

    def _t_margin(self, n: int) -> float:
        return t_critical(tail_of(self.level), n - 1) * self._error(n)


@dataclass(frozen=True)
class PowerPlan:
    """`null_sd` holds under the null hypothesis, and `true_sd` at the difference to detect."""

    null_sd: float
    true_sd: float
    difference: float
    alpha: float
    beta: float
    alternative: Alternative
    population: int | None

    @classmethod
    def of_mean(
        cls,
        sd: float,
        difference: float,
        alpha: float,
        beta: float,
        alternative: Alternative,
        population: int | None,
    ) -> "PowerPlan":
        return cls(sd, sd, _directed(difference, alternative), alpha, beta, alternative, population)

    @classmethod
    def of_proportion(
        cls,
        proportion: float,
        difference: float,
        alpha: float,
        beta: float,
        alternative: Alternative,
        population: int | None,
    ) -> "PowerPlan":
        difference = _directed(difference, alternative)
        true = round(proportion + difference, 15)
        if not 0 < true < 1:
            raise InputError(
                f"That difference makes the true proportion {true:,.12g}, which is not between "
                "0 and 1. For 5 percentage points, enter 0.05 or 5%.",
                ExcelError.NUM,
                "difference",
            )
        sds = proportion_sd(proportion), proportion_sd(true)
        return cls(*sds, difference, alpha, beta, alternative, population)

    @property
    def z_alpha(self) -> float:
        return z_critical(self._tail)

    @property
    def z_beta(self) -> float:
        return z_critical(self.beta)

    def by_z(self) -> Size:
        root = (self.z_alpha * self.null_sd + self.z_beta * self.true_sd) / abs(self.difference)
        return _by_formula(root, self.population, self._z_power)

    def by_t(self) -> Size:
        n = _smallest(lambda n: self._t_beta(n) <= self.beta, self.by_z().n, self.population)
        return Size(n, 1 - self._t_beta(n))

    @property
    def _is_two_sided(self) -> bool:
        return self.alternative is Alternative.TWO_SIDED

    @property
    def _tail(self) -> float:
        return self.alpha / 2 if self._is_two_sided else self.alpha

    def _shift(self, n: int) -> float:
        """The difference in standard errors."""
        factor = _error_factor(n, self.population)
        return abs(self.difference) / self.true_sd / factor if factor else math.inf

    def _z_power(self, n: int) -> float:
        critical, shift = self.z_alpha * (self.null_sd / self.true_sd), self._shift(n)
        far_side = special.ndtr(-shift - critical) if self._is_two_sided else 0
        return float(special.ndtr(shift - critical) + far_side)

    def _t_beta(self, n: int) -> float:
        critical, shift = t_critical(self._tail, n - 1), self._shift(n)
        if shift > _SURE_SHIFT * max(1, critical):
            return 0.0
        if shift > _VAST_SHIFT:
            return chi_square_p_value((n - 1) * (shift / critical) ** 2, n - 1)
        ends = [critical, -critical if self._is_two_sided else -math.inf]
        # SciPy gives NaN for a tail that is too small to compute.
        upper, lower = (0.0 if math.isnan(p) else p for p in special.nctdtr(n - 1, shift, ends))
        return float(upper - lower)


def _directed(difference: float, alternative: Alternative) -> float:
    """A one-sided test gives the direction, so a plain distance will do."""
    if not difference or (difference < 0 and alternative is Alternative.GREATER):
        raise InputError(
            'The difference to detect cannot be 0, nor negative if the alternative is "greater".',
            ExcelError.NUM,
            "difference",
        )
    return -abs(difference) if alternative is Alternative.LESS else difference
