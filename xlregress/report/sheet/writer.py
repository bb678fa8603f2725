"""Writes laid-out sections to a worksheet, strictly from the top down, so that rows can stream."""

from collections.abc import Sequence
from itertools import chain, islice
from typing import Any

from xlregress.errors import InputError
from xlregress.report.sheet.chart_data import ChartData
from xlregress.report.sheet.drawing import draw
from xlregress.report.sheet.grid import Grid
from xlregress.report.sheet.looks import Look
from xlregress.report.sheet.measure import ROW_HEIGHT
from xlregress.report.sheet.pages import ROWS_FOLLOWED, Pages
from xlregress.report.sheet.rows import Row
from xlregress.report.sheet.sections import SHEET_COLUMNS, SHEET_ROWS, Frame, Section
from xlregress.report.stamp import STAMP_ROW
from xlregress.report.wording import printable

_GAP = Row(14)
_POINTS_PER_PIXEL = 0.75
_HIDDEN = {"hidden": True}
_MOVE_BUT_KEEP_SIZE = 2


class _Formats(dict[Look, Any]):
    """A workbook's format for each look, added on first use."""

    def __init__(self, book: Any) -> None:
        self._book = book

    def __missing__(self, look: Look) -> Any:
        return self.setdefault(look, self._book.add_format(look.properties()))


class SheetWriter:
    def __init__(self, book: Any, sheet: Any, grid: Grid) -> None:
        self._book, self._sheet, self._grid = book, sheet, grid
        # An empty column between keeps the charts' data out of a table that a user sorts.
        self._data = ChartData(sheet.name, len(grid.widths) + 1)
        self._data_end = self._row = STAMP_ROW
        self._formats = _Formats(book)

    def write(self, stamp: Sequence[str], sections: Sequence[Section]) -> None:
        sheet = self._sheet
        charts = [[draw(self._book, self._data, f) for f in section.frames] for section in sections]
        self._data_end = self._data.end_row
        if (self._data.columns or range(len(self._grid.widths))).stop > SHEET_COLUMNS:
            raise InputError(
                f"This report needs more than the {SHEET_COLUMNS:,} columns of a sheet. "
                "Choose fewer columns."
            )
        self._set_sizes()
        sheet.set_row(STAMP_ROW - 1, None, None, _HIDDEN)
        for column, text in enumerate(stamp):
            sheet.write_string(STAMP_ROW - 1, column, text)
        pages = Pages(sum(self._grid.widths))
        for section, drawn in zip(sections, charts, strict=True):
            rows = iter(section.rows)
            opening = list(islice(rows, ROWS_FOLLOWED))
            if opening and section is not sections[0]:
                self._write_row(_GAP)
            pages.add(self._row, [row.height for row in opening], _GAP.height)
            for frame, chart in zip(section.frames, drawn, strict=True):
                self._insert(frame, chart)
            for row in chain(opening, rows):
                self._write_row(row)
        while self._row < self._data_end:
            # Left showing, rows that hold only the charts' data would print as blank pages.
            sheet.set_row(self._row, None, None, _HIDDEN)
            self._write_row(Row(ROW_HEIGHT))
        pages.set_up(sheet)
        sheet.hide_gridlines(2)
        sheet.set_selection(STAMP_ROW, 0, STAMP_ROW, 0)
        sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})

    def _set_sizes(self) -> None:
        self._sheet.set_default_row(ROW_HEIGHT * _POINTS_PER_PIXEL)
        for column, width in enumerate(self._grid.widths):
            self._sheet.set_column_pixels(column, column, width)
        if hidden := self._data.columns:
            self._sheet.set_column(hidden[0], hidden[-1], None, None, _HIDDEN)

    def _insert(self, frame: Frame, chart: Any) -> None:
        options = {
            "x_offset": frame.left + 1,
            "y_offset": 1,
            "object_position": _MOVE_BUT_KEEP_SIZE,
            "description": printable(frame.chart.description),
        }
        self._sheet.insert_chart(self._row, 0, chart, options)

    def _write_row(self, row: Row) -> None:
        sheet, at = self._sheet, self._row
        if at >= SHEET_ROWS:
            raise InputError(f"This report needs more than the {SHEET_ROWS:,} rows of a sheet.")
        if row.height != ROW_HEIGHT:
            sheet.set_row_pixels(at, row.height)
        write_number = sheet.write_number
        for columns, value, look in row.cells:
            if isinstance(value, float) and len(columns) == 1:  # nearly all of a long table
                write_number(at, columns.start, value, self._formats[look])
            else:
                self._write_cell(columns, value, look)
        if at < self._data_end:
            for column, value in self._data.cells(at):
                write = sheet.write_string if isinstance(value, str) else sheet.write_number
                write(at, column, value)
        self._row += 1

    def _write_cell(self, columns: range, value: float | str, look: Look) -> None:
        sheet, at = self._sheet, self._row
        if len(columns) > 1 and look.wrap:
            sheet.merge_range(at, columns[0], at, columns[-1], "", self._formats[look])
        elif (len(columns) > 1 or value == "") and (look.fill or look.top or look.bottom):
            for column in columns:
                sheet.write_blank(at, column, None, self._formats[look])
        if value != "":
            write = sheet.write_string if isinstance(value, str) else sheet.write_number
            write(at, columns.start, value, self._formats[look])
