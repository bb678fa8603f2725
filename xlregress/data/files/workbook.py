"""Sheets of .xlsx, .xlsm, .xlsb, .xls and .ods files, through calamine."""

import datetime
import struct
import zlib
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from io import BytesIO
from itertools import chain
from pathlib import Path
from typing import Any, Self
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

import python_calamine as calamine

from xlregress.data.cells import UNCALCULATED, Area, Cell, cell_error
from xlregress.data.files import ods, xlsb, xlsx
from xlregress.data.files.package import CHUNK, Package
from xlregress.data.files.survey import Survey
from xlregress.data.frames import plain_cell
from xlregress.data.limits import FAR_COLUMNS, FAR_ROWS, MAX_CELLS, check_cells, check_size
from xlregress.errors import ExcelError, InputError

ZIP_SIGNATURE, COMPOUND_SIGNATURE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_DAMAGE = (
    *(calamine.CalamineError, BadZipFile, zlib.error, EOFError, NotImplementedError),
    *(UnicodeError, ParseError, KeyError, struct.error),
)


def _load(source: Path | BytesIO) -> calamine.CalamineWorkbook:
    """A path goes by its ending, which alone reveals a password, or else by its content."""
    try:
        return calamine.load_workbook(source)
    except calamine.CalamineError as problem:
        if isinstance(problem, calamine.PasswordError) or isinstance(source, BytesIO):
            raise
        content = source.read_bytes()
        if "EncryptedPackage".encode("utf-16-le") in content:
            raise calamine.PasswordError from None
        return calamine.load_workbook(BytesIO(content))


class Workbook:
    """With the `content` of a file, `path` only names it."""

    def __init__(self, path: Path, content: bytes | None = None) -> None:
        self._name = path.name
        self._package: Package | None = None
        self._surveys: dict[str, Survey] = {}
        source = path if content is None else BytesIO(content)
        with self._explaining(), ExitStack() as opened:
            file = opened.enter_context(path.open("rb") if content is None else BytesIO(content))
            if file.read(len(ZIP_SIGNATURE)) == ZIP_SIGNATURE:
                source = self._unzip(opened.enter_context(ZipFile(file))) or source
            self._book = opened.enter_context(_load(source))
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
            if self._package:
                return _read_part(self._package, name, self._book)
            sheet = _sheet(self._book, name)
            if name in self._surveys:
                return _area(sheet, self._surveys[name])
            return _without_strays(_area(sheet, Survey(name)))

    def opening(self, name: str) -> Area | None:
        """The first rows of a long sheet, if they can be had without loading the rest."""
        with self._explaining():
            if not self._package or xlsx.BOOK not in self._package.parts:
                return None
            part = xlsx.sheet_part(self._package, name)
            if self._package.parts[part].file_size < 4 * CHUNK:
                return None
            content = self._package.with_only(part, xlsx.opening(self._package, part))
            with Workbook(Path(self._name), content.getvalue()) as book:
                area = book.read(name)
            return area if area.width else None

    def _unzip(self, archive: ZipFile) -> BytesIO | None:
        """Checks the package. Gives what to load in its place, if there is anything."""
        package = Package(archive, self._name)
        if any(part.flag_bits & 1 for part in archive.infolist()) or ods.is_encrypted(package):
            raise calamine.PasswordError
        package.check_sizes()
        if xlsx.BOOK in package.parts or xlsb.BOOK in package.parts:
            self._package = package
            return None
        if ods.BOOK not in package.parts:
            is_numbers = any(part.endswith((".iwa", "index.zip")) for part in package.parts)
            kind = "an Apple Numbers file" if is_numbers else "a zip archive with no workbook in it"
            raise InputError(f"{self._name} is misnamed: it is {kind}.")
        # calamine loads every sheet of an .ods file on opening it.
        deque(ods.sift(package, self._surveys), maxlen=0)
        nearer = {name: survey.short_of_strays() for name, survey in self._surveys.items()}
        content = None
        if any(survey.has_strays for survey in nearer.values()):
            self._surveys = nearer
            content = package.with_only(ods.BOOK, ods.sift(package, nearer))
        check_cells(sum(survey.checked_size() for survey in self._surveys.values()), self._name)
        return content

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        name = self._name
        try:
            yield
        except calamine.PasswordError:
            raise InputError(f"{name} is encrypted. Save a copy without the password.") from None
        except BaseException as problem:
            # A panic in calamine arrives as a class that cannot be imported.
            if not isinstance(problem, _DAMAGE) and type(problem).__name__ != "PanicException":
                raise
            if "limit exceeded" in str(problem):
                raise InputError(
                    f"A sheet of {name} spans more than the limit of {MAX_CELLS:,} cells."
                ) from None
            raise InputError(f"{name} is damaged or cut short ({problem}).") from None


def _sheet(book: calamine.CalamineWorkbook, name: str) -> calamine.CalamineSheet:
    return book.get_sheet_by_name(name, load_merged_cells=False)


def _read_part(package: Package, name: str, book: calamine.CalamineWorkbook) -> Area:
    """A sheet of an .xlsx or .xlsb file."""
    kind = xlsx if xlsx.BOOK in package.parts else xlsb
    part, survey = kind.sheet_part(package, name), Survey(name)
    deque(kind.sift(package, part, survey), maxlen=0)
    if (nearer := survey.short_of_strays()).has_strays:
        survey, book = nearer, _load(package.with_only(part, kind.sift(package, part, nearer)))
    survey.checked_size()
    sheet = _sheet(book, name)
    del book  # a copy's memory is needed for the cells
    return _area(sheet, survey)


def _without_strays(area: Area) -> Area:
    """For an .xls sheet, which is never too large to load first."""
    if area.height <= FAR_ROWS and area.width <= FAR_COLUMNS:
        return area
    places = [
        (row, column)
        for row, cells in enumerate(area.rows, area.top)
        if cells.count(None) < len(cells)
        for column, cell in enumerate(cells, area.left)
        if cell is not None
    ]
    rows, columns = (Counter(lines) for lines in zip(*places, strict=True))
    survey = Survey(area.sheet, rows=rows, columns=columns).short_of_strays()
    near = (place for place in places if not survey.is_stray(*place))
    bottom, right = map(max, zip(*near, strict=True))
    kept = [cells[: right + 1 - area.left] for cells in area.rows[: bottom + 1 - area.top]]
    return replace(area, rows=kept, notes=survey.notes)


def _area(sheet: calamine.CalamineSheet, survey: Survey) -> Area:
    corners = [(row + 1, column + 1) for row, column in filter(None, (sheet.start, sheet.end))]
    if not (places := corners + survey.uncalculated):
        return Area([], sheet.name)
    (top, bottom), (left, right) = ((min(at), max(at)) for at in zip(*places, strict=True))
    height, width = bottom - top + 1, right - left + 1
    check_size(height, width, survey.title)
    rows = _plain_rows(sheet.to_python(preserve_errors=True, empty_as_none=True))
    if survey.uncalculated:
        saved, rows = rows, [[None] * width for _ in range(height)]
        for at, cells in enumerate(saved):
            start = corners[0][1] - left
            rows[corners[0][0] - top + at][start : start + len(cells)] = cells
        for row, column in survey.uncalculated:
            rows[row - top][column - left] = UNCALCULATED
    hidden = frozenset(survey.hidden_rows)
    return Area(rows, sheet.name, top, left, hidden_rows=hidden, notes=survey.notes)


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
