"""The hidden columns that a sheet's charts draw from."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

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
        column = self._columns.setdefault(tuple(values), self.columns.stop)
        return [self._sheet_name, STAMP_ROW, column, STAMP_ROW + len(values) - 1, column]

    def cells(self, row: int) -> Iterator[tuple[int, float | str]]:
        for values, column in self._columns.items():
            if row - STAMP_ROW < len(values):
                yield column, values[row - STAMP_ROW]
