"""Changes a table's measurements a little, so that the answers differ and the story does not.

A column is stretched and shifted, which moves its slopes and means but no correlation. Then it gets
noise that is small beside what the other columns leave unexplained, so that tight fits, curves and
outliers stay what they were.

Handouts are graded long after they were made, perhaps on another computer. So nothing here may
change what it returns, and only exactly rounded arithmetic is used: no BLAS, logarithms or `sum`.
"""

import math
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from functools import cached_property
from typing import TypeAlias, TypeGuard

import numpy as np
from numpy.typing import NDArray

from xlregress.data.cells import Cell
from xlregress.data.strips import Floats
from xlregress.data.tokens import cell_text, folded
from xlregress.grading.model import Grid

Span: TypeAlias = tuple[float, float]

_FEW_LEVELS = 12
_SPARE_ROWS = 5
_RIDGE = 1e-10
_EXACT = 1e-4
# The words in a heading that show whole numbers to be labels.
_LABEL = re.compile(
    r"\b(id|code|zip|postcode|sku|phone|date|rank)\b|(\bno\.?|\bnumber|#)$"
    r"|^(student|store|customer|employee|subject|account|invoice|order|case|obs|observation"
    r"|year|quarter|month|week|day|period)$"
)


@dataclass(frozen=True, eq=False)
class Measurement:
    """A column's numbers, on these `rows` of the grid, counted in its own `step`.

    Columns on one scale, such as Before and After, have the `shifts` that they all can take.
    """

    column: int
    rows: list[int]
    units: Floats
    step: Decimal
    lowest: float
    highest: float
    mean: float
    deviation: float
    noise: float
    shifts: Span | None = None

    @property
    def draws_needed(self) -> int:
        return 3 + 2 * len(self.rows)

    @cached_property
    def ends(self) -> Span:
        return float(self.units.min()), float(self.units.max())

    @cached_property
    def room(self) -> list[Span]:
        """How far down and up each of the `ends` may move."""
        low, high = self.ends
        reaches = [min(0.12 * (high - low), 0.2 * abs(end)) for end in self.ends]
        return [
            (max(-reach, self.lowest - end), min(reach, self.highest - end))
            for end, reach in zip(self.ends, reaches, strict=True)
        ]

    def perturbed(self, uniform: Floats, common: float) -> list[float]:
        """`uniform` are this column's own draws, and `common` is one that all columns share."""
        if self.shifts is None:
            low, high = self.ends
            at_low, at_high = map(_within, self.room, uniform[:2])
            units = self.units + at_low + (self.units - low) * ((at_high - at_low) / (high - low))
        else:
            shift = _within(self.shifts, common)
            stretch = _within(self._stretches(shift), uniform[0])
            units = self.units + shift + (self.units - self.mean) * stretch
        bell = (uniform[3::2] - uniform[4::2]) * math.sqrt(6)
        spread = np.minimum(self.noise * (0.15 + 0.15 * uniform[2]), 0.15 * np.abs(self.units))
        units = np.clip(np.rint(units + bell * spread), self.lowest, self.highest)
        signs = np.sign(self.units)
        units = signs * np.maximum(signs * units, 1)
        numerator, denominator = self.step.as_integer_ratio()
        return [int(count) * numerator / denominator for count in units.tolist()]

    def _stretches(self, shift: float) -> Span:
        """About the mean, and slight where that would blur a tight pair's differences."""
        most = min(0.12, self.noise / self.deviation / 3)
        spans = [(-most, most)]
        for end, room in zip(self.ends, self.room, strict=True):
            first, second = sorted((move - shift) / (end - self.mean) for move in room)
            spans.append((first, second))
        return _overlap(spans)


def _within(span: Span, share: float) -> float:
    return span[0] + share * (span[1] - span[0])


def _overlap(spans: Sequence[Span]) -> Span:
    return max(start for start, _ in spans), min(stop for _, stop in spans)


def is_number(cell: Cell) -> TypeGuard[float]:
    return isinstance(cell, float | int) and not isinstance(cell, bool)


def measurements(data: Grid, unchanged: Sequence[str], dates: Collection[int]) -> list[Measurement]:
    """The columns that may change."""
    table = np.array(
        [
            [float(f"{cell:.12g}") if is_number(cell) else math.nan for cell in row]
            for row in data[1:]
        ]
    )
    known = ~np.isnan(table)
    varying = [at for at, values in enumerate(table.T) if len(set(values[known[:, at]])) > 1]
    if not varying:
        return []
    kept = {folded(name) for name in unchanged}
    squares = _squares(table)
    found = []
    for at, share in zip(varying, _unexplained(table[:, varying]), strict=True):
        heading, values = cell_text(data[0][at]), table[known[:, at], at]
        # A total and its parts, or X and X², would no longer agree.
        derived = share < _EXACT or at in squares
        if not (derived or at in dates or folded(heading) in kept or _are_labels(heading, values)):
            found.append(_measurement(at, known[:, at], values, share))
    return [replace(measured, shifts=_shared_shifts(measured, found)) for measured in found]


