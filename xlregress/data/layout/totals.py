"""Rows whose labels say that they sum up the data instead of belonging to it."""

import re
from collections import Counter
from collections.abc import Callable

import numpy as np

from xlregress.data.layout.grid import Grid
from xlregress.data.strips import Floats, Indices, Mask
from xlregress.data.summary_words import (
    GRAND_TOTALS,
    MAYBE_SUMMARY,
    SUMMARY,
    SUMMARY_WORD,
    TRANSLATED,
    names_statistic,
)
from xlregress.data.tokens import Sort
from xlregress.data.unlabelled import MOST_SUMMARY_ROWS, shows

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
    if not _mentions_summaries(grid, rows):
        return []
    if grid.width == 1:  # the labels of a table, selected without its figures
        upward = (grid.label(row).casefold().strip(" :") for row in rows[::-1].tolist())
        is_total = (last := next(upward)) in GRAND_TOTALS and last not in upward
        return [int(rows[-1])] if is_total and not grid.has_values.any() else []
    labels = _labels(grid, rows, grid.filled.argmax(axis=0)[rows])
    uses = Counter(labels.values())
    # "Average" may be one of several ratings, but then it comes up again.
    unique = {row: label for row, label in labels.items() if uses[label] == 1}
    found = _subtotals(grid, rows, labels)
    found |= _foot(grid, rows, unique, found)
    first = int(rows[0])
    if (label := unique.get(first)) in GRAND_TOTALS:
        others = rows[~np.isin(rows, [first, *found])]
        found |= set() if _is_data(grid, others, first, label) else {first}
    return sorted(found)


def kept_despite_label(grid: Grid, rows: Indices) -> list[int]:
    """The first or last row of the data, if it alone is called Total or the like."""
    edges = np.unique(rows[[0, -1]])
    labels = _labels(grid, edges, grid.filled[:, edges].argmax(axis=0))
    return [
        row
        for row, label in labels.items()
        if SUMMARY.fullmatch(label)
        and len(rows) > 1
        and not (label == "average" and _are_ratings(grid, rows))
        and sum(grid.label(at) == grid.label(row) for at in rows.tolist()) == 1
    ]


def _mentions_summaries(grid: Grid, rows: Indices) -> bool:
    """A quick look, which spares a long table the reading of every label."""
    words = grid.sorts == Sort.WORD.value
    foot = rows[-MOST_SUMMARY_ROWS:]
    for strip, is_word in zip(grid.strips, words, strict=True):
        if not is_word.any():
            continue
        labels = map(str.casefold, strip.texts(foot[is_word[foot]]))
        if any(
            names_statistic(label) or SUMMARY_WORD.search(label) or label.strip(" :") in TRANSLATED
            for label in labels
        ):
            return True
        if "total" in "".join(map(str, strip.cells(rows[is_word[rows]]))).lower():
            return True
    return False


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
    sure = {row for row in last if SUMMARY.fullmatch(labels[row])}
    sure |= {  # "Class average", but not "Total Recall"
        row
        for row in last
        if SUMMARY_WORD.search(labels[row])
        and not _RATING.fullmatch(labels[row])
        and _summarizes(grid, rows[rows < row], row, labels[row])
    }
    translated = {row: TRANSLATED[labels[row]] for row in last if labels[row] in TRANSLATED}
    above = rows[rows < min(translated, default=0)]
    sure |= {row for row, word in translated.items() if _summarizes(grid, above, row, word)}
    if _are_ratings(grid, rows):  # then only a mean with decimals is no rating
        sure = {
            row
            for row in sure
            if labels[row] != "average"
            or (
                (grid.row_values(row) % 1 > 0).any()
                and _summarizes(grid, rows[rows < row], row, "mean")
            )
        }
    named = sure | {row for row in last if MAYBE_SUMMARY.fullmatch(labels[row])}
    if not sure and (len(named) < 2 or {labels[row] for row in named} == {"n", "s"}):  # regions
        return set()
    for at, row in enumerate(last):
        set_apart = not grid.counts[row - 1]
        at_edge = (
            (row in sure or set_apart) and row in leading and set(last[at:]) <= named | subtotals
        )
        if at_edge and row == last[-1] and not set_apart and not subtotals:
            at_edge = not _is_data(grid, rows[:-1], row, labels[row])
        if at_edge or (row in named and _summarizes(grid, rows[rows < row], row, labels[row])):
            return named.intersection(last[at:])
    return set()


def _are_ratings(grid: Grid, rows: Indices) -> bool:
    """Whether Average would be one more label like the others."""
    labels = [grid.label(row).casefold() for row in rows[-MOST_SUMMARY_ROWS:].tolist()]
    return 2 * sum(bool(_RATING.fullmatch(label)) for label in labels) >= len(labels)


def _is_data(grid: Grid, others: Indices, row: int, label: str) -> bool:
    """Whether a row called Total or Average has figures that no such summary could have.

    A total of rates is a weighted mean, so it lies near the middle of its column.
    """
    word = SUMMARY_WORD.search(label)
    data, own = grid.values(others), grid.row_values(row)
    shown = ~np.isnan(own) & ((~np.isnan(data)).sum(axis=1) > 1)
    # A summary has no rank, region or date of its own.
    has_gaps = (grid.filled[:, others].all(axis=1) & ~grid.filled[:, row]).any()
    if word is None or label != word[0] or has_gaps or not shown.any():
        return False
    data, own = data[shown], own[shown]
    sums, low, high = np.nansum(data, axis=1), np.nanmin(data, axis=1), np.nanmax(data, axis=1)
    is_near_sum = np.abs(own - sums) <= 0.05 * np.nansum(np.abs(data), axis=1)
    if not word["mean"] and (is_near_sum | ((own > high) & (own >= 0.6 * sums))).any():
        return False
    reach = np.nanstd(data, axis=1) * (1 if word["mean"] else 0.5)
    is_central = np.abs(own - np.nanmean(data, axis=1)) <= reach
    return bool(
        2 * is_central.sum() < len(own) or 2 * ((own < low) | (own > high)).sum() >= len(own)
    )


def _summarizes(grid: Grid, above: Indices, row: int, label: str) -> bool:
    word = next((word for word in _STATISTICS if word in label), None)
    if word is None or len(above) < 3:
        return False
    data, own = grid.values(above), grid.row_values(row)
    shown = ~np.isnan(own) & ~np.isnan(data).all(axis=1)
    statistic = _STATISTICS[word](data[shown], axis=1)
    agree = np.isclose(statistic, own[shown], rtol=1e-3, atol=0) | shows(own[shown], statistic)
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
