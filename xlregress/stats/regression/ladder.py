"""Tukey's ladder of powers, searched for Y and the predictors together."""

from collections.abc import Sequence
from math import log, log1p
from typing import TypeAlias

import numpy as np

from xlregress.progress import advance
from xlregress.stats.arrays import Floats, row_blocks
from xlregress.stats.distributions import t_critical
from xlregress.stats.regression.box_cox import EXACT_SHARE, power_family
from xlregress.stats.regression.triangles import triangles_of

# A power for each variable, Y first. Power 0 is the logarithm.
Powers: TypeAlias = tuple[float, ...]

LADDER = (2.0, 1.0, 0.5, 0.0, -0.5, -1.0, -2.0)
# In units of deviance: where powers fit about equally well, the one easier to explain wins.
_AWKWARDNESS = {0.0: 0, 0.5: 1, 2.0: 1, -1.0: 1, -0.5: 2, -2.0: 2}


def on_rung(values: Floats, power: float) -> Floats:
    """The power, up to a shift and a scale. Unless all values are positive, it must be too."""
    if power == 1:
        return values
    return power_family(values)(power) if values.min() > 0 else np.asarray(values**power)


def best_powers(variables: Sequence[Floats], rungs: Sequence[Powers], alpha: float) -> Powers:
    """The most likely powers among `rungs`, once each one other than 1 has paid a price.

    The price is the gain that an F test would call significant, with alpha shared among the
    variables, so data that need no transform are seldom given one.
    """
    n, free = len(variables[0]), sum(len(own) > 1 for own in rungs)
    df = n - len(variables) - 1
    price = n * log1p(t_critical(alpha / 2 / max(free, 1), df) ** 2 / df)
    columns = _compressed(variables, rungs)

    def cost(powers: Powers) -> float:
        y, *x = (columns[key] for key in enumerate(powers))
        design = np.column_stack(x)
        design /= np.linalg.norm(design, axis=0)
        residuals = y - design @ np.linalg.lstsq(design, y)[0]
        deviance = n * log(max(residuals @ residuals, EXACT_SHARE * (y @ y)))
        return deviance + sum(price + _AWKWARDNESS[power] for power in powers if power != 1)

    def settled(y_power: float) -> Powers:
        """Moves one predictor at a time, until none gains."""
        powers, earlier = (y_power, *[1.0] * (len(variables) - 1)), None
        while powers != earlier:
            advance("Searching the ladder")
            earlier = powers
            for at in range(1, len(variables)):
                if len(rungs[at]) > 1:
                    powers = min((moved(powers, at, power) for power in rungs[at]), key=cost)
        return powers

    return min(map(settled, rungs[0]), key=cost)


def moved(powers: Powers, at: int, power: float) -> Powers:
    return (*powers[:at], power, *powers[at + 1 :])


def _compressed(
    variables: Sequence[Floats], rungs: Sequence[Powers]
) -> dict[tuple[int, float], Floats]:
    """Short columns with the same sums of products as the centred rungs, by variable and power."""
    keys = [(at, power) for at, own in enumerate(rungs) for power in own]
    columns = [on_rung(variables[at], power) for at, power in keys]
    means = [column.mean() for column in columns]
    triangle = np.empty((0, len(keys)))
    for rows in row_blocks(len(columns[0])):
        advance("Climbing the ladder", rows.start / len(columns[0]))
        block = np.array([column[rows] for column in columns]).T - means
        triangle = triangles_of(np.vstack([triangle, block]))
    return dict(zip(keys, triangle.T, strict=True))
