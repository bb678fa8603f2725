"""Sheets of .xlsx, .xlsm, .xlsb, .xls and .ods files, through calamine."""

import datetime
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from io import BytesIO
from itertools import chain
from pathlib import Path
from typing import Any, Self
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile, is_zipfile

import python_calamine as calamine

from xlregress.data.cells import UNCALCULATED, Area, Cell, cell_error
from xlregress.data.frames import plain_cell
from xlregress.data.limits import MAX_CELLS, check_bytes, check_size
from xlregress.data.xlsx import SheetFacts, sheet_facts
from xlregress.errors import ExcelError, InputError

_DAMAGE = (
    *(calamine.CalamineError, BadZipFile, zlib.error, EOFError, NotImplementedError),
    *(UnicodeError, ParseError, KeyError, StopIteration),
)


def _load(path: Path) -> calamine.CalamineWorkbook:
    """By its ending, which alone reveals a password, or else by its content."""
    try:
        return calamine.load_workbook(path)
    except calamine.PasswordError:
        raise
    except calamine.CalamineError:
        with path.open("rb") as file:
            return calamine.load_workbook(file)


class Workbook:
    """With the `content` of an .xlsx file, `path` only names it."""

    def __init__(self, path: Path, content: bytes | None = None) -> None:
        self._path, self._package = path, None
        source = path if content is None else BytesIO(content)
        with self._explaining(), ExitStack() as opened:
            if is_zipfile(source):
                self._package = opened.enter_context(ZipFile(source))
                size = sum(part.file_size for part in self._package.infolist())
                check_bytes(size, f"Unpacked, {path.name}")
            self._book = (
                _load(path) if content is None else calamine.load_workbook(BytesIO(content))
            )
            opened.callback(self._book.close)
            self._opened = opened.pop_all()
        sheets = [
            sheet
            for sheet in self._book.sheets_metadata
            if sheet.typ == calamine.SheetTypeEnum.WorkSheet
        ]
        self.names = [sheet.name for sheet in sheets]
        self.visible_names = [
            sheet.name for sheet in sheets if sheet.visible == calamine.SheetVisibleEnum.Visible
        ]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._opened.close()

    def read(self, name: str) -> Area:
        with self._explaining():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
            facts = sheet_facts(self._package, name) if self._package else SheetFacts()
        corners = [(row + 1, column + 1) for row, column in filter(None, (sheet.start, sheet.end))]
        if not (places := corners + facts.uncalculated):
            return Area([], name)
        (top, bottom), (left, right) = ((min(at), max(at)) for at in zip(*places, strict=True))
        check_size(bottom - top + 1, right - left + 1, f"Sheet {name}")
        rows = _plain_rows(sheet.to_python(preserve_errors=True, empty_as_none=True))
        if facts.uncalculated:
            saved, rows = rows, [[None] * (right - left + 1) for _ in range(top, bottom + 1)]
            for at, cells in enumerate(saved):
                start = corners[0][1] - left
                rows[corners[0][0] - top + at][start : start + len(cells)] = cells
            for row, column in facts.uncalculated:
                rows[row - top][column - left] = UNCALCULATED
        return Area(rows, name, top, left, hidden_rows=frozenset(facts.hidden_rows))

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        name = self._path.name
        try:
            yield
        except calamine.PasswordError:
            raise InputError(f"{name} is encrypted. Save a copy without the password.") from None
        except _DAMAGE as problem:
            if "limit exceeded" in str(problem):
                raise InputError(
                    f"A sheet of {name} spans more than the limit of {MAX_CELLS:,} cells. "
                    "Ctrl+End in Excel finds a stray cell far from the data."
                ) from None
            raise InputError(f"{name} is damaged or cut short ({problem}).") from None


def _plain_rows(rows: list[list[Any]]) -> list[list[Cell]]:
    if set(map(type, chain.from_iterable(rows))).isdisjoint(
        {calamine.CellError, datetime.timedelta}
    ):
        return rows
    return [[cell if type(cell) is float else _plain(cell) for cell in row] for row in rows]


def _plain(cell: object) -> Cell:
    if isinstance(cell, calamine.CellError):
        return cell_error(cell.value) or ExcelError.VALUE
    return plain_cell(cell)
