"""The careful route, for polynomials and for predictors that are nearly or exactly collinear.

Householder QR gives a triangle whose inverse nearly orthonormalizes the columns. Multiplying by it
in double-double loses nothing, and leaves a basis on which float64 is accurate.
"""

from dataclasses import replace

import numpy as np

from xlregress.progress import advance
from xlregress.stats.arrays import Floats, centred, row_blocks
from xlregress.stats.regression.design import Conditioning, Design, Redundancy, orthonormalizer
from xlregress.stats.regression.terms import Expansion, Term
from xlregress.stats.regression.triangles import QR_NOISE, triangle_of_blocks, triangles_of
from xlregress.stats.wide import Wide, power_of_two


def conditioned_design(x: Floats, names: tuple[str, ...], terms: tuple[Term, ...]) -> Design:
    centres = x.mean(axis=0)
    while True:
        reach = np.abs(x - centres).max(axis=0)
        expansion, matrix, redundant = _independent(
            x, Expansion(terms, centres, power_of_two(reach))
        )
        # Centred powers contain the powers below them, so none of those may be missing.
        gaps = [
            found.term.predictor
            for found in redundant
            if Term(found.term.predictor, found.term.power + 1) in expansion.terms
        ]
        if not centres[gaps].any():
            break
        centres[gaps] = 0.0
    basis, low = (np.empty((len(x), len(matrix.high)), order="F") for _ in range(2))
    for rows in row_blocks(len(x)):
        advance("Fitting", rows.start / len(x))
        block = (matrix.transposed @ expansion.columns(x[rows]).transposed).transposed
        basis[rows], low[rows] = block.high, block.low
    gram, to_coefficients = basis.T @ basis, expansion.to_coefficients @ matrix
    return Design(
        x,
        names,
        expansion,
        basis,
        orthonormalizer(gram),
        to_coefficients.high,
        np.sqrt(gram.diagonal()),
        _term_squares(x, expansion),
        conditioning=Conditioning(matrix, low, to_coefficients),
        redundant=redundant,
    )


def _independent(x: Floats, expansion: Expansion) -> tuple[Expansion, Wide, tuple[Redundancy, ...]]:
    """Drops, in order, each term that the earlier ones reproduce to within rounding."""
    triangle = triangle_of_blocks(expansion.columns(x[rows]).high for rows in row_blocks(len(x)))
    noise = expansion.rounding(x) + QR_NOISE * np.linalg.norm(triangle, axis=0)
    redundant: list[Redundancy] = []
    while True:
        pivots = triangle.diagonal()
        np.fill_diagonal(triangle, np.where(np.abs(pivots) < 1e-30, 1e-30, pivots))
        with np.errstate(all="ignore"):
            inverse = np.asarray(np.linalg.inv(triangle), dtype=np.float64)
            # Each column of the inverse makes a unit vector. Could noise alone have made it?
            explained = ~(np.maximum(noise, 1e-29) @ np.abs(inverse) < 1)
        if not explained.any():
            return expansion, Wide.of(inverse), tuple(redundant)
        first = int(explained.argmax())
        weights = inverse[:, first] * triangle[first, first]
        terms = expansion.terms
        shares = np.abs(weights) * np.linalg.norm(triangle, axis=0)
        partners = tuple(terms[i] for i in range(first) if shares[i] > 1e-9 * shares[first])
        redundant.append(Redundancy(terms[first], partners, expansion, weights))
        expansion = replace(expansion, terms=terms[:first] + terms[first + 1 :])
        triangle = triangles_of(np.delete(triangle, first, axis=1))
        noise = np.delete(noise, first)


def _term_squares(x: Floats, expansion: Expansion) -> Floats:
    squares = []
    for predictor, power in expansion.terms:
        column = x[:, predictor] ** power
        deviations = centred(column) if expansion.intercept else column
        squares.append(deviations @ deviations)
    return np.array(squares)
