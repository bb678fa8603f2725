"""A file's cells as a range."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from xlregress.data.addresses import Bounds, parse_address
from xlregress.data.cells import Area, Range
from xlregress.data.column import ColumnKind
from xlregress.data.delimited import read_delimited
from xlregress.data.layout import read_table
from xlregress.data.limits import check_bytes
from xlregress.data.term_syntax import read_term
from xlregress.data.tokens import folded
from xlregress.data.workbook import Workbook
from xlregress.errors import InputError

_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_TEXT_FILES = (".csv", ".tsv", ".txt")
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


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
            sheets = {name: book.read(name) for name in book.visible_names}
    except FileNotFoundError:
        raise InputError(f"There is no file {path}.") from None
    except OSError as problem:
        raise InputError(f"{path} cannot be read: {problem.strerror}.") from None
    return _choose({name: _cut(area, parts) for name, area in sheets.items()}, wanted, path)


def _is_workbook(path: Path) -> bool:
    """Refuses a file that is not what its name says."""
    if path.is_dir():
        raise InputError(f"{path} is a folder, not a file.")
    check_bytes(path.stat().st_size, path.name)
    suffix = path.suffix.lower()
    if suffix not in _WORKBOOKS + _TEXT_FILES:
        kinds = ", ".join(_WORKBOOKS + _TEXT_FILES)
        raise InputError(f"{path.name} is not a kind of file that xlregress reads: {kinds}.")
    with path.open("rb") as file:
        signature = file.read(4)
    if not signature:
        raise InputError(f"{path.name} is empty.")
    is_workbook = signature in WORKBOOK_SIGNATURES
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


def _fits(source: Range, wanted: Sequence[str]) -> bool:
    """Whether a sheet has the wanted columns or, if none is named, is more than a page of notes."""
    try:
        table = read_table(source)
        for name in wanted:
            read_term(table, name)
    except InputError:
        return False
    return bool(wanted) or len(table.columns) > 1 or table.columns[0].kind is not ColumnKind.TEXT


def _choose(sheets: dict[str, Range], wanted: Sequence[str], path: Path) -> Range:
    filled = [name for name, source in sheets.items() if any(area.width for area in source)]
    if not filled:
        raise InputError(f"{path.name} has no data to read: the cells are empty.")
    fitting = filled
    if len(filled) > 1:
        fitting = [name for name in filled if _fits(sheets[name], wanted)]
    if len(fitting) == 1:
        return sheets[fitting[0]]
    columns = ", ".join(wanted)
    if wanted and not fitting:
        problem = f"No sheet of {path.name} has all of the columns {columns}"
    elif wanted:
        problem = f"Several sheets of {path.name} have the columns {columns}"
    else:
        problem = f"{path.name} has several sheets"
    raise InputError(f"{problem}. Choose a sheet: {', '.join(fitting or filled)}.", field="sheet")
