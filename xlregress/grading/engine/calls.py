"""Calls from formulas to xlregress's own worksheet functions."""

import pickle
from collections.abc import Sequence
from typing import NamedTuple

from xlregress.data.cells import Area
from xlregress.declare.catalogue import worksheet_functions
from xlregress.errors import InputError
from xlregress.grading.engine.book import Place
from xlregress.grading.engine.values import Value, to_rows, to_value

_DAYS_FROM_1900_TO_1904 = 1462
_MOST_KEPT = 200


class Call(NamedTuple):
    """`arguments` has the top left cell of each area of each argument: None for a computed value.

    An omitted argument has no areas.
    """

    function: str
    arguments: tuple[tuple[Place | None, ...], ...]
    counts_from_1904: bool


# A key asks one table for many figures, and is solved again for each classic mistake.
_recent: dict[tuple[Call, bytes], tuple[Value, str]] = {}


def result_of(call: Call, values: Sequence[Value]) -> tuple[Value, str]:
    """The result, and why it is an error if it is one. There is a value for each area."""
    key = call, pickle.dumps(values)
    if (result := _recent.get(key)) is None:
        if len(_recent) >= _MOST_KEPT or len(key[1]) > 100_000:
            _recent.clear()
        result = _recent[key] = _calculated(call, values)
    return result


def _calculated(call: Call, values: Sequence[Value]) -> tuple[Value, str]:
    shift = _DAYS_FROM_1900_TO_1904 * call.counts_from_1904
    remaining = iter(values)
    arguments = [
        tuple(_area(corner, next(remaining), shift) for corner in corners) or None
        for corners in call.arguments
    ]
    try:
        return to_value(worksheet_functions()[call.function](*arguments)), ""
    except InputError as problem:
        return to_value(problem.excel_error), f"{call.function}: {problem}"


def _area(corner: Place | None, value: Value, shift: int) -> Area:
    if corner is None:
        return Area(to_rows(value), on_sheet=False, date_shift=shift)
    return Area(to_rows(value), *corner, date_shift=shift)
