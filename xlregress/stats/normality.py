"""Normal scores, the band of a probability plot, and tests of normality."""

from math import asin, log, pi, sqrt

import numpy as np
from scipy import special

from xlregress.stats.arrays import Floats, centred
from xlregress.stats.distributions import chi_square_p_value, tail_of
from xlregress.stats.outcome import Outcome

# Royston's p-value for Shapiro-Wilk holds up to this many values.
SHAPIRO_WILK_ROWS = 5000
# His polynomials in 1 / √n, for the outermost weight and the next.
_END_CORRECTIONS = (
    (-2.706056, 4.434685, -2.07119, -0.147981, 0.221157, 0),
    (-3.582633, 5.682633, -1.752461, -0.293762, 0.042981, 0),
)


def score_of_rank(ranks: Floats, n: int) -> Floats:
    """Blom's approximation to the expected normal order statistic."""
    return special.ndtri((ranks - 0.375) / (n + 0.25))


def normal_scores(values: Floats) -> Floats:
    """In the order of `values`. Ties take successive scores, as they do on a probability plot."""
    scores = np.empty(len(values))
    scores[np.argsort(values, kind="stable")] = score_of_rank(
        np.arange(1.0, len(values) + 1), len(values)
    )
    return scores


def probability_band(n: int, level: float = 0.95) -> tuple[Floats, Floats, Floats]:
    """Scores, and the limits within which a standard normal sample's value of that rank falls."""
    ends = score_of_rank(np.array([1.0, n]), n)
    evenly = special.ndtr(np.linspace(ends[0], ends[1], 41)) * (n + 0.25) + 0.375
    ranks = np.unique(evenly.round())
    lower = special.ndtri(special.betaincinv(ranks, n + 1 - ranks, tail_of(level)))
    upper = -special.ndtri(special.betaincinv(n + 1 - ranks, ranks, tail_of(level)))
    return score_of_rank(ranks, n), np.asarray(lower), np.asarray(upper)


def shapiro_wilk(values: Floats) -> Outcome:
    """Royston (1992), for 3 or more values that vary. SciPy's takes most of a second to import."""
    ordered, weights = np.sort(_unit_deviations(values)), _shapiro_weights(len(values))
    # W is the R² of the ordered values on the weights. Its shortfall from 1 is what is tested.
    misfit = ordered - (ordered @ weights) * weights
    shortfall = float(misfit @ misfit)
    return Outcome(1 - shortfall, _shapiro_p_value(shortfall, len(values)))


def _shapiro_weights(n: int) -> Floats:
    """Normal scores of length 1, with the outer one or two at each end corrected."""
    weights = score_of_rank(np.arange(1.0, n + 1), n)
    weights /= np.linalg.norm(weights)
    if n > 3:
        ends = 1 if n < 6 else 2
        outer = weights[:ends] - [np.polyval(each, n**-0.5) for each in _END_CORRECTIONS[:ends]]
        weights *= sqrt(1 - 2 * outer @ outer) / np.linalg.norm(weights[ends:-ends])
        weights[:ends], weights[-ends:] = outer, -outer[::-1]
    return weights


def _shapiro_p_value(shortfall: float, n: int) -> float:
    if n == 3:
        return max(0.0, 1 - 6 / pi * asin(sqrt(shortfall)))
    if shortfall == 0:
        return 1.0
    if n < 12:
        transformed = -log(0.459 * n - 2.273 - log(shortfall))
        mean = np.polyval((-0.0006714, 0.025054, -0.39978, 0.544), n)
        log_spread = np.polyval((-0.0020322, 0.062767, -0.77857, 1.3822), n)
    else:
        transformed = log(shortfall)
        mean = np.polyval((0.0038915, -0.083751, -0.31082, -1.5861), log(n))
        log_spread = np.polyval((0.0030302, -0.082676, -0.4803), log(n))
    return float(special.ndtr((mean - transformed) / np.exp(log_spread)))


def jarque_bera(values: Floats) -> Outcome:
    n, unit = len(values), _unit_deviations(values)
    squares = unit * unit
    skewness, kurtosis = sqrt(n) * float(squares @ unit), n * float(squares @ squares)
    statistic = n / 6 * (skewness**2 + (kurtosis - 3) ** 2 / 4)
    return Outcome(statistic, chi_square_p_value(statistic, 2), 2)


def _unit_deviations(values: Floats) -> Floats:
    deviations = centred(values) / np.ptp(values)  # so that no square overflows or vanishes
    return np.asarray(deviations / np.linalg.norm(deviations))


def normality_test(values: Floats) -> Outcome:
    """Shapiro-Wilk, or Jarque-Bera for more values than that can take. Only the latter has a df."""
    return (shapiro_wilk if len(values) <= SHAPIRO_WILK_ROWS else jarque_bera)(values)
