"""Decides how each value of a column is shown, for the sheet, the text and the notebook alike."""

import math
from collections.abc import Callable
from decimal import Decimal
from enum import IntEnum
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from xlregress.report.blocks import Figure, Marks, ResultColumn, Value, Values
from xlregress.report.formats import Format, Kind
from xlregress.report.styles import HUGE, TINY, UNDEFINED, Style, exponent, p_style
from xlregress.report.wording import printable

_FEWEST_DIGITS = 3  # significant digits that a scaled result always gets
_AMPLE_DIGITS = 5  # with this many, a result gives up decimals to line up with its column
_MOST_DIGITS = 10  # decimals are dropped to stay within this
_MOST_TYPED_DIGITS = 12
_COMPUTED_DECIMALS = 4  # for data that turn out not to be short, typed numbers
_NOISE = 1e-12
_FIRST_DAY, _LAST_DAY = 61, 2_958_465  # Excel's calendar is wrong before March 1900
_SCIENTIFIC = Style("scientific", 3)

_Chooser: TypeAlias = Callable[[float], Style]


class Shade(IntEnum):
    NONE = 0
    SIGNIFICANT = 1
    HIGHLY_SIGNIFICANT = 2
    FLAGGED = 3


FILLS = {
    Shade.SIGNIFICANT: "#FFFFCC",
    Shade.HIGHLY_SIGNIFICANT: "#FFFF00",
    Shade.FLAGGED: "#FBDDD5",
}
LEGEND = {Shade.SIGNIFICANT: "p ≤ .05", Shade.HIGHLY_SIGNIFICANT: "p ≤ .01"}


def _p_shade(p: float) -> Shade:
    return Shade((p <= 0.05) + int(p <= 0.01))


def shows_significance(column: ResultColumn) -> bool:
    return column.format.kind is Kind.P_VALUE or column.shaded_by is not None


class Shown(NamedTuple):
    """A number with its style, or text with none."""

    value: float | str
    style: Style | None = None
    shade: Shade = Shade.NONE

    @property
    def text(self) -> str:
        if isinstance(self.value, str) or self.style is None:
            return str(self.value)
        return self.style.text(self.value)


def _room(size: float) -> int:
    """How many decimals a number of this size has room for."""
    return max(0, _MOST_DIGITS - 1 - exponent(size))


def _own_style(value: float, decimals: int) -> Style:
    if value and not TINY <= abs(value) < HUGE:
        return _SCIENTIFIC
    needed = _FEWEST_DIGITS - 1 - exponent(value) if value else 0
    return Style("grouped", min(max(decimals, needed), _room(value)))


def _scaled_by_cell(sizes: NDArray[np.float64], decimals: int) -> _Chooser:
    """Decimal points line up as far as they can while each result keeps enough digits."""
    ordinary = sizes[(sizes >= TINY) & (sizes < HUGE)]
    common = decimals
    if ordinary.size:
        common = min(_own_style(ordinary.min(), decimals).decimals, _room(ordinary.max()))
    shared = Style("grouped", common)

    def choose(value: float) -> Style:
        own = _own_style(value, decimals)
        enough = own.decimals <= common or common + exponent(value) + 1 >= _AMPLE_DIGITS
        return shared if not value or (enough and own != _SCIENTIFIC) else own

    return choose


def _scaled_as_one(sizes: NDArray[np.float64], decimals: int) -> Style:
    """The style that suits a typical value and still holds the largest."""
    largest = sizes.max(initial=0.0)
    if not largest:
        return Style("grouped", decimals)
    typical = float(np.quantile(sizes[sizes >= largest * _NOISE], 0.5, method="lower"))
    style = _own_style(typical, decimals)
    if style == _SCIENTIFIC or largest >= HUGE:
        return _SCIENTIFIC
    needed = _own_style(typical, 0).decimals
    if (spread := np.ptp(sizes)) > largest * _NOISE:  # large values that differ little
        needed = max(needed, _FEWEST_DIGITS - 1 - exponent(spread))
    return Style("grouped", max(needed, min(style.decimals, _room(largest))))


def _as_typed(sizes: NDArray[np.float64], kind: Kind) -> Style | None:
    """The fewest decimals that show every value whole. None for computed values."""
    largest = sizes.max(initial=0.0)
    if largest >= HUGE:
        return None
    for decimals in range(max(1, min(_MOST_DIGITS, _MOST_TYPED_DIGITS - exponent(largest)))):
        if (np.abs(sizes.round(decimals) - sizes) <= sizes * 1e-14).all():
            may_be_years = kind is not Kind.COUNT and not decimals and largest < 10_000
            return Style("plain" if may_be_years or kind is Kind.TEXT else "grouped", decimals)
    return None


def date_style(day_numbers: ArrayLike) -> Style | None:
    """None if Excel cannot show them all as dates."""
    days = np.asarray(day_numbers)
    if ((days >= _FIRST_DAY) & (days < _LAST_DAY)).all():
        return Style("time" if (days % 1).any() else "date")
    return None


