"""Tails and critical values, from `scipy.special`, which loads far faster than `scipy.stats`."""

import numpy as np
from scipy import special

from xlregress.stats.alternative import Alternative
from xlregress.stats.arrays import Floats, Indexes


def t_p_value(t: float, df: float, alternative: Alternative = Alternative.TWO_SIDED) -> float:
    return alternative.p_value(float(special.stdtr(df, t)), float(special.stdtr(df, -t)))


def two_sided_t_p_values(t: Floats, df: float | Indexes) -> Floats:
    return np.asarray(2.0 * special.stdtr(df, -np.abs(t)))


def z_p_value(z: float, alternative: Alternative = Alternative.TWO_SIDED) -> float:
    return alternative.p_value(special.ndtr(z), special.ndtr(-z))


def f_p_value(f: float, numerator_df: float, denominator_df: float) -> float:
    return float(special.fdtrc(numerator_df, denominator_df, f))


def chi_square_p_value(statistic: float, df: float) -> float:
    return float(special.chdtrc(df, statistic))


def t_critical(upper_tail: float, df: float) -> float:
    return -float(special.stdtrit(df, upper_tail))


def f_critical(upper_tail: float, numerator_df: float, denominator_df: float) -> float:
    """The upper tail of F is the lower tail of 1 / F, which keeps a small one accurate."""
    return 1 / float(special.fdtri(denominator_df, numerator_df, upper_tail))


def z_critical(upper_tail: float) -> float:
    return -float(special.ndtri(upper_tail))


def z_for(level: float) -> float:
    """The multiplier of a confidence interval."""
    return z_critical(tail_of(level))


def tail_of(level: float) -> float:
    """The area on each side of a confidence interval."""
    return (1 - level) / 2
