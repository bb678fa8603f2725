"""Two measurements of the same subjects."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Self

import numpy as np

from xlregress.data.rows import Rows, complete_rows
from xlregress.data.table import Table
from xlregress.declare.fields import ManyColumns
from xlregress.declare.inputs.columns import chosen, measurements
from xlregress.declare.inputs.kind import InputKind
from xlregress.errors import InputError
from xlregress.stats.arrays import Floats

TwoColumns = Annotated[
    Sequence[str] | None,
    ManyColumns("The two columns", "Each difference is the first minus the second.", pair=True),
]


@dataclass(frozen=True)
class Pairs(InputKind):
    """Complete pairs only: a blank drops its whole row, so nothing shifts."""

    names: tuple[str, str]
    first: Floats
    second: Floats
    rows: Rows

    @classmethod
    def read(cls, table: Table, columns: TwoColumns = None) -> Self:
        pair = [chosen(table, key, "columns") for key in columns or ()] or measurements(table)
        if len(pair) != 2 or pair[0].name == pair[1].name:
            raise InputError("Choose two different columns of numbers.", field="columns")
        for column in () if columns else pair:
            refuse_group_codes(column.name, column.numbers())
        rows = complete_rows(table, {column.name: np.isnan(column.numbers()) for column in pair})
        first, second = (column.numbers()[rows.used] for column in pair)
        return cls((pair[0].name, pair[1].name), first, second, rows)

    @classmethod
    def suggest(cls, table: Table) -> Mapping[str, object]:
        return {"columns": [column.name for column in measurements(table)[:2]]}


def refuse_group_codes(name: str, values: Floats) -> None:
    """For a column that nobody chose: stacked data must not pass for two columns of values."""
    if np.isin(values, (0, 1, 2)).all() and len(np.unique(values)) == 2:
        raise InputError(
            f"{name} looks like group codes. If it is, choose it as the group. If it is a "
            "measurement, choose the two columns by name.",
            field="columns",
        )
