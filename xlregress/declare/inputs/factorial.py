"""Values classified by two factors: the textbook grid, or stacked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Self

import numpy as np

from xlregress.data.column import Column, ColumnKind
from xlregress.data.limits import MAX_CATEGORIES
from xlregress.data.rows import Rows, complete_rows
from xlregress.data.table import Table
from xlregress.data.terms import Where
from xlregress.declare.fields import Choice, ManyColumns, OneColumn, Whole
from xlregress.declare.inputs.parts.columns import chosen, filled_down, latest
from xlregress.declare.inputs.parts.numeric import NumericColumns, numeric_terms
from xlregress.declare.inputs.parts.two_way import (
    Factor,
    factor_of,
    grid_columns,
    stacked_columns,
    suggested_grid,
)
from xlregress.declare.inputs.samples import Stacked
from xlregress.declare.kind import InputKind, noted, unturned
from xlregress.errors import InputError
from xlregress.report.wording import listed
from xlregress.stats.arrays import Floats
from xlregress.stats.two_way import SumsOfSquares

SquaresType = Annotated[
    SumsOfSquares,
    Choice(
        "Type of sums of squares",
        "III, II or I. They differ only if the cells differ in size.",
        SumsOfSquares,
        also=(("3", "III"), ("2", "II"), ("1", "I")),
    ),
]


@dataclass(frozen=True)
class Factorial(InputKind):
    """Each factor has 2 or more levels, and each cell a value. In a grid `variable` is empty."""

    values: Floats
    first: Factor
    second: Factor
    variable: str
    rows: Rows

    def __post_init__(self) -> None:
        for factor in (self.first, self.second):
            if not 2 <= len(factor.levels) <= MAX_CATEGORIES:
                raise InputError(
                    f"{factor.name} must have from 2 to {MAX_CATEGORIES} levels with values, "
                    f"not {len(factor.levels):,}."
                )
        is_empty = np.ones((len(self.first.levels), len(self.second.levels)), np.bool_)
        is_empty[self.first.codes, self.second.codes] = False
        if is_empty.any():
            cells = (
                f'"{self.first.levels[row]}" with "{self.second.levels[column]}"'
                for row, column in np.argwhere(is_empty).tolist()
            )
            raise InputError(
                f"There is no value for {listed(cells, 4)}. Every combination of "
                f"{self.first.name} and {self.second.name} needs one: fill it in, or leave out "
                "one of its levels."
            )

    @classmethod
    @unturned
    def read(
        cls,
        table: Table,
        columns: Annotated[
            Sequence[str] | None,
            ManyColumns("Columns of the grid", "A column for each level of the second factor."),
        ] = None,
        y: Stacked = None,
        factor1: Annotated[
            str | None,
            OneColumn(
                "First factor",
                "The column of its levels. In a grid, a label holds until the next one.",
            ),
        ] = None,
        factor2: Annotated[
            str | None, OneColumn("Second factor", "For stacked values: the column of its levels.")
        ] = None,
        replicates: Annotated[
            int | None,
            Whole("Rows per sample", "Needed only for a grid with no row labels.", at_least=1),
        ] = None,
    ) -> Self:
        if y or factor2:
            if not (y and factor1 and factor2):
                raise InputError(
                    "Stacked data need three columns: the values and their two factors.",
                    field="y" if not y else "factor1" if not factor1 else "factor2",
                )
            if columns or replicates:
                raise InputError(
                    "Choose a grid's columns and rows per sample, or stacked values, but not both.",
                    field="columns" if columns else "replicates",
                )
            return cls._stacked(table, y, factor1, factor2)
        if not (columns or factor1 or replicates) and (found := stacked_columns(table)):
            names = [column.name for column in found]
            data = cls._stacked(table, *names)
            note = f"{names[0]} was classified by {names[1]} and {names[2]}."
            return replace(data, rows=noted(data.rows, note))
        return cls._grid(table, columns, factor1, replicates)

    @classmethod
    @unturned
    def suggest(cls, table: Table) -> Mapping[str, object]:
        if found := stacked_columns(table):
            return {"y": found[0].name, "factor1": found[1].name, "factor2": found[2].name}
        return suggested_grid(table, "factor1")

    @classmethod
    def _stacked(cls, table: Table, y: str, factor1: str, factor2: str) -> Self:
        [term] = numeric_terms(table, [y], "y")
        pair = chosen(table, factor1, "factor1"), chosen(table, factor2, "factor2")
        if pair[0] is pair[1] or set(pair) & set(term.sources()):
            raise InputError(
                "The values and the two factors must be three different columns.", field="factor2"
            )
        filled, held = zip(*map(filled_down, pair), strict=True)
        factors = [_named_levels(column) for column in filled]
        missing = {factor.name: factor.codes < 0 for factor in factors}
        rows = complete_rows(table, {term.name: term.missing(), **missing})
        rows = noted(rows, *held[0], *held[1])
        first, second = (factor.among(rows.used) for factor in factors)
        return cls(term.values(Where(rows.used)), first, second, term.name, rows)

    @classmethod
    def _grid(
        cls, table: Table, columns: Sequence[str] | None, label: str | None, replicates: int | None
    ) -> Self:
        labels, terms, notes = grid_columns(table, columns, label, "factor1")
        data = NumericColumns.of(table, terms, notes)
        samples = _labelled(labels, replicates) if labels else _counted(table, replicates)
        down, across = np.nonzero(~np.isnan(data.values))
        first = samples._replace(codes=samples.codes[data.rows.used[down]])
        second = Factor("Columns", tuple(data.names), across)
        return cls(data.values[down, across], first, second, "", data.rows)


def _named_levels(column: Column) -> Factor:
    factor = factor_of(column)
    if column.kind is ColumnKind.NUMBER and column.other_names:
        return factor._replace(levels=tuple(f"{column.name} {level}" for level in factor.levels))
    return factor


def _labelled(labels: Column, replicates: int | None) -> Factor:
    """A label holds until the next, as a merged cell's does."""
    factor = _named_levels(labels)
    if factor.codes[0] < 0:
        raise InputError(
            f"There is no label in {labels.cell_name(0)}. Label each sample on its first row.",
            field="factor1",
        )
    codes = factor.codes[latest(factor.codes >= 0)]
    if replicates and (wrong := np.flatnonzero((sizes := np.bincount(codes)) != replicates)).size:
        raise InputError(
            f'By the labels in {labels.name}, the number of rows for "{factor.levels[wrong[0]]}" '
            f"is {sizes[wrong[0]]:,}, not {replicates:,}. Clear the rows per sample to go by them.",
            field="replicates",
        )
    return Factor(labels.name if labels.other_names else "Rows", factor.levels, codes)


def _counted(table: Table, replicates: int | None) -> Factor:
    if not replicates:
        raise InputError(
            "The rows have no labels. Select their labels too, or give the rows per sample.",
            field="replicates",
        )
    count, left = divmod(table.row_count, replicates)
    if left:
        raise InputError(
            f"{table.row_count:,} rows do not make samples of {replicates:,} rows each.",
            field="replicates",
        )
    levels = tuple(f"Sample {at + 1}" for at in range(count))
    return Factor("Rows", levels, np.arange(table.row_count) // replicates)
