"""Calls from formulas to xlregress's own worksheet functions."""

import pickle
from collections.abc import Iterator, Sequence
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
_recent: dict[tuple[Call, tuple[bytes, ...]], tuple[Value, str]] = {}
# Most calls share their ranges, and an Area that has been seen is not read again.
_areas: dict[tuple[Place | None, int, bytes], Area] = {}


def result_of(call: Call, values: Sequence[Value]) -> tuple[Value, str]:
    """The result, and why it is an error if it is one. There is a value for each area."""
    key = call, tuple(map(pickle.dumps, values))
    if (result := _recent.get(key)) is None:
        if len(_recent) >= _MOST_KEPT or sum(map(len, key[1])) > 100_000:
            _recent.clear()
            _areas.clear()
        result = _recent[key] = _calculated(call, zip(values, key[1], strict=True))
    return result


def _calculated(call: Call, values: Iterator[tuple[Value, bytes]]) -> tuple[Value, str]:
    shift = _DAYS_FROM_1900_TO_1904 * call.counts_from_1904
    arguments = [
        tuple(_area(corner, *next(values), shift) for corner in corners) or None
        for corners in call.arguments
    ]
    try:
        return to_value(worksheet_functions()[call.function](*arguments)), ""
    except InputError as problem:
        return to_value(problem.excel_error), f"{call.function}: {problem}"


def _area(corner: Place | None, value: Value, pickled: bytes, shift: int) -> Area:
    if (area := _areas.get((corner, shift, pickled))) is None:
        sheet, top, left = corner or ("", 1, 1)
        area = Area(to_rows(value), sheet, top, left, on_sheet=bool(corner), date_shift=shift)
        _areas[corner, shift, pickled] = area
    return area
