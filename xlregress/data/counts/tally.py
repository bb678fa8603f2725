"""From a table as it was found to its counts, without labels or totals."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

import numpy as np

from xlregress.data.addresses import row_list
from xlregress.data.column import Column, ColumnKind
from xlregress.data.counts.labels import heading_row, names_rows, with_every_row
from xlregress.data.counts.margins import Margins, Totals, find_margins
from xlregress.data.layout import FoundTable
from xlregress.data.limits import MAX_CATEGORIES
from xlregress.data.strips import Floats, Mask
from xlregress.data.summary_words import totals_note
from xlregress.data.tokens import folded, quoted
from xlregress.errors import ExcelError, InputError

_LARGEST_COUNT = 1e15


@dataclass(frozen=True, eq=False)
class Tally:
    """`columns` hold the figures, a row for each of `row_names`. A missing name is empty.

    `doubt` describes a total that was left out although chance could explain it.
    `overruled` are the table's notes that `notes` replace.
    """

    row_variable: str
    row_names: tuple[str, ...]
    column_names: tuple[str, ...]
    columns: tuple[Column, ...]
    notes: tuple[str, ...]
    doubt: str
    overruled: tuple[str, ...]

    def counts(self) -> Floats:
        return np.column_stack([whole_counts(column) for column in self.columns])


def read_tally(
    table: FoundTable, chosen: Sequence[Column] = (), totals: Totals = Totals.AUTO, fewest: int = 2
) -> Tally:
    """`chosen` are the columns of figures, if named. `fewest` is how many are needed."""
    _check_size(table.row_count, len(chosen or table.columns))
    heading = heading_row(table)
    every = with_every_row(table, heading)
    headings = [
        column.name
        if heading is not None and (column.other_names or column.strip.text(heading))
        else ""
        for column in every
    ]
    picked = [table.columns.index(column) for column in chosen]
    if len(picked) > 2 and 0 in picked and every[0].kind is ColumnKind.TEXT:
        picked.remove(0)  # the labels, chosen along with everything else
    has_labels = 0 not in picked and (
        names_rows(every, headings, fewest) if not picked else _may_label(every[0])
    )
    picked = picked or [
        at for at, column in enumerate(every) if at >= has_labels and _holds_figures(column)
    ]
    if not picked:
        raise InputError("There are no counts here. For a row per observation, use Crosstab.")
    notes = _heading_notes(table, heading)
    if has_labels and every[0].kind is ColumnKind.NUMBER and not chosen:
        notes.append(f"The numbers in column {every[0].name} were read as labels, not counts.")
    positions = every[0].positions
    labels = _labels(every) if has_labels else [""] * len(positions)
    values = np.column_stack([every[at].strip.values[positions] for at in picked])
    rows, columns = find_margins(values, labels, [headings[at] for at in picked], totals)

    is_kept = ~np.isin(np.arange(len(positions)), rows.totals)
    # A summary with decimals, such as a standard deviation, is no row of counts.
    is_summary = np.isin(positions, table.summaries)
    has_decimals = np.asarray((values % 1 > 0).any(axis=1))
    if not has_decimals[~is_summary].any():
        is_kept &= ~(is_summary & has_decimals)
    kept = np.delete(picked, columns.totals).tolist()
    if not kept or not is_kept.any():
        raise InputError("There are only totals here. Select the counts that they add up.")
    if has_labels and _holds_figures(every[1]):
        _refuse_repeats(replace(every[0], positions=positions[is_kept]))
    top = int(table.row_numbers[0] - table.columns[0].positions[0])
    row_places = [f"row {number}" for number in (positions + top).tolist()]
    column_places = [f"column {every[at].name}" for at in picked]
    overruled = table.summary_notes if (is_summary & is_kept).any() else ()
    if untold := np.setdiff1d(positions[~is_kept], [] if overruled else table.summaries).tolist():
        notes.append(totals_note(row_list(at + top for at in untold)))
    if columns.totals:
        notes.append(totals_note(", ".join(column_places[at] for at in columns.totals)))
    notes += _pointers(rows, row_places) + _pointers(columns, column_places)
    doubts = [
        places[margins.doubtful]
        for margins, places in ((rows, row_places), (columns, column_places))
        if margins.doubtful is not None
    ]
    return Tally(
        headings[0] if has_labels else "",
        tuple(label for label, keep in zip(labels, is_kept, strict=True) if keep),
        tuple(headings[at] for at in kept),
        tuple(replace(every[at], positions=positions[is_kept]) for at in kept),
        tuple(notes),
        " and ".join(doubts),
        overruled,
    )


def whole_counts(column: Column) -> Floats:
    """A blank is never taken for zero."""
    values = column.numbers()
    if (blank := np.isnan(values)).any():
        place = column.cell_name(int(blank.argmax()))
        raise InputError(f"There is no count in {place}. If there were none, type 0.")
    if (bad := are_not_counts(values)).any():
        at = int(bad.argmax())
        raise InputError(
            f"{values[at]:,.10g} in {column.cell_name(at)} is not a count. The test needs whole "
            "numbers from 0 up, not percentages or averages.",
            ExcelError.NUM,
        )
    return values.round()


def are_not_counts(values: Floats) -> Mask:
    """A count worked out as 0.07 * 100 is whole enough."""
    is_whole = np.isclose(values, values.round(), rtol=1e-12, atol=0)
    return ~is_whole | (values < 0) | (values > _LARGEST_COUNT)


def _check_size(rows: int, columns: int) -> None:
    if max(rows, columns - 2) > MAX_CATEGORIES:  # room for labels and totals
        raise InputError(
            f"A table of counts has at most {MAX_CATEGORIES} categories each way, and this is "
            f"{rows:,} by {columns:,}. Count raw data with Crosstab or "
            '"Count the values".'
        )


def _refuse_repeats(labels: Column) -> None:
    seen: dict[str, int] = {}
    for at, label in enumerate(labels.labels()):
        if label and (first := seen.setdefault(folded(label), at)) != at:
            raise InputError(
                f"{labels.cell_name(first)} and {labels.cell_name(at)} both say {quoted(label)}. "
                "Give each category one row. For a row per observation, use Crosstab."
            )


def _may_label(column: Column) -> bool:
    """A column of counts that the user passed over labels nothing."""
    values = column.strip.values[column.positions]
    steps = np.diff(values[~np.isnan(values)])
    return column.kind is not ColumnKind.NUMBER or bool((steps > 0).all() or (steps < 0).all())


def _holds_figures(column: Column) -> bool:
    return not np.isnan(column.strip.values[column.positions]).all()


def _labels(columns: Sequence[Column]) -> list[str]:
    """Words may fill more than one column, as in "Sex, Male" above ", Female"."""
    wordy = takewhile(lambda column: not _holds_figures(column), columns[1:])
    parts = [column.labels() for column in (columns[0], *wordy)]
    return [" ".join(filter(None, texts)) for texts in zip(*parts, strict=True)]


def _heading_notes(table: FoundTable, heading: int | None) -> list[str]:
    if heading == table.head.main:
        return []
    return [f"In fact the first row holds {'counts' if heading is None else 'labels'}."]


def _pointers(margins: Margins, places: Sequence[str]) -> list[str]:
    if margins.doubtful is not None:
        return [
            f"The figures in {places[margins.doubtful]} are the sums of the others. If that is "
            'chance, set "Totals in the selection" to no.'
        ]
    if margins.suspect is not None:
        return [
            f"The figures in {places[margins.suspect]} are the sums of the others, but were "
            'counted. If they are totals, set "Totals in the selection" to yes.'
        ]
    return []
