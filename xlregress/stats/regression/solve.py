"""Solves a design for one response, with a step of iterative refinement."""

from math import sqrt
from typing import NamedTuple

import numpy as np

from xlregress.stats.arrays import ROUNDING, Floats, Mask, row_blocks
from xlregress.stats.regression.design import Design
from xlregress.stats.regression.factorize import check_variable
from xlregress.stats.wide import Wide

# Below this share of unexplained variation, float64 residuals lose more than a digit and a half.
_TIGHT_FIT = 1e-3


class Solution(NamedTuple):
    """The fitted values are `offset + basis @ weights`.

    Residuals no longer than `noise` are the data's own rounding; they are then exactly zero.
    """

    coefficients: Floats
    offset: float
    weights: Floats
    residuals: Floats
    ss_regression: float
    ss_residual: float
    noise: float


def solve(design: Design, y: Floats, name: str) -> Solution:
    length = sqrt(np.vdot(y, y))
    if not 1e-60 < length < 1e60:
        check_variable(name, y)
    mean = float(np.add.reduce(y)) / len(y)
    deviations = y - mean
    variation = float(deviations.dot(deviations))
    if variation <= (1e-12 * length) ** 2:
        check_variable(name, y)
    offset, target = (mean, deviations) if design.intercept else (0.0, y)
    effects = design.effects(target)
    weights = design.root.dot(effects)
    residuals = target - design.basis.dot(weights)
    noise = ROUNDING * length
    if design.delicate or residuals.dot(residuals) < _TIGHT_FIT * effects.dot(effects):
        residuals, moments = _exact_residuals(design, y, offset, weights)
        missed = moments @ design.root
        step = design.root.dot(missed)
        coefficients = _exact_coefficients(design, offset, Wide.sum(weights, step))
        noise += min(_predictor_noise(design, weights), 1e-9 * sqrt(variation))
    else:
        missed = design.effects(residuals)
        step = design.root.dot(missed)
        coefficients = design.to_coefficients.high.dot(weights + step)
        coefficients[0] += offset
    residuals -= design.basis.dot(step)
    ss_residual = float(residuals.dot(residuals))
    if ss_residual <= noise * noise:
        residuals[:], ss_residual = 0.0, 0.0
        coefficients[_is_noise(design, coefficients, noise)] = 0.0
    explained = (effects + missed)[design.intercept :]
    ss_regression = float(explained.dot(explained))
    return Solution(
        coefficients, offset, weights + step, residuals, ss_regression, ss_residual, noise
    )


def _exact_residuals(
    design: Design, y: Floats, offset: float, weights: Floats
) -> tuple[Floats, Floats]:
    """The residuals, and their products with the basis, both worked out in double-double."""
    residuals = np.empty(len(y))
    moments = Wide.of(np.zeros((1, len(weights))))
    negated = Wide.of(-weights[None, :])
    for rows in row_blocks(len(y)):
        basis = design.wide_basis(rows)
        block = Wide.sum(y[None, rows], -offset) + negated @ basis.transposed
        residuals[rows] = block.high[0]
        moments += (basis.transposed @ block.transposed).transposed
    return residuals, moments.high[0]


def _exact_coefficients(design: Design, offset: float, weights: Wide) -> Floats:
    shift = np.zeros_like(weights.high)
    shift[0] = offset
    return ((design.to_coefficients @ weights[:, None])[:, 0] + Wide.of(shift)).high


def _predictor_noise(design: Design, weights: Floats) -> float:
    if design.conditioning:
        weights = design.conditioning.matrix.high @ weights
    return float(np.abs(weights) @ design.expansion.rounding(design.x))


def _is_noise(design: Design, coefficients: Floats, noise: float) -> Mask:
    """In a perfect fit, the coefficients that would be zero but for rounding, such as 3e-17."""
    lengths = [np.linalg.norm(design.x[:, at] ** power) for at, power in design.expansion.terms]
    return np.asarray(np.abs(coefficients) * lengths <= noise)
