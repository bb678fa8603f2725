"""A roster file as rows of text, and the way to write it back as it came."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from xlregress.data.cells import Cell, cell_error
from xlregress.data.files import WORKBOOK_SIGNATURES
from xlregress.data.files.delimited import decoded_text, find_delimiter, split_rows
from xlregress.data.files.workbook import Workbook
from xlregress.data.tokens import trimmed
from xlregress.errors import InputError

MAX_ROSTER_BYTES = 20 * 1024**2

_ENCODINGS = ("utf-8", "utf-16-le", "utf-16-be", "cp1252")
# What Excel would calculate on opening a CSV. A lone dash and a signed number are harmless.
_FORMULA = re.compile(r"\s*(?:[=@]|[-+](?![\d.,]*$))")
_KEPT_AS_TEXT = re.compile(r'^="(.*)"$')


@dataclass(frozen=True)
class Dialect:
    """The defaults make a CSV that Excel opens correctly."""

    suffix: str = ".csv"
    encoding: str = "utf-8"
    byte_order_mark: bytes = codecs.BOM_UTF8
    delimiter: str = ","
    quotes_all: bool = False
    line_end: str = "\r\n"

    def written(self, rows: Iterable[Sequence[str]]) -> bytes:
        text = io.StringIO()
        csv.writer(
            text,
            delimiter=self.delimiter,
            quoting=csv.QUOTE_ALL if self.quotes_all else csv.QUOTE_MINIMAL,
            lineterminator=self.line_end,
        ).writerows(rows)
        return self.byte_order_mark + text.getvalue().encode(self.encoding, "replace")


@dataclass(frozen=True)
class Export:
    """`rows` are tidied for reading and equally long. `originals` are the same rows untouched."""

    rows: Sequence[Sequence[str]]
    originals: Sequence[Sequence[str]]
    dialect: Dialect


def inert(text: str) -> str:
    """Text that a spreadsheet will not take for a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def read_exports(path: Path) -> list[Export]:
    """One for each visible sheet. The content decides, as Blackboard's .xls is a text file."""
    try:
        if path.stat().st_size > MAX_ROSTER_BYTES:
            raise InputError(f"{path.name} is too large for a roster. The limit is 20 MB.")
        content = path.read_bytes()
        if content.startswith(WORKBOOK_SIGNATURES):
            return _sheets(path)
        return [_text_file(path, content)]
    except FileNotFoundError:
        raise InputError(f"There is no file {path}.") from None
    except OSError as problem:
        raise InputError(f"{path} cannot be read: {problem.strerror}.") from None


def _text_file(path: Path, content: bytes) -> Export:
    text = decoded_text(path)
    delimiter = find_delimiter(text)
    rows = _tidied(split_rows(text, delimiter, path.name))
    encoding = next(
        (name for name in _ENCODINGS if content.endswith(text.encode(name, "replace"))), "utf-8"
    )
    dialect = Dialect(
        suffix=path.suffix,
        encoding=encoding,
        byte_order_mark=content.removesuffix(text.encode(encoding)),
        delimiter=delimiter,
        quotes_all=text.startswith('"'),
        line_end="\r\n" if text.partition("\n")[0].endswith("\r") else "\n",
    )
    originals = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
    return Export(rows, list(originals), dialect)


def _sheets(path: Path) -> list[Export]:
    with Workbook(path) as book:
        areas = [book.read(name) for name in book.visible_names]
    sheets: list[list[list[str]]] = [
        [[""]] * (area.top - 1) + [[_text(cell) for cell in row] for row in area.rows]
        for area in areas
    ]
    return [
        Export(_tidied(rows), [[inert(cell) for cell in row] for row in rows], Dialect())
        for rows in sheets
    ]


def _text(cell: Cell) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return "" if cell is None or cell_error(cell) else str(cell)


def _tidied(rows: Sequence[Sequence[str]]) -> list[list[str]]:
    width = max(map(len, rows), default=0)
    return [
        [_KEPT_AS_TEXT.sub(r"\1", trimmed(cell)) for cell in row] + [""] * (width - len(row))
        for row in rows
    ]
