"""What handouts, gradebooks and the example keys share, so that they look like reports."""

import datetime
from functools import cache
from io import BytesIO
from typing import Any

from xlsxwriter import Workbook

from xlregress.data.cells import Cell
from xlregress.data.dates import day_number
from xlregress.report.sheet import looks
from xlregress.report.sheet.looks import Look
from xlregress.report.sheet.measure import wrapped

TO_TYPE = "#E8F3E4"  # the fill of a cell to type in
TALLEST_ROW = 545  # pixels: Excel's limit
HEADING = looks.HEADING._replace(bottom=looks.RULE, valign="vcenter")


class Sheets:
    """A workbook in memory. `book` is XlsxWriter's, and `format` gives its format for a look."""

    def __init__(self, **options: object) -> None:
        self._file = BytesIO()
        font = {"font_name": looks.FONT, "font_scheme": "none"}
        self.book = book = Workbook(
            self._file, {"in_memory": True, "default_format_properties": font, **options}
        )
        # A fixed date keeps a file that is written again identical.
        book.set_properties({"created": datetime.datetime(2027, 1, 1)})
        self.format = cache(lambda look: book.add_format(look.properties()))

    def page(self, name: str) -> Any:
        """A sheet for reading, which prints one page wide."""
        sheet = self.book.add_worksheet(name)
        sheet.hide_gridlines(2)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        return sheet

    def write(self, sheet: Any, row: int, column: int, cell: Cell, look: Look) -> None:
        """Text stays text, whatever it starts with."""
        if cell is None:
            sheet.write_blank(row, column, None, self.format(look))
        elif isinstance(cell, str):
            sheet.write_string(row, column, str(cell), self.format(look))
        elif isinstance(cell, bool):
            sheet.write_boolean(row, column, cell, self.format(look))
        else:
            number = day_number(cell) if isinstance(cell, datetime.date | datetime.time) else cell
            sheet.write_number(row, column, number, self.format(look))

    def content(self) -> bytes:
        self.book.close()
        return self._file.getvalue()


def line_count(text: str, look: Look, width: int) -> int:
    return sum(len(wrapped(line, look, width)) for line in text.split("\n"))
