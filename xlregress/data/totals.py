"""Rows whose labels say that they sum up the data instead of belonging to it."""

import re
from collections import Counter
from collections.abc import Callable

import numpy as np

from xlregress.data.grid import Grid
from xlregress.data.strips import Floats, Indices, Mask
from xlregress.data.tokens import Sort
from xlregress.data.unlabelled import MOST_SUMMARY_ROWS

_SUMMARY = re.compile(
    r"(grand |overall |column |sample )?"
    r"(totals?|sums?|means?|averages?|avg|median|variance|count|st(an)?d?(ard)?\.? ?dev\w*)"
    r"( values?)?"
)
# These also name people, states and things, so they count only beside other summaries.
_MAYBE_SUMMARY = re.compile(
    r"overall|x.?bar|cv|s|n|s\.?[de]|m(ax|in)(imum)?|range"
    r"|mode|skew(ness)?|kurtosis|percent(age)?|st\w*\.? error"
)
_STATISTICS: dict[str, Callable[..., Floats]] = {
    "mean": np.nanmean,
    "av": np.nanmean,
    "sum": np.nansum,
    "total": np.nansum,
    "max": np.nanmax,
    "min": np.nanmin,
}
_RATING = re.compile(
    r"(very )?(good|poor|bad|high|low|weak|strong)|excellent|fair|superior|outstanding|terrible"
    r"|(above|below)[ -]average"
)
_TOTAL = re.compile(r"\b(sub-?)?totals?\b")
SUMMARY_WORD = re.compile(r"\b(?:totals?|sums?|(?P<mean>means?|averages?|avg|x.?bar))\b")


def names_statistic(name: str) -> bool:
    label = name.casefold().strip(" .:=*")
    return bool(_SUMMARY.fullmatch(label) or _MAYBE_SUMMARY.fullmatch(label))


def _equal_sums(parts: Floats, totals: Floats) -> Mask:
    with np.errstate(over="ignore", invalid="ignore"):
        sums = np.nansum(parts, axis=1)
        equal: Mask = np.abs(sums - totals) <= 1e-12 * np.abs(totals)
    return equal


def _labels(grid: Grid, rows: Indices, columns: Indices) -> dict[int, str]:
    """The words, in these columns, of those rows that also hold numbers."""
    chosen = (grid.sorts[columns, rows] == Sort.WORD) & grid.has_values[rows]
    return {
        row: str(grid.strips[column].cell(row)).casefold().strip(" \xa0.:=*")
        for row, column in zip(rows[chosen].tolist(), columns[chosen].tolist(), strict=True)
    }


def labelled_totals(grid: Grid, rows: Indices) -> list[int]:
    """Rows such as Total or Mean at the foot or the head, and subtotals that add up."""
    labels = _labels(grid, rows, grid.filled.argmax(axis=0)[rows])
    uses = Counter(labels.values())
    # "Average" may be one of several ratings, but then it comes up again.
    unique = {row: label for row, label in labels.items() if uses[label] == 1}
    found = _subtotals(grid, rows, labels)
    found |= _foot(grid, rows, unique, found)
    if unique.get(int(rows[0])) in ("total", "grand total"):
        found.add(int(rows[0]))
    return sorted(found)


def _foot(grid: Grid, rows: Indices, leading: dict[int, str], subtotals: set[int]) -> set[int]:
    """Summaries near the bottom, from the first that its figures or its place bear out.

    A label to the right of the figures counts too, but only the figures can bear it out.
    """
    foot = rows[-MOST_SUMMARY_ROWS:]
    last = foot.tolist()
    ends = grid.width - 1 - grid.filled[::-1, foot].argmax(axis=0)
    in_margin = ~grid.filled[ends, rows[0]]  # not a column of ratings, say
    trailing = _labels(grid, foot[in_margin], ends[in_margin])
    labels = {row: leading.get(row) or trailing.get(row, "") for row in last}
    sure = {row for row in last if _SUMMARY.fullmatch(labels[row])}
    named = sure | {row for row in last if _MAYBE_SUMMARY.fullmatch(labels[row])}
    if not sure and len(named) < 2:
        return set()
    if 2 * sum(bool(_RATING.fullmatch(label)) for label in labels.values()) >= len(rows):
        sure = {row for row in sure if labels[row] != "average"}  # it is one of the ratings
    for at, row in enumerate(last):
        set_apart = not grid.counts[row - 1]
        at_edge = (
            (row in sure or set_apart) and row in leading and set(last[at:]) <= named | subtotals
        )
        if at_edge or (row in named and _summarizes(grid, rows[rows < row], row, labels[row])):
            return named.intersection(last[at:])
    return set()


def _summarizes(grid: Grid, above: Indices, row: int, label: str) -> bool:
    word = next((word for word in _STATISTICS if word in label), None)
    if word is None or len(above) < 3:
        return False
    data, own = grid.values(above), grid.row_values(row)
    shown = ~np.isnan(own) & ~np.isnan(data).all(axis=1)
    agree = np.isclose(_STATISTICS[word](data[shown], axis=1), own[shown], rtol=1e-3, atol=0)
    return bool(2 * agree.sum() > shown.sum())


def _subtotals(grid: Grid, rows: Indices, labels: dict[int, str]) -> set[int]:
    """Rows with "total" in their label that add up their group, or all the groups so far."""
    found: set[int] = set()
    start, misses, earlier = 0, 0, np.zeros((grid.width, 1))
    for row in [row for row, label in labels.items() if "total" in label and _TOTAL.search(label)]:
        end = int(np.searchsorted(rows, row))
        if misses > MOST_SUMMARY_ROWS:
            break  # here "total" is just a word in the labels
        group, own = grid.values(rows[start:end]), grid.row_values(row)
        so_far = np.hstack([earlier, group])
        adds_up = (_equal_sums(group, own) | _equal_sums(so_far, own)) & (own != 0)
        if 2 * adds_up.sum() >= np.count_nonzero(~np.isnan(own)):
            found.add(row)
            start, earlier = end + 1, np.nansum(so_far, axis=1, keepdims=True)
        else:
            misses += 1
    return found
