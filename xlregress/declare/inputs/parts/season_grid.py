"""A series printed as a grid: years one way, and quarters or months the other."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from xlregress.data.column import Column
from xlregress.data.table import Table
from xlregress.data.tokens import folded
from xlregress.declare.inputs.parts.timeline import Monthly, Named, Timeline
from xlregress.declare.inputs.parts.times import first_month, season_length
from xlregress.errors import InputError
from xlregress.stats.arrays import Floats, Indexes

_YEAR = re.compile(r"(?:year|yr\.?|fy)? ?([12]\d{3})|(?:year|yr\.?) ?(\d\d?)")
_SEASON = re.compile(r"[a-z]+\.?|(q|qtr\.?|quarter) ?[1-4]|[1-4]q|\d\d?")
_MOST_YEARS = 1000


@dataclass(frozen=True)
class SeasonGrid:
    """`rows` and `across` place each period's cell, oldest first. `columns` hold the values."""

    columns: Sequence[Column]
    rows: Indexes
    across: Indexes
    months: Floats
    seasons: Sequence[str]

    def values(self) -> Floats:
        return np.column_stack([own.numbers() for own in self.columns])[self.rows, self.across]

    def cell_name(self, at: int) -> str:
        return self.columns[int(self.across[at])].cell_name(int(self.rows[at]))

    def timeline(self, used: Indexes) -> Timeline:
        if self.months[0] % 12 == 0:
            return Monthly(self.months[used])
        # A fiscal year does not say in which calendar year it starts.
        names = tuple(self.seasons[at % len(self.seasons)] for at in used.tolist())
        return Named(np.arange(1.0, len(used) + 1), names)


def season_grid(table: Table) -> SeasonGrid | None:
    first, *others = table.columns
    if table.row_count > _MOST_YEARS or len(others) < 2:
        return None
    headings, labels = [own.name if own.other_names else "" for own in others], first.labels()
    for count in (12, 4):
        months = _months(headings[:count], 12 // count)
        if months.size and (years := _years(labels, folded(first.name) == "year")).size:
            order = _consecutive(years, [first.cell_name(at) for at in range(len(years))])
            rows, across = np.repeat(order, count), np.tile(np.arange(count), len(years))
            keys = 12 * years[rows] + months[across]
            return SeasonGrid(others[:count], rows, across, keys, headings[:count])
    dated = [own for own in others if _YEAR.fullmatch(folded(own.name))]
    is_named = season_length(first) or not labels[0].isdecimal()
    if len(dated) < 2 or len(labels) not in (4, 12) or not is_named:
        return None
    if not (months := _months(labels, 12 // len(labels))).size:
        return None
    years = _years([own.name for own in dated], False)
    order = _consecutive(years, [f"column {own.letter}" for own in dated])
    rows, across = np.tile(np.arange(len(labels)), len(years)), np.repeat(order, len(labels))
    return SeasonGrid(dated, rows, across, 12 * years[across] + months[rows], labels)


def _months(names: Sequence[str], length: int) -> Floats:
    """When each season starts, if they make up a whole year; or else nothing."""
    if len(names) * length == 12 and all(_SEASON.fullmatch(folded(name)) for name in names):
        months = np.array([first_month(name, length) for name in names], np.float64)
        if (np.diff(months) % 12 == length).all():
            return np.asarray(months[0] + length * np.arange(len(names)))
    return np.empty(0)


def _years(names: Sequence[str], may_be_counted: bool) -> Floats:
    found = [_YEAR.fullmatch(("year" if may_be_counted else "") + folded(own)) for own in names]
    years = [int(own[1] or own[2]) for own in found if own]
    return np.array(years if len(years) == len(names) else [], np.float64)


def _consecutive(years: Floats, places: Sequence[str]) -> Indexes:
    order = np.argsort(years, kind="stable")
    if (breaks := np.diff(years[order]) != 1).any():
        before, after = order[breaks.argmax() :][:2].tolist()
        raise InputError(
            f"The years must follow one another, but {years[before]:.0f} is followed by "
            f"{years[after]:.0f}, in {places[after]}."
        )
    return order
