"""What a report calls each row."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Annotated, Self

import numpy as np

from xlregress.data.column import Column
from xlregress.data.table import Table
from xlregress.data.tokens import folded
from xlregress.declare.fields import Lines, OneColumn, blaming
from xlregress.declare.inputs.parts.columns import chosen
from xlregress.errors import InputError
from xlregress.report.blocks import ResultColumn, Value
from xlregress.report.formats import TEXT
from xlregress.stats.arrays import Indexes, Mask

LabelColumn = Annotated[
    str | None,
    OneColumn("Row labels", "The column that names each row, such as State. Found if left blank."),
]
LeaveOut = Annotated[
    Sequence[str],
    Lines(
        "Leave out", 'Rows to leave out, each by its label (Alaska) or its sheet row ("row 12").'
    ),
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
        labels = self.source.strip.texts(self.source.positions[rows])
        numbered = zip(labels, self.table.row_numbers[rows].tolist(), strict=True)
        return [_as_cell(label) or f"row {number}" for label, number in numbered]

    def named(self, names: Sequence[str]) -> Mask:
        """The rows with these labels or sheet rows."""
        if not names:
            return np.zeros(self.table.row_count, dtype=bool)
        labels = self.values(np.arange(self.table.row_count))
        sheet_rows = [f"row {number}" for number in self.table.row_numbers.tolist()]
        with blaming("leave_out"):
            return called(names, "row", self.heading, labels, sheet_rows)

    def column(self, rows: Indexes) -> ResultColumn:
        return ResultColumn(self.heading, self.values(rows), TEXT)


def called(entries: Sequence[str], noun: str, heading: str, *spellings: Sequence[Value]) -> Mask:
    """The rows that the entries name. Each of `spellings` has a name for every row.

    One entry may list several, parted by commas.
    """
    labels = np.array([[folded(str(label)) for label in own] for own in spellings])
    found = np.zeros(labels.shape[1], dtype=bool)
    for entry in entries:
        for name in [entry] if folded(entry) in labels else filter(str.strip, entry.split(",")):
            if not (matches := (labels == folded(name)).any(axis=0)).any():
                raise InputError(f'No {noun} is called "{name.strip()}" under {heading}.')
            found |= matches
    return found


def _as_cell(label: str) -> Value:
    """Excel would mark 17 as a number stored as text. 007 has to stay text."""
    plain = label.isascii() and label.isdigit() and len(label) < 10 and not label.startswith("0")
    return int(label) if plain else label
