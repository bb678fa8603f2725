"""The partial F test of a model against a larger one that contains it."""

from dataclasses import dataclass
from math import nan

import numpy as np

from xlregress.stats.distributions import f_p_value
from xlregress.stats.regression.design import Design
from xlregress.stats.regression.fit import Fit

# The share of a column's length that rounding could leave outside a space that holds it.
_ROUNDING = 1e-9


def contains(full: Design, reduced: Design) -> bool:
    """Whether `full` can make every column of `reduced`, whatever they are called."""
    if len(reduced.names) > len(full.names):
        return False
    directions = (reduced.basis @ weights for weights in reduced.root.T[::-1])
    return all(np.linalg.norm(full.residuals_of(unit)) < _ROUNDING for unit in directions)


@dataclass(frozen=True)
class PartialF:
    extra_ss: float
    extra_df: int
    df_residual: int
    f_statistic: float
    partial_r_squared: float

    @property
    def p_value(self) -> float:
        return f_p_value(self.f_statistic, self.extra_df, self.df_residual)


def partial_f(full: Fit, reduced: Fit) -> PartialF:
    """Both fit the same Y, and `full` contains `reduced` and more."""
    # The difference of the two sums of squares would lose digits where the gain is small.
    gain = reduced.residuals - full.residuals
    extra_ss, extra_df = float(gain @ gain), reduced.df_residual - full.df_residual
    return PartialF(
        extra_ss,
        extra_df,
        full.df_residual,
        nan if full.is_perfect else extra_ss / extra_df / full.ms_residual,
        nan if reduced.is_perfect else extra_ss / reduced.ss_residual,
    )
