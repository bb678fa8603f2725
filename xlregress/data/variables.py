"""The data ranges of a worksheet function, as arrays of their complete rows."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from xlregress.data.cells import Cell, Range
from xlregress.data.series import header_position, pass_errors_on, read_series, refuse_totals
from xlregress.data.strips import Floats, Indices, Strip, strips_of
from xlregress.errors import InputError

_MOST_KEPT = 16
_MOST_CELLS_KEPT = 5_000_000


@dataclass(frozen=True, eq=False)
class Variables:
    """`values` and `names` are keyed by argument. `used` indexes the input's `length` rows."""

    values: dict[str, Floats]
    names: dict[str, tuple[str, ...]]
    across: bool
    length: int
    header: int | None
    used: Indices

    def per_row(self, results: Sequence[Cell], label: str) -> list[list[Cell]]:
        """A result for each complete row, lined up with the input."""
        cells: list[Cell] = [""] * self.length
        if self.header is not None:
            cells[self.header] = label
        for at, result in zip(self.used.tolist(), results, strict=True):
            cells[at] = result
        return [cells] if self.across else [[cell] for cell in cells]


_recent: dict[object, Variables] = {}


def read_variables(
    ranges: Mapping[str, Range], *, vectors: Collection[str], gaps: bool = False
) -> Variables:
    """The first range sets the orientation. Those named in `vectors` hold one variable each.

    With `gaps`, a row is kept if it has any number, and NaN marks those that it lacks.
    Equal cells give the very same object, so filled-down formulas can share one fit.
    """
    key = tuple(
        (name, name in vectors, gaps, *(area.digest for area in areas))
        for name, areas in ranges.items()
    )
    variables = _recent.pop(key, None) or _read(ranges, vectors, gaps)
    _recent[key] = variables
    while len(_recent) > _MOST_KEPT or (len(_recent) > 1 and _cells_kept() > _MOST_CELLS_KEPT):
        del _recent[next(iter(_recent))]
    return variables


def _cells_kept() -> int:
    return sum(values.size for kept in _recent.values() for values in kept.values.values())


def _runs_across(source: Range) -> bool:
    return all(area.height == 1 for area in source) and source[0].width > 1


def _strips(name: str, source: Range, across: bool, is_vector: bool) -> list[Strip]:
    if not source or not all(area.width for area in source):
        raise InputError(f"{name} is empty.")
    if is_vector:
        if len(source) > 1 or min(source[0].height, source[0].width) > 1:
            raise InputError(f"{name} must be a single column or a single row.")
        across = _runs_across(source)
    return [strip for area in source for strip in strips_of(area, across=across)]


def _read(ranges: Mapping[str, Range], vectors: Collection[str], gaps: bool) -> Variables:
    first = next(iter(ranges))
    across = bool(ranges[first]) and _runs_across(ranges[first])
    strips = {name: _strips(name, areas, across, name in vectors) for name, areas in ranges.items()}
    pass_errors_on(strips)
    length, unit = len(strips[first][0]), "column" if across else "row"
    for name, own in strips.items():
        if other := next((len(strip) for strip in own if len(strip) != length), None):
            raise InputError(
                f"{first} and {name} must have the same number of {unit}s, "
                f"not {length:,} and {other:,}."
                if name != first
                else f"The parts of {name} must have the same number of {unit}s."
            )
    header = header_position(strips)
    series = {name: read_series(name, own, header) for name, own in strips.items()}
    together = np.hstack([values for _, values in series.values()])
    missing = np.isnan(together)
    used = np.flatnonzero(~(missing.all(axis=1) if gaps else missing.any(axis=1)))
    if not used.size:
        if together.shape[1] == 1:
            raise InputError(f"{first} holds no numbers.")
        raise InputError(f"No {unit} of {' and '.join(ranges)} is complete: each lacks a number.")
    refuse_totals(first, strips[first][0], together)
    complete = {name: values[used] for name, (_, values) in series.items()}
    for values in complete.values():
        values.flags.writeable = False
    names = {name: names for name, (names, _) in series.items()}
    return Variables(complete, names, across, length, header, used)
