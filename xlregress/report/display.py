"""Decides how each value of a column is shown, for the sheet, the text and the notebook alike."""

import math
from collections.abc import Sequence
from decimal import Decimal
from enum import IntEnum
from functools import cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from xlregress.report.blocks import Figure, Marks, ResultColumn, Value, Values
from xlregress.report.formats import Kind
from xlregress.report.precision import MOST_DIGITS, style_chooser
from xlregress.report.styles import HUGE, UNDEFINED, Style
from xlregress.report.wording import printable

_WHOLE = Style("grouped", 0)

_Contents: TypeAlias = list[float | str]
_Styles: TypeAlias = list[Style | None]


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


def _is_number(value: Value) -> bool:
    """A whole number with more digits than a cell can hold counts as text."""
    if isinstance(value, int):
        return abs(value) < HUGE
    return value is not None and not isinstance(value, str)


def _is_float_array(values: Values) -> bool:
    return isinstance(values, np.ndarray) and values.dtype.kind == "f"


def _as_floats(values: Values) -> NDArray[np.float64]:
    """NaN stands for whatever is not a number."""
    if not _is_float_array(values):
        values = [
            v if isinstance(v, float) or _is_number(v) else math.nan for v in _as_list(values)
        ]
    return np.asarray(values, dtype=np.float64)


def _as_word(value: Value) -> str:
    """The text for anything but a finite number."""
    if value is None:
        return ""
    if isinstance(value, str):
        return printable(value)
    return f"{Decimal(value):,}" if isinstance(value, int) else UNDEFINED


def _as_list(values: Values) -> Sequence[Value]:
    return values.tolist() if isinstance(values, np.ndarray) else values


def _picked(values: Values | Marks, rows: NDArray[np.intp]) -> Any:
    if isinstance(values, np.ndarray):
        return values[rows]
    return [values[row] for row in rows.tolist()]


def _places(mask: ArrayLike) -> list[int]:
    return np.asarray(mask).nonzero()[0].tolist()


@cache
def _near_zero(style: Style) -> tuple[float, Style]:
    """The size below which a negative number would show as -0.0, and the style that stops it."""
    return style.rounds_to_zero_below, style._replace(unsigned=True)


class ShownColumn:
    """A column of a table. With `per_row` it keeps one style from top to bottom."""

    def __init__(self, column: ResultColumn, per_row: bool = False) -> None:
        self.heading = printable(column.heading)
        self.spanner = printable(column.spanner)
        self.has_p_values = shows_significance(column)
        self._column = column
        floats = _as_floats(column.values)
        self._numbers = floats[np.isfinite(floats)]
        self._choose = style_chooser(self._numbers, column.format, per_row)
        self.is_text = column.format.kind is Kind.TEXT or (
            not self._numbers.size and any(isinstance(value, str) for value in column.values)
        )

    def cells(self, rows: NDArray[np.intp]) -> list[Shown]:
        return list(map(Shown, *self.in_bulk(rows)))

    def in_bulk(self, rows: NDArray[np.intp]) -> tuple[_Contents, _Styles, list[Shade]]:
        """The fields of `cells`, as a list each, which is quicker for a long table."""
        column = self._column
        contents, styles = self._styled(_picked(column.values, rows))
        shades = [Shade.NONE] * rows.size
        if column.shaded_by is not None:
            shades = list(map(_p_shade, _picked(column.shaded_by, rows)))
        elif column.format.kind is Kind.P_VALUE:
            shades = [Shade.NONE if isinstance(p, str) else _p_shade(p) for p in contents]
        if column.flagged is not None:
            for at in _places(_picked(column.flagged, rows)):
                shades[at] = Shade.FLAGGED
        return contents, styles, shades

    def longest_texts(self, rows: NDArray[np.intp], count: int = 200) -> list[str]:
        """Texts among which is the widest, found without formatting a long column whole."""
        values, numbers = self._column.values, self._numbers
        if rows.size <= count:
            return self._texts(_picked(values, rows))
        samples: list[Value] = []
        if numbers.size:
            # Where the style changes with size, the widest may be just short of the change.
            ranks = np.linspace(0, numbers.size - 1, 21).round().astype(int)
            samples += np.sort(numbers)[ranks].tolist()
            samples += [numbers.max(where=numbers < 10**MOST_DIGITS, initial=0.0)]
            samples += [numbers.min(where=numbers > -(10**MOST_DIGITS), initial=0.0)]
        if numbers.size < len(values):
            shown = _as_list(_picked(values, rows))
            words = {v for v in shown if not isinstance(v, float) and not _is_number(v)}
            samples += sorted(map(_as_word, words), key=lambda text: len(text.encode()))[-count:]
            samples.append(UNDEFINED)
        return self._texts(samples)

    def _texts(self, values: Values) -> list[str]:
        return [cell.text for cell in map(Shown, *self._styled(values))]

    def _styled(self, values: Values) -> tuple[_Contents, _Styles]:
        """Every value is first taken for an ordinary number, and then the exceptions are mended."""
        floats = _as_floats(values)
        is_finite = np.isfinite(floats)
        numbers = np.where(is_finite, floats, 0.0)
        contents: list[Any] = numbers.tolist()
        styles: list[Any] = list(map(self._choose, contents))
        for at in _places((numbers < 0) & (numbers > -0.5)):
            size, unsigned = _near_zero(styles[at])
            if -contents[at] < size:
                styles[at] = unsigned
        if self._column.format.kind is Kind.FIXED and not _is_float_array(values):
            for at, value in enumerate(values):
                if not isinstance(value, float):  # a count among other statistics
                    styles[at] = _WHOLE
        if words := _places(~is_finite):
            plain = _as_list(values)
            for at in words:
                contents[at], styles[at] = _as_word(plain[at]), None
        return contents, styles


def show_figure(figure: Figure) -> Shown:
    column = ShownColumn(ResultColumn(figure.label, [figure.value], figure.format))
    return column.cells(np.arange(1))[0]
