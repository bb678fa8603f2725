"""Variables to be taken two at a time: correlated, ranked, or plotted against each other."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Self

import numpy as np

from xlregress.data.column import ColumnKind
from xlregress.data.rows import Rows
from xlregress.data.table import Table
from xlregress.data.terms import Category, Term, Where
from xlregress.declare.fields import Flag, ManyTerms, Number, OneColumn, OneTerm, Whole
from xlregress.declare.inputs.model import Model
from xlregress.declare.inputs.parts.columns import chosen, measurements, source_names
from xlregress.declare.inputs.parts.labels import RowLabels
from xlregress.declare.inputs.parts.numeric import (
    NumericColumns,
    numeric_terms,
    suitable_terms,
)
from xlregress.declare.kind import NO_ROWS, InputKind
from xlregress.errors import InputError
from xlregress.stats.arrays import Mask
from xlregress.stats.correlation import Correlation, stated_correlation
from xlregress.stats.ranks import midranks

Columns = Annotated[
    Sequence[str],
    ManyTerms("Columns", "The columns, or terms such as ln(Sales); by default, all measurements."),
]


def _variables(
    table: Table, y: str | None, keys: Sequence[str], field: str, taken: Sequence[Term] = ()
) -> tuple[list[Term], list[str]]:
    """Two or more terms, Y first if there is one, and notes on the choice."""
    response = numeric_terms(table, [y] if y else [], "y")
    others = numeric_terms(table, keys, field)
    notes: list[str] = []
    if not others:
        others, notes = suitable_terms(table, 2 - len(response), [*response, *taken], True)
    terms = list({term.name: term for term in (*response, *others)}.values())
    if len(terms) < 2:
        raise InputError("Choose at least two different columns of numbers.", field=field)
    return terms, notes


@dataclass(frozen=True)
class Correlated(InputKind):
    """Columns, of which the first is Y if `has_y`; or else just r and n."""

    source: NumericColumns | Correlation
    has_y: bool
    rows: Rows

    @classmethod
    def read(
        cls,
        table: Table,
        columns: Columns = (),
        y: Annotated[
            str | None,
            OneTerm("Rank against (Y)", "Rank the columns by their correlation with this one."),
        ] = None,
        complete_rows: Annotated[
            bool,
            Flag("Complete rows only", "Leave out every row with a gap, as a regression does."),
        ] = False,
    ) -> Self:
        terms, notes = _variables(table, y, columns, "columns")
        needed = terms if complete_rows or len(terms) == 2 else terms[: bool(y)]
        data = NumericColumns.of(table, terms, notes, needed)
        return cls(data, bool(y), data.rows)

    @classmethod
    def from_summary(
        cls,
        r: Annotated[
            float | None, Number("Correlation r", "The sample correlation.", at_least=-1, at_most=1)
        ] = None,
        n: Annotated[int | None, Whole("Sample size n", "The number of pairs.", at_least=3)] = None,
    ) -> Self:
        if r is None or n is None:
            raise InputError("Give both r and n, or neither.", field="r" if r is None else "n")
        return cls(stated_correlation(r, n), False, NO_ROWS)

    @classmethod
    def suggest(cls, table: Table) -> Mapping[str, object]:
        return {"columns": [column.name for column in measurements(table, fewest=2)]}


@dataclass(frozen=True)
class Plotted(InputKind):
    """If `has_y`, the first column goes against each of the rest. Otherwise every pair is plotted.

    `groups` has a mask over the rows used for each level of the column called `grouping`.
    """

    data: NumericColumns
    has_y: bool
    grouping: str
    groups: Mapping[str, Mask]
    rows: Rows

    @classmethod
    def read(
        cls,
        table: Table,
        y: Annotated[
            str | None, OneTerm("Vertical axis (Y)", "A column, or a term such as ln(Sales).")
        ] = None,
        x: Annotated[
            Sequence[str] | None,
            ManyTerms("Horizontal axis (X)", "Columns or terms. Each gets its own plot."),
        ] = None,
        group: Annotated[
            str | None, OneColumn("Grouped by", "Each of its categories gets a color and a line.")
        ] = None,
        columns: Annotated[
            Sequence[str] | None,
            ManyTerms("Matrix of plots", "Plot every pair of these columns, instead of Y and X."),
        ] = None,
    ) -> Self:
        unused = []
        if columns and (x or y):  # a dialog starts with Y and X filled in
            x = y = None
            unused.append("Columns were chosen for a matrix, so Y and X were not used.")
        if x and not y:
            raise InputError("Choose the column for the vertical axis (Y) too.", field="y")
        grouping = [Category(chosen(table, group, "group"))] if group else []
        terms, notes = _variables(table, y, x or columns or (), "x" if y else "columns", grouping)
        is_pair = len(terms) == 2
        if is_pair and not y:
            terms.reverse()  # textbooks put Y last
        needed = terms if is_pair else terms[: bool(y)]
        data = NumericColumns.of(table, terms, [*unused, *notes], [*needed, *grouping])
        if not data.rows.used.size:
            raise InputError("There is nothing to plot: every row lacks a value.")
        groups = _groups(grouping[0], data.rows) if grouping else {}
        name = grouping[0].column.name if grouping else ""
        return cls(data, is_pair or bool(y), name, groups, data.rows)

    @classmethod
    def suggest(cls, table: Table) -> Mapping[str, object]:
        """The Y that Regression starts with, against the first other column."""
        y = Model.suggest(table).get("y")
        others = [column.name for column in measurements(table, fewest=2) if column.name != y]
        return {"y": y, "x": others[:1]} if others else {}


def _groups(category: Category, rows: Rows) -> dict[str, Mask]:
    codes = category.values(Where(rows.used))
    return {category.levels[code]: codes == code for code in category.present(rows.used)}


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
        return cls(data, RowLabels.read(table, None, source_names(data.terms)), data.rows)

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
