"""From a selection to a table: what is header, what is data, and what is neither."""

from dataclasses import dataclass

import numpy as np

from xlregress.data.addresses import range_address, row_list
from xlregress.data.cells import Range
from xlregress.data.column import Column
from xlregress.data.layout.beside import table_among
from xlregress.data.layout.body import RULES, SUMMARY_RULES
from xlregress.data.layout.edge_columns import with_summaries
from xlregress.data.layout.grid import Grid, blocks_of
from xlregress.data.layout.header import Header
from xlregress.data.layout.names import column_names
from xlregress.data.layout.totals import kept_despite_label
from xlregress.data.strips import Indices, is_filled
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
    address = f"{source[0].file} {range_address(source)}".strip() if source else ""
    blocks = blocks_of(source)
    if not blocks:
        raise InputError(f"{address or 'The table'} is empty.")
    top = source[0].top
    grid, head, notes = table_among(blocks, header, top)
    notes = [*source[0].notes, *_header_notes(grid, head, top), *notes]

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
        listed = row_list((rows[hidden] + top).tolist())
        notes.append(f"{fate_of_hidden(visible_only)} ({hidden.sum():,} in all): {listed}.")
        rows = rows[~hidden] if visible_only else rows
    if not rows.size and summaries.size and not hidden.any():
        raise InputError(
            f"{address or 'The table'} holds only summaries, not raw data. Select the raw data, or "
            "enter means, standard deviations and sizes as summary figures."
        )
    if not rows.size:
        raise InputError(f"{address or 'The table'} has no rows of data.")
    for row in kept_despite_label(grid, rows):
        summary_notes.append(
            f"Row {row + top}, {grid.label(row)}, was used as data, since its figures do not sum "
            "up the others. If it is a summary, select the table without it."
        )
        notes.append(summary_notes[-1])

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


def fate_of_hidden(visible_only: bool) -> str:
    return f"{'Left out as' if visible_only else 'Used although'} hidden or filtered"


def _header_notes(grid: Grid, head: Header, top: int) -> list[str]:
    """Titles and plain headers pass in silence. Rows that could have been data do not."""
    notes = []
    like_data = grid.has_values if grid.width > 1 or grid.has_values.any() else grid.counts
    if (titles := np.flatnonzero(like_data[: min(head.rows, default=0)])).size:
        notes.append(f"Left out as titles: {row_list((titles + top).tolist())}.")
    if head.in_doubt:
        row, role = (head.start, "data") if head.main is None else (head.main, "labels")
        notes.append(f'Row {row + top} was read as {role}. "First row holds labels" changes that.')
    elif head.main is not None and (
        head.start > head.main + 1
        or (len(head.rows) > 1 and (grid.width == 1 or grid.has_values[head.main]))
    ):
        notes.append(f"Read as headings: {row_list(range(head.rows[0] + top, head.start + top))}.")
    return notes
