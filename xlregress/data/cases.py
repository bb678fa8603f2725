"""The X values that a worksheet function predicts for."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from xlregress.data.cells import Cell, Range
from xlregress.data.series import header_position, pass_errors_on, read_series
from xlregress.data.strips import Floats, Indices, Strip, strips_of
from xlregress.data.tokens import folded
from xlregress.errors import InputError

_ARGUMENT = "new_x"


@dataclass(frozen=True, eq=False)
class Cases:
    """`values` has a row for each complete case. `used` indexes the input's `length` rows."""

    values: Floats
    length: int
    header: int | None
    used: Indices

    def per_case(self, results: list[list[Cell]], labels: Sequence[str]) -> list[list[Cell]]:
        """A row of results for each complete case, lined up with the input."""
        rows: list[list[Cell]] = [[""] * len(labels) for _ in range(self.length)]
        if self.header is not None:
            rows[self.header] = list(labels)
        for at, result in zip(self.used.tolist(), results, strict=True):
            rows[at] = result
        return rows


def read_cases(new_x: Range, names: Sequence[str], across: bool = False) -> Cases:
    """`names` are the predictors', and `across` says that their data run along rows."""
    if len(new_x) == 1 and new_x[0].height == 1 and new_x[0].width == len(names):
        # A filled-down formula comes here thousands of times, each with one row of plain numbers.
        row = new_x[0].rows[0]
        if all(type(cell) is float and math.isfinite(cell) for cell in row):
            return Cases(np.array([row], np.float64), 1, None, np.arange(1))
    strips = _predictors(new_x, len(names), across)
    pass_errors_on({_ARGUMENT: strips})
    header = header_position({_ARGUMENT: strips}) if len(strips[0]) > 1 else None
    headings, values = read_series(_ARGUMENT, strips, header)
    blank = np.isnan(values)
    partial = blank & ~blank.all(axis=1, keepdims=True)
    if partial.any():
        case, predictor = np.argwhere(partial)[0].tolist()
        place = strips[predictor].cell_name(case, _ARGUMENT)
        raise InputError(f"There is no number in {place}. A case needs one for every predictor.")
    used = np.flatnonzero(~blank[:, 0])
    if not used.size:
        raise InputError(f"{_ARGUMENT} holds no numbers.")
    if header is not None:
        values = values[:, matching_columns(headings, names)]
    return Cases(values[used], len(values), header, used)


def matching_columns(headings: Sequence[str], names: Sequence[str]) -> list[int]:
    """Which heading each predictor has: by name, or by position where no name says otherwise."""
    given, wanted = list(map(folded, headings)), list(map(folded, names))
    if set(wanted) <= set(given) and len(set(wanted)) == len(wanted):
        return [given.index(name) for name in wanted]
    misplaced = (own != name and own in wanted for own, name in zip(given, wanted, strict=False))
    if len(given) != len(wanted) or any(misplaced):
        raise InputError(
            f"The new cases have {', '.join(headings)}, but the predictors are {', '.join(names)}."
        )
    return list(range(len(names)))


def term_position(name: str, terms: Sequence[str]) -> int:
    """Which of a fit's terms has this name. `A^2` finds `A²`."""
    plain = [
        folded(term).replace("^", "").replace("(", "").replace(")", "") for term in (name, *terms)
    ]
    if name not in terms and plain[0] not in plain[1:]:
        raise InputError(f'The model has no term "{name}". Its terms are {", ".join(terms)}.')
    return terms.index(name) if name in terms else plain.index(plain[0], 1) - 1


def _predictors(new_x: Range, count: int, across: bool) -> list[Strip]:
    """A strip for each predictor: as the data lie if that fits, or else the other way."""
    for along_rows in (across, not across):
        breadths = [area.height if along_rows else area.width for area in new_x]
        lengths = {area.width if along_rows else area.height for area in new_x}
        # Cases in columns, under data in columns, are more likely a slip than meant.
        allowed = across or not along_rows or count == 1 or lengths == {1}
        if allowed and sum(breadths) == count and len(lengths) == 1 and lengths != {0}:
            return [strip for area in new_x for strip in strips_of(area, across=along_rows)]
    if count == 1:
        raise InputError(f"With one predictor, {_ARGUMENT} must be one column or one row.")
    raise InputError(f"{_ARGUMENT} must have {count} columns, one for each predictor.")
