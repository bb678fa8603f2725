"""A selection's columns side by side: what the rules of layout look at."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import numpy as np

from xlregress.data.addresses import range_address
from xlregress.data.cells import Range
from xlregress.data.limits import check_size
from xlregress.data.strips import (
    Floats,
    Indices,
    Mask,
    Sorts,
    Strip,
    is_filled,
    is_value,
    strips_of,
)
from xlregress.errors import InputError

_ROWS_EXAMINED = 200
_MOST_DATED_TITLES = 4


@dataclass(frozen=True, eq=False)
class Grid:
    """Its arrays are indexed by column, then by row."""

    strips: Sequence[Strip]

    @property
    def width(self) -> int:
        return len(self.strips)

    @cached_property
    def sorts(self) -> Sorts:
        return np.array([strip.sorts for strip in self.strips])

    @cached_property
    def filled(self) -> Mask:
        return is_filled(self.sorts)

    @cached_property
    def counts(self) -> Indices:
        """How many cells of each row are filled."""
        counts: Indices = self.filled.sum(axis=0)
        return counts

    @cached_property
    def has_values(self) -> Mask:
        """Which rows hold a number or a date."""
        return np.asarray(is_value(self.sorts).any(axis=0))

    def row_values(self, row: int) -> Floats:
        return np.array([strip.values[row] for strip in self.strips])

    def values(self, rows: Indices) -> Floats:
        return np.array([strip.values[rows] for strip in self.strips])

    def texts(self, row: int) -> list[str]:
        return [strip.text(row) for strip in self.strips]

    def label(self, row: int) -> str:
        """The text of the row's first filled cell."""
        return self.strips[int(self.filled[:, row].argmax())].text(row)


def blocks_of(source: Range) -> list[Grid]:
    """The areas joined side by side, then parted wherever a column is empty."""
    height = max((area.height for area in source), default=0)
    check_size(height, sum(area.width for area in source))
    _check_rows_line_up(source)
    strips: dict[object, Strip] = {}
    for area in source:
        for strip in strips_of(area, height=height):
            place = (area.sheet, area.top, strip.sheet_column) if area.on_sheet else strip
            strips.setdefault(place, strip)
    end = _first_gap(list(strips.values())) or height
    blocks: list[list[Strip]] = []
    for is_above, run in groupby(strips.values(), lambda own: is_filled(own.sorts[:end]).any()):
        # What lies under the table may cross the empty column that parts it from its neighbour.
        blocks.append([strip for strip in run if is_above or is_filled(strip.sorts).any()])
    return [Grid(block) for block in blocks if block]


def _first_gap(strips: Sequence[Strip]) -> int:
    """The first blank row under a few rows of data, or 0 if none comes soon."""
    if not strips:
        return 0
    sorts = np.array([strip.sorts[:_ROWS_EXAMINED] for strip in strips])
    is_under_data = np.cumsum(is_value(sorts).any(axis=0)) > _MOST_DATED_TITLES
    return int((is_under_data & ~is_filled(sorts).any(axis=0)).argmax())


def _check_rows_line_up(source: Range) -> None:
    """Areas that start on different rows must be equally long, and not merely slipped a little."""
    for area in source[1:]:
        first = source[0]
        slipped = area.sheet == first.sheet and abs(area.top - first.top) < first.height
        if area.top != first.top and (slipped or area.height != first.height):
            raise InputError(
                f"The parts of {range_address((first, area))} start on different rows. "
                "Select the same rows in each."
            )
