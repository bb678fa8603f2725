"""What lies beyond an empty column: more of the table, a shorter table, or other work."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from xlregress.data.addresses import column_letter, row_list
from xlregress.data.layout.body import MOST_STRAY_CELLS
from xlregress.data.layout.grid import Grid
from xlregress.data.layout.header import Header, find_header
from xlregress.data.layout.totals import labelled_totals
from xlregress.data.strips import Indices, Strip, is_value
from xlregress.data.summary_words import names_statistic, totals_note
from xlregress.data.tokens import Sort

_MOST_STATISTICS = 30


def table_among(
    blocks: Sequence[Grid], header: bool | None, top: int
) -> tuple[Grid, Header, list[str]]:
    """The blocks that make up the table, its header, and notes on what was left out."""
    # Scratch work beside a table must not sway where its header is.
    with_data = [block for block in blocks if _holds_data(block)]
    main = next((block for block in with_data if not _lists_statistics(block)), None)
    main = main or (with_data[0] if with_data else _joined(blocks))
    head = find_header(main, header)
    strays = [block for block in blocks if with_data and _is_stray(block, main, head)]
    notes = [f"Left out as not part of the table: {_columns(strays)}."] if strays else []
    kept = [block for block in blocks if block not in strays]
    end = max(map(_last_row, kept))
    for at, block in enumerate(kept):
        rows = np.flatnonzero(block.counts[head.start :]) + head.start
        if len(rows) > 1 and rows[-1] < end and (totals := labelled_totals(block, rows)):
            # Only its own cells go, since the longer table has data in these rows.
            kept[at] = Grid([_blanked(strip, np.array(totals)) for strip in block.strips])
            where = f"{row_list(row + top for row in totals)} of {_columns([block])}"
            notes.append(totals_note(where))
    return _joined(kept), head, notes


def _joined(blocks: Sequence[Grid]) -> Grid:
    if len(blocks) == 1:
        return blocks[0]
    return Grid([strip for block in blocks for strip in block.strips])


def _last_row(block: Grid) -> int:
    return int(np.flatnonzero(block.counts)[-1])


def _holds_data(block: Grid) -> bool:
    return bool(is_value(block.sorts).sum(axis=1).max() >= 3)


def _lists_statistics(block: Grid) -> bool:
    """Mean, Median and the like, each beside its figures."""
    rows = np.flatnonzero(block.has_values)
    if not 0 < len(rows) <= _MOST_STATISTICS:
        return False
    labels = [block.label(row) for row in rows.tolist()]
    named = {label for label in labels if len(label) > 1 and names_statistic(label)}
    return 2 * len(named) > len(rows)


def _is_stray(block: Grid, main: Grid, head: Header) -> bool:
    if block is main or main.strips[0].area.headed:
        return False
    if _lists_statistics(block) and not _lists_statistics(main):
        return True
    own, rows = block.counts[head.start :] > 0, main.counts[head.start :] > 0
    if own.any() and block.counts.sum() <= MOST_STRAY_CELLS:
        return True
    keeps_step = not (own & ~rows).any() and own.sum() > 0.75 * rows.sum()
    if head.main is None or (keeps_step and _last_row(block) == _last_row(main)):
        return False
    if block.has_values[: head.start].any():
        return not main.has_values[: head.start].any()
    return bool(2 * block.filled[:, list(head.rows)].any(axis=1).sum() < block.width)


def _blanked(strip: Strip, rows: Indices) -> Strip:
    sorts, values, written = strip.sorts.copy(), strip.values.copy(), strip.written.copy()
    sorts[rows], values[rows], written[rows] = Sort.BLANK.value, np.nan, False
    return replace(strip, sorts=sorts, values=values, written=written)


def _columns(blocks: Sequence[Grid]) -> str:
    letters = [column_letter(strip.sheet_column) for block in blocks for strip in block.strips]
    return f"column{'s' if len(letters) > 1 else ''} {', '.join(letters)}"
