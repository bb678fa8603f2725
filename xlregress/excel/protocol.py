"""What VBA and Python say to each other: plain values, whatever carries them.

A request is a name and a list of arguments. A reply is `[status, grid]`. The grid is always a
rectangle of floats, strings and booleans, because COM turns ragged lists into arrays of shapes
that VBA cannot foresee. An int, as a status or in a grid, is the number of an Excel error.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from enum import IntEnum
from typing import Any, TypeAlias

from xlregress.data.addresses import range_address
from xlregress.data.cells import Area, Range
from xlregress.data.dates import SHIFT_1904
from xlregress.errors import ExcelError

Reply: TypeAlias = list[Any]
Requests: TypeAlias = dict[str, Callable[..., Reply]]


class Status(IntEnum):
    """What VBA is to do next."""

    DONE = 0
    SELECTION = 1
    DIALOG = 2
    WORKING = 3
    REPORT = 4
    PICK = 5  # Ask the user for a range.
    LOOKUP = 6  # Read the cells at the given addresses.
    SOURCE = 7  # Send a report's recipe and source areas.
    RESEND = 8  # Send the values again: Python no longer has those that a token stands for.
    REPORTS = 9  # Send the name, recipe and source of each report whose recipe holds this text.
    AREAS = 10  # Send the cells at the given addresses, as the source.
    WORKBOOKS = 11  # Say which workbook is active, and which have unsaved changes.
    BROWSE = 12  # Ask the user for a file.


def reply(status: Status, rows: Iterable[Iterable[object]]) -> Reply:
    return [int(status), [[_plain(value) for value in row] for row in rows]]


def say(status: Status, text: str = "") -> Reply:
    return reply(status, [[text]])


def refusal(message: str, error: ExcelError = ExcelError.VALUE) -> Reply:
    return [error.code, [[message]]]


def _plain(value: Any) -> float | str | bool:
    if type(value) is float or type(value) is bool:
        return value
    if isinstance(value, ExcelError):
        return value.code
    if value is None:
        return ""
    return str(value) if isinstance(value, str) else float(value)


def unpack_range(packed: Sequence[Sequence[Any]] | None) -> Range:
    return tuple(unpack_area(*area) for area in packed or ())


def unpack_area(
    values: Any,
    sheet: str,
    top: float,
    left: float,
    dates: str,
    hidden: str,
    in_1904: bool = False,
    strays: float = 0,
) -> Area:
    """`strays` counts the filled cells that VBA cut off as far from the rest."""
    # An array constant of one row has one dimension.
    rows = values if is_array(values[0]) else (values,)
    area = Area(
        rows,
        sheet,
        int(top),
        int(left),
        date_columns=frozenset(flagged(dates, int(left))),
        hidden_rows=frozenset(flagged(hidden, int(top))),
        on_sheet=bool(sheet),
        date_shift=SHIFT_1904 if in_1904 else 0,
    )
    if not strays:
        return area
    cells = "1 cell" if strays == 1 else f"{strays:,.0f} cells"
    note = f"Left out as far from the table: {cells} beyond {range_address((area,))}."
    return replace(area, notes=(note,))


def flagged(flags: str, start: int = 0) -> list[int]:
    """The positions of the ones in a string of ones and zeros."""
    return [position for position, flag in enumerate(flags, start) if flag == "1"]


def is_array(value: object) -> bool:
    return isinstance(value, tuple | list)
