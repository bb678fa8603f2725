"""What a sign or signed-rank test compares with a median: one column, or pairs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Self

import numpy as np

from xlregress.data.rows import Rows
from xlregress.data.table import Table
from xlregress.declare.fields import ManyColumns, OneColumn, Whole
from xlregress.declare.inputs.pairs import Pairs, stacked_pairs
from xlregress.declare.inputs.parts.labels import RowLabels
from xlregress.declare.inputs.parts.mistaken import coded_column, comparable, frequency_column
from xlregress.declare.inputs.samples import Group, Stacked, samples_of
from xlregress.declare.kind import NO_ROWS, InputKind
from xlregress.errors import InputError
from xlregress.stats.arrays import Floats

_MOST_SIGNS = 1_000_000


@dataclass(frozen=True)
class OneOrPaired(InputKind):
    """`second` is None for one column. Only `counts` are known of signs that were typed."""

    names: tuple[str, ...]
    first: Floats
    second: Floats | None
    labels: RowLabels | None
    rows: Rows
    counts: tuple[int, int, int] | None = None

    @classmethod
    def read(
        cls,
        table: Table,
        columns: Annotated[
            Sequence[str] | None,
            ManyColumns(
                "One column, or a pair",
                "One column to test against a median, or two for the first minus the second.",
                pair=True,
            ),
        ] = None,
        y: Stacked = None,
        group: Group = None,
        subject: Annotated[
            str | None,
            OneColumn("Paired by", "For stacked pairs: the column that says whose value it is."),
        ] = None,
    ) -> Self:
        named = list(columns or ()) or [own.name for own in comparable(table, fewest=1)]
        is_not_raw = not (columns or y) and (frequency_column(table) or stacked_pairs(table))
        if not (group or subject or is_not_raw):
            if y or len(named) == 1:
                one = samples_of(table, columns if y else named, y, None)
                return cls(one.names, one.values[0], None, one.labels, one.rows)
            if len(named) != 2:
                raise InputError("Choose one column of numbers, or two for pairs.", field="columns")
        pairs = Pairs.read(table, columns, y, group, subject)
        if not pairs.first.size:
            raise InputError(f"No pair has both {pairs.names[0]} and {pairs.names[1]}.")
        labels = RowLabels.read(table, subject, pairs.names)
        return cls(pairs.names, pairs.first, pairs.second, labels, pairs.rows)

    @classmethod
    def suggest(cls, table: Table) -> Mapping[str, object]:
        if stacked := stacked_pairs(table):
            return stacked
        codes = coded_column(table)
        found = [own.name for own in comparable(table, fewest=1) if own.name != codes]
        return {} if frequency_column(table) else {"columns": found[:2]}

    @property
    def name(self) -> str:
        return " − ".join(self.names)


def _count(label: str, meaning: str) -> Whole:
    return Whole(label, meaning, at_least=0, at_most=_MOST_SIGNS)


class Signs(OneOrPaired):
    @classmethod
    def from_summary(
        cls,
        above: Annotated[int | None, _count("Plus signs", "How many lie above the median.")] = None,
        below: Annotated[int | None, _count("Minus signs", "How many lie below it.")] = None,
        equal: Annotated[int | None, _count("Zeros", "How many equal it, if any.")] = None,
    ) -> Self:
        if above is None or below is None:
            raise InputError(
                "Give the numbers of plus signs and of minus signs.",
                field="above" if above is None else "below",
            )
        return cls((), np.empty(0), None, None, NO_ROWS, (above, below, equal or 0))
