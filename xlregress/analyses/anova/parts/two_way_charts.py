"""The data and interaction plots of two crossed factors."""

from collections.abc import Sequence

import numpy as np

from xlregress.declare.inputs.parts.two_way import Factor
from xlregress.report.blocks import Mark, Scatter, Series
from xlregress.report.groups import GROUP_LOOKS
from xlregress.stats.arrays import Floats

_MOST_LEVELS_ALONG = 30


def data_plot(values: Floats, factor: Factor, means: Floats, variable: str) -> list[Scatter]:
    if len(factor.levels) > _MOST_LEVELS_ALONG:
        return []
    series = [
        Series(Mark.POINTS, factor.codes.astype(np.float64) + 1, values),
        Series(Mark.JOINED_POINTS, np.arange(1.0, len(means) + 1), means, "Mean", group=1),
    ]
    return [
        Scatter(
            f"{variable or 'Values'} by {factor.name}",
            factor.name,
            variable or "Value",
            "Every value, with the levels' means joined by a line.",
            series,
            x_names=factor.levels,
        )
    ]


def interaction_plot(
    title: str, means: Floats, lines: Sequence[str], along: Factor, y_title: str
) -> list[Scatter]:
    """A line for each row of `means`, or no plot if the lines could not be told apart."""
    if len(lines) > len(GROUP_LOOKS) or len(along.levels) > _MOST_LEVELS_ALONG:
        return []
    x = np.arange(1.0, len(along.levels) + 1)
    return [
        Scatter(
            title,
            along.name,
            y_title,
            "Lines that are far from parallel suggest an interaction.",
            [Series(Mark.JOINED_POINTS, x, means[at], name, at) for at, name in enumerate(lines)],
            x_names=along.levels,
        )
    ]
