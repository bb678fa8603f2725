"""What every renderer does with a table: name its columns, cut it short, split it if too wide."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Self

import numpy as np
from numpy.typing import NDArray

from xlregress.report.blocks import Block, ResultTable, Summary
from xlregress.report.display import ShownColumn, shows_significance
from xlregress.report.formats import Kind
from xlregress.report.wording import printable

_MOST_ROWS_WHOLE = 2000  # a longer table grows with the data, whether or not it says so


def row_count(table: ResultTable) -> int:
    return len(table.columns[0].values)


def may_be_cut(table: ResultTable) -> bool:
    return table.essential is not None or row_count(table) > _MOST_ROWS_WHOLE


def has_p_values(block: Block) -> bool:
    if isinstance(block, Summary):
        return any(figure.format.kind is Kind.P_VALUE for s in block.stacks for figure in s)
    return isinstance(block, ResultTable) and any(map(shows_significance, block.columns))


def distinct(names: Iterable[str]) -> list[str]:
    """The names, with a number after any that has come before."""
    keys: dict[str, None] = {}
    for name in names:
        key, copy = name, 1
        while key in keys:
            copy += 1
            key = f"{name} ({copy})"
        keys[key] = None
    return list(keys)


def column_keys(table: ResultTable) -> list[str]:
    """A name for each column: its heading, after its spanner if the heading repeats."""
    uses = Counter(column.heading for column in table.columns)
    return distinct(
        f"{column.spanner} {column.heading}".strip() if uses[column.heading] > 1 else column.heading
        for column in table.columns
    )


def _cut(table: ResultTable, limit: int, advice: str) -> tuple[NDArray[np.intp], list[str]]:
    """The rows to show, and a note if that is not all of them."""
    count = row_count(table)
    if count <= limit or not may_be_cut(table):
        return np.arange(count), []
    essential = (
        np.zeros(count, bool) if table.essential is None else np.array(table.essential, bool)
    )
    urgency = essential.astype(np.int8)
    urgency[-1] += 2 * table.has_total
    rows = np.sort(np.argsort(-urgency, kind="stable")[:limit])
    kept, notable = int(essential[rows].sum()), int(essential.sum())
    if kept < notable:
        which = f"the first of the {notable:,} that stand out"
    elif not notable:
        which = "the first ones"
    elif notable > 1 and essential[-notable:].all():
        which = f"the first ones, and the last {notable:,}"
    else:
        which = "the first ones, and all that stand out"
    return rows, [f"Showing {limit:,} of {count:,} rows: {which}. {advice}"]


@dataclass(frozen=True)
class ShownTable:
    title: str
    columns: Sequence[ShownColumn]
    rows: NDArray[np.intp]
    footnotes: Sequence[str]
    has_total: bool
    per_row: bool
    triangular: bool

    @classmethod
    def of(cls, table: ResultTable, limit: int, advice: str) -> Self:
        """A per-row table is cut to `limit` rows; `advice` says where to find the rest."""
        per_row = table.essential is not None
        rows, notes = _cut(table, limit, advice)
        columns = [ShownColumn(column, per_row) for column in table.columns]
        footnotes = [printable(note) for note in (*notes, *table.footnotes)]
        title = printable(table.title)
        return cls(title, columns, rows, footnotes, table.has_total, per_row, table.triangular)

    def spanners(self) -> Iterator[tuple[str, range]]:
        """Each run of columns that share a spanner, or that have none."""
        start = 0
        for spanner, run in groupby(column.spanner for column in self.columns):
            stop = start + len(list(run))
            yield spanner, range(start, stop)
            start = stop

    def panels(self, widths: Sequence[int], room: int) -> list[Self]:
        """The table in even parts that each fit `room`. Every part repeats the first column."""
        room -= widths[0]
        groups = self._groups(widths, room)
        fewest = _packed(groups, widths, room)
        evener = (_packed(groups, widths, less) for less in range(room))
        parts = next((parts for parts in evener if len(parts) == len(fewest)), fewest)
        return [
            replace(
                self,
                title=self.title if part is parts[0] else f"{self.title} (continued)",
                columns=[self.columns[at] for at in (0, *part)],
                rows=self.rows[part[0] - 1 :] if self.triangular else self.rows,
                footnotes=self.footnotes if part is parts[-1] else (),
            )
            for part in parts
        ]

    def _groups(self, widths: Sequence[int], room: int) -> list[list[int]]:
        """Columns that belong together: those under a spanner, with the estimate before them."""
        groups: list[list[int]] = []
        for spanner, run in self.spanners():
            group = [at for at in run if at]
            if spanner and groups and len(groups[-1]) == 1:
                group = groups.pop() + group
            together = spanner and group and sum(widths[at] for at in group) <= room
            groups += [group] if together else [[at] for at in group]
        return groups


def _packed(groups: Sequence[list[int]], widths: Sequence[int], room: int) -> list[list[int]]:
    parts: list[list[int]] = [[]]
    for group in groups:
        if parts[-1] and sum(widths[at] for at in parts[-1] + group) > room:
            parts.append([])
        parts[-1] += group
    return parts
