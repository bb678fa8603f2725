"""The two ways in which values classified by two factors lie on a sheet: a grid, or stacked."""

import re
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from xlregress.data.column import Column, ColumnKind
from xlregress.data.layout import FoundTable
from xlregress.data.strips import is_filled
from xlregress.data.summary_words import MEAN_WORDS, TOTAL_WORDS
from xlregress.data.table import Table
from xlregress.data.terms import Plain, Term
from xlregress.data.tokens import Sort, folded
from xlregress.declare.inputs.parts.columns import BLOCK_HEADER, chosen, numbers_rows
from xlregress.declare.inputs.parts.mistaken import MOST_BY_CHANCE
from xlregress.declare.inputs.parts.numeric import numeric_terms
from xlregress.errors import InputError
from xlregress.report.wording import listed
from xlregress.stats.arrays import Floats, Indexes, without_noise

_WIDEST_STACKED = 5
_FACTOR_HEADER = re.compile(r"group|treatment|condition|category|type|level|dose|factor( \w)?")
_COUNTER_HEADER = re.compile(r"rep(licat(e|ion))?\.?|trial|run")
_MARGIN_HEADER = re.compile(rf"(\w+ )?({TOTAL_WORDS}|{MEAN_WORDS})\.?")


class Factor(NamedTuple):
    """Each value's level, as a position in `levels`. A grid's factors may have no name."""

    name: str
    levels: tuple[str, ...]
    codes: Indexes

    def among(self, kept: Indexes) -> "Factor":
        """For these values only, without the levels that none of them has."""
        present, codes = np.unique(self.codes[kept], return_inverse=True)
        return Factor(self.name, tuple(self.levels[at] for at in present.tolist()), codes)


def factor_of(column: Column) -> Factor:
    """A code for each row, -1 if it is blank. Words keep their order; numbers are sorted."""
    column.refuse_errors()
    labels, sorts = column.labels(), column.strip.sorts[column.positions]
    is_text = column.kind is ColumnKind.TEXT
    absent = np.isin(sorts, [Sort.BLANK, Sort.NOT_AVAILABLE, *[Sort.MARKER] * (not is_text)])
    rows = np.flatnonzero(~absent)
    if not is_text:
        rows = rows[np.argsort(column.strip.values[column.positions[rows]], kind="stable")]
    given = [labels[row] for row in rows.tolist()]
    keys = {label: folded(label) for label in dict.fromkeys(given)}
    names: dict[str, str] = {}
    for label, key in keys.items():
        names.setdefault(key, label)
    code_of = {key: code for code, key in enumerate(names)}
    codes = np.full(len(labels), -1, np.intp)
    codes[rows] = [code_of[keys[label]] for label in given]
    return Factor(column.name, tuple(names.values()), codes)


def _codes(column: Column) -> Indexes:
    """Those of `factor_of`, but without spelling out every number of a column of measurements."""
    sorts, values = column.strip.sorts[column.positions], column.strip.values[column.positions]
    is_number = sorts == Sort.NUMBER
    if column.strip.written[column.positions].any() or (is_filled(sorts) & ~is_number).any():
        return factor_of(column).codes
    levels, places = np.unique(values[is_number], return_inverse=True)
    is_new = without_noise(np.diff(levels), np.abs(levels[1:])) > 0
    codes = np.full(len(values), -1, np.intp)
    codes[is_number] = np.r_[0, np.cumsum(is_new)][places]
    return codes


def _level_count(codes: Indexes) -> int:
    return int(codes.max()) + 1


def _is_named_as_factor(column: Column) -> bool:
    name = folded(column.name)
    return bool(BLOCK_HEADER.fullmatch(name) or _FACTOR_HEADER.fullmatch(name))


def stacked_columns(table: Table) -> tuple[Column, Column, Column] | None:
    """The values and their two factors, if the table can be read that way and no other."""
    if len(table.columns) > _WIDEST_STACKED:
        return None
    try:
        factors = {
            column: _codes(column)
            for column in table.columns
            if not _COUNTER_HEADER.fullmatch(folded(column.name))
        }
    except InputError:  # a bad cell is named only if its column is used
        return None
    repeating = [column for column, codes in factors.items() if _repeats(codes)]
    used = [
        column
        for column in factors
        if column in repeating or (column.kind is ColumnKind.NUMBER and not column.is_identifier)
    ]
    if len(used) != 3:
        return None
    found = []
    for pair in combinations(repeating, 2):
        [y] = [column for column in used if column not in pair]
        if y.kind is not ColumnKind.NUMBER or _is_named_as_factor(y):
            continue
        few = _level_count(factors[y]) / 3
        if _is_balanced(*(factors[column] for column in pair)) or all(
            column.kind is not ColumnKind.NUMBER
            or _is_named_as_factor(column)
            or _level_count(factors[column]) <= few
            for column in pair
        ):
            found.append((y, *pair))
    return found[0] if len(found) == 1 else None


def stacked_blocks(table: Table) -> dict[str, str] | None:
    """The blocks are the factor whose header says so, or else the one with more levels."""
    if not (found := stacked_columns(table)):
        return None

    def is_block(column: Column) -> tuple[bool, bool, int]:
        name = folded(column.name)
        return bool(BLOCK_HEADER.fullmatch(name)), name != "treatment", len(set(column.labels()))

    group, block = sorted(found[1:], key=is_block)
    return {"y": found[0].name, "group": group.name, "block": block.name}


