"""Samples to describe. Unlike a test's, several columns can each be split by the same groups."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from xlregress.data.rows import Rows
from xlregress.data.table import Table
from xlregress.data.terms import Category, Plain
from xlregress.declare.inputs.columns import chosen
from xlregress.declare.inputs.kind import InputKind
from xlregress.declare.inputs.mistaken import frequency_column, refuse_frequency_table
from xlregress.declare.inputs.numeric import NumericColumns, numeric_terms, suitable_terms
from xlregress.declare.inputs.samples import (
    Group,
    Samples,
    SideBySide,
    Stacked,
    samples_of,
    split_by,
)


class RawSamples(Samples):
    """Samples that are each summarized alone, so a column of codes misleads nobody."""

    @classmethod
    def read(
        cls, table: Table, columns: SideBySide = None, y: Stacked = None, group: Group = None
    ) -> Self:
        if not (columns or y or group):
            refuse_frequency_table(table)
        return cls(**vars(samples_of(table, columns, y, group)))

    @classmethod
    def suggest(cls, table: Table) -> Mapping[str, object]:
        if frequency_column(table):
            return {}
        return Samples.suggest(table) or NumericColumns.suggest(table)


@dataclass(frozen=True)
class Described(InputKind):
    """`sets` has an entry for each column that is split, or else just one."""

    sets: tuple[Samples, ...]
    rows: Rows

    @classmethod
    def read(
        cls, table: Table, columns: SideBySide = None, y: Stacked = None, group: Group = None
    ) -> Self:
        if y or not group:
            samples = RawSamples.read(table, columns, y, group)
            return cls((samples,), samples.rows)
        by = chosen(table, group, "group")
        terms, notes = numeric_terms(table, columns or (), "columns"), list[str]()
        if not terms:
            terms, notes = suitable_terms(table, fewest=1, taken=[Plain(by)])
        sets = tuple(split_by(table, term, by) for term in terms)
        rows = NumericColumns.of(table, terms, needed=[Category(by)]).rows
        return cls(sets, replace(rows, notes=(*notes, *rows.notes)))

    @classmethod
    def suggest(cls, table: Table) -> Mapping[str, object]:
        return RawSamples.suggest(table)

    def titles(self, samples: Samples) -> list[str]:
        """Names that tell a set's samples from every other set's."""
        prefix = f"{samples.variable}: " if len(self.sets) > 1 else ""
        return [prefix + name for name in samples.names]
