"""The predictors of a model, factorized: all that can be known before Y is seen."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from xlregress.stats.arrays import Floats, Mask, row_blocks
from xlregress.stats.regression.terms import Expansion, Term
from xlregress.stats.wide import Wide


def orthonormalizer(gram: Floats) -> Floats:
    """The upper triangle that makes columns with this Gram matrix orthonormal.

    NumPy has no triangular inverse, but it appears in the Cholesky factor of a bordered matrix.
    """
    count = len(gram)
    bordered = _border(count).copy()
    bordered[:count, :count] = gram
    return np.ascontiguousarray(np.linalg.cholesky(bordered)[count:, :count])


@lru_cache(maxsize=16)
def _border(count: int) -> Floats:
    return np.asarray(np.kron([[0, 1], [1, 1e300]], np.eye(count)), dtype=np.float64)


@dataclass(frozen=True)
class Redundancy:
    """A term that earlier terms reproduce: `expansion`'s columns times `weights` are zero."""

    term: Term
    partners: tuple[Term, ...]
    expansion: Expansion
    weights: Floats

    def broken_by(self, x: Floats) -> Mask:
        parts = self.expansion.columns(x).high * self.weights
        return np.asarray(np.abs(parts.sum(axis=1)) > 1e-6 * (1 + np.abs(parts).sum(axis=1)))


@dataclass(frozen=True)
class Conditioning:
    """For ill-conditioned columns: the basis is columns @ matrix; `low` has its next digits."""

    matrix: Wide
    low: Floats
    to_coefficients: Wide


@dataclass(eq=False)
class Design:
    """`basis` spans the model's columns and is well conditioned; `basis @ root` is orthonormal.

    `root` is upper triangular, `to_coefficients` turns weights of the basis into coefficients,
    `sizes` are the lengths of its columns, and `term_squares` holds each term's sum of squares
    (about its mean, given an intercept). A `remote` design has a predictor far from zero, as years
    are, so that working back to the intercept cancels digits.
    """

    x: Floats
    predictors: tuple[str, ...]
    expansion: Expansion
    basis: Floats
    root: Floats
    to_coefficients: Floats
    sizes: Floats
    term_squares: Floats
    remote: bool = False
    conditioning: Conditioning | None = None
    redundant: tuple[Redundancy, ...] = ()

    def __post_init__(self) -> None:
        self.intercept = self.expansion.intercept
        spread = self.to_coefficients.dot(self.root)
        self.unscaled_variances: Floats = np.vecdot(spread, spread)  # the diagonal of X'X's inverse

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(term.name(self.predictors) for term in self.expansion.terms)

    def basis_at(self, x: Floats) -> Floats:
        """The rows that new cases would have in the basis."""
        columns = self.expansion.columns(x)
        return (columns @ self.conditioning.matrix if self.conditioning else columns).high

    def effects(self, values: Floats) -> Floats:
        """The coordinates of `values` in the orthonormal basis."""
        return np.asarray(values.dot(self.basis).dot(self.root))

    def weights_for(self, moments: Floats) -> Floats:
        """The least-squares weights of a column that has these products with the basis."""
        return np.asarray(self.root.dot(moments.dot(self.root)))

    def of_columns(self, weights: Floats) -> Floats:
        """Weights of the basis, as weights of the expansion's columns."""
        return self.conditioning.matrix.high @ weights if self.conditioning else weights

    def residuals_of(self, values: Floats) -> Floats:
        """What is left of any column once the model's columns are projected out."""
        return values - self.basis @ self.weights_for(values @ self.basis)

    def hat_column(self, row: int) -> Floats:
        return np.asarray(self.basis @ self.weights_for(self.basis[row]))

    def leverage_of(self, basis_rows: Floats) -> Floats:
        leverage = np.empty(len(basis_rows))
        for rows in row_blocks(len(basis_rows)):
            orthonormal = self.root.T @ basis_rows[rows].T
            orthonormal *= orthonormal
            np.add.reduce(orthonormal, out=leverage[rows])
        return leverage

    @cached_property
    def rounding(self) -> Floats:
        return self.expansion.rounding(self.x)

    @cached_property
    def leverage(self) -> Floats:
        leverage = self.leverage_of(self.basis)
        return np.minimum(leverage, 1.0, out=leverage)

    @property
    def vif(self) -> Floats:
        """One per term, leaving out the intercept."""
        inflation = (self.unscaled_variances * self.term_squares)[self.intercept :]
        return np.maximum(inflation, 1.0) if len(inflation) > 1 else np.ones(1)
