"""From a selection to a table: what is header, what is data, and what is neither."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from xlregress.data.addresses import column_letter, range_address, row_list
from xlregress.data.body import RULES, SUMMARY_RULES
from xlregress.data.cells import Range
from xlregress.data.column import Column
from xlregress.data.edge_columns import with_summaries
from xlregress.data.grid import Grid, blocks_of
from xlregress.data.header import Header, find_header
from xlregress.data.names import column_names
from xlregress.data.strips import Indices, is_filled, is_value
from xlregress.data.table import Table
from xlregress.errors import InputError


@dataclass(frozen=True, eq=False)
class FoundTable(Table):
    """A table with the guesses behind it, for a reader that knows more about its figures.

    `summaries` are the positions of the rows that were taken for totals and the like, and
    `summary_notes` are the notes that say so.
    """

    head: Header
    is_header_guessed: bool
    summaries: Indices
    summary_notes: tuple[str, ...]


@np.errstate(over="ignore", invalid="ignore")  # sums that overflow simply match no total
def read_table(
    source: Range, *, header: bool | None = None, visible_only: bool = False
) -> FoundTable:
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
    notes = _header_notes(grid, head, top) + _stray_notes(strays)

    rows = np.flatnonzero(grid.counts[head.start :]) + head.start
    summaries, summary_notes = rows[:0], []
    for reason, rule in RULES:
        if rows.size and len(dropped := rule(grid, head, rows)):
            notes.append(f"Left out as {reason}: {row_list(int(row) + top for row in dropped)}.")
            rows = rows[~np.isin(rows, dropped)]
            if rule in SUMMARY_RULES:
                summaries = np.union1d(summaries, dropped)
                summary_notes.append(notes[-1])
    if rows.size and (blank := np.flatnonzero(grid.counts[rows[0] : rows[-1]] == 0)).size:
        notes.append(f"Left out as blank: {row_list((blank + rows[0] + top).tolist())}.")
    out_of_sight = [row - area.top for area in source for row in area.hidden_rows]
    if visible_only:
        summaries = summaries[~np.isin(summaries, out_of_sight)]
    hidden = np.isin(rows, out_of_sight)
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
    return FoundTable(
        with_summaries(columns),
        rows + top,
        address,
        tuple(notes),
        has_header=head.main is not None,
        header_in_doubt=head.in_doubt,
        head=head,
        is_header_guessed=header is None and not source[0].headed,
        summaries=summaries,
        summary_notes=tuple(summary_notes),
    )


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
    if np.flatnonzero(block.counts)[-1] == np.flatnonzero(main.counts)[-1]:
        return False
    if block.has_values[: head.start].any():
        return not main.has_values[: head.start].any()
    return bool(2 * block.filled[:, list(head.rows)].any(axis=1).sum() < block.width)


def _stray_notes(strays: Sequence[Grid]) -> list[str]:
    letters = [column_letter(strip.sheet_column) for block in strays for strip in block.strips]
    listed = f"column{'s' if len(letters) > 1 else ''} {', '.join(letters)}"
    return [f"Left out as not part of the table: {listed}."] if letters else []


def _header_notes(grid: Grid, head: Header, top: int) -> list[str]:
    """Titles and plain headers pass in silence. Rows that could have been data do not."""
    notes = []
    if (titles := np.flatnonzero(grid.has_values[: min(head.rows, default=0)])).size:
        notes.append(f"Left out as titles: {row_list((titles + top).tolist())}.")
    if head.in_doubt:
        row, role = (head.start, "data") if head.main is None else (head.main, "labels")
        notes.append(f'Row {row + top} was read as {role}. "First row holds labels" changes that.')
    elif head.main is not None and (head.start > head.main + 1 or grid.width == 1 < len(head.rows)):
        notes.append(f"Read as headings: {row_list(range(head.rows[0] + top, head.start + top))}.")
    return notes
