"""How far forecasts miss, and whether the misses follow a pattern in time."""

from dataclasses import dataclass
from math import nan
from typing import Self

import numpy as np
from scipy import special

from xlregress.stats.arrays import Floats, centred, without_noise


def errors_of(actual: Floats, forecast: Floats) -> Floats:
    """Actual minus forecast, with zero for what is only rounding."""
    return without_noise(actual - forecast, 10 * np.abs(actual).max(initial=0))


@dataclass(frozen=True)
class Accuracy:
    """Means over the `n` periods that have a forecast. `mape` is a fraction, NaN given a zero."""

    n: int
    bias: float
    mad: float
    mse: float
    mape: float

    @classmethod
    def of(cls, actual: Floats, forecast: Floats) -> Self:
        known = ~np.isnan(forecast)
        if not known.any():
            return cls(0, nan, nan, nan, nan)
        actual, errors = actual[known], errors_of(actual[known], forecast[known])
        with np.errstate(over="ignore"):  # beside an actual value that is all but zero
            mape = np.abs(errors / actual).mean() if actual.all() else nan
        means = errors.mean(), np.abs(errors).mean(), np.square(errors).mean(), mape
        return cls(len(errors), *map(float, means))


def autocorrelations(values: Floats, lags: int) -> Floats:
    """At lags 1 to `lags`, each over the whole sum of squares. The values must vary."""
    deviations = centred(values)
    deviations /= np.abs(deviations).max()
    products = [deviations[lag:] @ deviations[:-lag] for lag in range(1, lags + 1)]
    return np.asarray(np.array(products) / (deviations @ deviations))


def ljung_box(correlations: Floats, n: int) -> tuple[Floats, Floats]:
    """Q and its p-value up to each lag, with as many degrees of freedom as lags."""
    lags = np.arange(1, len(correlations) + 1)
    q = n * (n + 2) * np.cumsum(correlations**2 / (n - lags))
    return q, np.asarray(special.chdtrc(lags, q), np.float64)
