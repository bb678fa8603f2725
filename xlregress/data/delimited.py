"""CSV and tab-separated files, with their plain numbers read as Excel would on opening them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from pathlib import Path

from charset_normalizer import from_bytes

from xlregress.data.cells import Area, Cell
from xlregress.data.frames import rectangle
from xlregress.data.limits import check_cells, check_size
from xlregress.data.numerals import read_numeral
from xlregress.data.tokens import Sort, prevailing_decimal, read_cell
from xlregress.errors import InputError

# Likeliest first: a comma on every line may only be a decimal comma.
_DELIMITERS = "\t;,|"
_LINES_SAMPLED = 200
_CELLS_SAMPLED = 20_000
_ROWS_AT_A_TIME = 256


def read_delimited(path: Path) -> Area:
    text = decoded_text(path)
    check_size(max(text.count("\n"), text.count("\r")), 1, path.name)
    delimiter = find_delimiter(text)
    check_cells(text.count(delimiter), path.name)
    rows = split_rows(text, delimiter, path.name)
    if delimiter == "," and _is_one_column(rows):
        return Area([[",".join(row)] for row in rows])
    _check_lengths(rows, delimiter, path.name)
    decimal = _decimal(rows, delimiter)
    return Area(_with_numbers(rectangle(rows), decimal), decimal=decimal)


def decoded_text(path: Path) -> str:
    matches = from_bytes(
        path.read_bytes(),
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        threshold=1,
        preemptive_behaviour=False,
    )
    # Almost any bytes pass as Windows-1252, so it comes last.
    text = str(min(matches, key=lambda match: match.encoding == "cp1252", default="\0"))
    if "\0" in text:
        raise InputError(f'{path.name} is not text that can be read. Save it as "CSV UTF-8".')
    return text


def find_delimiter(text: str) -> str:
    """The sample is the marks that each line has outside quotes, so ragged rows do not matter.

    It comes from the middle lines, clear of titles and footnotes.
    """
    lines = re.sub(r'"[^"]*"', "", text[:100_000]).splitlines()[:_LINES_SAMPLED]
    marks = ["".join(mark for mark in _DELIMITERS if mark in line) for line in lines]
    marks = list(filter(None, marks))
    edge = len(marks) // 4
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_DELIMITERS)
    try:
        return sniffer.sniff("\n".join(marks[edge : len(marks) - edge]), _DELIMITERS).delimiter
    except csv.Error:
        return ","


def split_rows(text: str, delimiter: str, name: str) -> list[list[str]]:
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    rows: list[list[str]] = []
    try:
        rows.extend(reader)
    except csv.Error as problem:
        raise InputError(
            f"Row {len(rows) + 1} of {name} has a stray quotation mark, or the file is cut short "
            f"({problem})."
        ) from None
    return rows


def _is_words(row: list[str]) -> bool:
    return not any(read_cell(cell).sort in (Sort.NUMBER, Sort.DATE) for cell in row)


def _is_one_column(rows: list[list[str]]) -> bool:
    """One heading over lines such as 12,5: their commas are inside the numbers."""
    filled = [row for row in rows[:_LINES_SAMPLED] if row]
    parted = [",".join(row) for row in filled if len(row) > 1]
    is_headed = bool(parted) and len(filled[0]) == 1 and _is_words(filled[0])
    return is_headed and all(read_numeral(line) != (None, None) for line in parted)


def _check_lengths(rows: list[list[str]], delimiter: str, name: str) -> None:
    """A row with more values than there are headings has slipped out of line."""
    sample = [row for row in rows[:_LINES_SAMPLED] if len(row) > 1]
    lengths = Counter(map(len, sample))
    headings = [len(row) for row in sample[:10] if _is_words(row)]
    width = max(headings or [max(lengths, key=lengths.__getitem__, default=1)])
    has_headings = bool(headings) or (bool(sample) and len(sample[0]) == width)
    for number, row in enumerate(rows, 1):
        if (
            len(row) > width
            and has_headings
            and "".join(row[width:]).strip()
            and not _is_words(row)
        ):
            raise InputError(
                f"Row {number} of {name} has {len(row)} values, but the table has {width} columns. "
                f"Put quotation marks around any value with {delimiter!r} in it."
            )


def _decimal(rows: list[list[str]], delimiter: str) -> str:
    """The separator that the file's clear numbers have, or else the one its delimiter implies."""
    cells = list(islice(chain.from_iterable(rows), _CELLS_SAMPLED))
    commas = any(read_cell(cell).sort is Sort.NUMBER for cell in cells if "," in cell)
    implied = {",": ".", ";": "," if commas else "?"}.get(delimiter, "")
    if not commas and delimiter != ";":
        return implied
    return prevailing_decimal(cells) or implied


def _with_numbers(rows: Sequence[Sequence[str | None]], decimal: str) -> list[Sequence[Cell]]:
    """Anything less than plain, such as 007 or $5, stays text for its column to judge."""
    fraction = {",": r"(?:,[0-9]++)?", "?": ""}.get(decimal, r"(?:\.[0-9]++)?")
    plain = rf"-?(?:0|[1-9][0-9]{{0,14}}+){fraction}"
    is_plain, all_plain = re.compile(plain).fullmatch, re.compile(rf"(?:{plain}\0)*+").fullmatch

    def converted(cells: Sequence[str | None]) -> Iterable[Cell]:
        joined = "\0".join(filter(None, cells)) + "\0"
        if all(cells) and all_plain(joined):
            return map(float, joined[:-1].replace(",", ".").split("\0"))
        return [
            float(cell.replace(",", ".")) if cell and is_plain(cell) else cell or None
            for cell in cells
        ]

    numbered: list[Sequence[Cell]] = []
    for start in range(0, len(rows), _ROWS_AT_A_TIME):
        columns = zip(*rows[start : start + _ROWS_AT_A_TIME], strict=True)
        numbered += zip(*map(converted, columns), strict=True)
    return numbered
