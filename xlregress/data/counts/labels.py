"""Numbers that label a table of counts, such as 1, 2, 3 or years."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from xlregress.data.column import Column, ColumnKind
from xlregress.data.dates import PERIODS
from xlregress.data.layout import FoundTable
from xlregress.data.layout.header import are_years
from xlregress.data.strips import Floats, is_filled, is_text, is_value
from xlregress.data.tokens import Sort, folded
from xlregress.errors import InputError

_VARIABLE = re.compile(
    rf"x|k|{'|'.join(PERIODS)}|hour|age|dose|rating|score|stars?|rank|grade|level"
    r"|class|group|category|code|size|shift|face|digit|outcome|value|children|(number|no\.?) of .*"
)
_COUNTS = re.compile(r"(observed|expected|actual)\b.*|counts?|freq(uency)?|f?[oe]|n|yes|no")


def _steps_by_one(numbers: Floats) -> bool:
    return len(numbers) > 1 and set(np.diff(numbers).tolist()) in ({1}, {-1})


def _counts_off(numbers: Floats) -> bool:
    return _steps_by_one(numbers) and numbers.min() in (0, 1)


def _run_of_years(numbers: Floats) -> bool:
    steps = np.diff(numbers)
    in_order = ((steps > 0) & (steps <= 10)).all() or (steps == -1).all()
    return bool(steps.size and in_order and are_years(numbers))


def heading_row(table: FoundTable) -> int | None:
    """The position of the row that names the columns, if one does."""
    at = table.head.main if table.has_header else int(table.columns[0].positions[0])
    if at is None or not table.is_header_guessed or len(table.columns) < 2:
        return table.head.main
    first = table.columns[0]
    sorts = np.array([column.strip.sorts[at] for column in table.columns])
    if not is_value(sorts[1:]).any() or is_text(sorts[1:]).any():
        return table.head.main
    numbers = np.array([column.strip.values[at] for column in table.columns])[is_value(sorts)]
    has_blank_corner = sorts[0] == Sort.BLANK and is_filled(sorts[1:-1]).all()
    in_order = (np.diff(numbers) > 0).all()
    if has_blank_corner and (first.kind is ColumnKind.TEXT or in_order):
        return at
    if (sorts == Sort.DATE).any() or _run_of_years(numbers):
        return table.head.main
    corner = folded(first.strip.text(at)) if sorts[0] == Sort.WORD else ""
    is_variable = _VARIABLE.fullmatch(corner) and len(corner) > 1
    if (_counts_off(numbers) and len(numbers) > 3) or (in_order and is_variable):
        return at
    if corner and _counts_off(numbers) and table.row_count > 2:
        raise InputError(
            f"The numbers beside {first.strip.cell_name(at, first.name)} could be labels or "
            "counts. If they are labels, clear that cell. If counts, put headings above them."
        )
    is_unlike_years = numbers.min() < 1900
    return table.head.main if is_unlike_years else None


def names_rows(columns: Sequence[Column], headings: Sequence[str], fewest: int) -> bool:
    """Whether the first column holds labels. `fewest` columns of counts must remain."""
    first, heading = columns[0], folded(headings[0])
    if first.kind is not ColumnKind.NUMBER:
        return True
    if len(columns) <= fewest or _COUNTS.fullmatch(heading):
        return False
    sorts = first.strip.sorts[first.positions]
    numbers = first.strip.values[first.positions][is_value(sorts)]
    in_order = bool((np.diff(numbers) > 0).all() or (np.diff(numbers) < 0).all())
    if in_order and (sorts == Sort.WORD).any():  # 0, 1, 2, "3 or more"; or 1, 2, "Total"
        return True
    if not any(headings):
        return _run_of_years(numbers) or (_counts_off(numbers) and len(numbers) > 3)
    if not heading or (in_order and _VARIABLE.fullmatch(heading)) or _run_of_years(numbers):
        return True
    if _steps_by_one(numbers) and len(numbers) > (2 if _counts_off(numbers) else 3):
        return True
    is_even = len(numbers) > 3 and len(set(np.diff(numbers).tolist())) == 1 and in_order
    if is_even or _counts_off(numbers):
        raise InputError(
            f"The numbers under {first.name} could be labels or counts. Choose the columns of "
            "counts, or select the counts alone.",
            field="columns",
        )
    return False


def with_every_row(table: FoundTable, heading: int | None) -> list[Column]:
    """The columns with all that may be counts, whatever the general rules made of it."""
    rows = np.union1d(table.columns[0].positions, table.summaries)
    if heading is not None:
        rows = rows[rows != heading]
    elif table.head.main is not None:
        rows = np.union1d(rows, [table.head.main])
    columns = [replace(column, positions=rows) for column in table.columns]
    if heading == table.head.main:
        return columns
    return [
        replace(
            column, name=("" if heading is None else column.strip.text(heading)) or column.letter
        )
        for column in columns
    ]
