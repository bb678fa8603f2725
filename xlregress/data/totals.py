"""Rows that sum up the data instead of belonging to it."""

import re
from collections import Counter

import numpy as np

from xlregress.data.grid import Grid
from xlregress.data.strips import Floats, Indices, Mask, is_value
from xlregress.data.tokens import Sort

_SUMMARY = re.compile(
    r"(grand |overall |column |sample )?"
    r"(totals?|sums?|means?|averages?|avg|median|variance|count|s\.?d|st(an)?d?(ard)?\.? ?dev\w*)"
)
# These also name people and things, so their row must bear them out.
_EXTREMES = {"max": np.fmax, "maximum": np.fmax, "min": np.fmin, "minimum": np.fmin}
_TOTAL = re.compile(r"\b(sub-?)?totals?\b")
_MOST_SUMMARY_ROWS = 12


def ends_with_sums(values: Floats) -> bool:
    """Whether each column's last value is the sum of those above it, past what chance explains.

    `values` is indexed by column, then by row. Columns with no last value have no say.
    """
    if values.shape[1] < 4:
        return False
    values = values[~np.isnan(values[:, -1])]
    if not _equal_sums(values[:, :-1], values[:, -1]).all():
        return False
    above, last = np.nan_to_num(values[:, :-1]), values[:, -1]
    terms = np.count_nonzero(above, axis=1)
    telling = (terms >= 3) & ((np.abs(last) >= 20) | (np.abs(last - last.round()) > 1e-6))
    return bool(terms[telling].sum() >= 5)


def _equal_sums(parts: Floats, totals: Floats) -> Mask:
    with np.errstate(over="ignore", invalid="ignore"):
        sums = np.nansum(parts, axis=1)
        equal: Mask = np.abs(sums - totals) <= 1e-12 * np.abs(totals)
    return equal


def _label(grid: Grid, row: int) -> str:
    return grid.label(row).casefold().strip(" .:=*")


def labelled_totals(grid: Grid, rows: Indices) -> list[int]:
    """Rows such as Total or Mean at the foot or the head, and subtotals that add up."""
    sorts = grid.sorts[:, rows]
    first_cells = sorts[grid.filled[:, rows].argmax(axis=0), np.arange(len(rows))]
    labelled = rows[(first_cells == Sort.WORD) & is_value(sorts).any(axis=0)]
    labels = {row: _label(grid, row) for row in labelled.tolist()}
    uses = Counter(labels.values())
    found = _subtotals(grid, rows, labels)
    for row in rows[: -_MOST_SUMMARY_ROWS - 1 : -1].tolist():
        label = labels.get(row, "")
        # "Average" may be one of several ratings, but then it comes up again.
        if (_SUMMARY.fullmatch(label) and uses[label] == 1) or _is_extreme(grid, rows, row, label):
            found.add(row)
        elif row not in found:
            break
    top = labels.get(int(rows[0]), "")
    if top in ("total", "grand total") and uses[top] == 1:
        found.add(int(rows[0]))
    return sorted(found)


def _is_extreme(grid: Grid, rows: Indices, row: int, label: str) -> bool:
    if label not in _EXTREMES or row == rows[0]:
        return False
    own = grid.values(np.array([row]))[:, 0]
    above = [
        at for at in rows[rows < row][-_MOST_SUMMARY_ROWS:] if _SUMMARY.fullmatch(_label(grid, at))
    ]
    extremes = _EXTREMES[label].reduce(grid.values(np.setdiff1d(rows[rows < row], above)), axis=1)
    return bool((extremes == own)[~np.isnan(own)].all())


def _subtotals(grid: Grid, rows: Indices, labels: dict[int, str]) -> set[int]:
    """Rows with "total" in their label that add up their group, or all the groups so far."""
    found: set[int] = set()
    start, misses, earlier = 0, 0, np.zeros((grid.width, 1))
    for row in [row for row, label in labels.items() if "total" in label and _TOTAL.search(label)]:
        end = int(np.searchsorted(rows, row))
        if misses > _MOST_SUMMARY_ROWS:
            break  # here "total" is just a word in the labels
        group, own = grid.values(rows[start:end]), grid.values(np.array([row]))[:, 0]
        so_far = np.hstack([earlier, group])
        adds_up = (_equal_sums(group, own) | _equal_sums(so_far, own)) & (own != 0)
        if 2 * adds_up.sum() >= np.count_nonzero(~np.isnan(own)):
            found.add(row)
            start, earlier = end + 1, np.nansum(so_far, axis=1, keepdims=True)
        else:
            misses += 1
    return found
