"""An area cut into columns or rows, every cell sorted once so that later rules use arrays."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import chain
from operator import iadd
from typing import TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from xlregress.data import addresses
from xlregress.data.cells import Area, Cell
from xlregress.data.dates import date_text
from xlregress.data.limits import check_size
from xlregress.data.tokens import Sort, cell_text, maybe_not_words, prevailing_decimal, read_cell
from xlregress.errors import ExcelError, InputError

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]
Sorts: TypeAlias = NDArray[np.uint8]

_CELLS_AT_A_TIME = 8192
_FEWEST_ROWS_AT_A_TIME = 256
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
        """Blank beyond the area, where a strip was filled out to the length of its neighbours."""
        row, column = self._place(at)
        is_inside = row < self.area.height and column < self.area.width
        return self.area.rows[row][column] if is_inside else None

    def cells(self, places: Indices) -> list[Cell]:
        rows, offset = self.area.rows, self.offset
        if self.across:
            return list(map(self.cell, places.tolist()))
        height = len(rows)
        return [rows[at][offset] if at < height else None for at in places.tolist()]

    def text(self, at: int) -> str:
        cell = self.cell(at)
        if isinstance(cell, float) and self.sorts[at] == Sort.DATE.value:
            days = float(self.values[at])
            return date_text(days if 0 <= days < 1 else days + self.area.date_shift)
        return cell_text(cell)

    def texts(self, places: Indices) -> list[str]:
        """Many at once, working out each distinct one only once."""
        if (self.sorts[places] == Sort.DATE.value).any():
            return list(map(self.text, places.tolist()))
        return list(map(lru_cache(None, typed=True)(cell_text), self.cells(places)))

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
    step = max(step, _FEWEST_ROWS_AT_A_TIME)
    decimal = area.decimal or prevailing_decimal(cell for cell in opening if isinstance(cell, str))
    for start in range(0, area.height if area.width else 0, step):
        rows = area.rows[start : start + step]
        part = np.s_[:, start : start + len(rows)]
        _sort_rows(rows, decimal, sorts[part], values[part], written[part])
    for column in area.date_columns:
        if 0 <= (offset := column - area.left) < area.width:
            sorts[offset, (sorts[offset] == Sort.NUMBER) & ~written[offset]] = Sort.DATE
    if across:
        sorts, values, written = sorts.T, values.T, written.T
    return [
        Strip(area, at, across, sorts[at], values[at], written[at], decimal)
        for at in range(len(sorts))
    ]


def _sort_rows(
    rows: Sequence[Sequence[Cell]], decimal: str, sorts: Sorts, values: Floats, written: Mask
) -> None:
    """Fills in the arrays, which are indexed by column, then by row, and start out blank."""
    cells: list[Cell] = reduce(iadd, rows, [])
    width = len(sorts)
    if cells[0] is None and cells == [None] * len(cells):
        return
    sorts[:] = Sort.NUMBER.value
    if (numbers := _all_numbers(cells)) is not None:
        values[:] = numbers.reshape(-1, width).T
    else:
        for at in range(width):
            _sort_column(cells[at::width], decimal, sorts[at], values[at], written[at])
    sorts[np.isnan(values) & is_value(sorts)] = Sort.BLANK.value
    # An error from COM is a very negative int.
    suspect = np.isinf(values) | ((values < -2.1e9) & (values > -2.2e9))
    for at, row in np.argwhere(suspect & ~written).tolist() if suspect.any() else ():
        sorts[at, row], values[at, row], _ = read_cell(rows[row][at])


def _all_numbers(cells: list[Cell]) -> Floats | None:
    """Several times as fast as NumPy's own conversion, which would also let "1" and None by."""
    try:
        return np.frombuffer(struct.Struct(f"{len(cells)}d").pack(*cells))
    except struct.error:
        return None


def _sort_column(
    cells: list[Cell], decimal: str, sorts: Sorts, values: Floats, written: Mask
) -> None:
    if (numbers := _all_numbers(cells)) is not None:
        values[:] = numbers
        return
    kinds = set(map(type, cells))
    if kinds == {str}:
        sorts[:], written[:] = Sort.WORD.value, True
        _sort_cells(cells, maybe_not_words(cast(list[str], cells)), decimal, sorts, values)
        return
    if not kinds <= _NUMPY_TAKES:
        places = [at for at, cell in enumerate(cells) if type(cell) not in _NUMPY_TAKES]
        written[places] = [isinstance(cells[at], str) for at in places]
        _sort_cells(cells, places, decimal, sorts, values)
        for at, value in zip(places, values[places].tolist(), strict=True):
            cells[at] = value
    try:
        values[:] = np.fromiter(cells, np.float64, len(cells))
    except OverflowError:
        raise InputError("A number in the data is too large.", ExcelError.NUM) from None


def _sort_cells(
    cells: list[Cell], places: list[int], decimal: str, sorts: Sorts, values: Floats
) -> None:
    tokens = [read_cell(cells[at]) for at in places]
    sorts[places] = np.frombuffer(bytes([token.sort for token in tokens]), np.uint8)
    values[places] = [
        european if us is None or (decimal == "," and european is not None) else us
        for _, us, european in tokens
    ]
