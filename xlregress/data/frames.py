"""Python's own values as cells. pandas objects are known by their attributes, not imported."""

import datetime
import numbers
from collections.abc import Iterable, Mapping, Sequence, Set
from decimal import Decimal
from itertools import chain, zip_longest
from typing import Any

import numpy as np

from xlregress.data.cells import Area, Cell, Range
from xlregress.data.limits import check_size
from xlregress.errors import ExcelError, InputError

_PLAIN_TYPES = {float, int, bool, str, type(None), ExcelError, datetime.date, datetime.datetime}


def plain_cell(value: object) -> Cell:
    """NumPy's and pandas' scalars as Python's. Anything that is no cell value becomes its text."""
    if value is None or value is np.ma.masked or type(value).__name__ in ("NAType", "NaTType"):
        return None
    if isinstance(value, np.datetime64 | np.timedelta64):
        return plain_cell(value.astype(f"{value.dtype.kind}8[us]").item())
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, datetime.timedelta):
        return value / datetime.timedelta(days=1)
    if isinstance(value, int | str | datetime.date | datetime.time):
        return value
    return float(value) if isinstance(value, numbers.Real | Decimal) else str(value)


def is_collection(value: object) -> bool:
    if isinstance(value, np.ndarray):
        return value.ndim > 0
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def _listed(values: Any) -> Sequence[Any]:
    if isinstance(values, list | tuple):
        return values
    if isinstance(values, Set | Mapping) or not is_collection(values):
        raise InputError(f"Expected a list of values, not a {type(values).__name__}.")
    # tolist() would turn NumPy's dates into counts of nanoseconds.
    quick = isinstance(values, np.ndarray) and values.dtype.kind not in "mM"
    return values.tolist() if quick else list(values)


def _columns_of(data: Any, with_index: bool) -> list[tuple[object, Sequence[Any]]] | None:
    """The named columns of a DataFrame, a Series or a dict. None for anything else."""
    if isinstance(data, Mapping):
        return [(name, _listed(values)) for name, values in data.items()]
    if not hasattr(data, "iloc"):
        return None
    check_size(len(data), data.shape[1] if data.ndim == 2 else 1)
    named = list(data.items()) if data.ndim == 2 else [(data.name, data)]
    index = data.index
    # Filtering and sorting leave an unnamed index of whole numbers, which is not data.
    if with_index and (index.name is not None or index.dtype.kind not in "iu"):
        named[:0] = [
            ("Row" if name is None else name, index.get_level_values(level))
            for level, name in enumerate(index.names)
        ]
    return [(name, values.tolist()) for name, values in named]


def _heading(name: object) -> Cell:
    return " ".join(map(str, name)) if isinstance(name, tuple) else plain_cell(name)


def _rows_of(data: object) -> Sequence[Sequence[Any]]:
    if not is_collection(data):
        return [[data]]
    if isinstance(data, np.ndarray):
        check_size(len(data), data.size // max(len(data), 1))
    items = _listed(data)
    types = set(map(type, items))
    if types <= {list, tuple}:
        return items
    if types <= _PLAIN_TYPES or not any(map(is_collection, items)):
        return list(zip(items))
    return [_listed(item) for item in items]


def rectangle(rows: Sequence[Sequence[Any]]) -> tuple[tuple[Any, ...], ...]:
    """A copy, with short rows filled out with blanks."""
    widths = set(map(len, rows))
    width = max(widths, default=0)
    check_size(len(rows), width)
    if len(widths) == 1:
        return tuple(map(tuple, rows))
    return tuple((*row, *[None] * (width - len(row))) for row in rows)


def _plain_rows(rows: Sequence[Sequence[Any]]) -> Sequence[Sequence[Cell]]:
    rows = rectangle(rows)
    if set(map(type, chain.from_iterable(rows))) <= _PLAIN_TYPES:
        return rows
    return [[plain_cell(value) for value in row] for row in rows]


def area_of_values(data: object) -> Area:
    """A copy of the values alone, without a DataFrame's or Series' names and index."""
    if hasattr(data, "iloc") and (columns := _columns_of(data, with_index=False)):
        data = list(zip(*(values for _, values in columns), strict=True))
    return Area(_plain_rows(_rows_of(data)), on_sheet=False)


def range_from_python(data: object) -> Range:
    """From a DataFrame, a Series, a dict of columns, a list of rows or an array."""
    if isinstance(data, tuple) and data and all(isinstance(area, Area) for area in data):
        return data
    columns = _columns_of(data, with_index=True)
    if columns is None:
        return (area_of_values(data),)
    rows = [[_heading(name) for name, _ in columns], *zip_longest(*(cells for _, cells in columns))]
    # The names are row 0, so that messages count the data's rows from 1.
    return (Area(_plain_rows(rows), top=0, on_sheet=False, headed=True),)
