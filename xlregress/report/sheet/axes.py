"""Axes that fit the data, with round limits."""

import math
from datetime import timedelta
from decimal import Decimal
from typing import Any

from xlregress.report.charts import round_steps
from xlregress.report.precision import date_style
from xlregress.report.styles import DAY_ZERO, Style, exponent

_MARGIN = 0.02  # keeps the outermost points off the frame
_LONGEST_LABEL = 10  # digits
_DIGIT_WIDTH = 7
_YEAR = 365.25
_LABEL_GAP = 16


def label_style(step: Decimal, size: float) -> Style:
    """A style in which multiples of `step`, up to `size`, all differ."""
    decimals = max(0, -step.adjusted())
    digits = max(1, exponent(size) - step.adjusted())
    if max(exponent(size), 0) + 1 + decimals > max(_LONGEST_LABEL, digits + 5):
        return Style("scientific", digits)
    return Style("grouped" if size >= 10_000 else "plain", decimals)  # years take no comma


def _labels_that_fit(label: str, length: int) -> int:
    return max(2, length // (len(label) * _DIGIT_WIDTH + _LABEL_GAP))


def _with_margins(low: float, high: float) -> tuple[float, float]:
    margin = (high - low) * _MARGIN or abs(high) / 10 or 1.0
    # Data that stop at zero get no margin beyond it.
    return max(low - margin, 0.0) if low >= 0 and high > 0 else low - margin, high + margin


def _options(start: float, end: float, step: float, code: str) -> dict[str, object]:
    return {"min": start, "max": end, "major_unit": step, "num_format": code}


def value_axis(low: float, high: float, length: int | None = None) -> dict[str, object]:
    """XlsxWriter's options. A horizontal axis gives its `length`, so that its labels fit."""
    for count in (7, 5, 4, 3, 2):
        step, first, last = round_steps(*_with_margins(low, high), count)
        start, end = float(step * first), float(step * last)
        style = label_style(step, max(abs(start), abs(end)))
        label = max(style.text(start), style.text(end), key=len)
        if length is None or last - first <= _labels_that_fit(label, length):
            break
    return _options(start, end, float(step), style.code)


def in_whole_steps(axis: dict[str, Any]) -> dict[str, Any]:
    """For whole numbers, an axis with no ticks between them. Ticks count from its start."""
    if axis["major_unit"] >= 1:
        return axis
    style = label_style(Decimal(1), max(abs(axis["min"]), abs(axis["max"])))
    return _options(math.floor(axis["min"]), axis["max"], 1, style.code)


def tile_axis(low: float, high: float) -> dict[str, object]:
    """For a small chart, which shows a shape: the data fill it, and there are no labels."""
    start, end = _with_margins(low, high)
    margin = (end - start) * _MARGIN
    return bare_axis(start - margin, end + margin)


def bare_axis(start: float, end: float) -> dict[str, object]:
    return {
        "min": start,
        "max": end,
        "label_position": "none",
        "major_tick_mark": "none",
        "major_gridlines": {"visible": False},
    }


def date_axis(low: float, high: float, length: int) -> dict[str, object]:
    """Whole years if the dates span several, or else whole days."""
    margin = (high - low) * _MARGIN
    start, end = math.floor(low - margin), math.floor(high + margin) + 1
    if not date_style([start - _YEAR, end + _YEAR]):
        return value_axis(low, high, length)
    if high - low > 3 * _YEAR:
        origin = ((DAY_ZERO + timedelta(low)).replace(month=1, day=1) - DAY_ZERO).days
        years = math.ceil((high - origin) / _YEAR / min(8, _labels_that_fit("2000", length)))
        # Rounded up, a step never falls back into the year before.
        return _options(origin, end, math.ceil(years * _YEAR), "yyyy")
    style = Style("date")
    days = math.ceil((end - start) / min(6, _labels_that_fit(style.text(end), length)))
    return _options(start, start + days * math.ceil((end - start) / days), days, style.code)


def count_axis(most: int) -> dict[str, object]:
    """From zero, in whole steps."""
    step, _, last = round_steps(0, most * (1 + _MARGIN) or 1, min(6, most or 1))
    return _options(0, float(step * last), float(step), Style("grouped").code)
