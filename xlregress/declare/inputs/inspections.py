"""What inspection found in each sample: defective items, or defects."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Self

import numpy as np

from xlregress.data.column import Column
from xlregress.data.rows import complete_rows
from xlregress.data.table import Table
from xlregress.data.tokens import folded
from xlregress.declare.fields import Number, OneColumn, Whole
from xlregress.declare.inputs.parts.columns import chosen
from xlregress.declare.inputs.process import Process, candidates, in_sequence, numbers_of, only
from xlregress.errors import InputError
from xlregress.stats.arrays import Floats
from xlregress.stats.quality.counted import Place, are_proportions, defect_counts, defective_counts

_SIZE_HEADER = re.compile(r"n|units|area|(sample|subgroup|lot)?[ _]?size|.*(inspected|checked)")


def _size_column(table: Table) -> Column | None:
    found = candidates(table)
    sized = (column for column in found if _SIZE_HEADER.fullmatch(folded(column.name)))
    return next(sized, None) if len(found) > 1 else None


@dataclass(frozen=True)
class Inspections(Process):
    counts: Floats
    sizes: Floats

    @classmethod
    def suggest(cls, table: Table) -> Mapping[str, object]:
        sizes = {"sizes": column.name} if (column := _size_column(table)) else {}
        found = candidates(table, sizes.values())
        return {"y": found[0].name, **sizes} if found else {}

    @classmethod
    def _of(
        cls,
        table: Table,
        y: str | None,
        sizes: str | None,
        n: float | None,
        counted: Callable[[Floats, Floats, Place, Place], Floats],
    ) -> Self:
        """With neither `sizes` nor `n`, a column whose header says so holds the sizes."""
        if sizes and n:
            raise InputError("Give a column of sizes or one size, but not both.", field="n")
        by = chosen(table, sizes, "sizes") if sizes else _size_column(table)
        taken = [by.name] if by else []
        column = chosen(table, y, "y") if y else only(candidates(table, taken), "counts")
        by = None if n else by
        if column is by:
            raise InputError(f"{column.name} cannot be both the counts and the sizes.", field="y")
        values = numbers_of(column, "y")
        amounts = numbers_of(by, "sizes") if by else np.full(values.size, float(n or 1))
        missing = {column.name: np.isnan(values)} | ({by.name: np.isnan(amounts)} if by else {})
        heading, labels, rows = in_sequence(table, complete_rows(table, missing), list(missing))
        used, notes = rows.used, list(rows.notes)
        counts = counted(
            values[used],
            amounts[used],
            lambda at: column.cell_name(int(used[at])),
            lambda at: by.cell_name(int(used[at])) if by else "the sample size",
        )
        if by and not sizes:
            notes.append(f"The sample sizes were taken from {by.name}.")
        if are_proportions(values[used]):
            notes.append(f"{column.name} was read as proportions, not counts.")
        rows = replace(rows, notes=tuple(notes))
        return cls(column.name, heading, labels, rows, counts, amounts[used])


class Defectives(Inspections):
    @classmethod
    def read(
        cls,
        table: Table,
        y: Annotated[
            str | None, OneColumn("Defectives", "Each sample's number, or proportion, defective.")
        ] = None,
        sizes: Annotated[
            str | None, OneColumn("Sample sizes", "How many items each sample holds.")
        ] = None,
        n: Annotated[
            int | None, Whole("Size of every sample", "The size of every sample.", at_least=1)
        ] = None,
    ) -> Self:
        if not (sizes or n or _size_column(table)):
            raise InputError("Give the sample size, or choose a column of sizes.", field="n")
        return cls._of(table, y, sizes, n, defective_counts)


class Defects(Inspections):
    @classmethod
    def read(
        cls,
        table: Table,
        y: Annotated[str | None, OneColumn("Defects", "Each sample's number of defects.")] = None,
        sizes: Annotated[
            str | None, OneColumn("Units inspected", "Each sample's size, for a u chart.")
        ] = None,
        n: Annotated[
            float | None, Number("Units in every sample", "One size for all.", above=0)
        ] = None,
    ) -> Self:
        # Someone who names the counts and no sizes wants a plain c chart.
        return cls._of(table, y, sizes, 1 if y and not (sizes or n) else n, defect_counts)
