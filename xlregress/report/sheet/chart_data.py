"""The hidden columns that a sheet's charts draw from."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from xlsxwriter.utility import quote_sheetname, xl_rowcol_to_cell

from xlregress.report.stamp import STAMP_ROW

_Values: TypeAlias = Sequence[float] | Sequence[str]


class ChartData:
    """Equal columns are stored once. They start under the stamp; rows count from 0."""

    def __init__(self, sheet_name: str, first_column: int) -> None:
        self._sheet_name = sheet_name
        self._first_column = first_column
        self._columns: dict[tuple[float | str, ...], int] = {}

    @property
    def columns(self) -> range:
        return range(self._first_column, self._first_column + len(self._columns))

    @property
    def end_row(self) -> int:
        return STAMP_ROW + max(map(len, self._columns), default=0)

    def reference(self, values: _Values) -> list[object]:
        """Where these values will be, as XlsxWriter takes a range."""
        column = self._column(values)
        return [self._sheet_name, STAMP_ROW, column, STAMP_ROW + len(values) - 1, column]

    def formula(self, text: str) -> str:
        """A link to the cell where this text will be."""
        cell = xl_rowcol_to_cell(STAMP_ROW, self._column([text]), row_abs=True, col_abs=True)
        return f"={quote_sheetname(self._sheet_name)}!{cell}"

    def _column(self, values: _Values) -> int:
        return self._columns.setdefault(tuple(values), self.columns.stop)

    def cells(self, row: int) -> Iterator[tuple[int, float | str]]:
        for values, column in self._columns.items():
            if row - STAMP_ROW < len(values):
                yield column, values[row - STAMP_ROW]
