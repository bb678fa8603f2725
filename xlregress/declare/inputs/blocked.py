"""Treatments measured once in each block: side by side with a block on each row, or stacked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Self

import numpy as np

from xlregress.data.column import Column, ColumnKind
from xlregress.data.rows import Rows, complete_rows
from xlregress.data.table import Table
from xlregress.declare.fields import ManyColumns, OneColumn
from xlregress.declare.inputs.parts.columns import chosen
from xlregress.declare.inputs.parts.numeric import NumericColumns
from xlregress.declare.inputs.parts.two_way import (
    factor_of,
    grid_columns,
    stacked_blocks,
    suggested_grid,
)
from xlregress.declare.inputs.samples import Stacked, samples_of
from xlregress.declare.kind import InputKind, noted, unturned
from xlregress.errors import InputError
from xlregress.report.wording import listed
from xlregress.stats.arrays import Floats


@dataclass(frozen=True)
class Blocked(InputKind):
    """`values` has a row for each complete block and a column for each treatment: 2 by 2 or more.

    `variable`, `treatment_name` and `block_name` are empty where the data do not give them.
    """

    treatments: tuple[str, ...]
    blocks: tuple[str, ...]
    values: Floats
    variable: str
    treatment_name: str
    block_name: str
    rows: Rows

    def __post_init__(self) -> None:
        if len(self.treatments) < 2:
            raise InputError("At least 2 treatments are needed.", field="group")
        if len(self.blocks) < 2:
            raise InputError("At least 2 blocks must have a value for every treatment.")

    @classmethod
    @unturned
    def read(
        cls,
        table: Table,
        columns: Annotated[
            Sequence[str] | None,
            ManyColumns(
                "Treatments, side by side", "A column for each treatment, with a block on each row."
            ),
        ] = None,
        y: Stacked = None,
        group: Annotated[
            str | None, OneColumn("Treatments", "For stacked values: each row's treatment.")
        ] = None,
        block: Annotated[
            str | None, OneColumn("Blocks", "The column that names each row's block or subject.")
        ] = None,
    ) -> Self:
        if y and group and block:
            return cls._stacked(table, columns, y, group, block)
        if y or group:
            raise InputError(
                "Stacked data need three columns: the values, their treatments and their blocks.",
                field="y" if not y else "group" if not group else "block",
            )
        if not (columns or block) and (guess := stacked_blocks(table)):
            data = cls._stacked(table, None, **guess)
            note = f"{data.treatment_name} was read as treatments, and {data.block_name} as blocks."
            return replace(data, rows=noted(data.rows, note))
        return cls._side_by_side(table, columns, block)

    @classmethod
    @unturned
    def suggest(cls, table: Table) -> Mapping[str, object]:
        return stacked_blocks(table) or suggested_grid(table, "block")

    @classmethod
    def _side_by_side(cls, table: Table, columns: Sequence[str] | None, block: str | None) -> Self:
        labels, terms, notes = grid_columns(table, columns, block, "block")
        data = NumericColumns.of(table, terms, notes, needed=terms)
        if labels and not columns:
            _refuse_replicates(labels)
        given = labels.labels() if labels else [""] * table.row_count
        blocks = tuple(given[row] or f"Block {row + 1}" for row in data.rows.used.tolist())
        name = labels.name if labels and labels.other_names else ""
        return cls(tuple(data.names), blocks, data.values, "", "", name, data.rows)

    @classmethod
    def _stacked(
        cls, table: Table, columns: Sequence[str] | None, y: str, group: str, block: str
    ) -> Self:
        """Matched by name and never by order, which one sort or one missing row would upset."""
        samples, column = samples_of(table, columns, y, group), chosen(table, block, "block")
        if column.name in (samples.variable, samples.group):
            raise InputError(f"{column.name} cannot also be the blocks.", field="block")
        blocks = factor_of(column)
        values = np.full((len(blocks.levels) + 1, len(samples.names)), np.nan)  # last: no block
        for at, positions in enumerate(samples.positions):
            codes = blocks.codes[positions]
            again = np.delete(positions, np.unique(codes, return_index=True)[1])
            if (again := again[blocks.codes[again] >= 0]).size:
                raise InputError(
                    f'"{blocks.levels[blocks.codes[again[0]]]}" in {column.cell_name(again[0])} '
                    f"has a second value for {samples.names[at]}. For several values in each "
                    "cell, use Two-Factor ANOVA.",
                    field="block",
                )
            values[codes, at] = samples.values[at]
        values[-1] = np.nan
        is_complete = ~np.isnan(values).any(axis=1)
        lacking = [blocks.levels[at] for at in np.flatnonzero(~is_complete[:-1])]
        is_unused = ~np.isin(np.arange(table.row_count), samples.rows.used)
        rows = complete_rows(
            table,
            {column.name: blocks.codes < 0, f"{samples.variable} or {samples.group}": is_unused},
            set_aside={
                f"left out for want of a value for every treatment ({listed(lacking)})": (
                    ~is_complete[blocks.codes] & (blocks.codes >= 0)
                )
            },
        )
        labels = tuple(blocks.levels[at] for at in np.flatnonzero(is_complete))
        names = samples.variable, samples.group, column.name
        return cls(samples.names, labels, values[is_complete], *names, rows)


def _refuse_replicates(labels: Column) -> None:
    given = labels.labels()
    if labels.kind is not ColumnKind.DATE and 2 * len(set(given) - {""}) <= len(given):
        raise InputError(
            f"The labels in {labels.name} each cover several rows, but a block has one row. If the "
            "values are stacked, choose their column, treatments and blocks. For several rows in "
            "each sample, use Two-Factor ANOVA.",
            field="columns",
        )
