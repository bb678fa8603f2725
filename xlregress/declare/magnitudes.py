"""Refuses, for every analysis at once, numbers on which floating point would go wrong."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import is_dataclass

import numpy as np

from xlregress.data.column import Column
from xlregress.data.table import Table
from xlregress.declare.fields import Field, Whole
from xlregress.declare.inputs.kind import InputKind
from xlregress.errors import ExcelError, InputError
from xlregress.stats.arrays import ROUNDING

_SMALLEST, _LARGEST = 1e-70, 1e70  # the square of a variance still fits
_LARGEST_WHOLE = 1e12
# In a narrower range than this share of their size, values that differ would pass for ties.
_NARROWEST = 2e-13


def check_options(fields: Iterable[Field], values: Mapping[str, object]) -> None:
    for field in fields:
        largest = _LARGEST_WHOLE if isinstance(field, Whole) else _LARGEST
        for number in _numbers(values.get(field.name)):
            if fault := _out_of_range(number, largest):
                raise InputError(f"{field.label}: {fault}", ExcelError.NUM, field.name)


def check_data(data: InputKind, table: Table) -> None:
    """Only the values that the analysis will use count, so an odd column beside them does not."""
    for low, high in _ranges(data):
        extreme = max(low, high, key=abs)
        if fault := _out_of_range(extreme, _LARGEST):
            fault += " Change the units."
        elif ROUNDING * abs(extreme) < high - low < _NARROWEST * abs(extreme):
            fault = (
                f"{extreme:,.15g} and the other values differ only in their last digits, as "
                "rounding errors do. Subtract the same amount from each, or round them."
            )
        if fault and (place := _cell_holding(extreme, table)):
            raise InputError(f"In {place}, {fault}", ExcelError.NUM)


def _out_of_range(number: float, largest: float) -> str:
    if abs(number) > largest:
        return f"{number:.15G} is too large to work with. The limit is {largest:G}."
    if 0 < abs(number) < _SMALLEST:
        return f"{number:.15G} is too small to work with. The limit is {_SMALLEST:G}."
    return ""


def _numbers(value: object) -> Iterator[float]:
    if isinstance(value, int | float):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from _numbers(item)


def _ranges(held: object) -> Iterator[tuple[float, float]]:
    """The ends of each sample or column of numbers in an input kind, whatever its shape."""
    if isinstance(held, np.ndarray) and held.dtype.kind == "f" and held.size:
        ends = (end.reduce(held).ravel().tolist() for end in (np.fmin, np.fmax))
        yield from zip(*ends, strict=True)
    elif isinstance(held, tuple | list) and held and not isinstance(held[0], str | int):
        for item in held:
            yield from _ranges(item)
    elif is_dataclass(held) and not isinstance(held, Table | Column):
        for part in getattr(held, "__dict__", {}).values():
            yield from _ranges(part)


def _cell_holding(value: float, table: Table) -> str:
    for column in table.columns:
        with suppress(InputError):
            if (found := column.numbers() == value).any():
                return column.cell_name(int(found.argmax()))
    return ""
