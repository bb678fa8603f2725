"""One column in the order of its rows: two categories, or numbers to split at a cut-off."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Self

import numpy as np

from xlregress.data.column import Column, ColumnKind
from xlregress.data.rows import Rows, complete_rows
from xlregress.data.table import Table
from xlregress.declare.fields import OneColumn, blaming
from xlregress.declare.inputs.parts.columns import chosen, measurements
from xlregress.declare.kind import InputKind
from xlregress.errors import InputError
from xlregress.report.wording import listed
from xlregress.stats.arrays import Floats


@dataclass(frozen=True)
class InOrder(InputKind):
    """Numbers, or else codes 0 and 1 for the two `categories`."""

    name: str
    values: Floats
    categories: tuple[str, ...]
    rows: Rows

    @classmethod
    def read(
        cls,
        table: Table,
        column: Annotated[
            str | None, OneColumn("Sequence", "Two categories, or numbers, in their order.")
        ] = None,
    ) -> Self:
        candidates = [chosen(table, column, "column")] if column else _candidates(table)
        if len(candidates) != 1:
            raise InputError("Choose the column that holds the sequence.", field="column")
        name = candidates[0].name
        with blaming("column"):
            values, categories = sequence_of(candidates[0])
        rows = complete_rows(table, {name: np.isnan(values)})
        return cls(name, values[rows.used], categories, rows)

    @classmethod
    def suggest(cls, table: Table) -> Mapping[str, object]:
        found = _candidates(table)
        return {"column": found[0].name} if found else {}


def sequence_of(column: Column) -> tuple[Floats, tuple[str, ...]]:
    """The numbers or codes, with NaN for a gap, and any categories."""
    if column.kind is not ColumnKind.TEXT:
        if np.isnan(column.numbers()).all():
            raise InputError(f"{column.name} is empty.")
        return column.numbers(), ()
    codes, names = column.categories()
    if len(names) != 2:
        extra = column.cell_name(int((codes == 2).argmax()))
        raise InputError(
            f"A runs test needs two categories, and {column.name} has {len(names):,}: "
            f"{listed(names)}." + f" The third is in {extra}." * (len(names) > 2)
        )
    return np.where(codes < 0, np.nan, codes), names


def _candidates(table: Table) -> list[Column]:
    if len(table.columns) == 1:
        return list(table.columns)
    labels = table.label_column(), table.time_column()
    words = [column for column in table.columns if column.kind is ColumnKind.TEXT]
    return [column for column in (*measurements(table), *words) if column not in labels]