def _shared_shifts(measured: Measurement, everything: Sequence[Measurement]) -> Span | None:
    """Shifted apart, two columns on one scale could change which has the larger mean."""
    spans = []
    for other in everything:
        ratio = float(other.step / measured.step)
        narrow, wide = sorted((measured.deviation, other.deviation * ratio))
        if wide < 3 * narrow and abs(other.mean * ratio - measured.mean) < 2 * wide:
            spans.append(_overlap([(down * ratio / 2, up * ratio / 2) for down, up in other.room]))
    return _overlap(spans) if len(spans) > 1 else None


def _measurement(
    column: int, known: NDArray[np.bool_], values: Floats, share: float
) -> Measurement:
    exact = [Decimal(repr(value)).normalize() for value in values.tolist()]
    low, high = min(exact), max(exact)
    finest = min(int(value.as_tuple().exponent) for value in exact if value)
    power = max(finest, max(-low, high).adjusted() - 11)
    counts = [round(value.scaleb(-power)) for value in exact]
    # Prices in quarters or scores in tens stay so. Any other common factor is chance.
    factor = math.gcd(*counts, 25)
    step = Decimal(factor).scaleb(power)
    units = np.array([count // factor for count in counts], dtype=np.float64)
    ordered = np.sort(units)
    middle_half = ordered[3 * len(units) // 4] - ordered[len(units) // 4]
    deviation = math.sqrt(_dot(_centred(units), _centred(units)) / (len(units) - 1))
    return Measurement(
        column,
        (np.flatnonzero(known) + 1).tolist(),
        units,
        step,
        math.ceil(_round_bound(low, ROUND_FLOOR) / step),
        math.floor(_round_bound(high, ROUND_CEILING) / step),
        math.fsum(units.tolist()) / len(units),
        deviation,
        min(share * deviation, middle_half or deviation),
    )


def _round_bound(value: Decimal, rounding: str) -> Decimal:
    """The next round number outwards, which may be a limit: 100 for 96, or 4 for a GPA of 3.9."""
    return value.quantize(Decimal(1).scaleb(value.adjusted()), rounding)


def _are_labels(heading: str, values: Floats) -> bool:
    """Dummies, ratings, an experiment's settings, counters, years and ids."""
    levels = np.unique(values)
    if len(levels) <= max(2, min(_FEW_LEVELS, len(values) // 3)):
        return True
    gaps = np.diff(levels)
    even = np.count_nonzero(gaps < gaps.min() * 1.001) >= 0.8 * len(gaps)
    if even and (len(levels) <= _FEW_LEVELS or len(levels) == len(values)):
        return True
    words = folded(re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", heading))
    years = levels[0] >= 1800 and levels[-1] <= 2100
    return bool((levels == np.rint(levels)).all() and (years or _LABEL.search(words)))


def _squares(table: Floats) -> set[int]:
    """The columns that are, or have, another's square."""
    found = set()
    for at, values in enumerate(table.T):
        square = (values * values)[:, None]
        agrees = np.isclose(table, square, rtol=1e-9, atol=0, equal_nan=True).all(axis=0)
        for other in np.flatnonzero(agrees).tolist():
            found |= {at, other}
    return found


def _unexplained(table: Floats) -> list[float]:
    """The share of each column's standard deviation that the others leave unexplained."""
    complete = table[~np.isnan(table).any(axis=1)]
    if len(complete) >= table.shape[1] + _SPARE_ROWS:
        table = complete
    rows, count = table.shape
    centred = [_centred(values) for values in table.T]
    scaled = [values / (math.sqrt(_dot(values, values)) or 1) for values in centred]
    matrix = np.array([[_dot(first, second) for second in scaled] for first in scaled])
    if rows < count + _SPARE_ROWS:
        # With so few rows, all the others together would explain anything.
        np.fill_diagonal(matrix, 0)
        return [math.sqrt(max(1 - r * r, 0)) for r in np.abs(matrix).max(axis=0)]
    np.fill_diagonal(matrix, 1 + _RIDGE)
    for at in range(count):
        pivot, column = matrix[at, at], matrix[at].copy()
        matrix -= np.outer(column, column) / pivot
        matrix[at] = matrix[:, at] = column / pivot
        matrix[at, at] = -1 / pivot
    return [math.sqrt(1 / abs(inflation)) for inflation in matrix.diagonal()]


def _centred(values: Floats) -> Floats:
    known = values[~np.isnan(values)]
    return np.nan_to_num(values - math.fsum(known.tolist()) / len(known))


def _dot(first: Floats, second: Floats) -> float:
    return math.fsum((first * second).tolist())
