"""A worksheet function is declared once; its VBA wrapper and wizard text come from that."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from inspect import Signature, getdoc, signature
from typing import Any, TypeAlias

from xlregress.data.arguments import as_range, single_cell
from xlregress.data.cells import Cell, Range
from xlregress.declare.fields import REQUIRED, Field, declared_parameters
from xlregress.errors import ExcelError, InputError

Grid: TypeAlias = list[list[Cell]]
Result: TypeAlias = Cell | Grid


@dataclass(frozen=True)
class Cells(Field):
    """An argument that is a range, an array constant or one value."""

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
        declared = declared_parameters(self.function).values()
        return tuple(note for note in declared if isinstance(note, Field))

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
        result = self.function(**values)
        if not isinstance(result, list):
            return _finite(result)
        grid = [[_finite(cell) for cell in row] for row in result]
        return grid[0][0] if len(grid) == len(grid[0]) == 1 else grid


def _value(field: Field, given: object) -> Any:
    return field.value(given if isinstance(field, Cells) else single_cell(given, field.name))


def _finite(cell: Cell) -> Cell:
    if not isinstance(cell, float):
        return cell
    if not math.isfinite(cell):
        raise InputError(
            "The result is undefined for these data, as tests are when a fit is perfect.",
            ExcelError.NUM,
        )
    return float(cell) + 0.0  # a plain float, and never -0.0


def worksheet_function(*, example: str) -> Callable[[Callable[..., Result]], WorksheetFunction]:
    return lambda function: WorksheetFunction(function, example)
