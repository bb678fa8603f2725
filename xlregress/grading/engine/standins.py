"""Excel's functions that formualizer lacks, gets wrong, or works out too roughly or too slowly."""

import math
import operator
from collections.abc import Callable
from functools import partial

import numpy as np

from xlregress.data.tokens import cell_text
from xlregress.errors import ExcelError, InputError
from xlregress.grading.engine.distributions import DISTRIBUTIONS
from xlregress.grading.engine.hypothesis_tests import TESTS
from xlregress.grading.engine.values import (
    Value,
    as_rows,
    for_each,
    stretched,
    to_cell,
    to_number,
    to_value,
)

_NOTHING_FOUND = to_value(ExcelError.CALC)
COMPARISONS = {
    "=": operator.eq,
    "<>": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def _guarded(function: Callable[..., Value], *arguments: Value) -> Value:
    try:
        return function(*arguments)
    except (TypeError, IndexError):  # the wrong number of arguments
        return to_value(ExcelError.VALUE)
    except InputError as problem:
        return to_value(problem.excel_error)
    except ZeroDivisionError:
        return to_value(ExcelError.DIV0)
    except (ValueError, OverflowError):
        return to_value(ExcelError.NUM)


def _of_numbers(function: Callable[..., float], *arguments: Value) -> Value:
    result = float(function(*map(to_number, arguments)))
    return result if math.isfinite(result) else to_value(ExcelError.NUM)


def _elementwise(function: Callable[..., Value]) -> Callable[..., Value]:
    return lambda *arguments: for_each(function, arguments)


def _rank(value: Value, other: Value) -> tuple[int, float | str]:
    """Numbers, to 15 digits, come before text, and text before truth values."""
    if value is None:
        value = type(other)() if isinstance(other, str | bool) else 0.0
    if isinstance(value, str):
        return 1, value.lower()
    return (2, value) if isinstance(value, bool) else (0, float(f"{value:.15g}"))


def _compare(sign: str, left: Value, right: Value) -> Value:
    if isinstance(left, dict) or isinstance(right, dict):
        return left if isinstance(left, dict) else right
    return COMPARISONS[sign](_rank(left, right), _rank(right, left))


def _matrix(value: Value) -> Value:
    rows = as_rows(value)
    if any(isinstance(cell, str | bool | None) for row in rows for cell in row):
        raise InputError("A matrix holds only numbers.")
    return np.array([[to_number(cell) for cell in row] for row in rows])


def _product(left: Value, right: Value) -> Value:
    if len(as_rows(left)[0]) != len(as_rows(right)):
        raise InputError("The matrices do not fit together.")
    return (_matrix(left) @ _matrix(right)).tolist()


def _chosen_rows(array: Value, *choices: Value) -> Value:
    rows = as_rows(array)
    wanted = [int(to_number(at)) for choice in choices for row in as_rows(choice) for at in row]
    if not wanted or not all(0 < abs(at) <= len(rows) for at in wanted):
        raise InputError("There is no such row or column.")
    return [rows[at - (at > 0)] for at in wanted]


def _taken(rows: Value, count: int) -> Value:
    return rows[:count] if count >= 0 else rows[count:]


def _dropped(rows: Value, count: int) -> Value:
    return rows[count:] if count >= 0 else rows[:count]


def _cut(part: Callable[[Value, int], Value], array: Value, *counts: Value) -> Value:
    """Of the rows, and then of the columns if there is a second count."""
    rows = part(as_rows(array), int(to_number(counts[0])))
    if counts[1:]:
        rows = [part(row, int(to_number(counts[1]))) for row in rows]
    return rows if rows and rows[0] else _NOTHING_FOUND


def _filtered(array: Value, include: Value, if_empty: Value = _NOTHING_FOUND) -> Value:
    rows, marks = as_rows(array), as_rows(include)
    across = len(marks) == 1 and len(marks[0]) == len(rows[0]) > 1
    rows, marks = (_turned(rows), _turned(marks)) if across else (rows, marks)
    if len(marks) != len(rows) or len(marks[0]) != 1:
        raise InputError("There must be one condition for each row.")
    kept = [row for row, [mark] in zip(rows, marks, strict=True) if to_number(mark)]
    return (_turned(kept) if across else kept) if kept else if_empty


def _joined(*parts: Value) -> Value:
    """Numbers get Excel's 15 digits."""
    if error := next((part for part in parts if isinstance(part, dict)), None):
        return error
    return "".join(x if isinstance(x, str) else cell_text(to_cell(x)).upper() for x in parts)


def _turned(array: Value) -> Value:
    return [list(column) for column in zip(*as_rows(array), strict=True)]


_OF_NUMBERS: dict[str, Callable[..., float]] = {
    "ABS": abs,
    "SQRT": math.sqrt,
    "LN": math.log,
    "EXP": math.exp,
    **DISTRIBUTIONS,
}
_OF_VALUES: dict[str, Callable[..., Value]] = {
    "ISNUMBER": lambda value: type(value) in (float, int),
    "ISTEXT": lambda value: isinstance(value, str),
    "ISBLANK": lambda value: value is None,
    "XLR.COMPARE": _compare,
    "CONCATENATE": _joined,
    **{name: partial(_of_numbers, function) for name, function in _OF_NUMBERS.items()},
}
_OF_ARRAYS: dict[str, Callable[..., Value]] = {
    **TESTS,
    "FILTER": _filtered,
    "TAKE": partial(_cut, _taken),
    "DROP": partial(_cut, _dropped),
    "MMULT": _product,
    "MINVERSE": lambda matrix: np.linalg.inv(_matrix(matrix)).tolist(),
    "CHOOSEROWS": _chosen_rows,
    "CHOOSECOLS": lambda array, *choices: _turned(_chosen_rows(_turned(array), *choices)),
    "XLR.FIT": lambda value, height, width: stretched(value, int(height), int(width)),
}
ELEMENTWISE = {
    name: _elementwise(partial(_guarded, function)) for name, function in _OF_VALUES.items()
}
STAND_INS: dict[str, Callable[..., Value]] = {
    **ELEMENTWISE,
    **{name: partial(_guarded, function) for name, function in _OF_ARRAYS.items()},
}
