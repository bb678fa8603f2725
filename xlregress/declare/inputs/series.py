"""One measurement at evenly spaced times."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, NoReturn, Self

import numpy as np

from xlregress.data.column import Column
from xlregress.data.rows import Rows, complete_rows
from xlregress.data.table import Table
from xlregress.data.turned import OPTION
from xlregress.declare.fields import OneColumn, blaming
from xlregress.declare.inputs.parts.columns import chosen, measurements
from xlregress.declare.inputs.parts.season_grid import SeasonGrid, season_grid
from xlregress.declare.inputs.parts.timeline import Numbered, Timeline
from xlregress.declare.inputs.parts.times import (
    Times,
    guessed_times,
    holds_years,
    names_time,
    times_in,
)
from xlregress.declare.kind import InputKind
from xlregress.errors import InputError
from xlregress.report.wording import listed
from xlregress.stats.arrays import Floats, Indexes

_FEWEST = 3

Measured = Annotated[
    str | None,
    OneColumn(
        "Series (Y)", "The values to forecast. Leave it blank for a grid of years by seasons."
    ),
]
When = Annotated[
    str | None,
    OneColumn("Time", "The dates, years or period names. Left out, they are looked for."),
]


@dataclass(frozen=True)
class TimeSeries(InputKind):
    """`values` and `rows.used` run oldest first, and skip no period."""

    name: str
    values: Floats
    time_name: str
    timeline: Timeline
    rows: Rows

    @classmethod
    def read(cls, table: Table, y: Measured = None, time: When = None) -> Self:
        if not y and (grid := season_grid(table)):
            return cls._from_grid(table, grid)
        clock = chosen(table, time, "time") if time else None
        candidates = [chosen(table, y, "y")] if y else _candidates(table, clock)
        if len(candidates) != 1:
            among = f": {listed(column.name for column in candidates)}" * bool(candidates)
            along = f' For a series along a row, set "{OPTION}" to rows.'
            is_wide = len(candidates) > table.row_count
            raise InputError(
                f"Choose one column of numbers as the series{among}.{along * is_wide}", field="y"
            )
        [column] = candidates
        if clock is column:
            raise InputError("The series and the time must be different columns.", field="time")
        with blaming("y"):
            values = column.numbers()
        if np.count_nonzero(~np.isnan(values)) < _FEWEST:
            raise InputError(f"{column.name} needs at least {_FEWEST} values.", field="y")
        with blaming("time"):
            times = times_in(table, clock) if clock else guessed_times(table, column.name)
        order = _in_order(times, values) if times else np.arange(len(values))
        used = _without_ends(values, order, column.cell_name)
        timeline: Timeline = Numbered(np.arange(1.0, len(used) + 1))
        notes = []
        if times:
            timeline = times.timeline(times.keys[used])
            notes = _spacing(times.column, timeline, used)
        elif (skips := np.diff(table.row_numbers[used]) > 1).any():
            # With no times to go by, a row that is wholly blank may be a missing period.
            _refuse_hole(f"the cell after {column.cell_name(int(used[skips.argmax()]))}")
        if (np.diff(used) < 0).any():
            notes.insert(0, "The rows were put in time order, oldest first.")
        kept = complete_rows(table, {column.name: np.isnan(values)})
        rows = Rows(used, kept.summary, (*kept.notes, *notes))
        return cls(
            column.name, values[used], times.column.name if times else "Period", timeline, rows
        )

    @classmethod
    def _from_grid(cls, table: Table, grid: SeasonGrid) -> Self:
        values = grid.values()
        if np.count_nonzero(~np.isnan(values)) < _FEWEST:
            raise InputError(f"The series needs at least {_FEWEST} values.")
        used = _without_ends(values, np.arange(len(values)), grid.cell_name)
        notes = ["The grid was read as one series, year after year."]
        if passed := [own.name for own in table.columns[1:] if own not in grid.columns]:
            notes.append(f"Passed over: {listed(passed)}.")
        rows = Rows(grid.rows[used], f"{len(used):,} periods used", tuple(notes))
        return cls("Value", values[used], "Period", grid.timeline(used), rows)

    @classmethod
    def suggest(cls, table: Table) -> Mapping[str, object]:
        try:
            if season_grid(table):
                return {}
        except InputError:
            return {}  # running the analysis says why
        return {"y": next((column.name for column in _candidates(table, None)), None)}

    @cached_property
    def labels(self) -> list[str]:
        return self.timeline.labels(self.timeline.ticks)

    def future_labels(self, count: int) -> list[str]:
        return self.timeline.labels(self.timeline.after(count))

    @cached_property
    def axis(self) -> Floats:
        return self.timeline.axis(self.timeline.ticks)

    def future_axis(self, count: int) -> Floats:
        return self.timeline.axis(self.timeline.after(count))

    @property
    def is_dated(self) -> bool:
        return self.timeline.is_dated

    @property
    def period(self) -> int | None:
        """The seasons in a year, if the times show it."""
        return len(self.timeline.seasons) or None


def _candidates(table: Table, clock: Column | None) -> list[Column]:
    times = [column.name for column in table.columns if column is clock or names_time(column)]
    if len(found := measurements(table, times, fewest=1)) > 1 and holds_years(found[0]):
        return found[1:]
    return found or measurements(table, fewest=1)


def _in_order(times: Times, values: Floats) -> Indexes:
    if (undated := np.isnan(times.keys) & ~np.isnan(values)).any():
        cell = times.column.cell_name(int(undated.argmax()))
        raise InputError(f"The time in {cell} is missing, or is not written like the others.")
    order = np.argsort(times.keys, kind="stable")[: np.count_nonzero(~np.isnan(times.keys))]
    if (repeated := np.diff(times.keys[order]) == 0).any():
        first, second = map(times.column.cell_name, order[repeated.argmax() :][:2].tolist())
        raise InputError(f"{first} and {second} are the same time. Keep one row for each period.")
    return order


def _without_ends(values: Floats, order: Indexes, cell_name: Callable[[int], str]) -> Indexes:
    """Blanks may come before the first value and after the last."""
    filled = np.flatnonzero(~np.isnan(values[order]))
    if (holes := np.diff(filled) > 1).any():
        _refuse_hole(cell_name(int(order[filled[holes.argmax()] + 1])))
    return order[filled]


def _refuse_hole(cell: str) -> NoReturn:
    raise InputError(
        f"There is no value in {cell}, and skipping it would shift every later period. Fill it "
        "in, perhaps with the mean of its neighbors, or use only the rows on one side.",
        field="y",
    )


def _spacing(column: Column, timeline: Timeline, used: Indexes) -> list[str]:
    """Refuses a gap, and names the holidays among working days."""
    closings = timeline.closings()
    if (gaps := timeline.uneven() & ~closings).any():
        at = int(gaps.argmax())
        before, after = timeline.labels(timeline.ticks[at : at + 2])
        others = f" There are {gaps.sum():,} such places." * bool(gaps.sum() > 1)
        raise InputError(
            f"The times are not evenly spaced: {before} is followed by {after}, in "
            f"{column.cell_name(int(used[at + 1]))}.{others} Add any missing rows, or select the "
            "values without the times to treat them as consecutive."
        )
    closed = timeline.labels(timeline.ticks[:-1][closings] + 1)
    return [f"Taken as holidays, and not counted as periods: {listed(closed)}."] * bool(closed)
