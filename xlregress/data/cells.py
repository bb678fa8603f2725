"""Cells as they arrive, with their place on the sheet."""

import datetime
import hashlib
import pickle
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from xlregress.errors import ExcelError

# None is a blank. An error is an ExcelError, which is a str, or the int that COM makes of it.
Cell: TypeAlias = float | int | bool | str | datetime.date | datetime.time | None


@dataclass(frozen=True, eq=False)
class Area:
    """One rectangle of cells, never changed once made.

    `top` and `left` count from 1, as do the sheet's `date_columns` and `hidden_rows`.
    Values that are on no sheet, such as an array constant, have `on_sheet` false.
    `headed` says that the first row is known to name the columns. `decimal` is what a text file
    as a whole shows its decimal separator to be: "." or ",", or "" if nothing shows it.
    `date_shift` turns the workbook's day numbers into those counted from 1900. Numbers stay as the
    workbook has them, so that they agree with its other cells and show there as the same dates.
    `file` names a text file, which has no sheet. `notes` say what a file's reader left out.
    """

    rows: Sequence[Sequence[Cell]]
    sheet: str = ""
    top: int = 1
    left: int = 1
    date_columns: frozenset[int] = frozenset()
    hidden_rows: frozenset[int] = frozenset()
    on_sheet: bool = True
    headed: bool = False
    decimal: str = ""
    date_shift: int = 0
    file: str = ""
    notes: tuple[str, ...] = ()

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.rows[0]) if self.rows else 0

    @cached_property
    def digest(self) -> bytes:
        """The same for areas whose cells give the same numbers, wherever they lie."""
        # Unlike ==, a pickle tells an error's int from the equal float. None is ever loaded.
        return hashlib.sha256(pickle.dumps((self.rows, self.decimal, self.date_shift))).digest()


# A selection or a function's argument: usually one area, several for a union.
Range: TypeAlias = tuple[Area, ...]

# Stands for a formula whose result was never saved in its file.
UNCALCULATED = "#UNCALCULATED"

COM_ERROR_BASE = -2146828288
_ERRORS: dict[str | int, ExcelError] = {
    **{COM_ERROR_BASE + code: ExcelError.VALUE for code in range(2000, 2100)},
    **{COM_ERROR_BASE + error.code: error for error in ExcelError},
    **{error.value: error for error in ExcelError},
    UNCALCULATED: ExcelError.VALUE,
}


def cell_error(cell: object) -> ExcelError | None:
    """The error value that a cell holds, if it holds one."""
    if isinstance(cell, str):
        return _ERRORS.get(cell.strip().upper())
    return _ERRORS.get(cell) if isinstance(cell, int) else None
