"""Columns at a table's edge that sum up, row by row, the columns beside them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from xlregress.data.column import Column, ColumnKind
from xlregress.data.strips import Floats
from xlregress.data.summary_words import SUMMARY_WORD, names_statistic
from xlregress.data.unlabelled import shows

_ROWS_SAMPLED = 200
_COLUMNS_TRIED = 8
# In fewer rows a column lies between two others, or equals their sum, by chance.
_CONVINCING_ROWS = 8
_FEWEST_ROWS = 3


def with_summaries(columns: Sequence[Column]) -> tuple[Column, ...]:
    numeric = [column for column in columns if column.kind is ColumnKind.NUMBER]
    if len(numeric) < 3:
        return tuple(columns)
    values = np.array([own.strip.values[own.positions[:_ROWS_SAMPLED]] for own in numeric])
    marked: dict[Column, Column] = {}
    for at in range(max(2, len(numeric) - _COLUMNS_TRIED), len(numeric)):
        column = numeric[at]
        if marked and names_statistic(column.name):
            marked[column] = replace(column, is_summary=True)
        elif at == len(numeric) - 1 or SUMMARY_WORD.search(column.name.casefold()):
            others = [place for place in range(at - 1, -1, -1) if numeric[place] not in marked]
            marked |= _judged(column, values[at], [numeric[i] for i in others], values[others])
    for at in (0, 1):  # the first may be a year or an id
        if not marked and SUMMARY_WORD.search(numeric[at].name.casefold()):
            marked = _judged(numeric[at], values[at], numeric[at + 1 :], values[at + 1 :])
    return tuple(marked.get(column, column) for column in columns)


def _judged(
    column: Column, own: Floats, beside: Sequence[Column], parts: Floats
) -> dict[Column, Column]:
    """`beside` and their `parts` run from the nearest outward. Any run of them may be summed."""
    present = ~np.isnan(own)
    own, parts = own[present], parts[:, present]
    sums = np.nancumsum(parts, axis=0)
    if word := SUMMARY_WORD.search(column.name.casefold()):
        if word["mean"]:
            agree = shows(own, sums / np.maximum(np.cumsum(~np.isnan(parts), axis=0), 1))
        else:
            # A published total misses the sum of its rounded parts by a unit or two.
            agree = shows(own, sums) | (np.abs(own - sums) <= np.minimum(2, 1e-3 * np.abs(own)))
        # A total that was typed can be wrong in a row or two.
        fits = 3 * (agree & (own != 0)).sum(axis=1) > 2 * np.count_nonzero(own)
        is_weighted = word["mean"] and names_statistic(column.name) and _lies_between(own, parts)
        return {column: replace(column, is_summary=True)} if fits[1:].any() or is_weighted else {}
    exact = np.flatnonzero(np.isclose(own, sums, rtol=1e-12, atol=0).all(axis=1))
    if len(np.unique(own)) < _FEWEST_ROWS or not exact.size or exact[0] == 0:
        return {}
    names = tuple(part.name for part in beside[: int(exact[0]) + 1])[::-1]
    return {column: replace(column, sum_of=names)}


def _lies_between(own: Floats, parts: Floats) -> bool:
    """As a weighted mean does, and without being merely the middle one of three levels."""
    low, high = np.fmin.reduce(parts), np.fmax.reduce(parts)
    is_ordered = len(parts) == 2 and len(set((parts[0] < parts[1]).tolist())) == 1
    inside = ((low <= own) & (own <= high)).all()
    follows = len(own) >= _CONVINCING_ROWS and own.std() > 0 and (low + high).std() > 0
    return bool(inside and follows and not is_ordered and np.corrcoef(own, low + high)[0, 1] > 0.8)
