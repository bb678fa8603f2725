"""CSV and tab-separated files, with their plain numbers read as Excel would on opening them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice, zip_longest
from pathlib import Path

import numpy as np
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
_ROWS_AT_A_TIME = 128
_BYTES_AT_A_TIME = 1024**2
# Excel obeys such a first line, and does not show it.
_DECLARATION = re.compile(r'(?i)"?sep=(.)"?[,;\t]*(?:\r\n?|\n)')


def read_delimited(path: Path) -> Area:
    _check_limits(path)
    text = decoded_text(path)
    if declared := _DECLARATION.match(text):
        text = text[declared.end() :]
    delimiter = declared[1] if declared else find_delimiter(text)
    rows = _rows(text, delimiter, path.name)
    opening = list(islice(rows, _LINES_SAMPLED))
    if delimiter == "," and _is_one_column(opening):
        return Area([[",".join(row)] for row in chain(opening, rows)], file=path.name)
    width = _table_width(opening)
    opening += islice(rows, _CELLS_SAMPLED // max(map(len, [[""], *opening])))
    decimal = _decimal(opening, delimiter)
    rows = chain(opening, rows)
    cells: list[Sequence[Cell]] = []
    widest = 1
    # A few rows at a time, so that their text is freed while it is still in the cache.
    while batch := list(islice(rows, _ROWS_AT_A_TIME)):
        widest = max(widest, *map(len, batch))
        check_size(len(cells) + len(batch), widest, path.name)
        if width and widest > width:
            _check_lengths(enumerate(batch, len(cells) + 1), width, delimiter, path.name)
        columns = list(zip_longest(*batch, fillvalue="")) or [("",) * len(batch)]
        cells += zip(*(_with_numbers(column, decimal) for column in columns), strict=True)
    return Area(rectangle(cells), decimal=decimal, file=path.name)


def _check_limits(path: Path) -> None:
    """Counts the marks outside quotes, which are the same bytes in every encoding that we read."""
    feeds = returns = delimiters = quotes = 0
    with path.open("rb") as file:
        chunk = file.read(_BYTES_AT_A_TIME)
        delimiter = find_delimiter(chunk.decode("latin-1")).encode()
        while chunk:
            if len(chunk) == _BYTES_AT_A_TIME and not re.search(b"[\r\n%s]" % delimiter, chunk):
                raise _too_long(path.name)
            parts = chunk.split(b'"')
            bare = np.frombuffer(b"".join(parts[quotes % 2 :: 2]), np.uint8)
            quotes += len(parts) - 1
            feeds += int(np.count_nonzero(bare == ord("\n")))
            returns += int(np.count_nonzero(bare == ord("\r")))
            delimiters += int(np.count_nonzero(bare == ord(delimiter)))
            lines = max(feeds, returns)
            check_size(lines, delimiters // (lines + 1), path.name)
            check_cells(lines + delimiters, path.name)
            chunk = file.read(_BYTES_AT_A_TIME)


def _too_long(what: str) -> InputError:
    return InputError(
        f"{what} has a value longer than the limit of {csv.field_size_limit():,} characters, "
        "or a quotation mark that is never closed."
    )


def decoded_text(path: Path) -> str:
    matches = from_bytes(
        path.read_bytes(),
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        threshold=1,
        preemptive_behaviour=False,
    )
    # Almost any bytes pass as Windows-1252, so it comes last: best() would read Ω as Î©.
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
    return list(_rows(text, delimiter, name))


def _rows(text: str, delimiter: str, name: str) -> Iterator[list[str]]:
    # StringIO would take four bytes for each character.
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 1
    try:
        for row in reader:
            yield row
            number += 1
    except csv.Error as problem:
        if "field limit" in str(problem):
            raise _too_long(f"Row {number} of {name}") from None
        raise InputError(
            f"Row {number} of {name} has a stray quotation mark, or the file is cut short "
            f"({problem})."
        ) from None


def _is_words(row: list[str]) -> bool:
    return not any(read_cell(cell).sort in (Sort.NUMBER, Sort.DATE) for cell in row)


def _is_one_column(rows: list[list[str]]) -> bool:
    """One heading over lines such as 12,5: their commas are inside the numbers."""
    filled = [row for row in rows if row]
    parted = [",".join(row) for row in filled if len(row) > 1]
    is_headed = bool(parted) and len(filled[0]) == 1 and _is_words(filled[0])
    return is_headed and all(read_numeral(line) != (None, None) for line in parted)


def _table_width(rows: list[list[str]]) -> int | None:
    """How many headings there are, if the first rows show that."""
    sample = [row for row in rows if len(row) > 1]
    if headings := [len(row) for row in sample[:10] if _is_words(row)]:
        return max(headings)
    usual = Counter(map(len, sample)).most_common(1)
    return usual[0][0] if usual and len(sample[0]) == usual[0][0] else None


def _check_lengths(
    numbered: Iterable[tuple[int, list[str]]], width: int, delimiter: str, name: str
) -> None:
    """A row with more values than there are headings has slipped out of line."""
    for number, row in numbered:
        if "".join(row[width:]).strip() and not _is_words(row):
            raise InputError(
                f"Row {number} of {name} has {len(row)} values, but the table has {width} columns. "
                f"Put quotation marks around any value with {delimiter!r} in it."
            )


def _decimal(rows: list[list[str]], delimiter: str) -> str:
    """The separator that the file's clear numbers have, or else the one its delimiter implies."""
    cells = list(islice(chain.from_iterable(rows), _CELLS_SAMPLED))
    commas = any(read_cell(cell).sort is Sort.NUMBER for cell in cells if "," in cell)
    implied = {",": ".", ";": "," if commas else ""}.get(delimiter, "")
    return implied if delimiter == "," and not commas else prevailing_decimal(cells) or implied


def _with_numbers(cells: Sequence[str], decimal: str) -> Iterable[Cell]:
    """Anything less than plain, such as 007 or $5, stays text for its column to judge."""
    joined = "\0".join(cells) + "\0"
    are_plain = _plain_numbers(decimal).fullmatch
    if not are_plain(joined):
        found = {
            cell: float(cell.replace(",", ".")) if are_plain(cell + "\0") else cell
            for cell in set(cells) - {""}
        }
        return map(found.get, cells)
    if decimal == ",":
        cells = joined[:-1].replace(",", ".").split("\0")
    return map(float, cells) if all(cells) else [float(cell) if cell else None for cell in cells]


@cache
def _plain_numbers(decimal: str) -> re.Pattern[str]:
    """Matches blanks and plain numbers, each ended by a null character."""
    fraction = f"(?:[{decimal}][0-9]++)?+" if decimal else ""
    return re.compile(rf"(?:-?+(?:[1-9][0-9]{{0,14}}+|0){fraction}\0|\0)*+")
