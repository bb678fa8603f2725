"""Columns of categories to count: a row for each case, or a row for each category and its count."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Self

import numpy as np

from xlregress.data.column import Column, ColumnKind
from xlregress.data.limits import MAX_CATEGORIES
from xlregress.data.rows import Rows, complete_rows
from xlregress.data.table import Table
from xlregress.data.tallies import CategoryCounts, Order
from xlregress.data.terms import Category
from xlregress.data.tokens import folded
from xlregress.declare.fields import Choice, ManyColumns, OneColumn, blaming
from xlregress.declare.inputs.parts.columns import (
    all_chosen,
    chosen,
    is_mostly_filled,
    label_counts,
    measurements,
)
from xlregress.declare.inputs.parts.mistaken import FREQUENCY_HEADER, tally_column
from xlregress.declare.kind import InputKind, noted
from xlregress.errors import InputError
from xlregress.report.wording import listed

Ordering = Annotated[
    Order,
    Choice(
        "Order",
        'Of the categories: "sorted", "as listed" or by "frequency". '
        '"auto" sorts raw data and keeps the order of a table of counts.',
        Order,
    ),
]


@dataclass(frozen=True)
class Tallied(InputKind):
    """`group` and `counts` name those columns, or are empty."""

    tallies: tuple[CategoryCounts, ...]
    group: str
    counts: str
    rows: Rows

    @classmethod
    def read(
        cls,
        table: Table,
        columns: Annotated[
            Sequence[str],
            ManyColumns("Categories", "The columns to count; by default, text that repeats."),
        ] = (),
        counts: Annotated[
            str | None,
            OneColumn("Frequencies", "A column of counts, if the rows are already tallied."),
        ] = None,
        group: Annotated[
            str | None, OneColumn("Grouped by", "Count within each category of this column.")
        ] = None,
        order: Ordering = Order.AUTO,
    ) -> Self:
        by = Category(chosen(table, group, "group")) if group else None
        weights = chosen(table, counts, "counts") if counts else None
        taken = [column for column in (by.column if by else None, weights) if column]
        counted = all_chosen(table, columns) or _suitable(table, taken)
        if not counted:
            raise InputError("Choose a column of categories to count.", field="columns")
        if len({*counted, *taken}) < len(counted) + len(taken):
            raise InputError("The categories, frequencies and groups must be different columns.")
        notes = [] if columns else [f"Counted: {listed(column.name for column in counted)}."]
        if not weights and (weights := _count_column(table, counted, taken)):
            notes.append(f"{weights.name} was read as the count for each row.")
        elif not weights and (named := _named_counts(table, [*counted, *taken])):
            notes.append(
                f"Each row counts once. To add up {named[0].name}, choose it as Frequencies."
            )
        with blaming("counts"):
            needed = {weights.name: np.isnan(weights.numbers())} if weights else {}
        with blaming("group"):
            needed |= {by.column.name: by.missing()} if by else {}
        categories = [Category(column) for column in counted]
        with blaming("columns"):
            gaps = {category.column.name: category.missing() for category in categories}
        lacking = next(iter(gaps)) if len(gaps) == 1 else "every category"
        rows = complete_rows(table, {lacking: np.all(list(gaps.values()), axis=0), **needed})
        tallies = []
        for category, (name, gap) in zip(categories, gaps.items(), strict=True):
            if blanks := int(gap[rows.used].sum()):
                notes.append(f"{name} is missing in {blanks:,} of the rows, left out of its table.")
            tallies.append(
                CategoryCounts.of(category, rows.used[~gap[rows.used]], order, weights, by)
            )
        return cls(
            tuple(tallies),
            by.column.name if by else "",
            weights.name if weights else "",
            noted(rows, *notes),
        )

    @classmethod
    def suggest(cls, table: Table) -> Mapping[str, object]:
        counted = _suitable(table, ())
        weights = _count_column(table, counted, ())
        names = [column.name for column in counted[:1]]
        return {"columns": names, "counts": weights.name if weights else None}


def _repeats(column: Column) -> bool:
    different, filled = label_counts(column)
    return different <= min(MAX_CATEGORIES, 0.75 * filled)


def _suitable(table: Table, taken: Sequence[Column]) -> list[Column]:
    """Text that repeats; or else the first text; or else numbers that repeat, as codes do."""
    free = [column for column in table.columns if column not in taken]
    text = [column for column in free if column.kind is ColumnKind.TEXT]
    if text:
        repeating = list(filter(_repeats, text))
        return list(filter(is_mostly_filled, repeating)) or repeating or text[:1]
    codes = [column for column in free if not FREQUENCY_HEADER.fullmatch(folded(column.name))]
    return codes if len(codes) == 1 else list(filter(_repeats, codes))


def _named_counts(table: Table, taken: Sequence[Column]) -> list[Column]:
    free = (column for column in table.columns if column not in taken)
    return [
        column
        for column in free
        if column.kind is ColumnKind.NUMBER and FREQUENCY_HEADER.fullmatch(folded(column.name))
    ]


def _count_column(
    table: Table, counted: Sequence[Column], taken: Sequence[Column]
) -> Column | None:
    """A guess, only where no two rows share their labels, so that counting rows would be idle."""
    labelled = [*counted, *taken]
    if tallied := tally_column(table, labelled):
        return tallied
    measured = measurements(table, [column.name for column in labelled])
    candidates = _named_counts(table, labelled) or measured * (len(counted) == 1)
    if len(candidates) != 1 or not counted:
        return None
    rows = zip(*(map(folded, column.labels()) for column in labelled), strict=True)
    return candidates[0] if len(set(rows)) == table.row_count else None
