"""An area cut into columns or rows, every cell sorted once so that later rules use arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import chain
from operator import iadd
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from xlregress.data import addresses
from xlregress.data.cells import Area, Cell
from xlregress.data.dates import date_text
from xlregress.data.limits import check_size
from xlregress.data.tokens import Sort, cell_text, prevailing_decimal, read_cell
from xlregress.errors import ExcelError, InputError

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]
Sorts: TypeAlias = NDArray[np.uint8]

_CELLS_AT_A_TIME = 8192
_NUMPY_TAKES = {float, int, bool, type(None)}


@dataclass(frozen=True, eq=False)
class Strip:
    """One column of an area, or one row if `across`. `offset` says which, counting from 0.

    `values` is NaN where a cell is no number or date. For text with two readings it is only the
    likelier one: a Column has the last word. `written` marks the cells that are strings,
    and `decimal` is the separator that the area as a whole uses in them, as `Area` has it.
    """

    area: Area
    offset: int
    across: bool
    sorts: Sorts
    values: Floats
    written: Mask
    decimal: str

    def __len__(self) -> int:
        return len(self.sorts)

    @property
    def sheet_column(self) -> int:
        return self.area.left + self.offset

    def cell(self, at: int) -> Cell:
        row, column = self._place(at)
        return self.area.rows[row][column] if row < self.area.height else None

    def text(self, at: int) -> str:
        cell = self.cell(at)
        if isinstance(cell, float) and self.sorts[at] == Sort.DATE.value:
            days = self.values[at]
            return date_text(days if 0 <= days < 1 else days + self.area.date_shift)
        return cell_text(cell)

    def cell_name(self, at: int, name: str) -> str:
        return addresses.cell_name(self.area, *self._place(at), name)

    def _place(self, at: int) -> tuple[int, int]:
        return (self.offset, at) if self.across else (at, self.offset)


def is_value(sorts: Sorts) -> Mask:
    return sorts <= Sort.DATE.value


def is_text(sorts: Sorts) -> Mask:
    return sorts >= Sort.NEAR_NUMBER.value


def is_filled(sorts: Sorts) -> Mask:
    return np.not_equal(sorts, Sort.BLANK.value)


def strips_of(area: Area, *, across: bool = False, height: int = 0) -> list[Strip]:
    """`height` adds blank rows beneath an area that is shorter."""
    check_size(area.height, area.width)
    shape = (area.width, max(height, area.height))
    sorts, values = np.full(shape, Sort.BLANK.value, np.uint8), np.full(shape, np.nan)
    written = np.zeros(shape, np.bool_)
    step = _CELLS_AT_A_TIME // max(area.width, 1) + 1
    opening = chain.from_iterable(area.rows[:step])
    decimal = area.decimal or prevailing_decimal(cell for cell in opening if isinstance(cell, str))
    for start in range(0, area.height, step):
        rows = area.rows[start : start + step]
        part = np.s_[:, start : start + len(rows)]
        sorts[part], values[part], written[part] = _sort_cells(rows, decimal)
    for column in area.date_columns:
        if 0 <= (offset := column - area.left) < area.width:
            sorts[offset, (sorts[offset] == Sort.NUMBER) & ~written[offset]] = Sort.DATE
    if across:
        sorts, values, written = sorts.T, values.T, written.T
    return [
        Strip(area, at, across, sorts[at], values[at], written[at], decimal)
        for at in range(len(sorts))
    ]


def _sort_cells(rows: Sequence[Sequence[Cell]], decimal: str) -> tuple[Sorts, Floats, Mask]:
    """Indexed by column, then by row. NumPy takes the numbers and blanks in one go."""
    cells: list[Cell] = reduce(iadd, rows, [])
    sorts = bytearray(len(cells))  # all Sort.NUMBER
    written = bytearray(len(cells))
    types = list(map(type, cells))
    if types.count(float) < len(cells):
        for at in [at for at, kind in enumerate(types) if kind not in _NUMPY_TAKES]:
            written[at] = isinstance(cells[at], str)
            sorts[at], us, european = read_cell(cells[at])
            cells[at] = european if us is None or (decimal == "," and european is not None) else us
    try:
        values = np.fromiter(cells, np.float64, len(cells))
    except OverflowError:
        raise InputError("A number in the data is too large.", ExcelError.NUM) from None
    found = np.frombuffer(sorts, np.uint8)
    found[np.isnan(values) & is_value(found)] = Sort.BLANK.value
    # An error from COM is a very negative int.
    suspect = np.isinf(values) | ((values < -2.1e9) & (values > -2.2e9))
    for at in np.flatnonzero(suspect).tolist():
        found[at], values[at], _ = read_cell(cells[at])
    shape = (len(rows), len(rows[0]))
    strings = np.frombuffer(written, np.bool_)
    return found.reshape(shape).T, values.reshape(shape).T, strings.reshape(shape).T
