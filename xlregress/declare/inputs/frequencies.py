"""One list of counts, and perhaps what was expected of each."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Self

import numpy as np

from xlregress.data.cells import Cell
from xlregress.data.column import Column, ColumnKind
from xlregress.data.counts.margins import Totals
from xlregress.data.counts.tally import Tally, are_not_counts, read_tally, whole_counts
from xlregress.data.layout import FoundTable
from xlregress.data.limits import MAX_CATEGORIES
from xlregress.data.rows import Rows, complete_rows
from xlregress.data.strips import strips_of
from xlregress.data.table import Table
from xlregress.data.terms import Category
from xlregress.declare.fields import Flag, OneColumn, TypedRows, Whole
from xlregress.declare.inputs.counts import HasTotals, coded, numbered, rows_of
from xlregress.declare.inputs.parts.columns import chosen
from xlregress.declare.kind import NO_ROWS, InputKind, unturned
from xlregress.errors import InputError
from xlregress.stats.arrays import Floats

_FRACTION = re.compile(r"([0-9]{1,9}) ?/ ?([1-9][0-9]{0,8})")
_FEWEST_RAW = 20
_OBSERVED = re.compile(r"(?i)\b(observed|obs|actual)\b|^f?_?o$")
_EXPECTED = re.compile(r"(?i)\b(expected|exp|hypothesi[sz]ed|claimed)\b|^f?_?e$")

Estimated = Annotated[
    int,
    Whole("Parameters estimated", "How many parameters were estimated from the data.", at_least=0),
]


def _without_fraction(cell: Cell) -> Cell:
    found = _FRACTION.fullmatch(cell) if isinstance(cell, str) else None
    return int(found[1]) / int(found[2]) if found else cell


def typed_numbers(cases: Sequence[Sequence[Cell]], field: str) -> Floats:
    cells = [_without_fraction(cell) for case in cases for cell in case]
    if words := [cell for cell in cells if not isinstance(cell, float)]:
        raise InputError(f'"{words[0]}" is not a number.', field=field)
    return np.array(cells, np.float64)


def expectations(column: Column) -> Floats:
    if (blank := np.isnan(column.numbers())).any():
        raise InputError(f"There is no expected value in {column.cell_name(int(blank.argmax()))}.")
    return column.numbers()


def lines_of(tally: Tally) -> tuple[Sequence[str], Sequence[str], list[Column]]:
    """The categories' names, then the lists' names and the lists, whichever way they run."""
    height, width = len(tally.row_names), len(tally.columns)
    is_named = any(map(_EXPECTED.search, tally.row_names))
    is_headed = any(map(_EXPECTED.search, tally.column_names))
    if height > 2 or is_headed or (height == 2 and width <= 2 and not is_named):
        return tally.row_names, tally.column_names, list(tally.columns)
    first = tally.columns[0]
    if any(column.strip.area is not first.strip.area for column in tally.columns):
        raise InputError("Select counts that run along a row as one range.")
    strips = strips_of(first.strip.area, across=not first.strip.across)
    offsets = np.array([column.strip.offset for column in tally.columns])
    names = numbered(tally.row_names, "Row")
    lists = [
        Column(name, strips[at], offsets) for name, at in zip(names, first.positions, strict=True)
    ]
    return tally.column_names, tally.row_names, lists


@dataclass(frozen=True)
class Frequencies(InputKind):
    """`weights` are the expected counts or shares as the sheet has them, if it does."""

    variable: str
    names: tuple[str, ...]
    observed: Floats
    weights: Floats | None
    rows: Rows

    @classmethod
    @unturned
    def read(
        cls,
        table: FoundTable,
        observed: Annotated[
            str | None, OneColumn("Observed", "The counts, or a column of categories to count.")
        ] = None,
        expected: Annotated[
            str | None,
            OneColumn("Expected", "Expected counts or shares. Without any, all are equal."),
        ] = None,
        raw: Annotated[
            bool,
            Flag("Count the values", "Observed holds a code for each observation, not counts."),
        ] = False,
        totals: HasTotals = Totals.AUTO,
    ) -> Self:
        counts = chosen(table, observed, "observed") if observed else None
        source = counts or (table.columns[0] if len(table.columns) == 1 else None)
        if raw or (source and source.kind is ColumnKind.TEXT):
            if not source or expected:
                raise InputError(
                    "To count values, choose them as Observed, and type any expected shares.",
                    field="expected" if source else "observed",
                )
            return cls._counted(table, source)
        if expected and not counts:
            raise InputError("Choose the observed counts too.", field="observed")
        named = [*filter(None, [counts, chosen(table, expected, "expected") if expected else None])]
        if len(set(named)) < len(named):
            raise InputError("Observed and Expected are the same column.", field="expected")
        tally = read_tally(table, named, totals, fewest=1)
        names, titles, lists = lines_of(tally)
        order = range(len(lists)) if named else _roles(titles)
        first, *rest = (lists[at] for at in order)
        is_long = len(names) >= max(_FEWEST_RAW, 4 * len(np.unique(first.numbers())))
        if is_long and not rest and not any(names):
            raise InputError(
                f'{first.name} looks like a value for each observation. If so, choose "Count the '
                'values". If it holds counts, put a column of labels before it.',
                field="raw",
            )
        rows = rows_of(tally)
        if rest and not named:
            note = f"Observed: {first.name}. Expected: {rest[0].name}."
            is_plain = _EXPECTED.search(rest[0].name)
            rows = rows if is_plain else replace(rows, notes=(*rows.notes, note))
        variable = tally.row_variable if names is tally.row_names else ""
        weights = expectations(rest[0]) if rest else None
        return cls(variable, numbered(names, "Category"), whole_counts(first), weights, rows)

    @classmethod
    def _counted(cls, table: Table, column: Column) -> Self:
        category = Category(column)
        rows = complete_rows(table, {column.name: category.missing()})
        codes, names = coded(category, rows.used)
        if len(codes) == len(names):
            raise InputError(
                f"Each value of {column.name} comes only once. Choose the column of counts.",
                field="observed",
            )
        return cls(column.name, names, np.bincount(codes).astype(np.float64), None, rows)

    @classmethod
    def from_summary(
        cls,
        counts: Annotated[
            Sequence[Sequence[Cell]] | None,
            TypedRows("Observed counts", "Such as 16, 18, 23. No total."),
        ] = None,
    ) -> Self:
        values = typed_numbers(counts or (), "counts")
        if (bad := values[are_not_counts(values)]).size:
            raise InputError(f"{bad[0]:,.10g} is not a count.", field="counts")
        if len(values) > MAX_CATEGORIES:
            raise InputError(f"The limit is {MAX_CATEGORIES} categories.", field="counts")
        return cls("", numbered([""] * len(values), "Category"), values, None, NO_ROWS)

    @classmethod
    @unturned
    def suggest(cls, table: Table) -> Mapping[str, object]:
        try:
            if not isinstance(table, FoundTable):
                return {}
            tally = read_tally(table, fewest=1)
            _, titles, lists = lines_of(tally)
            strips = [lists[at].strip for at in _roles(titles)]
        except InputError:
            return {}  # running the analysis says why
        return {
            role: column.name
            for role, strip in zip(("observed", "expected"), strips, strict=False)
            for column in table.columns
            if column.strip is strip
        }


def _roles(titles: Sequence[str]) -> list[int]:
    """Which list is observed, then which is expected, if any is."""
    observed, expected = (
        [at for at, title in enumerate(titles) if pattern.search(title)][:1]
        for pattern in (_OBSERVED, _EXPECTED)
    )
    others = [at for at in range(len(titles)) if at not in (*observed, *expected)]
    if observed and expected and observed != expected:
        return [*observed, *expected]
    if len(titles) > 2 or not (observed or others) or (observed and observed == expected):
        raise InputError("Choose the observed counts, and any expected ones.", field="observed")
    return [*observed, *others, *expected]
