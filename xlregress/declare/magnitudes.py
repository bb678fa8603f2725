"""Refuses, for every analysis and function, numbers on which floating point would go wrong."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import is_dataclass

import numpy as np

from xlregress.data.cells import Range
from xlregress.data.column import Column
from xlregress.data.strips import strips_of
from xlregress.data.table import Table
from xlregress.declare.fields import Field, Whole
from xlregress.errors import ExcelError, InputError
from xlregress.stats.arrays import ROUNDING

_SMALLEST, _LARGEST = 1e-70, 1e70  # the square of a variance still fits
_LARGEST_WHOLE = 1e12
# In a narrower range than this share of their size, values that differ would pass for ties.
_NARROWEST = 1.9e-13  # NIST's hardest ANOVA sets vary by just under 2e-13
# The digests of the latest areas to pass, so that a filled-down formula checks its data once.
_passed: deque[bytes] = deque(maxlen=64)


def check_options(fields: Iterable[Field], values: Mapping[str, object]) -> None:
    for field in fields:
        largest = _LARGEST_WHOLE if isinstance(field, Whole) else _LARGEST
        for number in _numbers(values.get(field.name)):
            if fault := _out_of_range(number, largest):
                raise InputError(f"{field.label}: {fault}", ExcelError.NUM, field.name)


def check_data(data: object, table: Table) -> None:
    """Only the values that the analysis will use count, so an odd column beside them does not."""
    for low, high in _ranges(data):
        if (fault := _fault(low, high)) and (place := _cell_holding(_extreme(low, high), table)):
            raise InputError(f"In {place}, {fault}", ExcelError.NUM)


def check_range(source: Range, name: str) -> None:
    """A function's argument, whose variables may run along its rows if it is wide."""
    for area in source:
        if area.digest in _passed:
            continue
        down = strips_of(area) if area.height > 1 else []
        across = strips_of(area, across=True) if area.width > area.height else []
        for strip in down + across:
            for low, high in _ranges(strip.values[np.isfinite(strip.values)]):
                if fault := _fault(low, high):
                    place = strip.cell_name(
                        int((strip.values == _extreme(low, high)).argmax()), name
                    )
                    raise InputError(f"In {place}, {fault}", ExcelError.NUM)
        _passed.append(area.digest)


def _extreme(low: float, high: float) -> float:
    return max(low, high, key=abs)


def _fault(low: float, high: float) -> str:
    extreme = _extreme(low, high)
    if fault := _out_of_range(extreme, _LARGEST):
        return f"{fault} Change the units."
    if ROUNDING * abs(extreme) < high - low < _NARROWEST * abs(extreme):
        return (
            f"{extreme:,.15g} and the other values differ only in their last digits, as "
            "rounding errors do. Subtract the same amount from each, or round them."
        )
    return ""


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
