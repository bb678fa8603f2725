"""The chart that compares the groups of a one-factor analysis of variance."""

from collections.abc import Sequence

import numpy as np

from xlregress.report.blocks import Mark, Scatter, Series
from xlregress.report.wording import level_text
from xlregress.stats.arrays import Floats
from xlregress.stats.one_way import OneWay

_MOST_UPRIGHT = 6  # with more groups, their names would collide
_APART = 0.08  # between a group's place and its values or its interval


def comparison_chart(
    fit: OneWay, values: Sequence[Floats], variable: str, margins: Floats, level: float
) -> Scatter:
    """Each group's mean and interval, beside its values if there are any."""
    count = len(fit.names)
    is_upright = count <= _MOST_UPRIGHT
    places = np.arange(1.0, count + 1) if is_upright else np.arange(count, 0.0, -1)
    apart = (_APART if is_upright else 2 * _APART) * bool(values)

    def series(mark: Mark, across: Floats, along: Floats, name: str = "") -> Series:
        return (
            Series(mark, across, along, name) if is_upright else Series(mark, along, across, name)
        )

    drawn = [
        series(
            Mark.REFERENCE,
            np.array([0.6, count + 0.4]),
            np.full(2, fit.overall.mean),
            "Overall mean",
        )
    ]
    if values:
        across = np.repeat(places - apart, fit.counts.astype(int))
        drawn.append(series(Mark.POINTS, across, np.concatenate(values), "Value"))
    caps, ends = np.array([-1, 1, 0, 0, -1, 1]) * _APART / 2, np.repeat([-1, 1], 3)
    for place, mean, margin in zip(places + apart, fit.means, margins, strict=True):
        drawn.append(series(Mark.OUTLINE, place + caps, mean + margin * ends))
    named = f"Mean, with its {level_text(level)} interval"
    drawn.append(series(Mark.UNUSUAL_POINTS, places + apart, fit.means, named))
    return Scatter(
        "Comparison of groups",
        "" if is_upright else variable or "Value",
        (variable or "Value") if is_upright else "",
        "Each group's mean and confidence interval, with a line at the mean of all the values.",
        drawn,
        wide=True,
        x_names=fit.names if is_upright else (),
        y_names=() if is_upright else fit.names[::-1],
    )
