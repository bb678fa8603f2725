"""Samples taken from a process one after another, for control charts."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Self

import numpy as np

from xlregress.data.column import Column, ColumnKind
from xlregress.data.rows import Rows, complete_rows
from xlregress.data.table import Table
from xlregress.data.terms import Plain
from xlregress.data.tokens import folded
from xlregress.data.turned import OPTION, StatedColumns, TurnedTable
from xlregress.declare.fields import ManyColumns, OneColumn, blaming
from xlregress.declare.inputs.parts.columns import (
    all_chosen,
    chosen,
    filled_down,
    finest,
    measurements,
    repeats,
)
from xlregress.declare.inputs.parts.labels import RowLabels
from xlregress.declare.inputs.parts.numeric import NumericColumns
from xlregress.declare.inputs.samples import Group, Stacked
from xlregress.declare.kind import InputKind, noted
from xlregress.errors import InputError
from xlregress.report.blocks import Value
from xlregress.report.wording import listed
from xlregress.stats.arrays import Floats
from xlregress.stats.quality.measured import Subgroups

_SAMPLE_HEADER = re.compile(
    r"(sample|sub-?group|group|batch|lot|shift|hour|day|week|month|year|period)"
    r"[ _]?(no\.?|number|id|#)?"
)
_NUMBERED_SAMPLE = re.compile(rf"{_SAMPLE_HEADER.pattern} ?\d+")
_ITEM_HEADER = re.compile(r"(obs\.?|observation|item|unit|piece|reading|measurement|x)\b.*|x\d+")
_LARGEST_SUBGROUP = 10
_SUMMARY_HEADER = re.compile(
    r"(sample |subgroup )?(mean|average|avg\.?|x[ -]?bar|x̄|range|r|s|sd|std?\.? ?dev\.?|"
    r"standard deviation|total|sum|min|max|moving range|mr|[lu][cs]l|cl|target|n|size)"
)


@dataclass(frozen=True)
class Process(InputKind):
    """`labels` name the samples, oldest first, under `heading`."""

    variable: str
    heading: str
    labels: list[Value]
    rows: Rows


def candidates(table: Table, excluding: Collection[str] = ()) -> list[Column]:
    """Numbers that neither name the samples nor are TRUE and FALSE."""
    passed = [
        column.name
        for column in table.columns
        if _SAMPLE_HEADER.fullmatch(folded(column.name))
        or column.strip.text(int(column.positions[0])).upper() in ("TRUE", "FALSE")
    ]
    return measurements(table, [*excluding, *passed], fewest=1) or measurements(
        table, excluding, fewest=1
    )


def _measured(table: Table, excluding: Collection[str] = ()) -> list[Column]:
    """Without the means, ranges and limits that someone has worked out beside the data."""
    found = candidates(table, excluding)
    return [c for c in found if not _SUMMARY_HEADER.fullmatch(folded(c.name))] or found


def _are_summaries(columns: Sequence[Column]) -> bool:
    return len(columns) > 1 and all(_SUMMARY_HEADER.fullmatch(folded(c.name)) for c in columns)


def only(columns: Sequence[Column], what: str) -> Column:
    if len(columns) != 1:
        among = f": {listed(c.name for c in columns)} all hold numbers" if columns else ""
        raise InputError(f"Choose the column of {what}{among}.", field="y")
    return columns[0]


def numbers_of(column: Column, field: str) -> Floats:
    with blaming(field):
        return column.numbers()


def in_sequence(
    table: Table, rows: Rows, variables: Collection[str]
) -> tuple[str, list[Value], Rows]:
    """The heading, labels and rows of samples that take a row each."""
    if not rows.used.size:
        raise InputError(f"No row has a number for {listed(variables)}.")
    time = table.time_column()
    if time and time.name in variables:
        time = None
    if time and (np.diff(time.numbers()) < 0).any():
        note = f"The rows ran newest first, and were put in order by {time.name}."
        rows = replace(rows, used=rows.used[::-1], notes=(*rows.notes, note))
    named = (c for c in _sample_columns(table) if c.name not in variables and not repeats(c))
    labels = RowLabels(table, time or next(named, None) or table.label_column(variables))
    return labels.heading if labels.source else "Sample", labels.values(rows.used), rows


def _sample_columns(table: Table) -> list[Column]:
    return [column for column in table.columns if _SAMPLE_HEADER.fullmatch(folded(column.name))]


@dataclass(frozen=True)
class Readings(Process):
    """One measurement at a time."""

    values: Floats

    @classmethod
    def read(
        cls,
        table: Table,
        y: Annotated[str | None, OneColumn("Values", "The measurements, in time order.")] = None,
    ) -> Self:
        column = chosen(table, y, "y") if y else only(_measured(table), "measurements")
        values = numbers_of(column, "y")
        rows = complete_rows(table, {column.name: np.isnan(values)})
        heading, labels, rows = in_sequence(table, rows, [column.name])
        return cls(column.name, heading, labels, rows, values[rows.used])

    @classmethod
    def suggest(cls, table: Table) -> Mapping[str, object]:
        return {"y": found[0].name} if (found := _measured(table)) else {}


@dataclass(frozen=True)
class Subgrouped(Process):
    """A subgroup on each row or in each column, or stacked beside a column that names them."""

    subgroups: Subgroups

    @classmethod
    def read(
        cls,
        table: Table,
        columns: Annotated[
            Sequence[str] | None,
            ManyColumns(
                "Measurements, side by side",
                "Their columns. A subgroup is a row, unless the sheet shows otherwise.",
            ),
        ] = None,
        y: Stacked = None,
        group: Group = None,
    ) -> Self:
        if columns and (y or group):
            raise InputError(
                "Choose measurements side by side, or stacked values, but not both.",
                field="columns",
            )
        if columns:
            return cls._side_by_side(table, all_chosen(table, columns), are_named=True)
        by = chosen(table, group, "group") if group else _grouping(table, y)
        if by:
            values = chosen(table, y, "y") if y else only(_measured(table, [by.name]), "values")
            notes = [] if group else [f"{values.name} was split into subgroups by {by.name}."]
            return cls._stacked(table, values, by, notes)
        if y:
            raise InputError("Choose the column that names each value's subgroup.", field="group")
        if not (found := _measured(table)):
            raise InputError("There are no columns of numbers.", field="columns")
        if _are_summaries(found):
            raise InputError(
                f"{listed(c.name for c in found)} look like summaries, and these charts need each "
                "subgroup's measurements. If they are measurements, choose the columns by name.",
                field="columns",
            )
        return cls._side_by_side(table, found, are_named=False)

    @classmethod
    def suggest(cls, table: Table) -> Mapping[str, object]:
        if (by := _grouping(table, None)) and (values := _measured(table, [by.name])):
            return {"y": values[0].name, "group": by.name}
        found = _measured(table)
        return {} if _are_summaries(found) else {"columns": [column.name for column in found]}

    @classmethod
    def _side_by_side(cls, table: Table, columns: Sequence[Column], are_named: bool) -> Self:
        grid = np.column_stack([numbers_of(column, "columns") for column in columns])
        names = listed((column.name for column in columns), 12)
        if _are_subgroups(table, columns):
            is_summary = [
                bool(_SUMMARY_HEADER.fullmatch(folded(own))) for own in table.columns[0].labels()
            ]
            rows = complete_rows(
                table, {}, set_aside={"left out as summaries": np.array(is_summary)}
            )
            grid = grid[rows.used].T
            if (empty := np.isnan(grid).all(axis=1)).any():
                raise InputError(f"{columns[int(empty.argmax())].name} holds no numbers.")
            rows = noted(rows, f"The subgroups are {names}.")
            return cls(
                "",
                "Sample",
                [_without_word(own.name) for own in columns],
                rows,
                Subgroups.of_rows(grid),
            )
        notes = [] if are_named else [f"Each row is a subgroup, measured in {names}."]
        rows = NumericColumns.of(table, [Plain(column) for column in columns], notes).rows
        heading, labels, rows = in_sequence(table, rows, [column.name for column in columns])
        return cls("", heading, labels, rows, Subgroups.of_rows(grid[rows.used]))

    @classmethod
    def _stacked(cls, table: Table, column: Column, by: Column, notes: Sequence[str]) -> Self:
        """Subgroups come in the order in which they first appear, or else by date."""
        if column is by:
            raise InputError(f"{by.name} cannot be both the values and the groups.", field="group")
        by, held = filled_down(by)
        notes = [*notes, *held]
        values, keys = numbers_of(column, "y"), _keys(by)
        rows = complete_rows(table, {column.name: np.isnan(values), by.name: np.isnan(keys)})
        if not rows.used.size:
            raise InputError(f"No row has both {column.name} and {by.name}.")
        keys = keys[rows.used]
        _, first, codes = np.unique(keys, return_index=True, return_inverse=True)
        if np.count_nonzero(np.diff(keys)) >= first.size:
            notes = [*notes, f"Rows with the same {by.name} form one subgroup, even when apart."]
        if by.kind is not ColumnKind.DATE:
            first, codes = np.unique(first[codes], return_inverse=True)
        subgroups = Subgroups.of(
            values[rows.used][codes.argsort(kind="stable")], np.bincount(codes)
        )
        labels = RowLabels(table, by).values(rows.used[first])
        rows = noted(rows, *notes)
        return cls(column.name, by.name, labels, rows, subgroups)


def _without_word(name: str) -> Value:
    """The 3 of "Sample 3", since a report puts the word back."""
    word, _, number = folded(name).rpartition(" ")
    return int(number) if word in ("sample", "subgroup") and number.isdecimal() else name


def _are_subgroups(table: Table, columns: Sequence[Column]) -> bool:
    """Whether each column is one. "Sample 1" can also head the first item of every subgroup."""
    if isinstance(table, StatedColumns | TurnedTable):
        return True
    first, *_ = found = [_NUMBERED_SAMPLE.fullmatch(folded(own.name)) for own in columns]
    if not first or not all(found):
        return False
    corner = table.columns[0]
    labels = [] if corner in columns else [folded(corner.name), folded(corner.labels()[0])]
    if any(map(_ITEM_HEADER.fullmatch, labels)) or first[1].startswith("sub"):
        return True
    is_named = any(_SAMPLE_HEADER.match(label) for label in labels)
    if is_named or corner.kind is ColumnKind.DATE:
        return False
    if len(columns) > table.row_count:
        return True
    if first[1] == "sample" and table.row_count > _LARGEST_SUBGROUP >= len(columns):
        return False
    raise InputError(
        f"The subgroups could be the columns, such as {columns[0].name}, or the rows. "
        f'Say which with "{OPTION}".',
        field="data_in",
    )


def _keys(by: Column) -> Floats:
    """A number for each row's subgroup. Unlike categories, subgroups may run to thousands."""
    if by.kind is not ColumnKind.TEXT:
        return numbers_of(by, "group")
    with blaming("group"):
        by.refuse_errors(not_available_too=True)
    codes: dict[str, float] = {"": np.nan}
    return np.array([codes.setdefault(folded(label), len(codes)) for label in by.labels()])


def _grouping(table: Table, y: str | None) -> Column | None:
    """The finest of the repeating labels, unless each row looks like a subgroup of its own."""
    named = _sample_columns(table)
    labelling = named or [c for c in table.columns if c.kind is not ColumnKind.NUMBER]
    by = finest(labelling)
    if not by or not repeats(filled_down(by)[0] if named else by):
        return None
    says_so = folded(by.name).startswith(("sample", "sub"))
    return by if y or says_so or len(_measured(table, [by.name])) == 1 else None
