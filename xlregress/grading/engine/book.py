"""What an .xlsx file holds, as far as calculating needs it. Nothing in it is run or followed."""

import posixpath
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from string import digits
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, fromstring, iterparse
from zipfile import BadZipFile, ZipFile

from xlregress.data.addresses import Bounds, column_number, parse_address, range_address
from xlregress.data.cells import Area, Cell, cell_error
from xlregress.data.dates import read_date
from xlregress.data.files.workbook import COMPOUND_SIGNATURE
from xlregress.data.limits import MAX_COLUMNS, MAX_ROWS, check_bytes, check_size
from xlregress.errors import ExcelError, InputError
from xlregress.grading.engine.text import moved
from xlregress.report.addin_link import ADDIN_FILE

WORKBOOK_PART = "xl/workbook.xml"
_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, RuntimeError),
    *(ParseError, LookupError, ValueError),
)
_STRAY_ROWS, _STRAY_COLUMNS = 1000, 100
_ADDRESS = re.compile(r"([A-Z]+)(\d+)")
_ESCAPE = re.compile(r"_x([0-9A-F]{4})_")
_FORMAT_DECORATION = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].')
_BUILT_IN_FORMATS = {"9": "%", "10": "%"} | {str(code): "d" for code in (14, 15, 16, 17, 22)}


class Place(NamedTuple):
    """A cell, counted from 1."""

    sheet: str
    row: int
    column: int

    def __str__(self) -> str:
        return range_address((Area([], self.sheet, self.row, self.column),))


class Formula(NamedTuple):
    """`extent` is where an array formula's results were saved. A `dynamic` one may outgrow it."""

    text: str
    extent: Bounds | None = None
    dynamic: bool = False


class Table(NamedTuple):
    sheet: str
    bounds: Bounds
    columns: list[str]
    header_rows: int
    total_rows: int


@dataclass
class Sheet:
    """By row and column. `values` has the constants alone; dates are day numbers.

    `height` and `width` leave out the `strays`: cells far beyond the rest.
    """

    name: str
    part: str
    values: dict[tuple[int, int], Cell] = field(default_factory=dict)
    formulas: dict[tuple[int, int], Formula] = field(default_factory=dict)
    percentages: set[tuple[int, int]] = field(default_factory=set)
    dates: set[tuple[int, int]] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    height: int = 1
    width: int = 1
    strays: list[tuple[int, int]] = field(default_factory=list)


@dataclass
class Book:
    """Keys are in lower case. A name's key has its sheet first: "" for the whole workbook."""

    sheets: dict[str, Sheet] = field(default_factory=dict)
    names: dict[tuple[str, str], str] = field(default_factory=dict)
    tables: dict[str, Table] = field(default_factory=dict)
    links: dict[str, str] = field(default_factory=dict)
    counts_from_1904: bool = False
    was_calculated: bool = True
    strings_part: str = ""

    @property
    def other_links(self) -> list[str]:
        """Those that lead anywhere but to the add-in."""
        return [link for link, file in self.links.items() if not file.lower().endswith(ADDIN_FILE)]

    def sheet(self, name: str) -> Sheet:
        return self.sheets[name.lower()]

    def place(self, address: str) -> Place:
        """The cell whose text is `address`, such as Key!C5."""
        sheet, _, cell = address.rpartition("!")
        return Place(self.sheet(unquoted(sheet)).name, *row_and_column(cell))


def unquoted(sheet: str) -> str:
    return sheet[1:-1].replace("''", "'") if sheet.startswith("'") else sheet


def row_and_column(address: str) -> tuple[int, int]:
    [(letters, row)] = _ADDRESS.findall(address)
    return int(row), column_number(letters)


def contains(bounds: Bounds, row: int, column: int) -> bool:
    return bounds.top <= row <= bounds.bottom and bounds.left <= column <= bounds.right


def cells_of(bounds: Bounds) -> Iterator[tuple[int, int]]:
    for row in range(bounds.top, bounds.bottom + 1):
        for column in range(bounds.left, bounds.right + 1):
            yield row, column


