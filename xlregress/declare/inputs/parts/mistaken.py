"""Layouts that would pass for columns of raw values. Naming the columns overrides each guard."""

import re
from collections.abc import Sequence

import numpy as np

from xlregress.data.cells import Range
from xlregress.data.column import Column, ColumnKind
from xlregress.data.groups import read_groups
from xlregress.data.table import Table
from xlregress.data.tokens import folded
from xlregress.data.turned import OPTION, may_run_along_rows
from xlregress.declare.inputs.parts.columns import (
    are_fellows,
    is_headed_as_rows,
    is_mostly_filled,
    measurements,
    numbers_rows,
    repeats,
    stem,
)
from xlregress.errors import InputError
from xlregress.stats.arrays import Floats

FREQUENCY_HEADER = re.compile(r"(freq\.?|frequency|frequencies|counts?|tally)(,? \(?f\)?)?|f")
GROUP_HEADERS = {"group", "treatment", "condition", "category", "type", "factor", "code"}
_FIGURE_HEADERS = (
    r"(sample)?(mean|average|avg|xbar)",
    r"(sample)?(sd?|std?(dev)?|standarddeviation)",
    r"n|count|(sample)?size",
)
MOST_BY_CHANCE = 5  # ratings or ranks may well read 1, 2, 3 down a short column


def group_codes(names: Sequence[str], values: Sequence[Floats]) -> str | None:
    """The column that repeats a few numbers beside varied values unlike them.

    There may be one column of values and up to two of codes, as for stacked blocks.
    """
    if len(values) not in (2, 3):
        return None
    filled = [own[~np.isnan(own)] for own in values]
    for at, measured in enumerate(filled):
        rest = [other for other in range(len(filled)) if other != at]
        if all(_are_codes(filled[other], measured) for other in rest):
            return names[rest[0]]
    return None


def _are_codes(codes: Floats, measured: Floats) -> bool:
    levels, repeats = np.unique(codes, return_counts=True)
    is_sorted = (np.diff(codes) >= 0).all()
    return bool(
        len(levels) >= 2
        and len(codes) >= 0.8 * len(measured)
        and (repeats.min() >= 2 or (is_sorted and np.median(repeats) >= 3))
        and (repeats.min() == repeats.max() or not (levels % 1).any())
        and len(np.unique(measured)) > min(2 * len(levels), 0.6 * len(codes))
        and np.isin(measured, levels).mean() < 0.25
    )


def coded_column(table: Table) -> str | None:
    """Which of the table's measurements looks like group codes, if any."""
    columns = measurements(table)
    for column in columns:  # Treatment may also stand beside Control
        if folded(column.name) in GROUP_HEADERS - {"treatment"} and repeats(column):
            return column.name
    if len(columns) > 3:
        return None
    try:
        return group_codes([own.name for own in columns], [own.numbers() for own in columns])
    except InputError:  # a bad cell is named when the analysis runs
        return None


def refuse_mistaken(table: Table, columns: Sequence[Column]) -> None:
    """For columns that nobody chose, before they are compared as samples side by side."""
    refuse_figures(table)
    if may_run_along_rows(table):
        raise InputError(
            f'The samples could be the rows or the columns. Say which with "{OPTION}".',
            field="data_in",
        )
    if counts := frequency_column(table):
        raise InputError(
            f"This looks like a frequency table, in which {counts.name} counts each "
            f"{table.columns[0].name}. If these are two samples, choose the columns by name.",
            field="columns",
        )
    if counter := _doubtful_counter(table, columns):
        raise InputError(
            f"The numbers in {counter.name} could be a sample or row numbers. Choose the columns "
            "by name.",
            field="columns",
        )
    name = coded_column(table)
    if not name and len(columns) == 2:
        name = next((own.name for own in columns if _is_two_codes(own.numbers())), None)
    if name:
        raise InputError(
            f"{name} looks like group codes. If it is, choose it as the group. If it is a "
            "measurement, choose the columns by name.",
            field="group",
        )


def holds_figures(table: Table) -> bool:
    """Whether a small table's rows, or its columns, are a mean, a standard deviation and a size."""
    if table.row_count > 2 * len(_FIGURE_HEADERS):
        return False
    lines = table.columns[0].labels(), [column.name for column in table.columns]
    return any(None not in figure_places(names) for names in lines)


