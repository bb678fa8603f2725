"""A worksheet function is declared once; its VBA wrapper and wizard text come from that."""

import math
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from inspect import Signature, getdoc, signature
from typing import Any, TypeAlias

import numpy as np

from xlregress.data.arguments import as_range, pass_error_on, single_cell, without_surroundings
from xlregress.data.cells import Area, Cell, Range, cell_error
from xlregress.declare.fields import REQUIRED, Field, declared_parameters
from xlregress.declare.magnitudes import check_range
from xlregress.errors import ExcelError, InputError

Grid: TypeAlias = list[list[Cell]]
Result: TypeAlias = Cell | Grid

_MOST_KEPT = 4
# By a function's name and its data, so that a filled-down formula finds its titles once.
_tidied: dict[tuple[str, tuple[Area, ...]], dict[Area, Area]] = {}


@dataclass(frozen=True)
class Cells(Field):
    """An argument that is a range, an array constant or one value.

    If it is `measured`, it holds samples, whose sizes are checked as a report checks them.
    """

    _: KW_ONLY
    measured: bool = True

    def parse(self, raw: object, decimal: str) -> Range:
        return as_range(raw)


@dataclass(frozen=True)
class WorksheetFunction:
    """`example` is its arguments as typed in Excel, where a name such as Sales is a range."""

    function: Callable[..., Result]
    example: str

    @property
    def name(self) -> str:
        return self.function.__name__.upper()

    @property
    def summary(self) -> str:
        return " ".join((getdoc(self.function) or "").split())

    @cached_property
    def arguments(self) -> tuple[Field, ...]:
        """A formula's user knows each by its name, not by its label in a dialog."""
        declared = declared_parameters(self.function).values()
        return tuple(replace(note, label=note.name) for note in declared if isinstance(note, Field))

    @cached_property
    def _measured(self) -> list[str]:
        return [
            field.name for field in self.arguments if isinstance(field, Cells) and field.measured
        ]

    @cached_property
    def _signature(self) -> Signature:
        return signature(self.function)

    @property
    def syntax(self) -> str:
        names = (
            argument.name if argument.default is REQUIRED else f"[{argument.name}]"
            for argument in self.arguments
        )
        return f"{self.name}({', '.join(names)})"

    def __call__(self, *arguments: object, **named: object) -> Result:
        """Takes and returns what cells hold: a scalar, or a list of rows."""
        given = self._signature.bind_partial(*arguments, **named).arguments
        values = {field.name: _value(field, given.get(field.name)) for field in self.arguments}
        for name in self._measured:
            check_range(values[name] or (), name)
        result = self._tolerant(values)
        if not isinstance(result, list):
            return _finite(result, values.get("stat"))
        grid = [[_finite(cell) for cell in row] for row in result]
        return grid[0][0] if len(grid) == len(grid[0]) == 1 else grid

    def _tolerant(self, values: dict[str, Any]) -> Result:
        """Titles and the like are looked for only after a refusal, so clean data pay nothing."""
        ranges = {name: value for name, value in values.items() if isinstance(value, tuple)}
        key = self.name, tuple(a for source in ranges.values() for a in source if a.height > 2)
        if not (copies := _tidied.get(key)):
            try:
                return self._calculated(values)
            except InputError:
                for name, source in ranges.items():
                    pass_error_on(source, name)
                if not (copies := without_surroundings(key[1])):
                    raise
            if len(_tidied) >= _MOST_KEPT:
                _tidied.clear()
            _tidied[key] = copies
        tidy = {name: tuple(copies.get(a, a) for a in source) for name, source in ranges.items()}
        return self._calculated(values | tidy)

    def _calculated(self, values: dict[str, Any]) -> Result:
        try:
            with np.errstate(over="raise"):
                return self.function(**values)
        except (FloatingPointError, OverflowError):
            raise InputError(
                "The numbers are too large or too small to calculate with.", ExcelError.NUM
            ) from None


def _value(field: Field, given: object) -> Any:
    return field.value(given if isinstance(field, Cells) else single_cell(given, field.name))


def _finite(cell: Cell, stat: str | None = None) -> Cell:
    if not isinstance(cell, float):
        # An error that is copied from a range arrives as an int, and must not leave as a number.
        return (isinstance(cell, int) and cell_error(cell)) or cell
    if not math.isfinite(cell):
        raise InputError(
            f"{stat or 'The result'} is undefined for these data. Usually there are too few "
            "values, they do not vary, or the fit is perfect.",
            ExcelError.NUM,
        )
    return float(cell) + 0.0  # a plain float, and never -0.0


def worksheet_function(*, example: str) -> Callable[[Callable[..., Result]], WorksheetFunction]:
    return lambda function: WorksheetFunction(function, example)
