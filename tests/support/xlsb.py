"""A small writer of .xlsb files, which neither LibreOffice nor openpyxl can write."""

import datetime
from itertools import groupby
from struct import pack
from zipfile import ZIP_DEFLATED, ZipFile

_ERRORS = {"#DIV/0!": 0x07, "#N/A": 0x2A}
_SCHEMAS = "http://schemas.openxmlformats.org"


def _number(value):
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + _number(value >> 7)


def record(kind, body=b""):
    return _number(kind) + _number(len(body)) + body


def _text(text):
    return pack("<I", len(text)) + text.encode("utf-16-le")


def row_record(row, hidden=False):
    return record(0, pack("<IIHBBBI", row - 1, 0, 300, 0, 0x10 * hidden, 0, 0))


def cell_record(column, value, epoch=None):
    """None makes a cell that is only formatted."""
    is_date = isinstance(value, datetime.date)
    place = pack("<II", column - 1, is_date or value is None)
    if value is None:
        return record(1, place)
    if value in _ERRORS:
        return record(3, place + bytes([_ERRORS[value]]))
    if isinstance(value, bool):
        return record(4, place + bytes([value]))
    if isinstance(value, str):
        return record(6, place + _text(value))
    return record(5, place + pack("<d", (value - epoch).days if is_date else value))


def sheet_part(rows):
    return record(129) + record(148, bytes(16)) + record(145) + rows + record(146) + record(130)


def _links(**targets):
    links = "".join(
        f'<Relationship Id="{kind}" Type="{_SCHEMAS}/officeDocument/2006/relationships/{kind}" '
        f'Target="{target}"/>'
        for kind, target in targets.items()
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{links}</Relationships>'


def write_xlsb(path, cells, hidden=(), in_1904=False):
    """One sheet, Data. `cells` has the values by row and column, counted from 1."""
    epoch = datetime.date(1904, 1, 1) if in_1904 else datetime.date(1899, 12, 30)
    rows = b"".join(
        row_record(row, row in hidden)
        + b"".join(cell_record(place[1], cells[place], epoch) for place in places)
        for row, places in groupby(sorted(cells), lambda place: place[0])
    )
    formats = b"".join(record(47, pack("<HH12x", 0, code)) for code in (0, 14))
    parts = {
        "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types"><Default '
        'Extension="bin" ContentType="application/vnd.ms-excel.sheet.binary.macroEnabled.main"/>'
        "</Types>",
        "_rels/.rels": _links(officeDocument="xl/workbook.bin"),
        "xl/_rels/workbook.bin.rels": _links(
            worksheet="worksheets/sheet1.bin", styles="styles.bin"
        ),
        "xl/workbook.bin": record(131)
        + record(153, pack("<III", in_1904, 0, 0))
        + record(143)
        + record(156, pack("<II", 0, 1) + _text("worksheet") + _text("Data"))
        + record(144)
        + record(132),
        "xl/styles.bin": record(278)
        + record(617, pack("<I", 2))
        + formats
        + record(618)
        + record(279),
        "xl/worksheets/sheet1.bin": sheet_part(rows),
    }
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path