def _chooser(numbers: NDArray[np.float64], format: Format, per_row: bool) -> _Chooser:
    sizes, decimals = np.abs(numbers), format.decimals
    style: Style | None = None
    match format.kind:
        case Kind.P_VALUE:
            return p_style
        case Kind.FIXED:
            fixed = Style("grouped", decimals)
            return lambda value: fixed if abs(value) < 10**_MOST_DIGITS else _SCIENTIFIC
        case Kind.PERCENT:
            style = Style("percent", decimals) if (sizes < 10**_MOST_DIGITS).all() else None
        case Kind.DATE:
            style, decimals = date_style(numbers), _COMPUTED_DECIMALS
        case Kind.SCALED:
            pass
        case _:
            style, decimals = _as_typed(sizes, format.kind), _COMPUTED_DECIMALS
    if style is None and not per_row:
        return _scaled_by_cell(sizes, decimals)
    only = style or _scaled_as_one(sizes, decimals)
    return lambda _: only


def _is_number(value: Value) -> bool:
    """A whole number with more digits than a cell can hold counts as text."""
    if isinstance(value, int):
        return abs(value) < HUGE
    return value is not None and not isinstance(value, str)


def _finite_numbers(values: Values) -> NDArray[np.float64]:
    if not (isinstance(values, np.ndarray) and values.dtype.kind in "fiu"):
        values = [value for value in values if _is_number(value)]
    numbers = np.asarray(values, dtype=np.float64)
    return numbers.compress(np.isfinite(numbers))


def _picked(values: Values | Marks, rows: NDArray[np.intp]) -> list[Any]:
    """These rows of a column, as plain Python values."""
    if isinstance(values, np.ndarray):
        return list(values[rows].tolist())
    return [values[row] for row in rows.tolist()]


class ShownColumn:
    """A column of a table. With `per_row` it keeps one style from top to bottom."""

    def __init__(self, column: ResultColumn, per_row: bool = False) -> None:
        self.heading = printable(column.heading)
        self.spanner = printable(column.spanner)
        self.has_p_values = shows_significance(column)
        self._column = column
        self._numbers = _finite_numbers(column.values)
        self._choose = _chooser(self._numbers, column.format, per_row)
        # The style of the largest value, if the smaller ones have it too.
        self._usual = self._choose(np.abs(self._numbers).max(initial=0.0))
        self._is_even = per_row and not self.has_p_values and self._usual == self._choose(0.0)
        self.is_text = column.format.kind is Kind.TEXT or (
            not self._numbers.size and any(isinstance(value, str) for value in column.values)
        )

    def cells(self, rows: NDArray[np.intp]) -> list[Shown]:
        cells = [self._show(value) for value in _picked(self._column.values, rows)]
        if self._column.shaded_by is not None:
            shades = map(_p_shade, _picked(self._column.shaded_by, rows))
            cells = [cell._replace(shade=shade) for cell, shade in zip(cells, shades, strict=True)]
        if self._column.flagged is not None:
            for at, flagged in enumerate(_picked(self._column.flagged, rows)):
                if flagged:
                    cells[at] = cells[at]._replace(shade=Shade.FLAGGED)
        return cells

    def in_bulk(self, rows: NDArray[np.intp]) -> tuple[list[float | str], Style, dict[int, Shown]]:
        """`cells` made quick: the values, their usual style, and the cells that may differ."""
        values, flagged = self._column.values, self._column.flagged
        usual = np.zeros(rows.size, dtype=bool)
        if self._is_even and isinstance(values, np.ndarray) and values.dtype.kind in "fiu":
            part = values[rows]
            usual = (np.abs(part) < HUGE) & ((part >= 0) | (part <= -(10.0**-self._usual.decimals)))
            if flagged is not None:
                usual &= ~np.array(_picked(flagged, rows), dtype=bool)
        others = np.flatnonzero(~usual)
        cells = dict(zip(others.tolist(), self.cells(rows[others]), strict=True))
        return _picked(values, rows), self._usual, cells

    def longest_texts(self, rows: NDArray[np.intp], count: int = 200) -> list[str]:
        """Texts among which is the widest, found without formatting a long column whole."""
        if rows.size <= count:
            return [cell.text for cell in self.cells(rows)]
        values, numbers = self._column.values, self._numbers
        samples: list[Value] = [math.nan] if numbers.size < len(values) else []
        if numbers.size:
            # Where the style changes with size, the widest may be just short of the change.
            samples += np.quantile(numbers, np.linspace(0, 1, 21), method="nearest").tolist()
            samples += [numbers.max(where=numbers < 10**_MOST_DIGITS, initial=0.0)]
            samples += [numbers.min(where=numbers > -(10**_MOST_DIGITS), initial=0.0)]
        if numbers.size < len(values):
            words = {value for value in _picked(values, rows) if not _is_number(value)}
            texts = (self._show(word).text for word in words)
            samples += sorted(texts, key=lambda text: len(text.encode()))[-count:]
        return [self._show(value).text for value in samples]

    def _show(self, value: Value) -> Shown:
        if not isinstance(value, float):
            if value is None or isinstance(value, str):
                return Shown(printable(value or ""))
            if not _is_number(value):
                return Shown(f"{Decimal(value):,}")
            if self._column.format.kind is Kind.FIXED:  # a count among other statistics
                return Shown(float(value), Style("grouped", 0))
            value = float(value)
        if not math.isfinite(value):
            return Shown(UNDEFINED)
        style = self._choose(value)
        if self._column.format.kind is Kind.P_VALUE:
            return Shown(value, style, _p_shade(value))
        if value < 0 and value > -(10.0**-style.decimals) and "-" not in style.text(value):
            style = style._replace(unsigned=True)
        return Shown(value, style)


def show_figure(figure: Figure) -> Shown:
    column = ShownColumn(ResultColumn(figure.label, [figure.value], figure.format))
    return column.cells(np.arange(1))[0]