def file_content(path: Path) -> bytes:
    try:
        check_bytes(path.stat().st_size, path.name)
        return path.read_bytes()
    except FileNotFoundError:
        raise InputError(f"There is no file {path}.") from None
    except OSError as problem:
        raise InputError(f"{path} cannot be read: {problem.strerror}.") from None


def read_book(content: bytes, name: str = "The workbook") -> Book:
    if content.startswith(COMPOUND_SIGNATURE):
        raise InputError(
            f"{name} is encrypted, or in the old .xls format. Save it as .xlsx, with no password."
        )
    try:
        with ZipFile(BytesIO(content)) as package:
            check_bytes(sum(part.file_size for part in package.infolist()), f"Unpacked, {name}")
            return _read(package)
    except InputError:
        raise
    except _DAMAGE:
        raise InputError(
            f"{name} is damaged, or is not an .xlsx or .xlsm workbook. Save it as .xlsx in Excel."
        ) from None


def _related(package: ZipFile, part: str) -> dict[str, tuple[str, str]]:
    """Each relationship's kind and target, by its id."""
    folder, file = posixpath.split(part)
    if (listing := f"{folder}/_rels/{file}.rels") not in package.namelist():
        return {}
    return {
        link.attrib["Id"]: (
            link.attrib["Type"].rpartition("/")[2],
            posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/"),
        )
        for link in fromstring(package.read(listing))
    }


def _link_id(element: Element) -> str:
    return {key.rpartition("}")[2]: value for key, value in element.items()}["id"]


def _is_on(root: Element, tag: str, attribute: str) -> bool:
    return any(item.get(attribute) in ("1", "true") for item in root.iterfind(f"{{*}}{tag}"))


def _read(package: ZipFile) -> Book:
    root, related = fromstring(package.read(WORKBOOK_PART)), _related(package, WORKBOOK_PART)
    parts = dict(related.values())
    strings, formats = [], []
    if "sharedStrings" in parts:
        strings = [item_text(item) for item in fromstring(package.read(parts["sharedStrings"]))]
    if "styles" in parts:
        formats = _number_formats(fromstring(package.read(parts["styles"])))
    book = Book(
        counts_from_1904=_is_on(root, "workbookPr", "date1904"),
        was_calculated=not _is_on(root, "calcPr", "fullCalcOnLoad"),
        strings_part=parts.get("sharedStrings", ""),
    )
    entries = root.findall("{*}sheets/{*}sheet")
    for entry in entries:
        kind, part = related.get(_link_id(entry), ("", ""))
        if kind == "worksheet":
            sheet = book.sheets[entry.attrib["name"].lower()] = Sheet(entry.attrib["name"], part)
            _read_cells(package, sheet, strings, formats)
            book.tables.update(_tables(package, sheet))
    for name in root.iterfind("{*}definedNames/{*}definedName"):
        scope = entries[int(at)].attrib["name"] if (at := name.get("localSheetId")) else ""
        book.names[scope.lower(), name.attrib["name"].lower()] = f"={name.text or ''}"
    for number, link in enumerate(root.iterfind("{*}externalReferences/*"), 1):
        targets = _related(package, related[_link_id(link)][1]).values()
        book.links[f"[{number}]"] = next((target for _, target in targets), "")
    return book


def item_text(item: Element) -> str:
    runs = (run.text or "" for path in ("{*}t", "{*}r/{*}t") for run in item.iterfind(path))
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), "".join(runs))


def _number_formats(styles: Element) -> list[str]:
    codes = _BUILT_IN_FORMATS | {
        item.attrib["numFmtId"]: _FORMAT_DECORATION.sub("", item.attrib["formatCode"]).lower()
        for item in styles.iterfind("{*}numFmts/*")
    }
    return [codes.get(style.get("numFmtId", ""), "") for style in styles.iterfind("{*}cellXfs/*")]


