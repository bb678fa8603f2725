"""Two measurements of the same subjects."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Self

import numpy as np

from xlregress.data.rows import Rows, complete_rows
from xlregress.data.table import Table
from xlregress.declare.fields import ManyColumns
from xlregress.declare.inputs.columns import chosen
from xlregress.declare.inputs.kind import InputKind
from xlregress.declare.inputs.mistaken import (
    coded_column,
    comparable,
    is_mistakable,
    refuse_mistaken,
)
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
        pair = [chosen(table, key, "columns") for key in columns or ()] or comparable(table)
        if not columns:
            refuse_mistaken(table, pair)
        if len(pair) != 2 or pair[0].name == pair[1].name:
            raise InputError("Choose two different columns of numbers.", field="columns")
        rows = complete_rows(table, {column.name: np.isnan(column.numbers()) for column in pair})
        first, second = (column.numbers()[rows.used] for column in pair)
        return cls((pair[0].name, pair[1].name), first, second, rows)

    @classmethod
    def suggest(cls, table: Table) -> Mapping[str, object]:
        if coded_column(table) or is_mistakable(table):
            return {}
        return {"columns": [column.name for column in comparable(table)[:2]]}
