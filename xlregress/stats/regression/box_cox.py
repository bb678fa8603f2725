"""The Box-Cox profile likelihood of a power of Y."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from math import inf, log, nan, pi

import numpy as np

from xlregress.errors import ExcelError, InputError
from xlregress.progress import advance
from xlregress.stats.arrays import Floats, centred
from xlregress.stats.distributions import chi_square_p_value, z_for
from xlregress.stats.regression.fit import Fit

WIDEST_POWER = 5
# A smaller share of a sum of squares is only rounding.
EXACT_SHARE = 1e-26
_FEWEST_DF = 3
_GRID = np.linspace(-WIDEST_POWER, WIDEST_POWER, 4 * WIDEST_POWER + 1)


def power_family(values: Floats) -> Callable[[float], Floats]:
    """Powers of positive values, shifted and scaled so that the Jacobian is 1.

    Their residual sums of squares, and so their likelihoods, can then be compared directly.
    """
    geometric_mean = np.exp(np.log(values).mean())
    logs = np.log(values / geometric_mean)
    return lambda power: geometric_mean * (np.expm1(power * logs) / power if power else logs)


def log_likelihood(ss_residual: float, n: int) -> float:
    """For normal errors. An exact fit has none."""
    return -n / 2 * (log(2 * pi * ss_residual / n) + 1) if ss_residual else nan


def check_rows(fit: Fit) -> None:
    if fit.df_residual < _FEWEST_DF:
        raise InputError(
            f"Choosing a power for this model takes at least {fit.k + 1 + _FEWEST_DF} complete "
            f"rows, and there are {fit.n}.",
            ExcelError.NUM,
        )


@dataclass(eq=False)
class BoxCox:
    """`fit` has an intercept and a positive Y. What lies beyond `WIDEST_POWER` is NaN."""

    fit: Fit

    @cached_property
    def _family(self) -> Callable[[float], Floats]:
        return power_family(self.fit.y)

    @np.errstate(all="ignore")
    def at(self, power: float) -> float:
        advance("Profiling powers of Y")
        values = centred(self._family(power))
        residuals = self.fit.design.residuals_of(values)
        ss_residual = max(float(residuals @ residuals), EXACT_SHARE * float(values @ values))
        return log_likelihood(ss_residual, self.fit.n) if np.isfinite(ss_residual) else -inf

    @cached_property
    def _heights(self) -> Floats:
        return np.array([self.at(power) for power in _GRID])

    @cached_property
    def _peak(self) -> tuple[float, float]:
        from scipy.optimize import minimize_scalar  # slow to import

        top = int(self._heights.argmax())
        bounds = _GRID[max(top - 1, 0)], _GRID[min(top + 1, len(_GRID) - 1)]
        found = minimize_scalar(lambda at: -self.at(at), bounds=bounds, options={"xatol": 1e-9})
        height, power = max((-found.fun, found.x), (self._heights[top], _GRID[top]))
        return float(power), float(height)

    @property
    def best(self) -> float:
        power = self._peak[0]
        return power if abs(power) < WIDEST_POWER - 1e-4 else nan

    def cutoff(self, level: float) -> float:
        """The interval holds the powers whose log-likelihood is above this."""
        return self._peak[1] - z_for(level) ** 2 / 2

    def interval(self, level: float) -> tuple[float, float]:
        from scipy.optimize import brentq  # slow to import

        peak, cutoff = self._peak[0], self.cutoff(level)
        outside = _GRID[self._heights < cutoff]

        def crossing(beyond: Floats) -> float:
            if not beyond.size:
                return nan
            return float(brentq(lambda power: self.at(power) - cutoff, peak, beyond[0]))

        return crossing(outside[outside < peak][::-1]), crossing(outside[outside > peak])

    def p_value(self, power: float) -> float:
        """The likelihood-ratio test that this power is the right one."""
        return chi_square_p_value(max(0.0, 2 * (self._peak[1] - self.at(power))), 1)
