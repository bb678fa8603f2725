"""Exact p-values for a count whose probabilities rise to one peak, such as a binomial."""

import math
from collections.abc import Callable

import numpy as np

from xlregress.errors import ExcelError, InputError
from xlregress.stats.alternative import Alternative
from xlregress.stats.arrays import Floats

_TIE = 1e-7  # probabilities this close are equal, as in R
_MOST_VARIANCE = 1e10


def exact_p_value(
    observed: float,
    support: tuple[float, float],
    mean: float,
    variance: float,
    step: Callable[[Floats], Floats],
    alternative: Alternative,
) -> float:
    """`step(k)` is P(k + 1) / P(k). Two-sided, it adds every count no likelier than `observed`."""
    if variance > _MOST_VARIANCE:
        raise InputError("An exact test takes counts of up to 10 billion.", ExcelError.NUM)
    # Further out, every probability is too small for a float.
    reach = 40 * math.sqrt(variance) + 500
    first = max(support[0], math.floor(mean - reach))
    last = min(support[1], math.ceil(mean + reach))
    counts = np.arange(first, last + 1, dtype=float)
    steps = np.log(step(counts[:-1]))
    peak = int((steps > 0).sum())
    logs = np.concatenate([-np.cumsum(steps[:peak][::-1])[::-1], [0], np.cumsum(steps[peak:])])
    if alternative is Alternative.LESS:
        extreme = counts <= observed
    elif alternative is Alternative.GREATER:
        extreme = counts >= observed
    elif first <= observed <= last:
        extreme = logs <= logs[int(observed - first)] + _TIE
    else:
        return 0.0
    weights = np.exp(logs)
    return min(1.0, float(weights[extreme].sum() / weights.sum()))
