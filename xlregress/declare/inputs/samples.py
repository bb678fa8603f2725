"""Independent samples: side by side, or stacked beside a column that names each row's group."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Self
from weakref import WeakKeyDictionary

import numpy as np

from xlregress.data.column import Column, ColumnKind
from xlregress.data.counts.tally import whole_counts
from xlregress.data.limits import MAX_ROWS
from xlregress.data.rows import Rows, complete_rows
from xlregress.data.table import Table
from xlregress.data.terms import Category, Plain, Term, Where
from xlregress.data.tokens import folded
from xlregress.declare.fields import ManyColumns, OneColumn, blaming
from xlregress.declare.inputs.parts.columns import (
    are_fellows,
    chosen,
    filled_down,
    is_mostly_filled,
    measurements,
    repeats,
    source_names,
)
from xlregress.declare.inputs.parts.labels import RowLabels
from xlregress.declare.inputs.parts.mistaken import (
    GROUP_HEADERS,
    coded_column,
    comparable,
    is_mistakable,
    refuse_mistaken,
    tally_column,
)
from xlregress.declare.inputs.parts.numeric import NumericColumns, numeric_terms, suitable_terms
from xlregress.declare.kind import InputKind, noted
from xlregress.errors import InputError
from xlregress.stats.arrays import Floats, Indexes

_groups_found: WeakKeyDictionary[Table, list[Column]] = WeakKeyDictionary()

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
        if by := _unused_groups(table):
            return {"y": comparable(table)[0].name, "group": by.name}
        if not (codes := coded_column(table)):
            names = [column.name for column in comparable(table, fewest=1)]
            return {} if is_mistakable(table) else {"columns": names}
        rest = measurements(table, [codes])
        return {"y": rest[0].name, "group": codes} if len(rest) == 1 else {}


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
        return repeated(
            split_by(table, terms[0], by), tally_column(table, [by, *terms[0].sources()])
        )
    if terms:
        return _side_by_side(table, terms, ())
    if stacked := _stacked_columns(table):
        samples = split_by(table, Plain(stacked[0]), stacked[1])
        note = f"{samples.variable} was split into groups by {samples.group}."
        return replace(samples, rows=noted(samples.rows, note))
    return _side_by_side(table, *suitable_terms(table, fewest=1))


def samples_to_compare(
    table: Table, columns: Sequence[str] | None, y: str | None, group: str | None
) -> Samples:
    """As `samples_of`, but a column of group codes or of years is never guessed to be a sample."""
    if columns or y or group or _stacked_columns(table):
        return samples_of(table, columns, y, group)
    samples = comparable(table)
    refuse_mistaken(table, samples)
    if by := _unused_groups(table):
        raise InputError(
            f"{by.name} seems to name groups. To compare them, choose the values and group them "
            f"by {by.name}. To compare columns, choose them by name.",
            field="y",
        )
    periods = [Plain(column) for column in measurements(table) if column not in samples]
    terms, notes = suitable_terms(table, fewest=1, taken=periods)
    notes += [f"{period.name} was read as the rows' labels." for period in periods]
    return _side_by_side(table, terms, notes)


def repeated(data: Samples, counts: Column | None) -> Samples:
    """With each value as often as its row's count says."""
    if not counts:
        return data
    used = np.unique(np.concatenate(data.positions))
    times = np.zeros(len(counts.positions), np.intp)
    with blaming("frequency"):
        whole = whole_counts(replace(counts, positions=counts.positions[used]))
        if whole.sum() > MAX_ROWS:
            raise InputError(
                f"{counts.name} adds up to {whole.sum():,.0f}, and the limit is {MAX_ROWS:,}."
            )
        times[used] = whole
        for name, rows in zip(data.names, data.positions, strict=True):
            if not times[rows].any():
                raise InputError(f"Every frequency of {name} is zero.")
    note = f"Each value counts as often as {counts.name} says: {times.sum():,} in all."
    pairs = zip(data.values, data.positions, strict=True)
    return replace(
        data,
        values=tuple(np.repeat(values, times[rows]) for values, rows in pairs),
        positions=tuple(np.repeat(rows, times[rows]) for rows in data.positions),
        rows=noted(data.rows, note),
    )


def split_by(table: Table, term: Term, by: Column) -> Samples:
    """Named groups keep the order in which they first appear; numbered ones are sorted."""
    if by in term.sources():
        raise InputError(f"{by.name} cannot be both the values and their groups.", field="group")
    by, notes = filled_down(by)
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
        RowLabels.read(table, None, [by.name, *source_names([term])]),
        noted(rows, *notes),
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
        RowLabels.read(table, None, source_names(terms)),
        data.rows,
    )


def _stacked_columns(table: Table) -> tuple[Column, Column] | None:
    """The values and the groups, if the table has just one column that could be each."""
    try:
        groups = _group_columns(table)
        if not groups and len(pair := measurements(table)) == 2:
            groups = [one for one, other in (pair, pair[::-1]) if _holds_codes(one, other)]
    except InputError:  # a bad cell is named only if its column is used
        return None
    measured = measurements(table, [column.name for column in groups], fewest=1)
    return (measured[0], groups[0]) if len(measured) == len(groups) == 1 else None


def _unused_groups(table: Table) -> Column | None:
    """Beside Sex, comparing Salary with Age is seldom what is meant."""
    samples = comparable(table)
    groups = (own for own in _group_columns(table) if own.kind is ColumnKind.TEXT)
    return next(groups, None) if samples and not are_fellows(samples) else None


def _group_columns(table: Table) -> list[Column]:
    """Repeated text, or numbers under a header that says they are codes."""
    if table not in _groups_found:
        named = (
            own
            for own in table.columns
            if own.kind is ColumnKind.TEXT or folded(own.name) in GROUP_HEADERS
        )
        _groups_found[table] = [own for own in named if _names_groups(own, own is table.columns[0])]
    return _groups_found[table]


def _names_groups(column: Column, is_first: bool) -> bool:
    column = filled_down(column)[0] if is_first else column
    return is_mostly_filled(column) and repeats(column, fewest=2)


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
