"""References to cells, written as addresses or as parts of a table."""

import re
from typing import NamedTuple

from xlregress.data.addresses import Bounds, column_letter, parse_address
from xlregress.data.limits import MAX_ROWS
from xlregress.errors import InputError
from xlregress.grading.engine.book import Book, Place, Table, contains, unquoted

_TABLE_PART = re.compile(r"([^\[\]!']*)\[(.*)\]", re.DOTALL)
_ITEM = re.compile(r"\[((?:'.|[^\[\]'])*)\]", re.DOTALL)
_ON_SHEET = re.compile(r"(?:('(?:[^']|'')+'|[^!']+)!)?(.+)", re.DOTALL)


class Reference(NamedTuple):
    sheet: str
    bounds: Bounds

    def __str__(self) -> str:
        top, left, bottom, right = self.bounds
        corner = "" if self.is_cell else f":{column_letter(right)}{bottom}"
        sheet = self.sheet.replace("'", "''")
        return f"'{sheet}'!{column_letter(left)}{top}{corner}"

    @property
    def is_cell(self) -> bool:
        return self.bounds[:2] == self.bounds[2:]

    @property
    def is_whole_column(self) -> bool:
        return self.bounds.bottom == MAX_ROWS


def sheet_and_rest(text: str) -> tuple[str, str]:
    found = _ON_SHEET.fullmatch(text)
    if not found or not found[1]:
        return "", text
    return unquoted(found[1]), found[2].replace(f"{found[1]}!", "")


def read_reference(text: str, book: Book, home: Place) -> Reference:
    """The cells that `text` means in the formula at `home`."""
    if found := _TABLE_PART.fullmatch(f"{text}[]" if text.lower() in book.tables else text):
        return _table_part(_table(found[1], book, home), found[2], home)
    sheet, address = sheet_and_rest(text)
    if "[" in sheet or ".xls" in sheet.lower():
        raise InputError(f"refers to another workbook ({text}). Copy those cells into this one")
    if (sheet or home.sheet).lower() not in book.sheets:
        raise InputError(f'refers to "{sheet}", which is not one sheet of this workbook')
    try:
        return Reference(book.sheet(sheet or home.sheet).name, parse_address(address)[0])
    except InputError:
        raise InputError(f'uses the name "{text}", which this workbook does not define') from None


def _table(name: str, book: Book, home: Place) -> Table:
    for own, table in book.tables.items():
        is_around = table.sheet == home.sheet and contains(table.bounds, home.row, home.column)
        if own == name.lower() or (not name and is_around):
            return table
    raise InputError(f'uses the table "{name}", which this workbook does not have')


def _table_part(table: Table, part: str, home: Place) -> Reference:
    top, left, bottom, right = table.bounds
    first, last = top + table.header_rows, bottom - table.total_rows
    spans = {
        "#all": (top, bottom),
        "#data": (first, last),
        "#headers": (top, top),
        "#totals": (bottom, bottom),
        "#this row": (home.row, home.row),
    }
    rows: list[int] = [home.row] if part.startswith("@") else []
    columns = []
    for item in _ITEM.findall(part) or filter(None, [part.removeprefix("@")]):
        if item.lower() in spans:
            rows += spans[item.lower()]
        elif (name := re.sub("'(.)", r"\1", item).lower()) in table.columns:
            columns.append(left + table.columns.index(name))
        else:
            raise InputError(f'uses the column "{item}", which its table does not have')
    rows, columns = rows or [first, last], columns or [left, right]
    return Reference(table.sheet, Bounds(min(rows), min(columns), max(rows), max(columns)))