def figure_places(names: Sequence[str]) -> list[int | None]:
    """Which of the names is the mean's, the standard deviation's and the size's."""
    plain = [re.sub(r"[\W_]", "", folded(name)) for name in names]
    return [
        next((at for at, name in enumerate(plain) if re.fullmatch(pattern, name)), None)
        for pattern in _FIGURE_HEADERS
    ]


def refuse_figures(table: Table) -> None:
    if holds_figures(table):
        raise InputError(
            "The table holds means, standard deviations and sizes, not raw data. Enter them as "
            "summary figures. If they are raw data, choose the columns by name."
        )


def is_mistakable(table: Table) -> bool:
    """Whether a dialog should leave the columns unchosen, so that the guards have their say."""
    counter = _doubtful_counter(table, measurements(table))
    return bool(
        counter or may_run_along_rows(table) or frequency_column(table) or holds_figures(table)
    )


def _doubtful_counter(table: Table, samples: Sequence[Column]) -> Column | None:
    """A short 1, 2, 3 that was passed over, beside numbers of much the same size."""
    first = table.columns[0]
    if table.row_count > MOST_BY_CHANCE or not samples or not numbers_rows(first, table):
        return None
    is_corner = table.has_header and not first.other_names
    if first in samples or is_headed_as_rows(first) or is_corner or are_fellows(samples):
        return None
    is_near = any((own.strip.values[own.positions] <= 3 * table.row_count).any() for own in samples)
    return first if is_near else None


def _is_two_codes(values: Floats) -> bool:
    return bool(np.isin(values, (0, 1, 2)).all() and len(np.unique(values)) == 2)


def read_uncoded_groups(data: Range) -> tuple[tuple[str, ...], tuple[Floats, ...]]:
    """A worksheet function's samples, side by side."""
    names, values = read_groups(data)
    if len(data) == 1 and (name := group_codes(names, values)):
        raise InputError(
            f"{name} looks like group codes. If it is, give each group a column of its own, or "
            "use the function's groups argument if it has one. If it is a measurement, give the "
            "columns as a union, such as (A1:A20,B1:B20)."
        )
    return names, values


def comparable(table: Table, fewest: int = 0) -> list[Column]:
    """The measurements, without a column of consecutive years or other periods."""
    time = table.time_column()
    is_counted = time and (np.abs(np.diff(time.numbers())) == 1).all()
    return measurements(table, [time.name] if time and is_counted else [], fewest)


def frequency_column(table: Table) -> Column | None:
    """A second column that its header calls counts, unless the first holds groups, ids or times."""
    if len(table.columns) < 2:
        return None
    values, counts = table.columns[:2]
    if counts.kind is not ColumnKind.NUMBER or not FREQUENCY_HEADER.fullmatch(folded(counts.name)):
        return None
    is_lettered = folded(counts.name) == "f" and stem(values) == ""  # as in E, F, G
    if is_lettered or values.kind is ColumnKind.DATE or repeats(values):
        return None
    return None if folded(counts.name).startswith("count") and is_headed_as_rows(values) else counts


def tally_column(table: Table, used: Sequence[Column]) -> Column | None:
    """A column called Count or the like, in a table with one row for each mix of categories."""
    named = [own for own in table.columns if FREQUENCY_HEADER.fullmatch(folded(own.name))]
    if len(named) != 1 or named[0] in used or named[0].kind is not ColumnKind.NUMBER:
        return None
    others = [own for own in table.columns if own is not named[0] and is_mostly_filled(own)]
    if stem(named[0]) in map(stem, others) and stem(named[0]) is not None:  # as in E, F, G
        return None
    labels = [list(map(folded, own.labels())) for own in others]
    are_categories = all(
        len(set(texts)) < table.row_count if own.kind is ColumnKind.TEXT else repeats(own)
        for own, texts in zip(others, labels, strict=True)
    )
    # Numbers can repeat by chance, so nothing but the columns in use may tell their rows apart.
    if any(own.kind is ColumnKind.NUMBER for own in used) and not set(others) <= set(used):
        return None
    is_tallied = are_categories and len(set(zip(*labels, strict=True))) == table.row_count
    return named[0] if is_tallied else None


def counts_values(counts: Column, values: Column) -> bool:
    """Whether there is no doubt of it. A count of birds is a measurement."""
    if folded(counts.name).startswith("count") or is_headed_as_rows(values):
        return False
    steps = np.diff(values.strip.values[values.positions])
    return bool((steps > 0).all() or (steps < 0).all())
