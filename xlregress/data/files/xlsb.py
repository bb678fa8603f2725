"""The survey of an .xlsb sheet, whose records are set out in Microsoft's [MS-XLSB]."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from struct import Struct

from xlregress.data.files.package import Package
from xlregress.data.files.survey import Survey
from xlregress.data.limits import check_cells

BOOK = "xl/workbook.bin"
_ROW, _BLANK, _LAST_CELL_KIND, _SHEET = 0, 1, 11, 156
_HIDDEN = 0x10
_read_count = Struct("<I").unpack_from
_read_row = Struct("<I7xB").unpack_from


def sheet_part(package: Package, sheet: str) -> str:
    links = {}
    for data, records in _records(package.chunks(BOOK)):
        for kind, _, body in records:
            if kind == _SHEET:
                link, after = _text(data, body + 8)
                links[_text(data, after)[0]] = link
    return package.linked_part("workbook.bin", links[sheet])


def sift(package: Package, part: str, survey: Survey) -> Iterator[bytes]:
    """Fills in the survey, and yields the part with its strays made blank."""
    row, has_strays = 0, survey.has_strays
    for data, records in _records(package.chunks(part)):
        rows, columns = [], []
        for kind, start, body in records:
            if _BLANK < kind <= _LAST_CELL_KIND:
                column = _read_count(data, body)[0] + 1
                if has_strays and survey.is_stray(row, column):
                    data[start] = _BLANK
                else:
                    rows.append(row)
                    columns.append(column)
            elif kind == _ROW:
                row, flags = _read_row(data, body)
                row += 1
                if flags & _HIDDEN:
                    survey.hidden_rows.add(row)
        survey.rows.update(rows)
        survey.columns.update(columns)
        check_cells(survey.columns.total(), survey.title)
        yield bytes(data)


def _records(chunks: Iterable[bytes]) -> Iterator[tuple[bytearray, list[tuple[int, int, int]]]]:
    """Pieces of whole records, with each record's kind, its start and the start of its body."""
    data = bytearray()
    for chunk in chunks:
        data += chunk
        records, start, end = [], 0, len(data)
        with suppress(IndexError):  # the next chunk has the rest of the record
            while True:
                kind, size, body = data[start], data[start + 1], start + 2
                if kind > 127 or size > 127:
                    kind, body = _number(data, start)
                    size, body = _number(data, body)
                if body + size > end:
                    break
                records.append((kind, start, body))
                start = body + size
        yield data[:start], records
        del data[:start]


def _number(data: bytearray, at: int) -> tuple[int, int]:
    """Seven bits to a byte, low ones first. Also where it ends."""
    number = 0
    for length in range(4):
        number |= (data[at + length] & 127) << 7 * length
        if data[at + length] < 128:
            break
    return number, at + length + 1


def _text(data: bytearray, at: int) -> tuple[str, int]:
    end = at + 4 + 2 * _read_count(data, at)[0]
    return data[at + 4 : end].decode("utf-16-le"), end
