"""A sheet of the gradebook: a title, a line of help, and tables."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from xlregress.grading.sheets import HEADING, TALLEST_ROW, Sheets, line_count
from xlregress.report.sheet import looks
from xlregress.report.sheet.looks import Look
from xlregress.report.sheet.measure import ROW_HEIGHT, line_height
from xlregress.report.wording import printable

FIRST_ROW = 4  # of a sheet's first table, under its headings, counted from 1
TEXT = Look(valign="top", bottom=looks.FAINT, number_format="@")
NUMBER = Look(valign="top", bottom=looks.FAINT, align="center", wrap=False)
_HELP = looks.FACTS._replace(size=10, valign="top")


class Live(NamedTuple):
    """A formula, with the value that it has now."""

    formula: str
    value: float | str


class Column(NamedTuple):
    heading: str
    width: int
    look: Look = TEXT


class Styled(NamedTuple):
    """A cell that does not look like the rest of its column."""

    content: Live | float | str | None
    look: Look


Content: TypeAlias = Live | Styled | float | str | None


class Page:
    """`row` is the next free one, from 0."""

    def __init__(self, sheets: Sheets, name: str, title: str, about: str) -> None:
        self._sheets, self._about = sheets, about
        self.sheet = sheet = sheets.page(name)
        self.row = FIRST_ROW - 2
        sheet.set_row_pixels(0, 36)
        self._write(0, 0, title, looks.TITLE._replace(wrap=False))
        sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})

    def listing(
        self, columns: Sequence[Column], rows: Iterable[Sequence[Content]], frozen: int = 0
    ) -> None:
        """The sheet's only table, which can be sorted and filtered."""
        top = self.row
        # The spare line is for the filter buttons, which would cover the words.
        self.table(columns, rows, spare=line_height(looks.HEADING))
        self.sheet.autofilter(top, 0, max(top + 1, self.row - 1), len(columns) - 1)
        self.sheet.freeze_panes(top + 1, frozen)
        self.sheet.repeat_rows(top)

    def table(
        self, columns: Sequence[Column], rows: Iterable[Sequence[Content]], spare: int = 0
    ) -> None:
        """The first table sets the widths, which later ones must share."""
        if self.row == FIRST_ROW - 2:
            self._set_widths([column.width for column in columns])
        heading = HEADING._replace(valign="top") if spare else HEADING
        headings = [Styled(c.heading, heading._replace(align=c.look.align)) for c in columns]
        self._write_row(columns, headings, spare)
        for cells in rows:
            self._write_row(columns, cells)

    def caption(self, text: str) -> None:
        self.sheet.set_row_pixels(self.row + 1, 26)
        self._write(self.row + 1, 0, text, looks.CAPTION._replace(wrap=False))
        self.row += 2

    def _set_widths(self, widths: Sequence[int]) -> None:
        for at, width in enumerate(widths):
            self.sheet.set_column_pixels(at, at, width)
            self._write(1, at, None, _HELP)
        across = min(len(widths), 10)
        lines = line_count(self._about, _HELP, sum(widths[:across]))
        self.sheet.set_row_pixels(1, lines * line_height(_HELP) + 8)
        self.sheet.merge_range(1, 0, 1, across - 1, "", self._sheets.format(_HELP))
        self._write(1, 0, self._about, _HELP)

    def _write_row(
        self, columns: Sequence[Column], cells: Sequence[Content], spare: int = 0
    ) -> None:
        height = 0
        for at, (column, cell) in enumerate(zip(columns, cells, strict=True)):
            content, look = cell if isinstance(cell, Styled) else (cell, column.look)
            self._write(self.row, at, content, look)
            if isinstance(content, str) and look.wrap:
                height = max(height, line_count(content, look, column.width) * line_height(look))
        self.sheet.set_row_pixels(self.row, min(TALLEST_ROW, max(ROW_HEIGHT, height + spare + 1)))
        self.row += 1

    def _write(self, row: int, column: int, cell: Live | float | str | None, look: Look) -> None:
        if isinstance(cell, Live):
            self.sheet.write_formula(
                row, column, cell.formula, self._sheets.format(look), cell.value
            )
            return
        if isinstance(cell, str):
            cell = "\n".join(map(printable, cell.split("\n"))) or None
        self._sheets.write(self.sheet, row, column, cell, look)
