"""A step of iterative refinement, at three costs. Each fits again what the first fit left over.

The step is as accurate as the residuals and their moments (their products with the basis) are.
"""

from math import frexp, fsum
from typing import NamedTuple

import numpy as np

from xlregress.stats.arrays import Floats, row_blocks
from xlregress.stats.regression.design import Conditioning, Design
from xlregress.stats.wide import Wide, halves

# Adding and taking away this multiple of a power of two rounds to 26 bits below that power.
_HALF_PRECISION = 1.5 * 2.0**26
# NumPy broadcasts faster along rows that are as long as its buffer.
_UNBUFFERED_ROWS = 8192


class Refined(NamedTuple):
    """`residuals` are those of `weights`, before the step is added to them."""

    coefficients: Floats
    weights: Floats
    step: Floats
    residuals: Floats


def in_float64(design: Design, deviations: Floats, offset: float, weights: Floats) -> Refined:
    residuals = deviations - design.basis.dot(weights)
    step = design.weights_for(residuals.dot(design.basis))
    coefficients = design.to_coefficients.dot(weights + step)
    coefficients[0] += offset
    return Refined(coefficients, weights, step, residuals)


def in_halves(design: Design, y: Floats, offset: float, weights: Floats, spread: float) -> Refined:
    """About 22 digits, for a basis of centred predictors. `spread` is the length of y - offset.

    Each factor is parted into a rest and 26 leading bits, on a grid set by its column's length.
    Sums of products of the leading parts are exact, and the rests too small for rounding to matter.
    """
    intercept = design.intercept
    # Y goes in as a last column, with a weight of -1.
    centres = np.array([0.0] * intercept + design.expansion.centres.tolist() + [offset])
    sizes = np.array([*design.sizes.tolist(), spread])
    factors = np.array([*weights.tolist(), -1.0])
    sizes /= np.frexp(sizes)[0]  # up to a power of two
    grid = _HALF_PRECISION * 2.0 ** frexp(sizes.dot(np.abs(factors)))[1]
    factor_grids, column_grids = grid / sizes, _HALF_PRECISION * sizes
    factors = factor_grids - (factors + factor_grids)
    # Centring would round. So the centres move onto the grids, and their slips are put back after.
    shifts = column_grids - centres
    moved = column_grids - shifts
    slips = moved - centres
    slip, shifts, moved = factors.dot(slips), shifts[:, None], moved[:, None]
    residuals, exact, inexact = np.empty(len(y)), np.zeros(len(sizes)), np.zeros(len(sizes))
    for rows in row_blocks(len(y), _UNBUFFERED_ROWS):
        block = residuals[rows]
        rest = np.empty((len(sizes), len(block)))
        rest[0], rest[intercept:-1], rest[-1] = 1.0, design.x[rows].T, y[rows]
        leading = rest + shifts
        leading -= shifts
        rest -= leading
        leading -= moved
        most, remainder = factors.dot(leading), factors.dot(rest) + slip
        top = (most + grid) - grid
        exact += leading.dot(top)
        inexact += leading.dot((most - top) + remainder)
        inexact += rest.dot(np.add(most, remainder, out=block))
    moments = exact + inexact
    moments += slips * moments[0]
    weights, step = -factors[:-1], design.weights_for(moments[:-1])
    coefficients = weights + step
    if intercept:
        upper, lower = halves(centres)
        parts = [weights[0], step[0], -centres[:-1].dot(step), lower.dot(factors)]
        coefficients[0] = fsum(parts + (upper * factors).tolist())
    return Refined(coefficients, weights, step, residuals)


def in_double_double(
    design: Design, conditioning: Conditioning, y: Floats, offset: float, weights: Floats
) -> Refined:
    residuals = np.empty(len(y))
    moments = Wide.of(np.zeros((1, len(weights))))
    negated = Wide.of(-weights[None, :])
    for rows in row_blocks(len(y)):
        basis = Wide(design.basis[rows], conditioning.low[rows]).transposed
        block = Wide.sum(y[None, rows], -offset) + negated @ basis
        residuals[rows] = block.high[0]
        moments += (basis @ block.transposed).transposed
    step = design.weights_for(moments.high[0])
    shift = np.zeros_like(weights)
    shift[0] = offset
    converted = (conditioning.to_coefficients @ Wide.sum(weights, step)[:, None])[:, 0]
    return Refined((converted + Wide.of(shift)).high, weights, step, residuals)
