"""Builds a design: quickly where the predictors are well conditioned, carefully where not."""

from collections.abc import Sequence

import numpy as np

from xlregress.errors import ExcelError, InputError
from xlregress.stats.arrays import Floats, is_constant, row_blocks
from xlregress.stats.regression.conditioning import conditioned_design
from xlregress.stats.regression.design import Design
from xlregress.stats.regression.terms import Expansion, Term, list_terms
from xlregress.stats.wide import Wide

MOST_TERMS = 250
# Squares and products of numbers in this range can neither overflow nor vanish.
_LARGEST_EXPONENT = 70
# A Cholesky factor loses as many digits as the largest variance inflation factor has.
_QUICK_VIF = 200.0
# Years and timestamps: the mean is over 30 standard deviations from zero.
_FAR_FROM_ZERO = 1000.0
# So far from zero that the spread may be nothing but rounding.
_NEARLY_CONSTANT = 1e20
_CENTRE_SAMPLE = 1024


def factorize(
    x: Floats,
    names: Sequence[str],
    *,
    intercept: bool = True,
    degrees: Sequence[int] | None = None,
    omit_redundant: bool = False,
) -> Design:
    """`x` has a column for each predictor, and `degrees` the highest power of each."""
    degrees = degrees or [1] * len(names)
    _check_size(len(x), sum(degrees), intercept)
    terms = list_terms(degrees, intercept)
    if max(degrees) == 1 and (design := _quick_design(x, tuple(names), terms)):
        return design
    for name, column, degree in zip(names, x.T, degrees, strict=True):
        check_variable(name, column, degree, may_be_constant=not intercept)
    design = conditioned_design(x, tuple(names), terms)
    if design.redundant and not omit_redundant:
        raise InputError(f"{describe_redundancy(design)[0]} Leave it out.", ExcelError.NUM)
    return design


def describe_redundancy(design: Design) -> list[str]:
    """A sentence for each omitted term."""
    sentences = []
    for redundancy in design.redundant:
        name = redundancy.term.name(design.predictors)
        partners = [term.name(design.predictors) for term in redundancy.partners if term.power]
        others = ", ".join(partners) or "the intercept"
        sentences.append(f"{name} is redundant: it can be worked out exactly from {others}.")
    return sentences


def check_variable(
    name: str, values: Floats, degree: int = 1, may_be_constant: bool = False
) -> None:
    largest = float(np.abs(values).max())
    if not np.isfinite(largest):
        raise InputError(f"{name} holds a value that is not a finite number.", ExcelError.NUM)
    if largest == 0 or (not may_be_constant and is_constant(values)):
        raise InputError(
            f"{name} is constant: it is {values[0]:,.15g} in every row used. It has to vary.",
            ExcelError.DIV0,
        )
    if abs(np.log10(largest)) * degree > _LARGEST_EXPONENT:
        size = "large" if largest > 1 else "small"
        power = f" to raise to the power {degree}" if degree > 1 else " to work with"
        raise InputError(
            f"The values of {name} are too {size}{power}. Change their units.", ExcelError.NUM
        )


def _check_size(rows: int, slopes: int, intercept: bool) -> None:
    if slopes == 0:
        raise InputError("A regression needs at least one predictor.")
    if slopes > MOST_TERMS:
        raise InputError(
            f"The model has {slopes:,} terms, and the limit is {MOST_TERMS}.", ExcelError.NUM
        )
    coefficients = slopes + intercept
    if rows <= coefficients:
        raise InputError(
            f"A model with {coefficients} coefficient{'s' * (coefficients > 1)} needs at least "
            f"{coefficients + 1} complete rows, and there {'is' if rows == 1 else 'are'} {rows}.",
            ExcelError.NUM,
        )


@np.errstate(all="ignore")
def _quick_design(x: Floats, names: tuple[str, ...], terms: tuple[Term, ...]) -> Design | None:
    """Cholesky on shifted columns, or None unless that is sure to be accurate."""
    rows, count = x.shape
    intercept = terms[0].power == 0
    to_coefficients = np.eye(len(terms))
    if intercept:
        # Any centre near the mean will do, since the column of ones takes up the difference.
        sample = x[:: 1 + rows // _CENTRE_SAMPLE]
        centres = np.add.reduce(sample) / len(sample)
        basis = np.empty((rows, count + 1), order="F")
        basis[:, 0] = 1.0
        for block in row_blocks(rows):
            np.subtract(x[block].T, centres[:, None], out=basis[block, 1:].T)
        to_coefficients[0, 1:] = -centres
    else:
        centres, basis = np.zeros(count), np.array(x, order="F")
    gram = basis.T @ basis
    squares = gram.diagonal()
    try:
        root = np.linalg.inv(np.linalg.cholesky(gram, upper=True))
    except np.linalg.LinAlgError:
        return None
    sizes = squares.tolist()
    inflation = np.vecdot(root, root) * squares
    offset = float((centres * centres / squares[intercept:]).max()) * rows
    in_range = min(sizes) > 100.0**-_LARGEST_EXPONENT and max(sizes) < 100.0**_LARGEST_EXPONENT
    if not (in_range and inflation.max() <= _QUICK_VIF and offset < _NEARLY_CONSTANT):
        return None
    return Design(
        x,
        names,
        Expansion(terms, centres, np.ones(count)),
        basis,
        root,
        Wide(to_coefficients, np.zeros(gram.shape)),
        squares - gram[0] * gram[0] / rows if intercept else squares,
        delicate=offset > _FAR_FROM_ZERO,
    )
