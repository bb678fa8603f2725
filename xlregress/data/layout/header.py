"""Finds the rows that head a table, under any titles and above the data."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import compress, islice

import numpy as np

from xlregress.data.layout.grid import Grid
from xlregress.data.strips import Floats, Indices, Mask, is_text, is_value
from xlregress.data.tokens import Sort

_ROWS_EXAMINED = 100
_MOST_TITLE_ROWS = 20
_FIRST_YEAR, _LAST_YEAR = 1900, 2100
_UNIT = re.compile(r"[(\[].*[)\]]|[%$€£].{0,9}|[ckm]m|[km]g|lbs?|in|ft|[Vv]alue")


@dataclass(frozen=True)
class Header:
    """`rows` head the columns, `main` being the one that names them. Data begin at `start`."""

    start: int
    rows: tuple[int, ...] = ()
    main: int | None = None
    in_doubt: bool = False


def one_row_header(row: int, *, in_doubt: bool = False) -> Header:
    return Header(row + 1, (row,), row, in_doubt)


def find_header(grid: Grid, stated: bool | None) -> Header:
    """`stated` is the user's word on whether the first row holds labels."""
    rows = np.flatnonzero(grid.counts)[:_ROWS_EXAMINED]
    if stated is False:
        return Header(int(rows[0]))
    if grid.strips[0].area.headed:
        return one_row_header(0)
    rows = _first_stretch(grid, rows)
    numeric = numeric_columns(grid, rows)
    found = _over_numbers(grid, rows, numeric) if numeric.any() else _over_text(grid, rows)
    if not stated:
        return found
    if found.main is None or (grid.counts[found.main] == 1 and grid.width > 2):
        return one_row_header(found.start)
    return Header(found.start, found.rows, found.main)


def _first_stretch(grid: Grid, rows: Indices) -> Indices:
    """The rows down to the first gap under some data, since other things may lie beyond it."""
    valued = (row for row in rows.tolist() if grid.has_values[row] and not _is_caption(grid, row))
    third = next(islice(valued, 2, None), rows[-1])
    gaps = np.flatnonzero((np.diff(rows) > 1) & (rows[:-1] >= third))
    return rows[: gaps[0] + 1] if gaps.size else rows


def _is_caption(grid: Grid, row: int) -> bool:
    return grid.label(row).endswith(":")


def numeric_columns(grid: Grid, rows: Indices) -> Mask:
    """Which columns hold numbers or dates, allowing for a few rows of headings above them."""
    sorts = grid.sorts[:, rows]
    values, words = is_value(sorts), sorts == Sort.WORD
    count, words_below = values.sum(axis=1), (words & (values.cumsum(axis=1) > 0)).sum(axis=1)
    headings_allowed = np.where(count >= 3, 12, 2)
    numeric: Mask = (count > words_below) & (words.sum(axis=1) <= count + headings_allowed)
    return numeric


def _over_text(grid: Grid, rows: Indices) -> Header:
    """With no numbers to go by, the first full row is the header unless its words come again."""
    wide = rows[grid.counts[rows] >= min(2, grid.counts[rows].max())]
    first = _under_titles(grid, rows) if grid.width == 1 else int(wide[0])
    below = [grid.texts(row) for row in rows[rows > first]]
    repeats = [
        text.casefold() in {row[at].casefold() for row in below}
        for at, text in enumerate(grid.texts(first))
        if text
    ]
    if any(repeats):
        return Header(first, in_doubt=not all(repeats))
    has_categories = any(len(set(column)) < len(column) for column in zip(*below, strict=True))
    return one_row_header(first, in_doubt=not has_categories)


def _under_titles(grid: Grid, rows: Indices) -> int:
    """Over one column of categories, a title is a phrase or stands apart, and a header follows."""
    labels = [grid.label(row).casefold() for row in rows.tolist()]
    once = next((at for at, label in enumerate(labels) if labels.count(label) > 1), 0)
    at = 0
    while at + 1 < once and (not grid.counts[rows[at] + 1] or len(labels[at].split()) > 3):
        if labels[at].endswith(("?", ":")):  # a survey's question is the header itself
            break
        at += 1
    return int(rows[at])


