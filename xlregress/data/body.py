"""Rules for the rows under a header that are not data. Each returns the rows that it finds."""

import re
from collections.abc import Callable

import numpy as np

from xlregress.data.grid import Grid
from xlregress.data.header import Header, numeric_columns
from xlregress.data.strips import Indices, Mask, is_text
from xlregress.data.tokens import Sort
from xlregress.data.totals import labelled_totals
from xlregress.data.unlabelled import summary_rows

_FOOTNOTE = re.compile(r"(?i)(data )?(sources?|notes?)\b|[*†#]")
_ROWS_SAMPLED = 100


def _numeric(grid: Grid, rows: Indices) -> Mask:
    return numeric_columns(grid, rows[:_ROWS_SAMPLED])


def _without_values(grid: Grid, rows: Indices) -> Indices:
    return rows[~grid.has_values[rows]]


def _repeated_headers(grid: Grid, head: Header, rows: Indices) -> Indices:
    if head.main is None or not grid.has_values.any():
        return rows[:0]
    alike = (grid.sorts == grid.sorts[:, [head.main]]).all(axis=0)
    names = grid.texts(head.main)
    wordy = _without_values(grid, rows[alike[rows]])
    return wordy[[grid.texts(row) == names for row in wordy]]


def _another_table(grid: Grid, head: Header, rows: Indices) -> Indices:
    """Everything from a gap on, if words follow the gap and new headings stand over the numbers."""
    wordy = _without_values(grid, rows[1:])
    after_gap = wordy[grid.counts[wordy - 1] == 0]
    if not after_gap.size:
        return rows[:0]
    numeric = _numeric(grid, rows[rows < after_gap[0]])
    sorts = grid.sorts[:, wordy]
    headings = wordy[(sorts[numeric] == Sort.WORD).any(axis=0) & (is_text(sorts).sum(axis=0) > 1)]
    headings = headings[headings >= after_gap[0]]
    return np.arange(after_gap[0], rows[-1] + 1) if headings.size else rows[:0]


def _notes(grid: Grid, head: Header, rows: Indices) -> Indices:
    """Footnotes, and subheadings that stand alone in a first column of numbers."""
    numeric = _numeric(grid, rows)
    wordy = _without_values(grid, rows)
    if not numeric.any():
        wordy = wordy[(grid.counts[wordy] == 1) & (grid.width > 1)]
    wordy = wordy[(grid.sorts[:, wordy] == Sort.WORD).any(axis=0)]
    alone = wordy[(grid.counts[wordy] == 1) & (grid.sorts[0, wordy] == Sort.WORD)]
    full_rows_below = alone < rows[grid.counts[rows] > 1].max(initial=0)
    subheadings = alone[full_rows_below & numeric[0] & (grid.width > 2)]
    last_data = rows[~np.isin(rows, wordy)].max(initial=rows[0]) if wordy.size else rows[-1]
    for row in rows[rows > last_data].tolist():
        label = grid.label(row)
        is_sentence = numeric.any() and grid.counts[row] == 1 and len(label.split()) > 3
        if not grid.counts[row - 1] or _FOOTNOTE.match(label) or is_sentence:
            return np.union1d(subheadings, np.arange(row, rows[-1] + 1))
    return np.asarray(subheadings)


def _totals(grid: Grid, head: Header, rows: Indices) -> Indices:
    """A lone row sums up nothing, even if it is called Count."""
    return np.array(labelled_totals(grid, rows) if len(rows) > 1 else [], np.intp)


def _sums(grid: Grid, head: Header, rows: Indices) -> Indices:
    return rows[summary_rows(grid.values(rows))]


SUMMARY_RULES = (_totals, _sums)
RULES: tuple[tuple[str, Callable[[Grid, Header, Indices], Indices]], ...] = (
    ("the header repeated", _repeated_headers),
    ("a separate table under the data", _another_table),
    ("notes", _notes),
    ("totals or other summaries", _totals),
    ("a total or other summary, worked out from the other rows", _sums),
)
