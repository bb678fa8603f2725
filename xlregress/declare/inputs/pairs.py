"""Two measurements of the same subjects: side by side, stacked, or as summary figures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Self

import numpy as np

from xlregress.data.rows import Rows, complete_rows
from xlregress.data.table import Table
from xlregress.data.tokens import folded
from xlregress.declare.fields import ManyColumns, Number, OneColumn, Whole
from xlregress.declare.inputs.parts.columns import chosen
from xlregress.declare.inputs.parts.mistaken import (
    coded_column,
    comparable,
    is_mistakable,
    refuse_mistaken,
)
from xlregress.declare.inputs.parts.two_way import factor_of, stacked_blocks
from xlregress.declare.inputs.samples import Group, Stacked, samples_of
from xlregress.declare.kind import NO_ROWS, InputKind, noted
from xlregress.errors import InputError
from xlregress.report.wording import listed
from xlregress.stats.arrays import Floats
from xlregress.stats.means import Sample

TwoColumns = Annotated[
    Sequence[str] | None,
    ManyColumns(
        "Two columns, side by side", "Each difference is the first minus the second.", pair=True
    ),
]
Subject = Annotated[
    str | None, OneColumn("Paired by", "For stacked data: the column that says whose value it is.")
]


@dataclass(frozen=True)
class Pairs(InputKind):
    """Complete pairs only: a blank drops its whole row, so nothing shifts."""

    names: tuple[str, str]
    first: Floats
    second: Floats
    rows: Rows

    @classmethod
    def read(
        cls,
        table: Table,
        columns: TwoColumns = None,
        y: Stacked = None,
        group: Group = None,
        subject: Subject = None,
    ) -> Self:
        if y and group and subject:
            return cls._stacked(table, columns, y, group, subject)
        if y or group or subject:
            raise InputError(
                "Stacked pairs need three columns: the values, their groups, and the subject "
                "that pairs them.",
                field="y" if not y else "group" if not group else "subject",
            )
        if not columns and (names := stacked_pairs(table)):
            pairs = cls._stacked(table, None, **names)
            note = "{y} was split by {group}, and paired by {subject}.".format(**names)
            return replace(pairs, rows=noted(pairs.rows, note))
        return cls._side_by_side(table, columns)

    @classmethod
    def suggest(cls, table: Table) -> Mapping[str, object]:
        if stacked := stacked_pairs(table):
            return stacked
        if coded_column(table) or is_mistakable(table):
            return {}
        return {"columns": [column.name for column in comparable(table)[:2]]}

    @classmethod
    def _side_by_side(cls, table: Table, columns: Sequence[str] | None) -> Self:
        pair = [chosen(table, key, "columns") for key in columns or ()] or comparable(table)
        if not columns:
            refuse_mistaken(table, pair)
        if len(pair) != 2 or pair[0].name == pair[1].name:
            raise InputError("Choose two different columns of numbers.", field="columns")
        rows = complete_rows(table, {column.name: np.isnan(column.numbers()) for column in pair})
        first, second = (column.numbers()[rows.used] for column in pair)
        return cls((pair[0].name, pair[1].name), first, second, rows)

    @classmethod
    def _stacked(
        cls, table: Table, columns: Sequence[str] | None, y: str, group: str, subject: str
    ) -> Self:
        """By name and never by order, which one sort or one missing row would upset."""
        data = samples_of(table, columns, y, group)
        if len(data.names) != 2:
            raise InputError(
                f"Pairs need two groups, not {len(data.names)}: {listed(data.names)}.",
                field="group",
            )
        column = chosen(table, subject, "subject")
        column.refuse_errors(not_available_too=True)
        labels = column.labels()
        places: tuple[dict[str, int], ...] = ({}, {})
        for name, positions, own in zip(data.names, data.positions, places, strict=True):
            for at, row in enumerate(positions.tolist()):
                if labels[row] and own.setdefault(folded(labels[row]), at) != at:
                    raise InputError(
                        f'"{labels[row]}" in {column.cell_name(row)} has a second value '
                        f"for {name}.",
                        field="subject",
                    )
        first, second = ([own[key] for key in places[0] if key in places[1]] for own in places)
        used = data.positions[0][first]
        lone = np.setdiff1d(data.rows.used, np.concatenate([used, data.positions[1][second]]))
        notes = list(data.rows.notes)
        if lone.size:
            notes.append(f"Left out for want of a pair: {table.places(lone)}.")
        return cls(
            (data.names[0], data.names[1]),
            data.values[0][first],
            data.values[1][second],
            Rows(used, f"{len(used):,} pairs used", tuple(notes)),
        )


@dataclass(frozen=True)
class Differences(InputKind):
    """The pairs, or else just the figures of their differences."""

    source: Pairs | Sample
    rows: Rows

    @classmethod
    def read(
        cls,
        table: Table,
        columns: TwoColumns = None,
        y: Stacked = None,
        group: Group = None,
        subject: Subject = None,
    ) -> Self:
        pairs = Pairs.read(table, columns, y, group, subject)
        return cls(pairs, pairs.rows)

    @classmethod
    def from_summary(
        cls,
        mean: Annotated[
            float | None, Number("Mean difference", "The mean of the differences.")
        ] = None,
        sd: Annotated[
            float | None,
            Number("Std. dev. of differences", "Their standard deviation.", above=0),
        ] = None,
        n: Annotated[int | None, Whole("Pairs n", "The number of pairs.", at_least=2)] = None,
    ) -> Self:
        if mean is None or sd is None or n is None:
            raise InputError(
                "Give the mean difference, the standard deviation of the differences and n.",
                field="mean" if mean is None else "sd" if sd is None else "n",
            )
        return cls(Sample(n, mean, sd), NO_ROWS)

    @classmethod
    def suggest(cls, table: Table) -> Mapping[str, object]:
        return Pairs.suggest(table)


def stacked_pairs(table: Table) -> dict[str, str]:
    """The values, groups and subjects, if there are two groups and no subject has a third row."""
    if not (found := stacked_blocks(table)):
        return {}
    groups, subjects = (factor_of(table.column(found[role])) for role in ("group", "block"))
    if len(groups.levels) != 2 or np.bincount(subjects.codes[subjects.codes >= 0]).max() != 2:
        return {}
    return {"y": found["y"], "group": found["group"], "subject": found["block"]}