def _heads_categories(grid: Grid, row: int, below: Indices, numeric: Mask) -> bool:
    """Whether a row with "5x" above numbers is a header, since it has no category of its column."""
    if not (grid.sorts[numeric, row] == Sort.NEAR_NUMBER).all():
        return False
    for strip in compress(grid.strips, ~numeric & grid.filled[:, row]):
        uses = Counter(map(str.casefold, strip.texts(below)))
        if uses and min(uses.values()) > 1 and strip.text(row).casefold() not in uses:
            return True
    return False


def _over_numbers(grid: Grid, rows: Indices, numeric: Mask) -> Header:
    rows = _under_preamble(grid, rows, numeric)
    headings: list[int] = []
    in_doubt = False
    for at, row in enumerate(rows.tolist()):
        sorts = grid.sorts[numeric, row]
        named = any(2 * grid.counts[above] > grid.width for above in headings)
        if (named and _numbers_the_columns(grid, row)) or (
            headings and _dates_the_columns(grid, row, rows[at + 1 :], numeric, len(headings))
        ):
            headings.append(row)
        elif is_value(sorts).any():
            # Under a header, numbers head columns only where it leaves some unnamed.
            if named and (grid.filled[0, row] or grid.counts[headings].max() == grid.width):
                break
            if not _numbers_are_headings(grid, row, rows[at + 1 :], numeric):
                in_doubt |= not named and _might_be_headings(grid, row, numeric)
                break
            headings.append(row)
            in_doubt |= not named
        elif _is_heading(grid, row, numeric):
            # Under a header, a labelled row whose only value is a word is data with a typo.
            lone_word = numeric.sum() == 1 and grid.counts[row] == grid.width > 1
            lone_word &= bool(grid.filled[1:, headings].any(axis=1).all())
            if named and (lone_word or not (sorts == Sort.WORD).any()):
                break
            headings.append(row)
        elif not named and _heads_categories(grid, row, rows[at + 1 :], numeric):
            headings.append(row)
            in_doubt = True
        elif named and grid.filled[numeric, row].any():
            break
    if not headings:
        return Header(int(rows[0]), in_doubt=in_doubt)
    found = _arrange(grid, headings, in_doubt)
    # Years that are merged over quarters, say, hold no words and so passed for a title.
    over = found.rows[0] - 1
    if over >= 0 and 1 < is_value(grid.sorts[:, over]).sum() == grid.counts[over]:
        return replace(found, rows=(over, *found.rows))
    return found


def _numbers_the_columns(grid: Grid, row: int) -> bool:
    """The "(1) (2) (3)" of official tables, which would otherwise be negative numbers."""
    texts = list(filter(None, grid.texts(row)))
    return len(texts) > 1 and texts == [f"({at + 1})" for at in range(len(texts))]


def _dates_the_columns(grid: Grid, row: int, below: Indices, numeric: Mask, above: int) -> bool:
    """The year that each column's figures are for. A lone one needs a header of several rows."""
    years = grid.row_values(row)[numeric]
    if len(below) < 3 or len(years) + above < 3 or not are_years(years):
        return False
    under = grid.values(below)[numeric]
    has_label = grid.filled[0, row] and not numeric[0]
    far_off = _are_far_off(years, under)
    return bool(not has_label and (far_off.all() or (far_off.sum() > 1 and len(set(years)) == 1)))


def are_year_headings(grid: Grid, row: int, data: Indices, numeric: Mask) -> bool:
    """Whether a row has only years, one after another, where the rows of `data` have no such."""
    years = grid.row_values(row)[numeric]
    years_run = _is_series(years, 2) and are_years(years) and abs(years[1] - years[0]) <= 10
    return bool(years_run and _are_far_off(years, grid.values(data)[numeric]).all())


def are_years(numbers: Floats) -> bool:
    return all(_FIRST_YEAR <= year <= _LAST_YEAR and year % 1 == 0 for year in numbers.tolist())


def _are_far_off(years: Floats, under: Floats) -> Mask:
    low, high = np.fmin.reduce(under, axis=1), np.fmax.reduce(under, axis=1)
    return np.asarray((years > 5 * high) | (5 * years < low))


def _is_heading(grid: Grid, row: int, numeric: Mask) -> bool:
    """Words above numbers. "NA" is no heading, and nor is one mistyped number."""
    sorts = grid.sorts[numeric, row]
    return not is_value(sorts).any() and ((sorts == Sort.WORD).any() or is_text(sorts).sum() > 1)


