"""Two or more columns to be ranked and correlated."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from xlregress.data.column import ColumnKind
from xlregress.data.rows import Rows
from xlregress.data.table import Table
from xlregress.declare.inputs.columns import measurements
from xlregress.declare.inputs.kind import InputKind
from xlregress.declare.inputs.labels import RowLabels
from xlregress.declare.inputs.numeric import Columns, NumericColumns
from xlregress.declare.inputs.related import Correlated
from xlregress.stats.ranks import midranks


@dataclass(frozen=True)
class Rankable(InputKind):
    """Two columns have no gaps. More than two may."""

    columns: NumericColumns
    labels: RowLabels
    rows: Rows

    @classmethod
    def read(cls, table: Table, columns: Columns = ()) -> Self:
        data = Correlated.read(table, columns or _rankings(table)).source
        assert isinstance(data, NumericColumns)
        used = [column.name for term in data.terms for column in term.sources()]
        return cls(data, RowLabels.read(table, None, used), data.rows)

    @classmethod
    def suggest(cls, table: Table) -> Mapping[str, object]:
        return {"columns": names} if (names := _rankings(table)) else Correlated.suggest(table)


def _rankings(table: Table) -> list[str]:
    """In a table of ranks, 1, 2, 3, ... after the first column is a ranking, not row numbers."""
    measured = measurements(table)
    numeric = [column for column in table.columns[1:] if column.kind is ColumnKind.NUMBER]
    if all(column in measured for column in numeric):
        return []
    found = [column for column in table.columns if column in (*measured, *numeric)]
    are_ranks = all(np.array_equal(own.numbers(), midranks(own.numbers())) for own in found)
    return [column.name for column in found] if are_ranks and len(found) > 1 else []
