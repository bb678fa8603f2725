"""Builds a design: quickly where the predictors are well conditioned, carefully where not."""

from collections.abc import Sequence

import numpy as np

from xlregress.errors import ExcelError, InputError
from xlregress.stats.arrays import Floats, is_constant
from xlregress.stats.regression.conditioning import conditioned_design
from xlregress.stats.regression.design import Design
from xlregress.stats.regression.quick import quick_design
from xlregress.stats.regression.terms import list_terms

MOST_TERMS = 250
# Squares and products of numbers in this range can neither overflow nor vanish.
_LARGEST_EXPONENT = 70


def factorize(
    x: Floats,
    names: Sequence[str],
    *,
    intercept: bool = True,
    degrees: Sequence[int] | None = None,
    omit_redundant: bool = False,
) -> Design:
    """`x` has a column for each predictor, and `degrees` the highest power of each."""
    degrees = tuple(degrees or (1,) * len(names))
    _check_size(len(x), sum(degrees), intercept)
    terms = list_terms(degrees, intercept)
    if max(degrees) == 1 and (design := quick_design(x, tuple(names), terms)):
        return design
    for name, column, degree in zip(names, x.T, degrees, strict=True):
        check_variable(name, column, degree, may_be_constant=not intercept)
    design = conditioned_design(x, tuple(names), terms)
    if design.redundant and (not omit_redundant or len(design.redundant) == sum(degrees)):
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