def _under_preamble(grid: Grid, rows: Indices, numeric: Mask) -> Indices:
    """Skips title rows that hold a number or a date, such as "Year: 2024", above a full header."""
    valued: list[int] = []
    for row in rows[:_MOST_TITLE_ROWS].tolist():
        if is_value(grid.sorts[numeric, row]).any():
            valued.append(row)
        mostly_text = 2 * is_text(grid.sorts[numeric, row]).sum() > numeric.sum()
        if not (mostly_text and grid.counts[row] > 1 and _is_heading(grid, row, numeric)):
            continue
        set_apart = len(valued) < 3 and not grid.counts[row - 1]
        short = (_is_caption(grid, at) or 2 * grid.counts[at] <= grid.counts[row] for at in valued)
        if valued and (set_apart or all(short)):
            return rows[rows > valued[-1]]
        if grid.counts[row] == grid.width:
            break
    return rows


def _is_series(numbers: Floats, shortest: int) -> bool:
    steps = set(np.diff(numbers).round(9).tolist())
    return len(numbers) >= shortest and len(steps) == 1 and steps != {0}


def _numbers_are_headings(grid: Grid, row: int, below: Indices, numeric: Mask) -> bool:
    """Whether a row with numbers in it, such as "Region, 2019, 2020", heads the rows below."""
    sorts = grid.sorts[:, row]
    valued = is_value(sorts) & numeric
    under = grid.values(below)[valued]
    if np.isnan(under).all(axis=1).any():
        return False
    dates_below = (grid.sorts[valued][:, below] == Sort.DATE).any()
    if (sorts[valued] == Sort.DATE).all() and not dates_below:
        return True
    numbers = grid.row_values(row)[valued]
    words = (sorts[numeric] == Sort.WORD).sum()
    if are_years(numbers):
        low, high = np.nanmin(under, axis=1), np.nanmax(under, axis=1)
        far_off = _are_far_off(numbers, under).all()
        years_below = ((low >= _FIRST_YEAR) & (high <= _LAST_YEAR)).any()
        series = _is_series(numbers, 3) or np.diff(numbers).tolist() in ([1], [-1])
        if far_off or ((series or words) and not years_below):
            return True
    # Samples called 1, 2, 3. Ranks and ratings may start so too, but then such numbers recur.
    is_numbered = len(numbers) > 1 and numbers.tolist() == list(range(1, len(numbers) + 1))
    if is_numbered and len(below) > 2 and np.nanmin(under) > 3 * len(numbers):
        return True
    blank_corner = not grid.filled[0, row] and grid.filled[0, below].all()
    return bool(words > len(numbers) or ((words or blank_corner) and _is_series(numbers, 3)))


def _might_be_headings(grid: Grid, row: int, numeric: Mask) -> bool:
    numbers = grid.row_values(row)[numeric]
    return bool((grid.sorts[numeric, row] == Sort.WORD).any()) or _is_series(numbers, 3)


def _arrange(grid: Grid, headings: list[int], in_doubt: bool) -> Header:
    """The fullest row names the columns. Rows that touch it help; those further up are titles."""
    spanned = np.flatnonzero(grid.counts[headings[0] : headings[-1] + 1]) + headings[0]
    # A row of years stays with the words above it, even across a blank row.
    dated = grid.has_values[spanned[1:]] & (grid.counts[spanned[1:]] <= grid.counts[spanned[:-1]])
    parted = (np.diff(spanned) > 1) & ~dated
    runs = np.split(spanned, np.flatnonzero(parted) + 1)
    run = max(reversed(runs), key=lambda rows: grid.counts[rows].max()).tolist()
    main = max((row for row in run if row in headings), key=lambda row: grid.counts[row])
    rows = [row for row in run if row >= main or grid.counts[row] > 1 or not grid.filled[0, row]]
    if grid.width == 1:  # here a title is as full as a header
        names = [row for row in run if not grid.has_values[row] and not is_unit(grid.label(row))]
        main = max(names, default=main)
    return Header(headings[-1] + 1, tuple(rows), main, in_doubt)


def is_unit(heading: str) -> bool:
    """Whether a heading needs the one above it to mean anything."""
    return _UNIT.fullmatch(heading) is not None
