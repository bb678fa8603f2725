"""A continuous distribution's curve, with the area asked about shaded."""

import math
from typing import NamedTuple

import numpy as np

from xlregress.report.blocks import Mark, Scatter, Series
from xlregress.report.wording import number
from xlregress.stats.continuous import Continuous

_POINTS = 241
_UNDRAWN_TAIL = 0.0003
_MOST_SPREADS = 5  # from the median, in interquartile ranges, or heavy tails would squeeze it


class Strip(NamedTuple):
    """Either end may be infinite."""

    low: float
    high: float


def _window(curve: Continuous, cuts: list[float]) -> Strip:
    if math.isfinite(curve.highest):
        return Strip(curve.lowest, curve.highest)
    median = curve.with_below(0.5)
    reach = _MOST_SPREADS * (curve.with_above(0.25) - curve.with_below(0.25))
    start = max(curve.with_below(_UNDRAWN_TAIL), median - reach)
    end = min(curve.with_above(_UNDRAWN_TAIL), median + reach)
    width = end - start
    for cut in cuts:
        if median - 2 * width <= cut <= median + 2 * width:
            start, end = min(start, cut - width / 10), max(end, cut + width / 10)
    if start <= curve.lowest + width / 50:
        is_bounded = np.isfinite(curve.density(np.array([curve.lowest]))).all()
        start = curve.lowest + (0 if is_bounded else width / 100)
    return Strip(start, end)


def shaded_curve(
    curve: Continuous, strips: list[Strip], symbol: str, title: str, answer: str
) -> Scatter:
    cuts = sorted({end for strip in strips for end in strip if math.isfinite(end)})
    start, end = _window(curve, cuts)
    x = np.linspace(start, end, _POINTS)
    height = curve.density(x)
    series = []
    for strip in strips:
        low, high = max(strip.low, start), min(strip.high, end)
        if low < high:
            inside = np.linspace(low, high, 2 + round(_POINTS * (high - low) / (end - start)))
            series.append(Series(Mark.AREA, inside, curve.density(inside)))
    if math.isfinite(curve.highest):  # the sides of the uniform's rectangle
        edge = (end - start) / 10
        x = np.array([start - edge, start, start, end, end, end + edge])
        height = np.array([0, 0, 1, 1, 0, 0]) * height[0]
    series.append(Series(Mark.LINE, x, height))
    for cut in cuts:
        if start <= cut <= end:
            top = curve.density(np.array([cut]))[0] + height.max() / 12
            line = np.array([cut, cut]), np.array([0, top])
            series.append(Series(Mark.OUTLINE, *line, labels=["", number(cut, 5)]))
    description = f"The density curve. The shaded area shows {answer}."
    return Scatter(title, symbol, "Density", description, series, wide=True, subtitle=answer)
