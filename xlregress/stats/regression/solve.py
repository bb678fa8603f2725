"""Solves a design for one response, and clears the answer of what is only rounding."""

from math import sqrt

import numpy as np

from xlregress.stats.arrays import ROUNDING, Floats
from xlregress.stats.regression import refine
from xlregress.stats.regression.design import Design
from xlregress.stats.regression.factorize import check_variable

# Below this share of unexplained variation, float64 residuals lose more than a digit and a half.
_TIGHT_FIT = 1e-3
# However coarse the data's last digits, rounding is never blamed for a larger t value than this,
_NEGLIGIBLE_T = 1e-6
# nor the predictors' rounding for more than this share of Y's spread.
MOST_FIT_NOISE = 1e-9


class Solution:
    """The fitted values are `offset + basis @ weights`.

    Residuals and coefficients that the data's own rounding accounts for are exactly zero.
    """

    def __init__(self, design: Design, y: Floats, name: str) -> None:
        length = sqrt(np.vdot(y, y))
        if not 1e-60 < length < 1e60:
            check_variable(name, y)
        mean = float(np.add.reduce(y)) / len(y)
        deviations = y - mean
        spread = sqrt(deviations.dot(deviations))
        if spread <= 1e-12 * length:
            check_variable(name, y)
        self._design = design
        self._y_noise, self._most_x_noise = ROUNDING * length, MOST_FIT_NOISE * spread
        offset, target, size = (mean, deviations, spread) if design.intercept else (0.0, y, length)
        effects = design.effects(target)
        weights = design.root.dot(effects)
        if design.conditioning:
            refined = refine.in_double_double(design, design.conditioning, y, offset, weights)
        elif design.remote or effects.dot(effects) > (1 - _TIGHT_FIT) * size * size:
            refined = refine.in_halves(design, y, offset, weights, size)
        else:
            refined = refine.in_float64(design, target, offset, weights)
        self.coefficients, weights, step, self.residuals = refined
        self.offset, self.weights = offset, weights + step
        self.residuals -= design.basis.dot(step)
        self.ss_residual = float(self.residuals.dot(self.residuals))
        explained = target - self.residuals
        # The first effect is the rounding of the mean.
        slip = float(effects[0]) if design.intercept else 0.0
        self.ss_regression = max(0.0, float(explained.dot(explained)) - slip * slip)
        if self.is_noise(self.ss_residual):
            self._clear_perfect_fit()
        else:
            self._clear_zero_coefficients()

    def is_noise(self, sum_of_squares: float) -> bool:
        """Whether residuals this small could come from the data's last digits."""
        length = sqrt(sum_of_squares)
        return length <= self._y_noise + self._most_x_noise and length <= self._noise()

    def _noise(self) -> float:
        design = self._design
        x_noise = float(np.abs(design.of_columns(self.weights)) @ design.rounding)
        return self._y_noise + min(x_noise, self._most_x_noise)

    def _clear_perfect_fit(self) -> None:
        x, terms = self._design.x, self._design.expansion.terms
        lengths = [np.linalg.norm(x[:, at] ** power) for at, power in terms]
        self.residuals[:], self.ss_residual = 0.0, 0.0
        self.coefficients[np.abs(self.coefficients) * lengths <= self._noise()] = 0.0

    def _clear_zero_coefficients(self) -> None:
        """Those that a change in the data's 15th digits could make zero, such as 9e-16."""
        design = self._design
        # The length of the least change in Y that would make each coefficient zero.
        distances = np.abs(self.coefficients) / np.sqrt(design.unscaled_variances)
        limit = _NEGLIGIBLE_T * sqrt(self.ss_residual / (len(design.x) - len(distances)))
        if min(distances.tolist()) > limit:
            return
        # Rounding in X also tilts the columns towards the residuals.
        tilt = np.linalg.norm(design.of_columns(design.root), axis=1) @ design.rounding
        noise = self._noise() + tilt * sqrt(self.ss_residual)
        self.coefficients[distances <= min(limit, noise)] = 0.0
        if not self.coefficients[design.intercept :].any():
            self.weights[design.intercept :], self.ss_regression = 0.0, 0.0
