"""The workbook around a report's sheet."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from xlregress import progress
from xlregress.report.blocks import ResultTable
from xlregress.report.report import Report
from xlregress.report.scratch import scratch_folder
from xlregress.report.sheet.looks import FONT
from xlregress.report.sheet.sections import lay_out
from xlregress.report.sheet.writer import SheetWriter
from xlregress.report.stamp import stamp_cells
from xlregress.report.tables import row_count
from xlregress.report.wording import printable, shortened

_MOST_CELLS_IN_MEMORY = 50_000
_LONGEST_NAME = 31  # in UTF-16 units
# A reader would take _x000D_ for the code of a character.
_NOT_IN_A_NAME = re.compile(r"[\[\]:*?/\\!]|_(?=x[0-9A-Fa-f]{4}_)")


def write_workbook(report: Report, target: str | Path | BinaryIO) -> None:
    """Write the report as an .xlsx file. Nothing reaches `target` until its rows are all made."""
    progress.advance("Writing the report")
    grid, sections = lay_out(report)
    tables = (block for block in report.blocks if isinstance(block, ResultTable))
    cells = sum(row_count(table) * len(table.columns) for table in tables)
    with _workbook(target, streaming=cells > _MOST_CELLS_IN_MEMORY) as book:
        book.set_properties({"title": shortened(report.title, 255)})
        sheet = book.add_worksheet(sheet_name(report.title))
        SheetWriter(book, sheet, grid).write(stamp_cells(report.recipe), sections)
        progress.advance("Writing the report", 1.0)
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None  # the OSError inside


def sheet_name(title: str) -> str:
    """The title, as far as Excel allows it in a sheet's name."""
    name = " ".join(_NOT_IN_A_NAME.sub(" ", printable(title)).split())
    name = name.encode("utf-16-le")[: 2 * _LONGEST_NAME].decode("utf-16-le", "ignore").strip("' ")
    return "Report" if name.casefold() in ("", "history") else name


@contextmanager
def _workbook(target: str | Path | BinaryIO, streaming: bool) -> Iterator[Any]:
    options = {"default_format_properties": {"font_name": FONT, "font_scheme": "none"}}
    if not streaming:
        yield Workbook(target, options | {"in_memory": True})
        return
    with scratch_folder() as folder:
        book = Workbook(target, options | {"constant_memory": True, "tmpdir": folder})
        try:
            yield book
        finally:
            # Windows cannot delete the rows' file while it is open, as it is after a cancel.
            for sheet in book.worksheets():
                sheet.row_data_fh.close()
