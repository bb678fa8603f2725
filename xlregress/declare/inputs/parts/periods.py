"""Putting rows in time order, and finding the periods that are skipped."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from xlregress.data.column import Column, ColumnKind
from xlregress.data.table import Table
from xlregress.declare.inputs.parts.timeline import LONGEST_CLOSING, Dated
from xlregress.errors import InputError
from xlregress.stats.arrays import Floats, Indexes, Mask

_YEAR, _TRADING_DAYS = 365.25, 252
# From 1927 to 2119, so neither years nor numbers such as 202401.
_DAY_NUMBERS = 10_000, 80_000


def holds_dates(column: Column) -> bool:
    """True also of day numbers under "Date" that have lost their format."""
    if column.kind is ColumnKind.NUMBER and column.name.casefold() == "date":
        days = column.numbers()
        return not ((days < _DAY_NUMBERS[0]) | (days > _DAY_NUMBERS[1])).any()
    return column.kind is ColumnKind.DATE


def date_column(table: Table, excluding: Collection[str]) -> Column | None:
    """Dates in any order, or else numbered periods. Two downloads side by side must line up."""
    dated = [c for c in table.columns if c.name not in excluding and holds_dates(c)]
    if not dated:
        numbered = table.time_column()
        return numbered if numbered and numbered.name not in excluding else None
    for other in dated[1:]:
        if (apart := np.abs(dated[0].numbers() - other.numbers()) > 0).any():
            cells = [column.cell_name(int(apart.argmax())) for column in (dated[0], other)]
            raise InputError(
                f"The dates in {cells[0]} and {cells[1]} differ. Line the two series up by date, "
                "or choose the column of dates that holds for both.",
                field="dates",
            )
    return dated[0]


def in_time_order(dates: Column, values: Floats) -> Indexes:
    """The rows, oldest first, without those that only repeat another. `values` has a row each."""
    days, empty = dates.numbers(), np.asarray(np.isnan(values).all(axis=1))
    if (undated := np.isnan(days) & ~empty).any():
        raise InputError(f"The date in {dates.cell_name(int(undated.argmax()))} is missing.")
    order = np.lexsort((empty, days))[: np.count_nonzero(~np.isnan(days))]
    repeats = np.flatnonzero(np.diff(days[order]) == 0) + 1
    for first, second in zip(order[repeats - 1].tolist(), order[repeats].tolist(), strict=True):
        if not empty[second] and not np.array_equal(values[first], values[second], equal_nan=True):
            raise InputError(
                f"{dates.cell_name(first)} and {dates.cell_name(second)} hold the same date, with "
                "different figures. Keep one row for each date."
            )
    return np.delete(order, repeats)


@dataclass(frozen=True)
class Calendar:
    """`days` are three or more rising day numbers."""

    days: Floats

    @cached_property
    def _usual_step(self) -> float:
        return Dated(self.days).step

    @property
    def _is_daily(self) -> bool:
        return round(self._usual_step) == 1

    @property
    def skips(self) -> Mask:
        """Whether each step is longer than one period."""
        longest = LONGEST_CLOSING if self._is_daily else 1.5 * self._usual_step
        return np.diff(self.days) > longest

    @property
    def periods_a_year(self) -> int:
        step = float(np.diff(self.days)[~self.skips].mean())
        if self._is_daily and step > 1.1:
            return _TRADING_DAYS
        return max(1, round(_YEAR / step))
