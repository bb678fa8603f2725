"""A1 addresses: writing them for messages, and reading those that users type."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from xlregress.data.cells import Area, Range
from xlregress.data.limits import MAX_COLUMNS, MAX_ROWS
from xlregress.errors import ExcelError, InputError

_CORNER = re.compile(r"\$?([A-Z]{1,3})?\$?([0-9]{1,7})?", re.ASCII | re.IGNORECASE)
_PLAIN_SHEET = re.compile(r"(?![A-Za-z]{1,3}\d+$)[^\W\d][\w.]*")
_MOST_RUNS_LISTED = 10


class Bounds(NamedTuple):
    """A rectangle's edges, counted from 1 and all included."""

    top: int
    left: int
    bottom: int
    right: int


def column_letter(number: int) -> str:
    letters = ""
    while number > 0:
        number, last = divmod(number - 1, 26)
        letters = chr(ord("A") + last) + letters
    return letters


def column_number(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**at for at, letter in enumerate(letters[::-1]))


def area_address(area: Area) -> str:
    first = f"{column_letter(area.left)}{area.top}"
    right, bottom = area.left + max(area.width, 1) - 1, area.top + max(area.height, 1) - 1
    last = f"{column_letter(right)}{bottom}"
    return first if first == last else f"{first}:{last}"


def _on_sheet(sheet: str, address: str) -> str:
    if sheet and not _PLAIN_SHEET.fullmatch(sheet):
        sheet = "'" + sheet.replace("'", "''") + "'"
    return f"{sheet}!{address}" if sheet else address


def range_address(source: Range) -> str:
    """Such as "Data!A1:A9, Data!C1:C9"; empty for values that are on no sheet."""
    return ", ".join(_on_sheet(area.sheet, area_address(area)) for area in source if area.on_sheet)


def cell_name(area: Area, row: int, column: int, name: str) -> str:
    """`row` and `column` count from 0 within the area. `name` stands in for a missing sheet."""
    if area.on_sheet:
        return _on_sheet(area.sheet, f"{column_letter(area.left + column)}{area.top + row}")
    if area.height == 1:
        return f"value {column + 1} of {name}" if area.width > 1 else name
    return f"row {area.top + row} of {name}"


def row_list(numbers: Iterable[int]) -> str:
    """Ascending row numbers as "row 5" or "rows 5, 9, 12-14", shortened when there are many."""
    runs: list[list[int]] = []
    unlisted = 0
    for number in numbers:
        if runs and number == runs[-1][1] + 1:
            runs[-1][1] = number
        elif len(runs) < _MOST_RUNS_LISTED:
            runs.append([number, number])
        else:
            unlisted += 1
    text = ", ".join(str(first) if first == last else f"{first}-{last}" for first, last in runs)
    return f"row {text}" if text.isdigit() else f"rows {text}{and_more(unlisted)}"


def and_more(unlisted: int) -> str:
    return f" and {unlisted:,} more" if unlisted > 0 else ""


def parse_address(address: str) -> tuple[Bounds, ...]:
    """Reads "A1:C21", "B:D", "2:9", "B7" and unions such as "A1:A9,C1:C9"."""
    areas = []
    for part in re.split("[,;]", address):
        corners = [_CORNER.fullmatch(corner.strip()) for corner in part.split(":")]
        columns = sorted(column_number(found[1].upper()) for found in corners if found and found[1])
        rows = sorted(int(found[2]) for found in corners if found and found[2])
        shape = (len(corners), len(columns), len(rows))
        columns, rows = columns or [1, MAX_COLUMNS], rows or [1, MAX_ROWS]
        on_grid = rows[0] >= 1 and rows[-1] <= MAX_ROWS and columns[-1] <= MAX_COLUMNS
        if shape not in {(1, 1, 1), (2, 2, 2), (2, 2, 0), (2, 0, 2)} or not on_grid:
            raise InputError(
                f'"{address}" is not a range. Write it like A1:C21, B:D or A1:A9,C1:C9.',
                ExcelError.REF,
            )
        areas.append(Bounds(rows[0], columns[0], rows[-1], columns[-1]))
    return tuple(areas)