def _repeats(codes: Indexes) -> bool:
    filled = np.count_nonzero(codes >= 0)
    return bool(2 <= _level_count(codes) <= 0.6 * filled and filled > 0.75 * len(codes))


def _is_balanced(first: Indexes, second: Indexes) -> bool:
    cells = _level_count(first) * _level_count(second)
    both = (first >= 0) & (second >= 0)
    if cells > both.sum():
        return False
    counts = np.bincount((first * _level_count(second) + second)[both], minlength=cells)
    return bool(counts.min() == counts.max())


def grid_columns(
    table: Table, columns: Sequence[str] | None, label: str | None, label_field: str
) -> tuple[Column | None, list[Term], list[str]]:
    """The column that labels the rows, if any; the columns of values; and notes on guesses."""
    terms = numeric_terms(table, columns or (), "columns")
    taken = [column for term in terms for column in term.sources()]
    labels = chosen(table, label, label_field) if label else _label_column(table, taken)
    if labels in taken:
        raise InputError(f"{label} cannot be both values and their labels.", field=label_field)
    if labels and _may_start_with_headings(table, labels):
        raise InputError(
            f"Row {table.row_numbers[0]} could be headings or data. Head the columns with words, "
            'or say which with "First row holds labels".'
        )
    notes = []
    if not terms:
        others = [column for column in table.columns if column is not labels]
        if any(own.kind is ColumnKind.TEXT and _repeats(_codes(own)) for own in others):
            raise InputError(
                "These data look stacked. Choose the values and the two columns that classify "
                "them, or else the columns side by side.",
                field="y",
            )
        values = [column for column in others if _holds_values(column)]
        margins = [
            column
            for column in values
            if column.is_summary or _MARGIN_HEADER.fullmatch(folded(column.name))
        ]
        if len(values) - len(margins) >= 2:
            values = [column for column in values if column not in margins]
        terms = [Plain(column) for column in values]
        if passed := [
            column.name for column in others if column not in values and not column.is_summary
        ]:
            notes.append(f"Passed over as labels or summaries: {listed(passed)}.")
        if labels and not label and labels.kind is ColumnKind.NUMBER:
            notes.append(f"The numbers in {labels.name} were read as the rows' labels.")
    if len(terms) < 2:
        raise InputError(
            "Choose two or more columns side by side, or else stacked values and the two columns "
            "that classify them.",
            field="columns",
        )
    return labels, terms, notes


def suggested_grid(table: Table, label_field: str) -> dict[str, object]:
    try:
        labels, terms, _ = grid_columns(table, None, None, label_field)
    except InputError:
        return {}
    label = {label_field: labels.name} if labels else {}
    return {"columns": [term.name for term in terms], **label}


def _may_start_with_headings(table: Table, labels: Column) -> bool:
    """Levels such as 15, 70 and 125 head a grid's columns, but look like its first row."""
    if table.has_header or not (isinstance(table, FoundTable) and table.is_header_guessed):
        return False
    first = [own.strip.values[own.positions[0]] for own in table.columns if own is not labels]
    steps = np.diff(first)
    return bool(table.header_in_doubt or (steps > 0).all() or (steps < 0).all())


def _holds_values(column: Column) -> bool:
    is_counter = _COUNTER_HEADER.fullmatch(folded(column.name))
    return column.kind is ColumnKind.NUMBER and not is_counter


def _label_column(table: Table, taken: Sequence[Column]) -> Column | None:
    first = table.columns[0]
    if first not in taken and (
        first.kind is not ColumnKind.NUMBER or _numbers_label(table, bool(taken))
    ):
        return first
    words = (column for column in table.columns if column.kind is ColumnKind.TEXT)
    return next((column for column in words if column not in taken), None)


def _numbers_label(table: Table, are_values_chosen: bool) -> bool:
    """Whether a first column of numbers holds labels, such as 1, 2, 3 or 15, blank, 70, blank."""
    first, *others = table.columns
    if _is_named_as_factor(first):
        return not any(map(_is_named_as_factor, others))
    if len(others) < 2:
        return False
    if not first.other_names and all(other.other_names for other in others):  # a blank corner
        return True
    numbers = first.strip.values[first.positions]
    filled = np.flatnonzero(~np.isnan(numbers))
    starts = filled[np.r_[True, np.diff(numbers[filled]) != 0]] if filled.size else filled
    steps, lengths = np.diff(numbers[starts]), np.diff(np.r_[starts, len(numbers)])
    if not steps.size or starts[0] or not ((steps > 0).all() or (steps < 0).all()):
        return False
    if lengths.min() >= 2 and (len(filled) == len(starts) or lengths.min() == lengths.max()):
        return True
    if all(own.strip.values[own.positions].sum() == numbers.sum() for own in others):
        return False  # rankings, the first of them in order
    is_counter = numbers_rows(first, table)
    if is_counter and (len(numbers) > MOST_BY_CHANCE or _are_above(others, numbers)):
        return True
    is_even = len(steps) >= 3 and len(set(steps.tolist())) == 1
    if (is_even or is_counter) and not are_values_chosen:
        raise InputError(
            f"The numbers in {first.name} could be labels or values. Choose the columns of values.",
            field="columns",
        )
    return is_even or is_counter


def _are_above(columns: Sequence[Column], numbers: Floats) -> bool:
    return not any((own.strip.values[own.positions] <= np.nanmax(numbers)).any() for own in columns)
