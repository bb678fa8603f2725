"""Axes that fit the data, with round limits."""

from decimal import Decimal

from xlregress.report.charts import round_steps
from xlregress.report.display import date_style
from xlregress.report.styles import Style, exponent

_MARGIN = 0.02  # keeps the outermost points off the frame
_LONGEST_LABEL = 10  # digits
_DIGIT_WIDTH = 7
_LABEL_GAP = 16


def label_style(step: Decimal, size: float) -> Style:
    """A style in which multiples of `step`, up to `size`, all differ."""
    decimals = max(0, -step.adjusted())
    digits = max(1, exponent(size) - step.adjusted())
    if max(exponent(size), 0) + 1 + decimals > max(_LONGEST_LABEL, digits + 5):
        return Style("scientific", digits)
    return Style("grouped" if size >= 10_000 else "plain", decimals)  # years take no comma


def value_axis(
    low: float, high: float, *, length: int | None = None, dates: bool = False
) -> dict[str, object]:
    """XlsxWriter's options. A horizontal axis gives its `length`, so that its labels fit."""
    margin = (high - low) * _MARGIN or abs(high) / 10 or 1.0
    # Data that stop at zero get no margin beyond it.
    start = max(low - margin, 0.0) if low >= 0 and high > 0 else low - margin
    end = high + margin
    for count in (7, 5, 4, 3, 2):
        step, first, last = round_steps(start, end, min(count, end - start) if dates else count)
        ends = float(step * first), float(step * last)
        style = (date_style(ends) if dates else None) or label_style(step, max(map(abs, ends)))
        label = max(len(style.text(value)) for value in ends) * _DIGIT_WIDTH + _LABEL_GAP
        if length is None or (last - first) * label <= length:
            break
    return {"min": ends[0], "max": ends[1], "major_unit": float(step), "num_format": style.code}


def count_axis(most: int) -> dict[str, object]:
    """From zero, in whole steps."""
    step, _, last = round_steps(0, most * (1 + _MARGIN) or 1, min(6, most or 1))
    return {"min": 0, "max": float(step * last), "major_unit": float(step), "num_format": "#,##0"}
