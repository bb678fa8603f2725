"""Choosing columns, for every input kind."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

import numpy as np

from xlregress.data.column import Column, ColumnKind
from xlregress.data.strips import is_filled
from xlregress.data.summary_words import names_statistic
from xlregress.data.table import Table
from xlregress.data.term_syntax import read_term
from xlregress.data.terms import Term
from xlregress.data.tokens import folded
from xlregress.declare.fields import blaming
from xlregress.stats.arrays import Indexes, Mask

_NUMBERED = r"([ _]?(no\.?|number|id|#))?"
_SUBJECT = (
    r"block|subject|person|participant|patient|student|judge|rater|respondent|customer|driver"
    r"|employee|store|plot|batch|pair"
)
SUBJECT_HEADER = re.compile(rf"({_SUBJECT}){_NUMBERED}")
BLOCK_HEADER = re.compile(rf"({_SUBJECT}|year|month|week|day|id)s?{_NUMBERED}")
_ROW_HEADER = re.compile(
    rf"({_SUBJECT}|year|quarter|month|week|day|hour|period|time|sample|trial|run|rep(licate)?|item"
    rf"|obs\.?|observation|row|case|index|order|rank|[tni]|){_NUMBERED}|.*id"
)
_SERIAL = re.compile(r"(.+?)[ _]?\d+|(.+)[ _](?:[a-z]|i+|iv)|()[a-h]")
_LONGEST_CHANCE_RUN = 10


def measurements(table: Table, excluding: Collection[str] = (), fewest: int = 0) -> list[Column]:
    """The columns to use when none are named: numbers, but no row numbers, totals or scratch work.

    Counters are let in to make up `fewest`: in a table of x = 1, 2, 3, ... and y, x is a variable.
    """
    numeric = [
        column
        for column in table.columns
        if column.kind is ColumnKind.NUMBER and column.name not in excluding
    ]
    headed = sum(bool(column.other_names) for column in numeric)
    data = [own for own in numeric if not own.is_summary and not _is_scratch(own, headed)]
    measured = [column for column in data if not numbers_rows(column, table)]
    return next((found for found in (measured, data) if len(found) >= fewest), numeric)


def numbers_rows(column: Column, table: Table) -> bool:
    """Whether it holds ids or row numbers. A sample can hold 1, 2, 3 by chance."""
    if not column.is_identifier:
        if column is not table.columns[0] or not SUBJECT_HEADER.fullmatch(folded(column.name)):
            return False
        values = column.strip.values[column.positions]
        return not (values % 1).any() and len(np.unique(values)) == len(values)
    if is_headed_as_rows(column):
        return True
    numeric = (own for own in table.columns if own.kind is ColumnKind.NUMBER)
    is_leading = next(numeric, column) is column
    others = (own for own in table.columns if own is not column and own.kind is ColumnKind.NUMBER)
    if stem(column) is not None and stem(column) in map(stem, others):
        return False
    filled = ~np.isnan(column.strip.values[column.positions])
    return bool(filled.sum() > _LONGEST_CHANCE_RUN or (is_leading and filled[-1]))


def label_counts(column: Column) -> tuple[int, int]:
    """How many different labels it has, and how many in all."""
    labels = [label for label in column.labels() if label]
    return len({folded(label) for label in set(labels)}), len(labels)


def repeats(column: Column, fewest: int = 1) -> bool:
    """Whether it has `fewest` labels or more that come twice each on average, as groups' do."""
    different, filled = label_counts(column)
    return fewest <= different <= filled / 2


def finest(columns: Sequence[Column]) -> Column | None:
    """The first of those with the most different labels."""
    if len(set(columns)) == 1:  # a long column is slow to spell out
        return columns[0]
    return max(columns, key=lambda column: len(set(column.labels())), default=None)


def latest(is_given: Mask) -> Indexes:
    """For each row, the last one up to it that is given. Before any, the first row."""
    return np.maximum.accumulate(np.where(is_given, np.arange(len(is_given)), 0))


def filled_down(column: Column) -> tuple[Column, tuple[str, ...]]:
    """Labels typed once, on the first row of each group, hold for the rest. A note says so."""
    filled = is_filled(column.strip.sorts[column.positions])
    starts = np.flatnonzero(filled)
    if not filled[0] or not 2 <= len(starts) <= len(filled) / 2 or 1 in np.diff(starts):
        return column, ()
    positions = column.positions[starts]
    if len({folded(column.strip.text(at)) for at in positions.tolist()}) < len(starts):
        return column, ()
    note = f"Each label in {column.name} was taken to hold until the next."
    return replace(column, positions=positions[np.cumsum(filled) - 1]), (note,)


def is_mostly_filled(column: Column) -> bool:
    """Unlike a column of notes."""
    return bool(is_filled(column.strip.sorts[column.positions]).mean() > 0.5)


def is_headed_as_rows(column: Column) -> bool:
    return bool(column.other_names and _ROW_HEADER.fullmatch(folded(column.name)))


def stem(column: Column) -> str | None:
    """What a header such as "Method B" or "X2" shares with its fellows."""
    found = _SERIAL.fullmatch(folded(column.name)) if column.other_names else None
    return found and (found[1] or found[2] or "")


def are_fellows(columns: Sequence[Column]) -> bool:
    stems = set(map(stem, columns))
    return len(columns) > 1 and len(stems) == 1 and None not in stems


def _is_scratch(column: Column, headed: int) -> bool:
    """A column with no heading among those that have one, or a lone figure under "Mean"."""
    if not column.other_names:
        return headed >= 2
    if not names_statistic(column.name):
        return False
    filled = np.count_nonzero(~np.isnan(column.strip.values[column.positions]))
    return bool(filled == 1 < len(column.positions))


def source_names(terms: Iterable[Term]) -> list[str]:
    """The columns that these terms are made from."""
    return [column.name for term in terms for column in term.sources()]


def chosen(table: Table, key: str, field: str) -> Column:
    """The named column. If there is none, the error points at `field`."""
    with blaming(field):
        return table.column(key)


def all_chosen(table: Table, keys: Sequence[str] | None) -> list[Column]:
    """What the field `columns` names, each once."""
    return list(dict.fromkeys(chosen(table, key, "columns") for key in keys or ()))


def chosen_term(table: Table, key: str, field: str) -> Term:
    with blaming(field):
        return read_term(table, key)
