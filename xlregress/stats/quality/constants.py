"""The control-chart constants, computed for any subgroup size."""

from collections.abc import Callable
from functools import cache, lru_cache
from math import pi, sqrt

import numpy as np
from numpy.polynomial.legendre import leggauss
from scipy import special

from xlregress.stats.arrays import Floats

# Neither the least of a million normal values, nor half their range, gets this far from zero.
_REACH = 9.0


@cache
def _range_grid() -> tuple[Floats, Floats, Floats, Floats]:
    """Widths and their weights; the weight of each least value; the chance within a width of it."""
    nodes, weights = leggauss(128)
    widths = _REACH * (nodes + 1)
    least, step = np.linspace(-_REACH, _REACH, 361, retstep=True)
    density = np.exp(-(least**2) / 2) / sqrt(2 * pi)
    within = special.ndtr(least + widths[:, None]) - special.ndtr(least)
    return widths, _REACH * weights, density * step, within


@lru_cache(maxsize=2048)
def _range_moments(n: int) -> tuple[float, float]:
    widths, weights, density, within = _range_grid()
    wider = 1 - n * (within ** (n - 1) @ density)
    mean = float(weights @ wider)
    return mean, sqrt(weights @ (2 * widths * wider) - mean**2)


def d2(n: int) -> float:
    """The mean range of n standard normal values."""
    return _range_moments(n)[0]


def d3(n: int) -> float:
    """The standard deviation of that range."""
    return _range_moments(n)[1]


def c4(n: int) -> float:
    """The mean standard deviation of n standard normal values."""
    return sqrt(2 / (n - 1)) * float(special.poch((n - 1) / 2, 0.5))


def c5(n: int) -> float:
    """The standard deviation of that standard deviation."""
    return sqrt(1 - c4(n) ** 2)


def for_sizes(constant: Callable[[int], float], sizes: Floats) -> Floats:
    """NaN for a subgroup of one, which has no spread."""
    distinct, places = np.unique(sizes, return_inverse=True)
    return np.array([constant(int(n)) if n > 1 else np.nan for n in distinct])[places]


def factors(n: int) -> dict[str, float]:
    """A row of the textbooks' table."""
    of_range, of_std_dev = 3 * d3(n) / d2(n), 3 * c5(n) / c4(n)
    return {
        "A2": 3 / (d2(n) * sqrt(n)),
        "D3": max(0.0, 1 - of_range),
        "D4": 1 + of_range,
        "d2": d2(n),
        "d3": d3(n),
        "A3": 3 / (c4(n) * sqrt(n)),
        "B3": max(0.0, 1 - of_std_dev),
        "B4": 1 + of_std_dev,
        "c4": c4(n),
    }