def _tables(package: ZipFile, sheet: Sheet) -> Iterator[tuple[str, Table]]:
    for kind, part in _related(package, sheet.part).values():
        if kind == "table":
            table = fromstring(package.read(part))
            columns = [item.attrib["name"].lower() for item in table.iterfind("{*}tableColumns/*")]
            rows = int(table.get("headerRowCount", 1)), int(table.get("totalsRowCount", 0))
            bounds = parse_address(table.attrib["ref"])[0]
            yield table.attrib["displayName"].lower(), Table(sheet.name, bounds, columns, *rows)


@lru_cache(maxsize=MAX_COLUMNS)
def _column(letters: str) -> int:
    return row_and_column(f"{letters}1")[1]


def _cells(package: ZipFile, sheet: Sheet) -> Iterator[tuple[tuple[int, int], Element, str]]:
    """Each with its namespace, since finding a tag by the wildcard {*} is many times slower."""
    row = 0
    with package.open(sheet.part) as file:
        for _, element in iterparse(file):
            if (tag := element.tag).endswith("}row"):
                row, column, space = int(element.get("r", row + 1)), 0, tag.removesuffix("row")
                for cell in element:
                    column = _column(at.rstrip(digits)) if (at := cell.get("r")) else column + 1
                    if not (0 < row <= MAX_ROWS and column <= MAX_COLUMNS):
                        raise ValueError("The cell is on no sheet.")
                    yield (row, column), cell, space
                element.clear()
            elif tag.endswith("}col") and element.get("hidden") in ("1", "true"):
                last = min(int(element.attrib["max"]), MAX_COLUMNS)
                sheet.hidden_columns.update(range(max(1, int(element.attrib["min"])), last + 1))


def _read_cells(package: ZipFile, sheet: Sheet, strings: list[str], formats: list[str]) -> None:
    shared: dict[str | None, tuple[str, int, int]] = {}
    for at, cell, space in _cells(package, sheet):
        if (formula := cell.find(f"{space}f")) is not None:
            text, kind = f"={formula.text or ''}", formula.get("t")
            if kind == "shared":
                text, row, column = shared.setdefault(formula.get("si"), (text, *at))
                with suppress(InputError):  # an unreadable formula is named if it is needed
                    text = moved(text, at[0] - row, at[1] - column)
            is_array = kind in ("array", "dataTable")
            extent = parse_address(formula.attrib["ref"])[0] if is_array else None
            sheet.formulas[at] = Formula(text, extent, "cm" in cell.attrib)
        elif (value := _value(cell, space, strings)) is not None:
            sheet.values[at] = value
        else:
            continue
        code = formats[style] if (style := int(cell.get("s", 0))) < len(formats) else ""
        if "%" in code:
            sheet.percentages.add(at)
        elif "d" in code or "y" in code:
            sheet.dates.add(at)
    filled = [*sheet.values, *sheet.formulas]
    sheet.height = _reach({row for row, _ in filled}, _STRAY_ROWS)
    sheet.width = _reach({column for row, column in filled if row <= sheet.height}, _STRAY_COLUMNS)
    sheet.strays = [at for at in filled if at[0] > sheet.height or at[1] > sheet.width]
    check_size(sheet.height, sheet.width, f"Sheet {sheet.name}")
    for _, extent, _ in sheet.formulas.values():
        if extent:
            used = min(extent.bottom, sheet.height), min(extent.right, sheet.width)
            far = (at for at in sheet.strays if contains(extent, *at))
            for at in (*cells_of(Bounds(extent.top, extent.left, *used)), *far):
                sheet.values.pop(at, None)


def _reach(numbers: set[int], gap: int) -> int:
    """The last number before the first wide gap."""
    last = 1
    for number in sorted(numbers):
        if number > last + gap:
            break
        last = number
    return last


def _value(cell: Element, space: str, strings: list[str]) -> Cell:
    if (inline := cell.find(f"{space}is")) is not None:
        return item_text(inline)
    if not (text := cell.findtext(f"{space}v")):
        return None
    match cell.get("t"):
        case "s":
            return strings[int(text)]
        case "str":
            return text
        case "b":
            return text == "1"
        case "e":
            return cell_error(text) or ExcelError.VALUE
        case "d":
            return read_date(text.lower())[0]
    return float(text)
