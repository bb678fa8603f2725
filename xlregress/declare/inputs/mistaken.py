"""Layouts that would pass for columns of raw values. Naming the columns overrides each guard."""

from collections.abc import Sequence

import numpy as np

from xlregress.data.cells import Range
from xlregress.data.column import Column, ColumnKind
from xlregress.data.groups import read_groups
from xlregress.data.table import Table
from xlregress.data.tokens import folded
from xlregress.declare.inputs.columns import measurements
from xlregress.errors import InputError
from xlregress.stats.arrays import Floats

_FREQUENCY_HEADERS = {"frequency", "frequencies", "freq", "freq.", "count", "counts", "f"}


def group_codes(names: Sequence[str], values: Sequence[Floats]) -> str | None:
    """The column that repeats a few whole numbers beside varied values unlike them.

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
    return bool(
        len(levels) >= 2
        and len(codes) >= 0.8 * len(measured)
        and np.median(repeats) >= 3
        and repeats.min() >= 2
        and not (levels % 1).any()
        and len(np.unique(measured)) > 2 * len(levels)
        and np.isin(measured, levels).mean() < 0.25
    )


def coded_column(table: Table) -> str | None:
    """Which of the table's measurements looks like group codes, if any."""
    columns = measurements(table)
    if len(columns) > 3:
        return None
    try:
        return group_codes([own.name for own in columns], [own.numbers() for own in columns])
    except InputError:  # a bad cell is named when the analysis runs
        return None


def refuse_group_codes(names: Sequence[str], values: Sequence[Floats]) -> None:
    """For columns that nobody chose: stacked data must not pass for samples side by side."""
    name = group_codes(names, values)
    if not name and len(names) == 2:
        pair = zip(names, values, strict=True)
        name = next((own for own, numbers in pair if _is_two_codes(numbers)), None)
    if name:
        raise InputError(
            f"{name} looks like group codes. If it is, choose it as the group. If it is a "
            "measurement, choose the columns by name.",
            field="group",
        )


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


def counted_periods(table: Table) -> str:
    """The name of a column of consecutive years or other periods, or else empty."""
    time = table.time_column()
    return time.name if time and (np.abs(np.diff(time.numbers())) == 1).all() else ""


def frequency_column(table: Table) -> Column | None:
    """A second column that its header calls counts, unless the first one repeats, as groups do."""
    if len(table.columns) < 2:
        return None
    values, counts = table.columns[:2]
    if counts.kind is not ColumnKind.NUMBER or folded(counts.name) not in _FREQUENCY_HEADERS:
        return None
    labels = [label for label in values.labels() if label]
    return counts if len(set(labels)) > len(labels) / 2 else None


def refuse_frequency_table(table: Table) -> None:
    if counts := frequency_column(table):
        raise InputError(
            f"This looks like a frequency table, in which {counts.name} counts each "
            f"{table.columns[0].name}. This analysis needs raw data: list each value as often as "
            "it occurs. If these are raw data, choose the columns by name.",
            field="columns",
        )
