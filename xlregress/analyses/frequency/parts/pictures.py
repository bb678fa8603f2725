"""The histogram, frequency polygon and ogive. Open classes cannot be drawn, but count in shares."""

from collections.abc import Mapping

import numpy as np

from xlregress.report.blocks import Histogram, Mark, Scatter, Series
from xlregress.stats.arrays import Floats
from xlregress.stats.frequencies import Classes, Frequencies

_DENSITY = "Percent per unit"


def _limits(classes: Classes) -> Floats:
    return classes.edges[np.isfinite(classes.edges)]


def _heights(classes: Classes, found: Frequencies) -> Floats:
    """Unequal classes are drawn by density, or the wide ones would look too full."""
    return (100 * found.shares / (1 if classes.is_even else classes.widths))[classes.closed]


def _lines(points: Mapping[str, tuple[Floats, Floats]]) -> list[Series]:
    if len(points) == 1:
        return [Series(Mark.JOINED_POINTS, x, y) for x, y in points.values()]
    return [
        Series(Mark.JOINED_POINTS, x, y, name, at)
        for at, (name, (x, y)) in enumerate(points.items())
    ]


def histogram_of(
    name: str, variable: str, classes: Classes, found: Frequencies, wide: bool
) -> Histogram | Scatter:
    title, about = f"Histogram of {name}", f"A bar for each class of {name}."
    limits = _limits(classes)
    if classes.is_even:
        counts = found.counts[classes.closed].astype(np.int64)
        return Histogram(title, variable, "Frequency", about, limits, counts, wide)
    heights = _heights(classes, found)
    x = np.column_stack([limits[:-1], limits[:-1], limits[1:], limits[1:]]).ravel()
    y = np.outer(heights, [0, 1, 1, 0]).ravel()
    subtitle = "Each bar's area is its percent"
    bars = [Series(Mark.LINE, x, y)]
    return Scatter(title, variable, _DENSITY, about, bars, wide=wide, subtitle=subtitle)


def polygon_of(variable: str, classes: Classes, groups: Mapping[str, Frequencies]) -> Scatter:
    """It comes down to zero half a class beyond each end, unless there are values out there."""
    middles, widths = classes.midpoints[classes.closed], classes.widths[classes.closed]
    x = np.array([middles[0] - widths[0], *middles, middles[-1] + widths[-1]])
    drawn = classes.closed
    points = {
        name: (x[drawn], np.pad(_heights(classes, own), 1)[drawn]) for name, own in groups.items()
    }
    return Scatter(
        "Frequency polygon",
        variable,
        "Percent" if classes.is_even else _DENSITY,
        f"How full each class of {variable} is, plotted at its midpoint.",
        [Series(Mark.REFERENCE, x[drawn][[0, -1]], np.zeros(2)), *_lines(points)],
    )


def ogive_of(variable: str, classes: Classes, groups: Mapping[str, Frequencies]) -> Scatter:
    finite = np.isfinite(classes.edges)
    points = {
        name: (_limits(classes), 100 * np.append(0, own.cumulative_shares)[finite])
        for name, own in groups.items()
    }
    about = f"The percent of {variable} that lies below each class limit."
    return Scatter("Ogive", variable, "Cumulative percent", about, _lines(points))
