"""Rules for the rows under a header that are not data. Each returns the rows that it finds."""

import re
from collections.abc import Callable

import numpy as np

from xlregress.data.layout.grid import Grid
from xlregress.data.layout.header import Header, are_year_headings, numeric_columns
from xlregress.data.layout.totals import labelled_totals
from xlregress.data.strips import Indices, Mask, is_text
from xlregress.data.tokens import Sort
from xlregress.data.unlabelled import MOST_SUMMARY_ROWS, summary_rows

_FOOTNOTE = re.compile(r"(?i)(data )?(sources?|notes?)\b|[*†‡#¹²³]|[(\[]\w[)\]] |\d[.)] \w+ ")
_CITATION = re.compile(r"(?i)(data )?(sources?|notes?) ?:")
_WORKING = re.compile(
    r"(?i).*[=:]|slope|intercept|alpha|[αnrtz]|r.?(2|²|squared?)|df|p.?value|correl\w*|covar\w*"
)
_ROWS_SAMPLED = 100
_FAR = 20
MOST_STRAY_CELLS = 2


def _numeric(grid: Grid, rows: Indices) -> Mask:
    return numeric_columns(grid, rows[:_ROWS_SAMPLED])


def _without_values(grid: Grid, rows: Indices) -> Indices:
    return rows[~grid.has_values[rows]]


def _repeated_headers(grid: Grid, head: Header, rows: Indices) -> Indices:
    if head.main is None or not grid.has_values.any():
        return rows[:0]
    # Pasted pages may bring only a part of it.
    wordy = _without_values(grid, rows)
    if grid.has_values[head.main]:  # years, say
        own = grid.row_values(head.main)
        wordy = rows[(grid.values(rows) == own[:, np.newaxis])[~np.isnan(own)].all(axis=0)]
        wordy = wordy[grid.counts[wordy] == grid.counts[head.main]]
    alike = (grid.sorts[:, wordy] == grid.sorts[:, [head.main]]) | ~grid.filled[:, wordy]
    wordy, names = wordy[alike.all(axis=0)], grid.texts(head.main)
    repeats = [
        all(text in ("", name) for text, name in zip(grid.texts(row), names, strict=True))
        for row in wordy.tolist()
    ]
    return np.asarray(wordy[np.array(repeats, np.bool_)])


def _strays(grid: Grid, head: Header, rows: Indices) -> Indices:
    """A cell or two far under the data, which have no such gaps of their own."""
    gaps = np.diff(rows)
    if len(rows) < 4 or gaps.max() < _FAR:
        return rows[:0]
    first = int((gaps >= _FAR).argmax()) + 1
    is_stray = first > 2 and grid.counts[rows[first:]].sum() <= MOST_STRAY_CELLS
    return rows[first:] if is_stray and gaps[first - 1] > 5 * gaps[: first - 1].max() else rows[:0]


def _another_table(grid: Grid, head: Header, rows: Indices) -> Indices:
    """Everything from a gap on, if new headings stand over the numbers beyond it."""
    after_gap = rows[1:][np.diff(rows) > 1]
    wordy = _without_values(grid, rows[1:])
    titled = np.intersect1d(wordy, after_gap)
    if titled.size:
        numeric = _numeric(grid, rows[rows < titled[0]])
        sorts = grid.sorts[:, wordy]
        is_heading = (sorts[numeric] == Sort.WORD).any(axis=0) & (is_text(sorts).sum(axis=0) > 1)
        if (wordy[is_heading] >= titled[0]).any():
            # Old output may open with a few figures whose labels lie outside the selection.
            near = rows[rows <= titled[0]][-MOST_SUMMARY_ROWS:]
            is_short = grid.counts[near[1:]] < grid.counts[rows[rows < titled[0]]].max()
            start = near[1:][(np.diff(near) > 2) & is_short].min(initial=titled[0])
            return np.arange(start, rows[-1] + 1)
    for gap in after_gap[:1].tolist():
        above = rows[rows < gap]
        # The years may have a title of their own.
        for row in rows[rows >= gap][: 1 if grid.has_values[gap] else 2].tolist():
            if row < rows[-1] and are_year_headings(grid, row, above, _numeric(grid, above)):
                return np.arange(gap, rows[-1] + 1)
    return rows[:0]


def _notes(grid: Grid, head: Header, rows: Indices) -> Indices:
    """Footnotes, and subheadings that stand alone in a first column of numbers."""
    numeric = _numeric(grid, rows)
    wordy = _without_values(grid, rows)
    if not numeric.any():
        if grid.width == 1:  # any word may be a category, so only "Source: ..." is a note
            foot = rows[1:][-MOST_SUMMARY_ROWS:].tolist()
            cited = [row for row in foot if _CITATION.match(grid.label(row))]
            return rows[rows >= cited[0]] if cited else rows[:0]
        wordy = wordy[grid.counts[wordy] == 1]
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


def _workings(grid: Grid, head: Header, rows: Indices) -> Indices:
    """A few labelled figures under a gap, such as the slope or "r ="."""
    gaps = np.flatnonzero(np.diff(rows) > 1) + 1
    for first in gaps[(gaps >= max(3, len(rows) - MOST_SUMMARY_ROWS))].tolist():
        tail = rows[first:]
        labels = [grid.label(row) for row in tail.tolist()]
        is_short = grid.counts[tail] < np.median(grid.counts[rows[:first]])
        if (grid.sorts[:, tail] == Sort.WORD).any(axis=0).all() and any(
            _WORKING.fullmatch(label) and valued and (short or len(label) > 1)
            for label, short, valued in zip(labels, is_short, grid.has_values[tail], strict=True)
        ):
            return tail
    return rows[:0]


def _sums(grid: Grid, head: Header, rows: Indices) -> Indices:
    return rows[summary_rows(grid.values(rows), is_last_apart=not grid.counts[rows[-1] - 1])]


SUMMARY_RULES = (_totals, _sums)
RULES: tuple[tuple[str, Callable[[Grid, Header, Indices], Indices]], ...] = (
    ("the header repeated", _repeated_headers),
    ("far from the table", _strays),
    ("a separate table under the data", _another_table),
    ("notes", _notes),
    ("totals or other summaries", _totals),
    ("workings under the data", _workings),
    ("a total or other summary, worked out from the other rows", _sums),
)
