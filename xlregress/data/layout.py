"""From a selection to a table: what is header, what is data, and what is neither."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from xlregress.data.addresses import column_letter, range_address, row_list
from xlregress.data.cells import Range
from xlregress.data.column import Column
from xlregress.data.grid import Grid, blocks_of
from xlregress.data.header import Header, find_header, numeric_columns
from xlregress.data.names import column_names
from xlregress.data.strips import Indices, Mask, is_filled, is_text, is_value
from xlregress.data.table import Table
from xlregress.data.tokens import Sort
from xlregress.data.totals import ends_with_sums, labelled_totals
from xlregress.errors import InputError

_FOOTNOTE = re.compile(r"(?i)(data )?(sources?|notes?)\b|[*†#]")
_ROWS_SAMPLED = 100


def read_table(source: Range, *, header: bool | None = None, visible_only: bool = False) -> Table:
    """`header` says whether the first row holds labels; None leaves that to be found."""
    address = range_address(source)
    blocks = blocks_of(source)
    if not blocks:
        raise InputError(f"{address or 'The table'} is empty.")
    # Scratch work beside a table must not sway where its header is.
    main = next((block for block in blocks if _holds_data(block)), _joined(blocks))
    head = find_header(main, header)
    strays = [block for block in blocks if _is_stray(block, main, head)]
    grid = _joined([block for block in blocks if block not in strays])
    top = source[0].top
    notes = _header_notes(head, top) + _stray_notes(strays)

    rows = np.flatnonzero(grid.counts[head.start :]) + head.start
    for reason, rule in _RULES:
        if rows.size and len(dropped := rule(grid, head, rows)):
            notes.append(f"Left out as {reason}: {row_list(int(row) + top for row in dropped)}.")
            rows = rows[~np.isin(rows, dropped)]
    if rows.size and (blank := np.flatnonzero(grid.counts[rows[0] : rows[-1]] == 0)).size:
        notes.append(f"Left out as blank: {row_list((blank + rows[0] + top).tolist())}.")
    hidden = np.isin(rows, [row - area.top for area in source for row in area.hidden_rows])
    if hidden.any():
        fate = "Left out as hidden" if visible_only else "Used although hidden"
        listed = row_list((rows[hidden] + top).tolist())
        notes.append(f"{fate} or filtered ({hidden.sum():,} in all): {listed}.")
        rows = rows[~hidden] if visible_only else rows
    if not rows.size:
        raise InputError(f"{address or 'The table'} has no rows of data.")

    strips = [strip for strip in grid.strips if is_filled(strip.sorts[rows]).any()]
    columns = tuple(
        Column(name, strip, rows, other_names)
        for strip, (name, other_names) in zip(strips, column_names(strips, head), strict=True)
    )
    return Table(columns, rows + top, address, tuple(notes), head.main is not None, head.in_doubt)


def _joined(blocks: Sequence[Grid]) -> Grid:
    if len(blocks) == 1:
        return blocks[0]
    return Grid([strip for block in blocks for strip in block.strips])


def _holds_data(block: Grid) -> bool:
    return bool(is_value(block.sorts).sum(axis=1).max() >= 3)


def _is_stray(block: Grid, main: Grid, head: Header) -> bool:
    """Whether columns beyond an empty one are something else, such as old output or notes."""
    if block is main or head.main is None or not _holds_data(main) or main.strips[0].area.headed:
        return False
    if is_value(block.sorts[:, : head.start]).any():
        return not is_value(main.sorts[:, : head.start]).any()
    headed = block.filled[:, list(head.rows)].any(axis=1)
    ends_alike = np.flatnonzero(block.counts)[-1] == np.flatnonzero(main.counts)[-1]
    return bool(2 * headed.sum() < block.width and not ends_alike)


def _stray_notes(strays: Sequence[Grid]) -> list[str]:
    letters = [column_letter(strip.sheet_column) for block in strays for strip in block.strips]
    plural = "s" if len(letters) > 1 else ""
    return [f"Left out as not part of the table: column{plural} {', '.join(letters)}."] * bool(
        letters
    )


def _header_notes(head: Header, top: int) -> list[str]:
    if head.in_doubt:
        row, role = (head.start, "data") if head.main is None else (head.main, "labels")
        return [
            f'Row {row + top} was read as {role}. If that is wrong, set "First row holds labels".'
        ]
    if head.main is not None and head.start > head.main + 1:
        return [f"Read as headings: {row_list(range(head.main + top, head.start + top))}."]
    return []


def _numeric(grid: Grid, rows: Indices) -> Mask:
    return numeric_columns(grid, rows[:_ROWS_SAMPLED])


def _without_values(grid: Grid, rows: Indices) -> Indices:
    return rows[~is_value(grid.sorts).any(axis=0)[rows]]


def _repeated_headers(grid: Grid, head: Header, rows: Indices) -> Sequence[int] | Indices:
    if head.main is None or not is_value(grid.sorts).any():
        return []
    alike = (grid.sorts == grid.sorts[:, [head.main]]).all(axis=0)
    names = grid.texts(head.main)
    return [row for row in _without_values(grid, rows[alike[rows]]) if grid.texts(row) == names]


def _another_table(grid: Grid, head: Header, rows: Indices) -> Sequence[int] | Indices:
    """Everything from a gap on, if words follow the gap and new headings stand over the numbers."""
    wordy = _without_values(grid, rows[1:])
    after_gap = wordy[grid.counts[wordy - 1] == 0]
    if not after_gap.size:
        return []
    numeric = _numeric(grid, rows[rows < after_gap[0]])
    sorts = grid.sorts[:, wordy]
    headings = wordy[(sorts[numeric] == Sort.WORD).any(axis=0) & (is_text(sorts).sum(axis=0) > 1)]
    headings = headings[headings >= after_gap[0]]
    return rows[rows >= after_gap[0]] if headings.size else []


def _notes(grid: Grid, head: Header, rows: Indices) -> Sequence[int] | Indices:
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
            return np.union1d(subheadings, rows[rows >= row])
    return subheadings


def _totals(grid: Grid, head: Header, rows: Indices) -> Sequence[int] | Indices:
    return labelled_totals(grid, rows)


def _sums(grid: Grid, head: Header, rows: Indices) -> Sequence[int] | Indices:
    return rows[-1:] if ends_with_sums(grid.values(rows)) else []


_RULES: tuple[tuple[str, Callable[[Grid, Header, Indices], Sequence[int] | Indices]], ...] = (
    ("the header repeated", _repeated_headers),
    ("a separate table under the data", _another_table),
    ("notes", _notes),
    ("totals or other summaries", _totals),
    ("a total, since it equals the sum of the rows above", _sums),
)
