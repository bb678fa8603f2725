"""Named columns of equal length, and what was noticed in reading them."""

from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches
from typing import ClassVar

import numpy as np

from xlregress.data.addresses import row_list
from xlregress.data.column import Column, ColumnKind
from xlregress.data.dates import PERIODS
from xlregress.data.strips import Indices, Mask
from xlregress.data.tokens import folded
from xlregress.errors import InputError

_MOST_NAMES_LISTED = 20
_ROWS_SAMPLED = 1000


@dataclass(frozen=True, eq=False)
class Table:
    """`row_numbers` are sheet rows. `notes` are sentences for the report."""

    columns: tuple[Column, ...]
    row_numbers: Indices
    source: str
    notes: tuple[str, ...]
    has_header: bool
    header_in_doubt: bool
    line: ClassVar[str] = "row"

    @property
    def row_count(self) -> int:
        return len(self.row_numbers)

    def places(self, rows: Indices | Mask) -> str:
        """Where these rows are on the sheet, for a note."""
        return row_list(self.row_numbers[rows].tolist())

    def find(self, key: str) -> Column | None:
        """By header, then by header whatever its case and spacing, then by letter."""
        found = self._matches(key)
        return found[0] if len(found) == 1 else None

    def column(self, key: str) -> Column:
        found = self._matches(key)
        if len(found) == 1:
            return found[0]
        if found:
            choices = " or ".join(f'"{column.name}"' for column in found[:_MOST_NAMES_LISTED])
            raise InputError(f'More than one column is called "{key}". Choose {choices}.')
        names = {folded(column.name): column.name for column in self.columns}
        nearest = get_close_matches(folded(key), names, n=1)
        hint = f' Did you mean "{names[nearest[0]]}"?' if nearest else ""
        listed = ", ".join(column.name for column in self.columns[:_MOST_NAMES_LISTED])
        more = " and more" if len(self.columns) > _MOST_NAMES_LISTED else ""
        raise InputError(f'There is no column "{key}".{hint} The columns are {listed}{more}.')

    def _matches(self, key: str) -> list[Column]:
        plain = folded(key)
        return (
            [column for column in self.columns if column.name == key]
            or [column for column in self.columns if folded(column.name) == plain]
            or [column for column in self.columns if plain in map(folded, column.other_names)]
            or [column for column in self.columns if column.letter.lower() == plain]
        )

    def edge_notes(self, used: Collection[str]) -> tuple[str, ...]:
        """What to say of total columns when the columns called `used` were taken by default."""
        left_out = [own.name for own in self.columns if own.is_summary and own.name not in used]
        notes = [
            f"{own.name} is the sum of {', '.join(own.sum_of)} in every row. "
            "If it is a total, leave it out."
            for own in self.columns
            if own.sum_of and {own.name, *own.sum_of} <= set(used)
        ]
        if left_out:
            notes.append(f"Left out as a summary of other columns: {', '.join(left_out)}.")
        return tuple(notes)

    def label_column(self, excluding: Collection[str] = ()) -> Column | None:
        """The column that names the rows: distinct text, or else a leading id or date."""
        for column in self.columns:
            if column.name not in excluding and column.kind is ColumnKind.TEXT:
                labels = column.strip.texts(column.positions[:_ROWS_SAMPLED])
                if len(set(labels) - {""}) >= 0.75 * len(labels):
                    return column
        first = self.columns[0]
        names_rows = first.is_identifier or first.kind is ColumnKind.DATE
        return first if names_rows and first.name not in excluding else None

    def time_column(self) -> Column | None:
        """A column of dates, or of numbered years or other periods, that only rise or only fall."""
        for column in self.columns:
            if column.kind is not ColumnKind.DATE and folded(column.name) not in PERIODS:
                continue
            try:
                days = column.numbers()
            except InputError:
                continue
            steps = np.diff(days[~np.isnan(days)])
            if steps.size and ((steps > 0).all() or (steps < 0).all()):
                return column
        return None
