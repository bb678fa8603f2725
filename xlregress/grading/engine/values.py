"""Cells as formualizer has them, and functions applied to each element of arrays."""

import datetime
import math
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import formualizer

from xlregress.data.cells import Cell
from xlregress.data.dates import day_number
from xlregress.data.limits import MAX_CELLS, MAX_ROWS
from xlregress.errors import ExcelError, InputError

# A number, text, a truth value, None, an error as a dict, or a list of rows of those.
Value: TypeAlias = Any

_CELLS_PER_CALL = 200  # that could be handed over in the time of one call
_KINDS = {
    ExcelError.NULL: "Null",
    ExcelError.DIV0: "Div",
    ExcelError.VALUE: "Value",
    ExcelError.REF: "Ref",
    ExcelError.NAME: "Name",
    ExcelError.NUM: "Num",
    ExcelError.NA: "Na",
    ExcelError.SPILL: "Spill",
    ExcelError.CALC: "Calc",
}
_ERRORS = {kind: error for error, kind in _KINDS.items()}


def new_engine(counts_from_1904: bool = False) -> formualizer.Workbook:
    settings = formualizer.EvaluationConfig()
    settings.enable_parallel = False
    if counts_from_1904:
        settings.date_system = "1904"
    config = formualizer.WorkbookConfig(eval_config=settings, enable_changelog=False)
    engine = formualizer.Workbook(config=config)
    engine.set_temporal_egress("serial")
    return engine


def to_value(cell: Cell | Sequence[Sequence[Cell]]) -> Value:
    if type(cell) is float:
        return cell
    if isinstance(cell, list):
        return [[item if type(item) is float else to_value(item) for item in row] for row in cell]
    if isinstance(cell, ExcelError):
        return {"type": "Error", "kind": _KINDS.get(cell, "Value")}
    if isinstance(cell, datetime.date | datetime.time):
        return day_number(cell)
    if isinstance(cell, str):
        return str(cell)
    return cell if cell is None or isinstance(cell, bool) else float(cell)  # type: ignore[arg-type]


def to_cell(value: Value) -> Cell:
    if isinstance(value, dict):
        return _ERRORS.get(value.get("kind", ""), ExcelError.VALUE)
    if type(value) is float and not math.isfinite(value):
        return ExcelError.NUM
    cell: Cell = float(value) if type(value) is int else value
    return cell


def as_rows(value: Value) -> list[list[Value]]:
    return value if isinstance(value, list) else [[value]]


def to_rows(value: Value) -> list[list[Cell]]:
    return [[x if type(x) is float else to_cell(x) for x in row] for row in as_rows(value)]


def to_number(value: Value) -> float:
    """As Excel takes an argument: a blank is 0, and an error is passed on."""
    if isinstance(error := to_cell(value), ExcelError):
        raise InputError(error.value, error)
    try:
        return 0.0 if value is None else float(value)
    except ValueError:
        raise InputError("It is not a number.") from None


def for_each(function: Callable[..., Value], arguments: Sequence[Value]) -> Value:
    """A single row or column is repeated to match the other arrays, as in Excel."""
    if not any(isinstance(argument, list) for argument in arguments):
        return function(*arguments)
    arrays = [as_rows(argument) for argument in arguments]
    height, width = max(map(len, arrays)), max(len(rows[0]) for rows in arrays)
    if height * width > MAX_ROWS:
        raise InputError(f"A formula works on more than the limit of {MAX_ROWS:,} values at once.")
    filled = [stretched(rows, height, width) for rows in arrays]
    return [list(map(function, *lines)) for lines in zip(*filled, strict=True)]


def stretched(value: Value, height: int, width: int) -> list[list[Value]]:
    """Cut or filled out to that size."""
    rows, missing = as_rows(value), to_value(ExcelError.NA)
    if len(rows[0]) != width:
        rows = [row * width if len(row) == 1 else (row + [missing] * width)[:width] for row in rows]
    if len(rows) == 1:
        return rows * height
    return rows[:height] + [[missing] * width] * (height - len(rows))


class Each:
    """Works out one of formualizer's own functions element by element, in a spare workbook."""

    def __init__(self, counts_from_1904: bool) -> None:
        self._engine = new_engine(counts_from_1904)
        self._engine.add_sheet("Each")
        self._arguments: list[Value] = []
        self._engine.register_function("ARGUMENT", lambda at: self._arguments[int(at)])
        # The result is taken before it reaches a cell, where a blank would become 0.
        self._results: list[Value] = []
        self._engine.register_function("KEEP", self._results.append)

    def __call__(self, name: str, pattern: str, *arguments: Value) -> Value:
        """`pattern` has a letter of the vocabulary's for each argument, or "-" if it is omitted."""
        slots = ("" if kind == "-" else f"ARGUMENT({at})" for at, kind in enumerate(pattern))
        formula = f"=KEEP({name}({','.join(slots)}))"
        singles = [at for at, kind in enumerate(pattern) if kind == "v"]
        self._arguments = list(arguments)
        arrays = [as_rows(arguments[at]) for at in singles]
        count = max(map(len, arrays)) * max(len(rows[0]) for rows in arrays)
        ranges = [as_rows(value) for at, value in enumerate(arguments) if at not in singles]
        # Each element is handed the ranges anew.
        if count * (_CELLS_PER_CALL + sum(len(rows) * len(rows[0]) for rows in ranges)) > MAX_CELLS:
            raise InputError(f"A formula applies {name} to {count:,} values, which is too many.")

        def once(*elements: Value) -> Value:
            for at, element in zip(singles, elements, strict=True):
                self._arguments[at] = element
            self._engine.set_formula("Each", 1, 1, formula)
            outcome = self._engine.evaluate_cell("Each", 1, 1)
            return self._results.pop() if self._results else outcome

        return for_each(once, [arguments[at] for at in singles])
