"""A two-way table of counts: as it stands on a sheet, typed, or counted from raw data."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Self

import numpy as np

from xlregress.data.cells import Cell
from xlregress.data.column import Column, ColumnKind
from xlregress.data.counts.margins import Totals
from xlregress.data.counts.tally import Tally, read_tally, whole_counts
from xlregress.data.frames import area_of_values
from xlregress.data.layout import FoundTable, read_table
from xlregress.data.rows import Rows, complete_rows
from xlregress.data.table import Table
from xlregress.data.terms import Category, Where
from xlregress.data.tokens import folded
from xlregress.declare.fields import Choice, ManyColumns, TypedRows, blaming
from xlregress.declare.inputs.parts.columns import all_chosen, chosen
from xlregress.declare.inputs.parts.frequency_table import Frequency
from xlregress.declare.inputs.parts.mistaken import tally_column
from xlregress.declare.kind import NO_ROWS, InputKind, noted, unturned
from xlregress.errors import InputError
from xlregress.stats.arrays import Floats, Indexes

HasTotals = Annotated[
    Totals,
    Choice(
        "Totals in the selection",
        "auto finds them; yes leaves out any last row or column of sums; no counts everything.",
        Totals,
    ),
]
_FEW_CATEGORIES = 12
_SIZE_HEADER = re.compile(r"n|sample size|trials")


def numbered(names: Sequence[str], word: str) -> tuple[str, ...]:
    return tuple(name or f"{word} {at}" for at, name in enumerate(names, 1))


def rows_of(tally: Tally) -> Rows:
    count = len(tally.row_names)
    summary = f"{count:,} row{'s' * (count != 1)} of counts"
    return Rows(np.arange(count), summary, tally.notes, tally.overruled)


def coded(category: Category, rows: Indexes) -> tuple[Indexes, tuple[str, ...]]:
    """Each row's category, and the categories: numbers by size, then words by the alphabet."""
    present = category.present(rows)
    place = np.zeros(len(category.levels), np.intp)
    place[present] = np.arange(len(present))
    codes = category.values(Where(rows)).astype(np.intp)
    return place[codes], tuple(category.levels[code] for code in present)


@dataclass(frozen=True)
class TwoWay(InputKind):
    """Whole counts, without totals. `variables` name the rows and the columns, where known."""

    counts: Floats
    row_names: tuple[str, ...]
    column_names: tuple[str, ...]
    variables: tuple[str, str]
    rows: Rows


class CountTable(TwoWay):
    """Counts that are already in a table. It may have any shape, and rows of zeros."""

    @classmethod
    @unturned
    def read(
        cls,
        table: FoundTable,
        columns: Annotated[
            Sequence[str] | None,
            ManyColumns("Columns of counts", "With none chosen, all but the labels and totals."),
        ] = None,
        totals: HasTotals = Totals.AUTO,
    ) -> Self:
        named = all_chosen(table, columns)
        tally = read_tally(table, named, totals)
        if not named:
            _refuse_sample_sizes(tally)
        return cls.of(tally, rows_of(tally))

    @classmethod
    def from_summary(
        cls,
        counts: Annotated[
            Sequence[Sequence[Cell]] | None,
            TypedRows("Counts", "A row of the table to a line, such as 12, 8, 3. No totals."),
        ] = None,
    ) -> Self:
        with blaming("counts"):
            table = read_table((area_of_values(counts),), header=False)
            is_numeric = table.columns[0].kind is ColumnKind.NUMBER
            return cls.of(read_tally(table, table.columns * is_numeric, Totals.NO), NO_ROWS)

    @classmethod
    def of(cls, tally: Tally, rows: Rows) -> Self:
        names = numbered(tally.row_names, "Row"), numbered(tally.column_names, "Column")
        return cls(tally.counts(), *names, (tally.row_variable, ""), rows)

    @classmethod
    @unturned
    def suggest(cls, table: Table) -> Mapping[str, object]:
        """Nothing, so that the report can say what it took for labels and totals."""
        return {}


class Crossed(TwoWay):
    """Two columns of categories, with a row for each observation or for each combination."""

    @classmethod
    def read(
        cls,
        table: Table,
        columns: Annotated[
            Sequence[str],
            ManyColumns(
                "The two columns",
                "The first makes the table's rows, the second its columns.",
                pair=True,
            ),
        ] = (),
        frequency: Frequency = None,
    ) -> Self:
        weights = chosen(table, frequency, "frequency") if frequency else None
        pair = [chosen(table, key, "columns") for key in columns] or _categorical(table, weights)
        if len(pair) != 2 or len({*pair, weights}) != 3:
            raise InputError(
                "Choose two different columns of categories. For a table that already holds "
                "counts, use Contingency Table.",
                field="columns",
            )
        notes = []
        if not weights and (weights := tally_column(table, pair)):
            notes.append(f"{weights.name} was read as the count for each row.")
        both = [Category(column) for column in pair]
        rows = complete_rows(table, {one.column.name: one.missing() for one in both})
        (down, row_names), (across, column_names) = (coded(one, rows.used) for one in both)
        for column, names in zip(pair, (row_names, column_names), strict=True):
            if len(names) < 2:
                raise InputError(f"{column.name} needs at least 2 categories.", field="columns")
        counts = np.zeros((len(row_names), len(column_names)))
        if weights:
            used = replace(weights, positions=weights.positions[rows.used])
            np.add.at(counts, (down, across), whole_counts(used))
        else:
            np.add.at(counts, (down, across), 1)
            _refuse_summarized(counts, table, pair)
        return cls(
            counts,
            row_names,
            column_names,
            (pair[0].name, pair[1].name),
            noted(rows, *notes),
        )

    @classmethod
    def suggest(cls, table: Table) -> Mapping[str, object]:
        return {"columns": [column.name for column in _categorical(table)[:2]]}


def _refuse_sample_sizes(tally: Tally) -> None:
    """Successes beside n are no table of counts, since n includes them. Y beside N is one."""
    names = [folded(name) for name in tally.column_names]
    if len(names) != 2 or "y" in names or not _SIZE_HEADER.fullmatch(names[1]):
        return
    if (np.diff(tally.counts()) >= 0).all():
        raise InputError(
            f"{tally.column_names[1]} looks like the sample sizes. Put the failures in its place. "
            "If it is a category, choose both columns by name.",
            field="columns",
        )


def _categorical(table: Table, weights: Column | None = None) -> list[Column]:
    """Columns whose values come again and again; words before numeric codes."""
    weights = weights or tally_column(table, ())
    others = [own for own in table.columns if own is not weights]
    if len(others) == 2:
        return others
    levels = {
        column: len(set(map(column.strip.text, column.positions[:1000]))) for column in others
    }
    repeating = [column for column in others if 2 * levels[column] <= min(table.row_count, 1000)]
    words = [column for column in repeating if column.kind is ColumnKind.TEXT]
    if len(words) >= 2:
        return words
    return [column for column in repeating if column in words or levels[column] <= _FEW_CATEGORIES]


def _refuse_summarized(counts: Floats, table: Table, pair: Sequence[Column]) -> None:
    """A row for each combination, or for each category, is a table that was counted already."""
    if (counts == 1).all() and any(column not in pair for column in table.columns):
        raise InputError(
            "Each combination of categories has one row. Choose the column of frequencies.",
            field="frequency",
        )
    if counts.sum() == len(counts):
        raise InputError(
            f"Each value of {pair[0].name} comes only once. For a table that already holds counts, "
            "use Contingency Table.",
            field="columns",
        )
