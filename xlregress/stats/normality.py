"""Normal scores, the band of a probability plot, and tests of normality."""

import numpy as np
from scipy import special

from xlregress.stats.arrays import Floats, centred
from xlregress.stats.distributions import chi_square_p_value, tail_of
from xlregress.stats.outcome import Outcome

# Royston's p-value for Shapiro-Wilk holds up to this many values.
SHAPIRO_WILK_ROWS = 5000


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
    from scipy.stats import shapiro  # slow to import

    # SciPy takes a range below 1e-19 for no range at all.
    result = shapiro(centred(values) / np.ptp(values))
    return Outcome(float(result.statistic), float(result.pvalue))


def jarque_bera(values: Floats) -> Outcome:
    from scipy import stats  # slow to import

    statistic = float(stats.jarque_bera(centred(values) / np.ptp(values)).statistic)
    return Outcome(statistic, chi_square_p_value(statistic, 2), 2)


def normality_test(values: Floats) -> Outcome:
    """Shapiro-Wilk, or Jarque-Bera for more values than that can take. Only the latter has a df."""
    return (shapiro_wilk if len(values) <= SHAPIRO_WILK_ROWS else jarque_bera)(values)
