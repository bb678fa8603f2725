"""Pictures of samples and of residuals. The first sample is at the left, or at the top."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from heapq import nlargest
from math import ceil

import numpy as np

from xlregress.report.blocks import Mark, Scatter, Series
from xlregress.report.charts import round_steps
from xlregress.report.wording import listed
from xlregress.stats.arrays import Floats, Indexes
from xlregress.stats.description import Description
from xlregress.stats.means import Sample
from xlregress.stats.normality import normal_scores, probability_band

_MOST_UPRIGHT = 6  # with more boxes, their names would collide
_LABEL_HEIGHT, _LABEL_WIDTH = 0.1, 0.15  # as shares of the axis
_MOST_NAMED = 10  # outliers in a sample
_DOT_COLUMNS = 60
_MOST_DOTS = 1500  # in a sample, so that the chart need not thin them


def box_plot(
    names: Sequence[str],
    values: Sequence[Floats],
    variable: str = "",
    labels: Sequence[Mapping[int, str]] = (),
) -> Scatter:
    """`labels` has, for each sample, its outliers' names by their positions in it."""
    is_upright = len(names) <= _MOST_UPRIGHT
    samples = [Description(own) for own in values]
    places = [at + 1 if is_upright else len(names) - at for at in range(len(names))]
    span = max(s.maximum for s in samples) - min(s.minimum for s in samples)
    room = span * (_LABEL_HEIGHT if is_upright else _LABEL_WIDTH)
    shown = [_spaced(s, own, room) for s, own in zip(samples, labels, strict=False)]

    def series(
        mark: Mark, across: Floats, along: Floats, name: str = "", texts: Sequence[str] = ()
    ) -> Series:
        x, y = (across, along) if is_upright else (along, across)
        return Series(mark, x, y, name, labels=texts if any(texts) else ())

    def outliers(mark: Mark, name: str, chosen: Sequence[Indexes]) -> Series:
        across = np.repeat(np.array(places, float), [len(own) for own in chosen])
        along = np.concatenate([s.values[own] for s, own in zip(samples, chosen, strict=True)])
        texts = [named.get(at, "") for named, own in zip(shown, chosen, strict=False) for at in own]
        return series(mark, across, along, name, texts)

    drawn = [
        *(series(Mark.OUTLINE, *_box(s, at)) for s, at in zip(samples, places, strict=True)),
        outliers(
            Mark.POINTS,
            "Mild outlier",
            [np.flatnonzero(s.is_outlier & ~s.is_extreme) for s in samples],
        ),
        outliers(
            Mark.UNUSUAL_POINTS, "Extreme outlier", [np.flatnonzero(s.is_extreme) for s in samples]
        ),
    ]
    return Scatter(
        f"Box plot of {variable or listed(names, 3)}",
        "" if is_upright else variable or "Value",
        (variable or "Value") if is_upright else "",
        "Each box runs between the quartiles, with a line at the median. Its whiskers reach the "
        "farthest values that are not outliers.",
        [own for own in drawn if own.x.size],
        wide=len(names) > 1,
        x_names=names if is_upright else (),
        y_names=() if is_upright else names[::-1],
    )


def _box(sample: Description, place: int) -> tuple[Floats, Floats]:
    """The whiskers, the box and the median in one stroke."""
    inside = sample.values[~sample.is_outlier]
    first, median, third = sample.quartiles
    low, high = min(inside.min(), first), max(inside.max(), third)
    stroke = [
        *[(-0.4, low), (0.4, low), (0, low), (0, first), (1, first), (1, median), (-1, median)],
        *[(1, median), (1, third), (0, third), (0, high), (0.4, high), (-0.4, high), (0, high)],
        *[(0, third), (-1, third), (-1, first), (0, first)],
    ]
    across, along = np.array(stroke, float).T
    return place + 0.22 * across, along


def _spaced(sample: Description, labels: Mapping[int, str], room: float) -> dict[int, str]:
    """The labels of the farthest outliers, as far as they have room."""
    kept: dict[int, str] = {}
    median = sample.quartiles[1]
    for at in nlargest(_MOST_NAMED, labels, key=lambda at: abs(sample.values[at] - median)):
        if all(abs(sample.values[at] - sample.values[other]) > room for other in kept):
            kept[at] = labels[at]
    return kept


def dot_plot(
    names: Sequence[str], values: Sequence[Floats], variable: str = "", wide: bool = True
) -> Scatter:
    """Values too close to tell apart are stacked. In a large sample a dot stands for several."""
    low, high = min(own.min() for own in values), max(own.max() for own in values)
    step = float(round_steps(low, high, _DOT_COLUMNS)[0])
    per_dot = ceil(max(map(len, values)) / _MOST_DOTS)
    stacks = [_stacks(own, step, per_dot) for own in values]
    tallest = max(heights.max() for _, heights in stacks)
    rise = 0.8 / max(tallest, 14 / len(names))
    return Scatter(
        f"Dot plot of {variable or listed(names, 3)}",
        variable or "Value",
        "",
        "A dot for each value, stacked where values are equal or nearly so.",
        [
            Series(Mark.POINTS, x, len(names) - at - 0.35 + rise * heights)
            for at, (x, heights) in enumerate(stacks)
        ],
        wide=wide,
        subtitle=f"A dot stands for up to {per_dot:,} values" if per_dot > 1 else "",
        y_names=names[::-1],
    )


def _stacks(values: Floats, step: float, per_dot: int) -> tuple[Floats, Indexes]:
    """Each dot's place, which is the mean of its stack, and how many dots are beneath it."""
    _, stack, counts = np.unique(
        np.floor(values / step + 0.5), return_inverse=True, return_counts=True
    )
    dots = -(-counts // per_dot)
    beneath = np.arange(dots.sum()) - np.repeat(dots.cumsum() - dots, dots)
    return np.repeat(np.bincount(stack, values / counts[stack]), dots), beneath


def probability_plot(values: Floats, subject: str, y_title: str) -> Scatter:
    """For two or more values. `subject` ends the title."""
    ordered, sample = np.sort(values), Sample.of(values)
    scores, lower, upper = probability_band(len(values))
    ends = scores[[0, -1]]
    return Scatter(
        f"Normal probability plot of {subject}",
        "Normal score",
        y_title,
        "Sorted values against normal scores. Normal data follow the line, inside the band.",
        [
            Series(Mark.POINTS, normal_scores(ordered), ordered),
            Series(Mark.LINE, ends, sample.mean + sample.std_dev * ends, "Normal"),
            Series(Mark.INNER_BAND, scores, sample.mean + sample.std_dev * lower, "95% band"),
            Series(Mark.INNER_BAND, scores, sample.mean + sample.std_dev * upper),
        ],
    )


def residual_plot(name: str, *points: Series) -> Scatter:
    """`name` is what the residuals are plotted against."""
    x = np.concatenate([own.x for own in points])
    return Scatter(
        f"Residuals against {name}",
        name,
        "Residual",
        f"Residuals against {name}. A good model leaves an even band about zero.",
        [Series(Mark.REFERENCE, np.array([x.min(), x.max()]), np.zeros(2)), *points],
    )


def against_predicted(variable: str, *points: Series) -> Scatter:
    what = variable or "value"
    return replace(residual_plot(f"predicted {what}", *points), x_title=f"Predicted {what}")


def residual_plots(variable: str, predicted: Floats, residuals: Floats) -> list[Scatter]:
    return [
        against_predicted(variable, Series(Mark.POINTS, predicted, residuals)),
        probability_plot(residuals, "residuals", "Residual"),
    ]
