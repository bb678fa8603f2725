"""Files past each limit, and a way to read them with little memory."""

import os
import resource
import struct
import subprocess
import sys
from itertools import chain, repeat
from zipfile import ZIP_DEFLATED, ZipFile

import xlsxwriter

from tests.support import xlsb

_SHEET = "xl/worksheets/sheet1.xml"
_READ = """
import sys, time
from xlregress.data.files import read_file
from xlregress.errors import InputError
for path in sys.argv[1:]:
    started = time.process_time()
    try:
        outcome = f"read {read_file(path)[0].height} rows"
    except InputError as problem:
        outcome = problem
    print(f"{time.process_time() - started:.2f} {outcome}")
"""


def read_capped(paths, megabytes=600):
    """The seconds and the outcome for each, from a process that cannot have more memory."""
    cap = megabytes * 1024**2
    done = subprocess.run(
        [sys.executable, "-c", _READ, *paths],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (cap, cap)),
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stderr
    return [tuple(line.split(" ", 1)) for line in done.stdout.splitlines()]


def _with_part(path, part, pieces):
    with ZipFile(path) as archive:
        others = {name: archive.read(name) for name in archive.namelist() if name != part}
    with ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in others.items():
            archive.writestr(name, content)
        with archive.open(part, "w") as file:
            file.writelines(pieces)


def text(path, line, count):
    with path.open("w") as file:
        file.writelines(repeat(line, count))


def xlsx(path, rows, letters):
    """Ones, in these rows and columns."""
    xlsxwriter.Workbook(path).close()
    cells = "".join(f'<c r="{letter}@"><v>1</v></c>' for letter in letters)
    xml = (f'<row r="@">{cells}</row>'.replace("@", str(row)).encode() for row in rows)
    _with_part(path, _SHEET, chain([b"<worksheet><sheetData>"], xml, [b"</sheetData></worksheet>"]))


def binary(path, rows, columns):
    xlsb.write_xlsb(path, {})
    cells = b"".join(xlsb.cell_record(column, 1) for column in columns)
    records = b"".join(xlsb.row_record(row) + cells for row in rows)
    _with_part(path, "xl/worksheets/sheet1.bin", [xlsb.sheet_part(records)])


def ods(path, rows, columns, sheets=1):
    table = (
        f'<table:table table:name="S@"><table:table-row table:number-rows-repeated="{rows}">'
        f'<table:table-cell table:number-columns-repeated="{columns}" office:value-type="float" '
        'office:value="1"/></table:table-row></table:table>'
    )
    with ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", "".join(table.replace("@", str(n)) for n in range(sheets)))


def misstated(path, part, megabytes, stated):
    """An .xlsx file with a part that is padded with spaces, and whose size is given as `stated`."""
    xlsx(path, [1], "A")
    _with_part(path, part, repeat(b" " * 1024**2, megabytes))
    content = bytearray(path.read_bytes())
    struct.pack_into("<I", content, content.rindex(b"PK\x01\x02") + 24, stated)
    path.write_bytes(content)


_SPARSE = range(1, 900_000, 5000)
# By file name: the function that writes it, its arguments, and the limit to be named.
QUICK = {
    "long.csv": (text, ["1\n" * 1000, 1100], "1,048,576 rows"),
    "wide.csv": (text, ["1," * 20_000 + "\n", 2], "16,384 columns"),
    "one_line.csv": (text, ["1," * 1000, 5000], "16,384 columns"),
    "one_value.csv": (text, ["x" * 1000, 5000], "131,072 characters"),
    "long_value.csv": (text, ["x" * 1000, 200], "131,072 characters"),
    "cells.csv": (text, ["," * 999 + "\n", 21_000], "20,000,000 cells"),
    "sparse.xlsx": (xlsx, [_SPARSE, ["A", "CV"]], "20,000,000 cells"),
    "long.xlsx": (xlsx, [range(1, 2_000_000, 5000), "A"], "1,048,576 rows"),
    "sparse.xlsb": (binary, [_SPARSE, [1, 100]], "20,000,000 cells"),
    "repeated.ods": (ods, [900_000, 100], "20,000,000 cells"),
    "long.ods": (ods, [10**9, 1], "1,048,576 rows"),
    "wide.ods": (ods, [1, 20_000], "16,384 columns"),
    "sheets.ods": (ods, [900_000, 20, 5], "20,000,000 cells"),
    "stated.xlsx": (misstated, [_SHEET, 1, 3 * 1024**3], "limit is 2 GB"),
    "false_sheet.xlsx": (misstated, [_SHEET, 5, 1000], "limit of 2 GB"),
    "false_strings.xlsx": (misstated, ["xl/sharedStrings.xml", 5, 1000], "limit of 2 GB"),
}
