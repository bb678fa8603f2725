"""Independent samples: side by side, or stacked beside a column that names each row's group."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Self

import numpy as np

from xlregress.data.column import Column, ColumnKind
from xlregress.data.rows import Rows, complete_rows
from xlregress.data.table import Table
from xlregress.data.terms import Category, Plain, Term, Where
from xlregress.data.tokens import folded
from xlregress.declare.fields import ManyColumns, OneColumn
from xlregress.declare.inputs.columns import blaming, chosen, measurements
from xlregress.declare.inputs.kind import InputKind
from xlregress.declare.inputs.labels import RowLabels
from xlregress.declare.inputs.mistaken import coded_column, counted_periods, refuse_group_codes
from xlregress.declare.inputs.numeric import NumericColumns, numeric_terms, suitable_terms
from xlregress.errors import InputError
from xlregress.report.blocks import Value
from xlregress.stats.arrays import Floats, Indexes

_GROUP_HEADERS = {"group", "treatment", "condition", "category", "type", "factor", "code"}

SideBySide = Annotated[
    Sequence[str] | None,
    ManyColumns("Columns, side by side", "A column for each sample; by default, all measurements."),
]
Stacked = Annotated[
    str | None, OneColumn("Or stacked values", "The one column that holds every group's values.")
]
Group = Annotated[str | None, OneColumn("Grouped by", "The column that names each row's group.")]


@dataclass(frozen=True)
class Samples(InputKind):
    """`positions` has each value's row. Side by side, `variable` and `group` are empty."""

    names: tuple[str, ...]
    values: tuple[Floats, ...]
    variable: str
    group: str
    positions: tuple[Indexes, ...]
    labels: RowLabels
    rows: Rows

    @classmethod
    def read(
        cls, table: Table, columns: SideBySide = None, y: Stacked = None, group: Group = None
    ) -> Self:
        return cls(**vars(samples_to_compare(table, columns, y, group)))

    @classmethod
    def suggest(cls, table: Table) -> Mapping[str, object]:
        if stacked := _stacked_columns(table):
            return {"y": stacked[0].name, "group": stacked[1].name}
        if not (codes := coded_column(table)):
            measured = measurements(table, [counted_periods(table)], fewest=1)
            return {"columns": [column.name for column in measured]}
        rest = measurements(table, [codes])
        return {"y": rest[0].name, "group": codes} if len(rest) == 1 else {}

    def row_labels(self, sample: int, chosen: Indexes | None = None) -> list[Value]:
        """What to call each value of a sample, or only the `chosen` ones."""
        positions = self.positions[sample]
        return self.labels.values(positions if chosen is None else positions[chosen])


def samples_of(
    table: Table, columns: Sequence[str] | None, y: str | None, group: str | None
) -> Samples:
    """Every sample has at least one value."""
    if y and columns and list(columns) != [y]:
        raise InputError(
            "Choose columns side by side, or one column of stacked values, but not both.",
            field="columns",
        )
    terms = numeric_terms(table, [y], "y") if y else numeric_terms(table, columns or (), "columns")
    if group:
        by = chosen(table, group, "group")
        terms = terms or [Plain(column) for column in measurements(table, [by.name], fewest=1)]
        if len(terms) != 1:
            raise InputError(f"Choose the one column of values to split by {by.name}.", field="y")
        return split_by(table, terms[0], by)
    if terms:
        return _side_by_side(table, terms, ())
    if stacked := _stacked_columns(table):
        samples = split_by(table, Plain(stacked[0]), stacked[1])
        note = f"{samples.variable} was split into groups by {samples.group}."
        return replace(samples, rows=replace(samples.rows, notes=(note, *samples.rows.notes)))
    return _side_by_side(table, *suitable_terms(table, fewest=1))


def samples_to_compare(
    table: Table, columns: Sequence[str] | None, y: str | None, group: str | None
) -> Samples:
    """As `samples_of`, but a column of group codes or of years is never guessed to be a sample."""
    data = samples_of(table, columns, y, group)
    if not (columns or data.group):
        refuse_group_codes(data.names, data.values)
        if (time := counted_periods(table)) in data.names:
            raise InputError(
                f"{time} looks like the rows' labels, not a sample. Choose the columns by name.",
                field="columns",
            )
    return data


def split_by(table: Table, term: Term, by: Column) -> Samples:
    """Named groups keep the order in which they first appear; numbered ones are sorted."""
    if by in term.sources():
        raise InputError(f"{by.name} cannot be both the values and their groups.", field="group")
    category = Category(by)
    with blaming("group"):
        ungrouped = category.missing()
    rows = complete_rows(table, {term.name: term.missing(), by.name: ungrouped})
    if not rows.used.size:
        raise InputError(f"No row has both {term.name} and {by.name}.")
    codes, values = category.values(Where(rows.used)), term.values(Where(rows.used))
    present = category.present(rows.used)
    members = {
        category.levels[code]: np.flatnonzero(codes == code)
        for code in (sorted(present) if by.kind is ColumnKind.TEXT else present)
    }
    is_coded = by.kind is ColumnKind.NUMBER
    return Samples(
        tuple(f"{by.name} {level}" if is_coded else level for level in members),
        tuple(values[own] for own in members.values()),
        term.name,
        by.name,
        tuple(rows.used[own] for own in members.values()),
        RowLabels.read(table, None, [by.name, *(column.name for column in term.sources())]),
        rows,
    )


def _side_by_side(table: Table, terms: Sequence[Term], notes: Sequence[str]) -> Samples:
    for term in terms:
        if term.missing().all():
            raise InputError(f"{term.name} holds no numbers.", field="columns")
    data = NumericColumns.of(table, terms, notes, any_lengths=True)
    filled = [~np.isnan(column) for column in data.values.T]
    return Samples(
        tuple(data.names),
        tuple(column[own] for column, own in zip(data.values.T, filled, strict=True)),
        "",
        "",
        tuple(data.rows.used[own] for own in filled),
        RowLabels.read(table, None, [column.name for term in terms for column in term.sources()]),
        data.rows,
    )


def _stacked_columns(table: Table) -> tuple[Column, Column] | None:
    """The values and the groups, if the table has just one column that could be each."""
    try:
        groups = [column for column in table.columns if _names_groups(column)]
        if not groups and len(pair := measurements(table)) == 2:
            groups = [one for one, other in (pair, pair[::-1]) if _holds_codes(one, other)]
    except InputError:  # a bad cell is named only if its column is used
        return None
    measured = measurements(table, [column.name for column in groups], fewest=1)
    return (measured[0], groups[0]) if len(measured) == len(groups) == 1 else None


def _names_groups(column: Column) -> bool:
    """Repeated text, or numbers under a header that says they are codes."""
    if column.kind is not ColumnKind.TEXT and folded(column.name) not in _GROUP_HEADERS:
        return False
    labels = [label for label in column.labels() if label]
    return 2 <= len({folded(label) for label in set(labels)}) <= len(labels) / 2


def _holds_codes(column: Column, beside: Column) -> bool:
    """Repeated codes from 0 or 1 up, two of them or in runs, beside numbers of another sort."""
    codes, others = column.numbers(), beside.numbers()[~np.isnan(beside.numbers())]
    levels = np.unique(codes)
    return bool(
        2 <= len(levels) <= len(codes) / 2
        and levels[0] in (0, 1)
        and (np.diff(levels) == 1).all()
        and (len(levels) == 2 or (np.diff(codes) >= 0).all())
        and ((others % 1).any() or not np.isin(others, levels).any())
    )
