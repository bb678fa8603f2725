"""What a report calls each row."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Annotated, Self

from xlregress.data.column import Column
from xlregress.data.table import Table
from xlregress.declare.fields import OneColumn
from xlregress.declare.inputs.columns import chosen
from xlregress.report.blocks import ResultColumn, Value
from xlregress.report.formats import TEXT
from xlregress.stats.arrays import Indexes

LabelColumn = Annotated[
    str | None,
    OneColumn("Row labels", "The column that names each row, such as State. Found if left blank."),
]


@dataclass(frozen=True)
class RowLabels:
    """Without a column of labels, rows are numbered from the table's first."""

    table: Table
    source: Column | None

    @classmethod
    def read(cls, table: Table, key: str | None, variables: Collection[str]) -> Self:
        return cls(table, chosen(table, key, "labels") if key else table.label_column(variables))

    @property
    def heading(self) -> str:
        return self.source.name if self.source else "Observation"

    def values(self, rows: Indexes) -> list[Value]:
        if not self.source:
            return list((rows + 1).tolist())
        labels = self.source.labels()
        return [_as_cell(labels[row]) or f"row {self.table.row_numbers[row]}" for row in rows]

    def column(self, rows: Indexes) -> ResultColumn:
        return ResultColumn(self.heading, self.values(rows), TEXT)


def _as_cell(label: str) -> Value:
    """Excel would mark 17 as a number stored as text. 007 has to stay text."""
    plain = label.isascii() and label.isdigit() and len(label) < 10 and not label.startswith("0")
    return int(label) if plain else label
