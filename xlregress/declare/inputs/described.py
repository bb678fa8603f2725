"""Samples to describe. Unlike a test's, several columns can each be split by the same groups."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from xlregress.data.rows import Rows
from xlregress.data.table import Table
from xlregress.data.terms import Category, Plain
from xlregress.declare.inputs.parts.columns import chosen, filled_down, measurements
from xlregress.declare.inputs.parts.frequency_table import Frequency, frequencies_of
from xlregress.declare.inputs.parts.mistaken import (
    counts_values,
    frequency_column,
    holds_figures,
    refuse_figures,
)
from xlregress.declare.inputs.parts.numeric import NumericColumns, numeric_terms, suitable_terms
from xlregress.declare.inputs.samples import (
    Group,
    Samples,
    SideBySide,
    Stacked,
    repeated,
    samples_of,
    split_by,
)
from xlregress.declare.kind import InputKind, noted


class RawSamples(Samples):
    """Samples that are each summarized alone, so a column of codes misleads nobody."""

    @classmethod
    def read(
        cls,
        table: Table,
        columns: SideBySide = None,
        y: Stacked = None,
        group: Group = None,
        frequency: Frequency = None,
    ) -> Self:
        if not (columns or y):
            refuse_figures(table)
        table, columns, counts = frequencies_of(table, columns, frequency, y, group)
        return cls(**vars(repeated(samples_of(table, columns, y, group), counts)))

    @classmethod
    def suggest(cls, table: Table) -> Mapping[str, object]:
        if counts := frequency_column(table):
            values = table.columns[0]
            weighted = {"columns": [values.name], "frequency": counts.name}
            return weighted if counts_values(counts, values) else {}
        if holds_figures(table):
            return {}
        found = Samples.suggest(table)
        is_one_stacked = "group" in found and len(measurements(table, [str(found["group"])])) <= 1
        if is_one_stacked or "columns" in found:
            return found
        return {"columns": [column.name for column in measurements(table, fewest=1)]}


@dataclass(frozen=True)
class Described(InputKind):
    """`sets` has an entry for each column that is split, or else just one."""

    sets: tuple[Samples, ...]
    rows: Rows

    @classmethod
    def read(
        cls,
        table: Table,
        columns: SideBySide = None,
        y: Stacked = None,
        group: Group = None,
        frequency: Frequency = None,
    ) -> Self:
        if y or not group:
            samples = RawSamples.read(table, columns, y, group, frequency)
            return cls((samples,), samples.rows)
        table, columns, counts = frequencies_of(table, columns, frequency, y, group)
        by = chosen(table, group, "group")
        terms, notes = numeric_terms(table, columns or (), "columns"), list[str]()
        if not terms:
            terms, notes = suitable_terms(table, fewest=1, taken=[Plain(by)])
        sets = tuple(repeated(split_by(table, term, by), counts) for term in terms)
        notes += [*sets[0].rows.notes[: bool(counts)], *filled_down(by)[1]]
        rows = NumericColumns.of(table, terms, needed=[Category(filled_down(by)[0])]).rows
        return cls(sets, noted(rows, *notes))

    @classmethod
    def suggest(cls, table: Table) -> Mapping[str, object]:
        return RawSamples.suggest(table)

    def titles(self, samples: Samples) -> list[str]:
        """Names that tell a set's samples from every other set's."""
        prefix = f"{samples.variable}: " if len(self.sets) > 1 else ""
        return [prefix + name for name in samples.names]
