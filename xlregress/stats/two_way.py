"""Analysis of variance for two crossed factors, worked out from the cells' means."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from math import isfinite
from typing import NamedTuple

import numpy as np

from xlregress.errors import ExcelError, InputError
from xlregress.stats.arrays import ROUNDING, Floats, Indexes, centred, without_noise
from xlregress.stats.reference import FisherF

_SMALLEST_TOTAL = 1e-270  # below it, the squares that make up an effect would underflow


class SumsOfSquares(StrEnum):
    TYPE_III = "III"
    TYPE_II = "II"
    TYPE_I = "I"


class Effect(NamedTuple):
    ss: float
    df: int
    error_ss: float
    error_df: int

    @property
    def ms(self) -> float:
        return self.ss / self.df

    @property
    def f(self) -> float:
        return self.ms / (self.error_ss / self.error_df)

    @property
    def distribution(self) -> FisherF:
        return FisherF(self.df, self.error_df)

    @property
    def p_value(self) -> float:
        return float(self.distribution.above(self.f))

    @property
    def partial_eta_squared(self) -> float:
        return self.ss / (self.ss + self.error_ss)


@dataclass(frozen=True)
class TwoWayAnova:
    """`counts` and `offsets`, the cells' means less `mean`, have a row for each level of the first
    factor. With one value in each cell there is no `interaction`: it serves as the error.
    """

    mean: float
    counts: Floats
    offsets: Floats
    first: Effect
    second: Effect
    interaction: Effect | None
    total_ss: float
    fitted: Floats
    residuals: Floats

    @property
    def n(self) -> int:
        return len(self.residuals)

    @property
    def error_ss(self) -> float:
        return self.first.error_ss

    @property
    def error_df(self) -> int:
        return self.first.error_df

    @property
    def mse(self) -> float:
        return self.error_ss / self.error_df

    @property
    def r_squared(self) -> float:
        return max(0.0, 1 - self.error_ss / self.total_ss)

    @property
    def is_balanced(self) -> bool:
        return bool(self.counts.min() == self.counts.max())

    @cached_property
    def cell_means(self) -> Floats:
        return without_noise(self.mean + self.offsets, abs(self.mean))

    def level_means(self, factor: int) -> tuple[Floats, Floats]:
        """Means that weigh every cell alike, and the sample sizes that their precision equals."""
        offsets, sizes = _unweighted(*((a.T if factor else a) for a in (self.offsets, self.counts)))
        return without_noise(self.mean + offsets, abs(self.mean)), sizes

    def omega_squared(self, effect: Effect) -> float:
        """Partial, and not below 0."""
        excess = max(0.0, effect.ss - effect.df * self.mse)
        return excess / (excess + self.n * self.mse)

    def nonadditivity(self) -> Effect | None:
        """Tukey's one-degree-of-freedom test, for one value in each cell, where it is defined."""
        if self.error_df < 2 or not (self.first.ss and self.second.ss):
            return None
        down, across = self.offsets.mean(axis=1), self.offsets.mean(axis=0)
        left = self.offsets - down[:, None] - across
        shape = np.outer(down / np.linalg.norm(down), across / np.linalg.norm(across))
        slope = float((left * shape).sum())
        rest = max(float(np.square(left - slope * shape).sum()), ROUNDING * self.error_ss)
        return Effect(slope * slope, 1, rest, self.error_df - 1)


@np.errstate(over="ignore", invalid="ignore")
def two_way_anova(
    values: Floats, first: Indexes, second: Indexes, kind: SumsOfSquares = SumsOfSquares.TYPE_III
) -> TwoWayAnova:
    """`first` and `second` are each value's levels, from 0. No cell may be empty."""
    height, width = int(first.max()) + 1, int(second.max()) + 1
    cell, deviations = first * width + second, centred(values)
    total = float(deviations @ deviations)
    if not isfinite(total) or (total < _SMALLEST_TOTAL and deviations.any()):
        raise InputError("The values are too large or small. Change their units.", ExcelError.NUM)
    sizes = np.bincount(cell).astype(np.float64)
    means = np.bincount(cell, deviations) / sizes
    means += np.bincount(cell, deviations - means[cell]) / sizes  # removes the sums' rounding
    counts, offsets = sizes.reshape(height, width), means.reshape(height, width)
    additive = _additive(offsets, counts)
    scale = float(np.abs(values).max()) / 8

    def squares(gaps: Floats, weights: Floats | float) -> float:
        return float((weights * np.square(gaps)).sum()) if without_noise(gaps, scale).any() else 0.0

    def main(offsets: Floats, counts: Floats, additive: Floats, is_alone: bool) -> float:
        if kind is SumsOfSquares.TYPE_III:  # Yates's weighted squares of means
            levels, weights = _unweighted(offsets, counts)
        elif is_alone:
            levels, weights = np.average(offsets, 1, counts), counts.sum(axis=1)
        else:
            return squares(additive - np.average(offsets, 0, counts), counts)
        return squares(levels - np.average(levels, weights=weights), weights)

    cross_df, is_replicated = (height - 1) * (width - 1), len(values) > counts.size
    residuals = deviations - (means if is_replicated else additive.ravel())[cell]
    error = squares(residuals, 1.0), len(values) - counts.size if is_replicated else cross_df
    if not error[0]:
        cause = (
            "The values do not vary within any cell"
            if is_replicated
            else "The columns differ by the same amounts in every row"
        )
        raise InputError(f"{cause}, so there is no error to test against.", ExcelError.DIV0)
    return TwoWayAnova(
        float(values.mean()),
        counts,
        offsets,
        Effect(main(offsets, counts, additive, kind is SumsOfSquares.TYPE_I), height - 1, *error),
        Effect(main(offsets.T, counts.T, additive.T, False), width - 1, *error),
        Effect(squares(offsets - additive, counts), cross_df, *error) if is_replicated else None,
        total,
        without_noise(values - residuals, scale),
        without_noise(residuals, scale),
    )


def blocks_anova(values: Floats) -> TwoWayAnova:
    """For a row per block: the blocks are the first factor, and the treatments the second."""
    blocks, treatments = np.indices(values.shape).reshape(2, -1)
    return two_way_anova(values.ravel(), blocks, treatments)


def _unweighted(offsets: Floats, counts: Floats) -> tuple[Floats, Floats]:
    return offsets.mean(axis=1), counts.shape[1] ** 2 / (1 / counts).sum(axis=1)


def _additive(offsets: Floats, counts: Floats) -> Floats:
    """The cells' least-squares means without interaction. The longer factor is swept out first."""
    if counts.shape[0] < counts.shape[1]:
        return _additive(offsets.T, counts.T).T
    shares = counts / counts.sum(axis=1, keepdims=True)
    rows = (shares * offsets).sum(axis=1, keepdims=True)
    information = np.diag(counts.sum(axis=0)) - counts.T @ shares
    # The effects are known only up to a constant. Adding one to the matrix makes them sum to 0.
    information += information.diagonal().mean() / len(information)
    effects = np.linalg.solve(information, (counts * (offsets - rows)).sum(axis=0))
    return np.asarray(rows + effects - (shares @ effects)[:, None])
