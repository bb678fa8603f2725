"""The quick route: Cholesky on centred columns, taken only where it is sure to be accurate."""

from functools import lru_cache

import numpy as np

from xlregress.stats.arrays import Floats, row_blocks
from xlregress.stats.regression.design import Design, orthonormalizer
from xlregress.stats.regression.terms import Expansion, Term

# One Cholesky factor loses as many digits as the largest variance inflation factor has.
# A second one, of the columns that the first made nearly orthonormal, wins half of them back.
_ONE_PASS_VIF, _TWO_PASS_VIF = 100.0, 1e5
# Squared ratios of a column's mean to its standard deviation: like years, and like mere rounding.
_FAR_FROM_ZERO, _NEARLY_CONSTANT = 1e3, 1e20
_SAFE_SQUARE = 1e120
_CENTRE_SAMPLE = 1024


@np.errstate(all="ignore")
def quick_design(x: Floats, names: tuple[str, ...], terms: tuple[Term, ...]) -> Design | None:
    rows, count = x.shape
    intercept = terms[0].power == 0
    to_coefficients = np.eye(len(terms))
    if intercept:
        centres, basis = _centred_with_ones(x)
        to_coefficients[0, 1:] = -centres
    else:
        centres, basis = np.zeros(count), np.array(x, order="F")
    gram = basis.T.dot(basis)
    squares = gram.diagonal()
    sizes = squares.tolist()
    if not (sum(sizes) < _SAFE_SQUARE and min(sizes) > 1 / _SAFE_SQUARE):
        return None
    try:
        root = orthonormalizer(gram)
    except np.linalg.LinAlgError:
        return None
    inflation = max((np.vecdot(root, root) * squares).tolist())
    offset = rows * max((centres * centres / squares[intercept:]).tolist())
    if inflation > _TWO_PASS_VIF or offset > _NEARLY_CONSTANT:
        return None
    if inflation > _ONE_PASS_VIF:
        root = _polished(basis, root)
    return Design(
        x,
        names,
        Expansion(terms, centres, np.ones(count)),
        basis,
        root,
        to_coefficients,
        np.sqrt(squares),
        squares - gram[0] * gram[0] / rows if intercept else squares,
        remote=offset > _FAR_FROM_ZERO,
    )


def _polished(basis: Floats, root: Floats) -> Floats:
    """The second Gram matrix is so near the identity that its root's first-order term is enough."""
    gram: Floats | float = 0.0
    for rows in row_blocks(len(basis)):
        block = root.T @ basis[rows].T
        gram += block.dot(block.T)
    return np.asarray(1.5 * root - root.dot(gram * _upper_half(len(root))))


@lru_cache(maxsize=16)
def _upper_half(count: int) -> Floats:
    return np.asarray(np.tri(count).T - np.eye(count) / 2)


def _centred_with_ones(x: Floats) -> tuple[Floats, Floats]:
    """Any centre near the mean will do, since the column of ones takes up the difference."""
    sample = x[:: 1 + len(x) // _CENTRE_SAMPLE]
    basis = np.empty((x.shape[1] + 1, len(x)))
    basis[0] = 1.0
    centres = basis[0, : len(sample)].dot(sample) / len(sample)
    for block in row_blocks(len(x)):
        np.subtract(x[block].T, centres[:, None], out=basis[1:, block])
    return centres, basis.T
