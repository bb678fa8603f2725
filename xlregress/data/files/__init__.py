"""A file's cells as a range."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

from xlregress.data.addresses import Bounds, parse_address
from xlregress.data.cells import Area, Range
from xlregress.data.column import ColumnKind
from xlregress.data.files.delimited import read_delimited
from xlregress.data.files.workbook import COMPOUND_SIGNATURE, ZIP_SIGNATURE, Workbook
from xlregress.data.layout import read_table
from xlregress.data.limits import check_bytes
from xlregress.data.table import Table
from xlregress.data.term_syntax import read_term
from xlregress.data.tokens import folded
from xlregress.errors import InputError

_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_TEXT_FILES = (".csv", ".tsv", ".txt")
WORKBOOK_SIGNATURES = (ZIP_SIGNATURE, COMPOUND_SIGNATURE)
_SAVE_AGAIN = "Open it in Excel and save it as .xlsx."
_OTHER_KINDS = {
    rb"%PDF": "a PDF, which has no cells to read.",
    rb"<!doctype html|<html|<table|<head|<meta|mime-version": f"a web page. {_SAVE_AGAIN}",
    rb"<\?xml": f"XML text. {_SAVE_AGAIN}",
}


def read_file(
    path: str | os.PathLike[str],
    *,
    sheet: str | None = None,
    address: str | None = None,
    wanted: Sequence[str] = (),
) -> Range:
    """`wanted` are column names, by which to choose among several sheets."""
    path = Path(path)
    if address and "!" in address:
        named, _, address = address.rpartition("!")
        sheet = named.removeprefix("'").removesuffix("'").replace("''", "'")
    parts = parse_address(address) if address else ()
    try:
        if not _is_workbook(path):
            return _cut(read_delimited(path), parts)
        with Workbook(path) as book:
            if sheet is not None:
                return _cut(book.read(_sheet_called(sheet, book.names, path)), parts)
            return _choose(book, parts, wanted, path)
    except FileNotFoundError:
        raise InputError(f"There is no file {path}.") from None
    except OSError as problem:
        raise InputError(f"{path} cannot be read: {problem.strerror}.") from None


def _is_workbook(path: Path) -> bool:
    """Refuses a file that is not what its name says."""
    if path.is_dir():
        raise InputError(f"{path} is a folder, not a file.")
    check_bytes(path.stat().st_size, path.name)
    if path.name.startswith(("~$", ".~lock.")):
        raise InputError(
            f"{path.name} is the lock file of an open workbook. Choose the workbook itself."
        )
    suffix = path.suffix.lower()
    if suffix not in _WORKBOOKS + _TEXT_FILES:
        kinds = ", ".join(_WORKBOOKS + _TEXT_FILES)
        raise InputError(f"{path.name} is not a kind of file that xlregress reads: {kinds}.")
    with path.open("rb") as file:
        start = file.read(512)
    if not start:
        raise InputError(f"{path.name} is empty.")
    for mark, kind in _OTHER_KINDS.items():
        if re.match(rb"(?i)(?:\xef\xbb\xbf)?\s*(?:%s)" % mark, start):
            raise InputError(f"{path.name} is misnamed: it is {kind}")
    is_workbook = start.startswith(WORKBOOK_SIGNATURES)
    if is_workbook and suffix in _TEXT_FILES:
        raise InputError(f"{path.name} is misnamed: it is a workbook. End its name in .xlsx.")
    if not is_workbook and suffix in _WORKBOOKS:
        raise InputError(
            f"{path.name} is misnamed: it is not a workbook. If it is text, end its name in .csv."
        )
    return is_workbook


def _sheet_called(sheet: str, names: Sequence[str], path: Path) -> str:
    for name in (sheet, *names):
        if name in names and folded(name) == folded(sheet):
            return name
    raise InputError(f'{path.name} has no sheet "{sheet}". Its sheets: {", ".join(names)}.')


def _cut(area: Area, parts: Sequence[Bounds]) -> Range:
    return tuple(_part(area, bounds) for bounds in parts) or (area,)


def _part(area: Area, bounds: Bounds) -> Area:
    """The cells within the bounds, trimmed to those in use."""
    top, left = max(bounds.top, area.top), max(bounds.left, area.left)
    columns = slice(left - area.left, max(bounds.right + 1 - area.left, 0))
    rows = area.rows[top - area.top : max(bounds.bottom + 1 - area.top, 0)]
    return replace(area, rows=[row[columns] for row in rows], top=top, left=left)


def _choose(book: Workbook, parts: Sequence[Bounds], wanted: Sequence[str], path: Path) -> Range:
    """Long sheets are judged by their first rows, so that only the chosen one is loaded."""
    may_skim = len(book.visible_names) > 1 and not parts
    openings = {name: book.opening(name) if may_skim else None for name in book.visible_names}
    sheets = {name: _cut(area or book.read(name), parts) for name, area in openings.items()}
    filled = {name: cells for name, cells in sheets.items() if any(area.width for area in cells)}
    if not filled:
        raise InputError(f"{path.name} has no data to read: the cells are empty.")
    name = _sheet_with(wanted, filled, path) if len(filled) > 1 else next(iter(filled))
    return (book.read(name),) if openings[name] else sheets[name]


def _sheet_with(wanted: Sequence[str], sheets: dict[str, Range], path: Path) -> str:
    """The one that has the wanted columns or, if none is named, is more than a page of notes."""
    tables: dict[str, Table] = {}
    for name, source in sheets.items():
        with suppress(InputError):
            tables[name] = read_table(source)
    fitting = [name for name, table in tables.items() if _fits(table, wanted)]
    if len(fitting) == 1:
        return fitting[0]
    columns = ", ".join(wanted)
    if wanted and not fitting:
        problem = f"No sheet of {path.name} has all of the columns {columns}."
        problem += "".join(_suggestion(name, tables) for name in wanted)
    elif wanted:
        problem = f"Several sheets of {path.name} have the columns {columns}."
    else:
        problem = f"{path.name} has several sheets."
    raise InputError(f"{problem} Choose a sheet: {', '.join(fitting or sheets)}.", field="sheet")


def _fits(table: Table, wanted: Sequence[str]) -> bool:
    try:
        for name in wanted:
            read_term(table, name)
    except InputError:
        return False
    return bool(wanted) or len(table.columns) > 1 or table.columns[0].kind is not ColumnKind.TEXT


def _suggestion(name: str, tables: dict[str, Table]) -> str:
    """For a name that no sheet has."""
    if any(_fits(table, [name]) for table in tables.values()):
        return ""
    known = {
        folded(column.name): f'"{column.name}", on {sheet}'
        for sheet, table in reversed(tables.items())
        for column in table.columns
    }
    nearest = get_close_matches(folded(name), known, n=1)
    return f' For "{name}", did you mean {known[nearest[0]]}?' if nearest else ""
