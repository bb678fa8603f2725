"""The groups of a one-factor analysis of variance: data, or their figures typed or on a sheet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import nan
from typing import Annotated, Self

import numpy as np

from xlregress.data.cells import Cell
from xlregress.data.column import Column, ColumnKind
from xlregress.data.rows import Rows, complete_rows
from xlregress.data.table import Table
from xlregress.declare.fields import TypedRows, blaming
from xlregress.declare.inputs.counts import numbered
from xlregress.declare.inputs.parts.mistaken import figure_places
from xlregress.declare.inputs.samples import Group, Samples, SideBySide, Stacked, samples_to_compare
from xlregress.declare.kind import NO_ROWS, InputKind
from xlregress.errors import InputError
from xlregress.stats.means import Sample
from xlregress.stats.one_way import OneWay


@dataclass(frozen=True)
class OneFactor(InputKind):
    """`data` is None if the groups were given as figures."""

    fit: OneWay
    data: Samples | None
    rows: Rows

    @classmethod
    def read(
        cls, table: Table, columns: SideBySide = None, y: Stacked = None, group: Group = None
    ) -> Self:
        if not (columns or y or group) and (figures := _figure_columns(table)):
            return cls._from_sheet(table, figures)
        data = samples_to_compare(table, columns, y, group)
        with blaming("group" if y or group else "columns"):
            return cls(OneWay.of(data.names, data.values), data, data.rows)

    @classmethod
    def from_summary(
        cls,
        groups: Annotated[
            Sequence[Sequence[Cell]] | None,
            TypedRows(
                "Name, mean, std. dev., n", "A group to a line, such as North, 48.3, 4.85, 9."
            ),
        ] = None,
    ) -> Self:
        with blaming("groups"):
            return cls(_stated(groups or ()), None, NO_ROWS)

    @classmethod
    def _from_sheet(cls, table: Table, figures: Sequence[Column]) -> Self:
        rows = complete_rows(table, {own.name: np.isnan(own.numbers()) for own in figures})
        texts = [own.labels() for own in table.columns if own.kind is ColumnKind.TEXT][:1]
        lines = zip(*texts, *(own.numbers().tolist() for own in figures), strict=True)
        used = set(rows.used.tolist())
        fit = _stated([line for at, line in enumerate(lines) if at in used])
        note = "Each row was read as one group's mean, standard deviation and size."
        return cls(fit, None, Rows(rows.used, NO_ROWS.summary, (note, *rows.notes)))

    @classmethod
    def suggest(cls, table: Table) -> Mapping[str, object]:
        return {} if _figure_columns(table) else Samples.suggest(table)


def _figure_columns(table: Table) -> list[Column]:
    """The means, standard deviations and sizes, if the headers say that the table has all three."""
    places = figure_places([column.name for column in table.columns])
    return [] if None in places else [table.columns[at] for at in places if at is not None]


def _stated(lines: Sequence[Sequence[Cell]]) -> OneWay:
    names, samples = [], []
    for at, line in enumerate(lines, 1):
        name, *figures = line if line and isinstance(line[0], str) else ("", *line)
        numbers = [own for own in figures if isinstance(own, int | float)]
        if not len(numbers) == len(figures) == 3:
            raise InputError(
                f"Line {at} needs a name in words, or none, and then three numbers: the mean, the "
                "standard deviation and n. Leave out thousands separators."
            )
        mean, std_dev, n = numbers
        called = name or f"Group {at}"
        if std_dev < 0:
            raise InputError(f"The standard deviation of {called} cannot be negative.")
        if n < 1 or n % 1:
            raise InputError(f"n for {called} must be a whole number from 1 up, not {n:g}.")
        names.append(str(name or ""))
        samples.append(Sample(int(n), mean, std_dev if n > 1 else nan))
    return OneWay.stated(numbered(names, "Group"), samples)
