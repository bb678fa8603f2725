"""Scatter charts: points, lines, shaded areas and named axes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from xlregress.report.blocks import Mark, Scatter, Series
from xlregress.report.groups import GROUP_LOOKS
from xlregress.report.sheet import looks
from xlregress.report.sheet.axes import bare_axis, date_axis, in_whole_steps, tile_axis, value_axis
from xlregress.report.sheet.chart_data import ChartData
from xlregress.report.sheet.chart_options import (
    AXIS_MARGINS,
    BAR,
    LABEL_CHARACTER,
    NO_LINE,
    Options,
    font,
    named,
    plotted,
)
from xlregress.report.sheet.thinning import is_long, points_to_draw
from xlregress.report.wording import shortened

_CROWD = 150  # with more points than this, markers are small and see-through
_ROOMY_TILES = 3  # and so they are with more charts than this in a row
_LONGEST_NAME = 28
_MARKERS = {
    Mark.POINTS: ("circle", looks.BLUE, 5),
    Mark.JOINED_POINTS: ("circle", looks.BLUE, 5),
    Mark.UNUSUAL_POINTS: ("diamond", looks.RED, 7),
}
_LINES: dict[Mark, Options] = {
    Mark.JOINED_POINTS: {"color": looks.BLUE, "width": 0.5},
    Mark.TRACE: {"color": looks.BLUE, "width": 0.75},
    Mark.LINE: {"color": looks.NAVY, "width": 1.75},
    Mark.INNER_BAND: {"color": "#2A9D8F", "width": 1.25, "dash_type": "dash"},
    Mark.OUTER_BAND: {"color": looks.RULE, "width": 1.25, "dash_type": "square_dot"},
    Mark.REFERENCE: {"color": looks.GREY, "width": 1},
    Mark.OUTLINE: {"color": looks.NAVY, "width": 1},
    Mark.AREA: {"color": BAR, "width": 1.5},
}
# A scatter chart has no areas, so each point drops a broad error bar to the axis.
_SHADING = {
    "type": "percentage",
    "value": 100,
    "direction": "minus",
    "end_style": 0,
    "line": {"color": BAR, "width": 2},
}


def add_points(chart: Any, data: ChartData, block: Scatter, length: int) -> tuple[Options, Options]:
    drawn = [series for series in map(_as_drawn, block.series) if series.x.size]
    drawn.sort(key=lambda series: series.mark is not Mark.TRACE)  # it would hide what it crosses
    xs = np.concatenate([series.x for series in drawn] or [np.zeros(1)])
    ys = np.concatenate([series.y for series in drawn] or [np.zeros(1)])
    x_axis = (date_axis if block.x_is_date else value_axis)(xs.min(), xs.max(), length)
    if not (xs % 1).any():
        x_axis = in_whole_steps(x_axis)
    y_axis = value_axis(ys.min(), ys.max())
    crowded = any(series.x.size > _CROWD for series in drawn if series.mark in _MARKERS)
    if block.tile:
        x_axis, y_axis = tile_axis(xs.min(), xs.max()), tile_axis(ys.min(), ys.max())
        crowded |= block.tile.across > _ROOMY_TILES
    if any(series.mark is Mark.AREA for series in block.series):
        y_axis = value_axis(0.0, ys.max())
    unnamed = [at for at, series in enumerate(drawn) if not series.name]
    x_axis, y_axis = _or_names(x_axis, block.x_names), _or_names(y_axis, block.y_names)
    beside = "right" if block.x_names else "above"  # over a name, points stand in a column
    for series in drawn:
        x, y = series.x, series.y
        is_level = series.mark is Mark.REFERENCE and y.size == 2 and y[0] == y[1]
        across = [x_axis["min"], x_axis["max"]] if is_level else x.tolist()
        chart.add_series(
            plotted(data, across, y.tolist())
            | named(data, series.name, cache="name_data")
            | {"line": _line(series), "marker": _marker(series, crowded)}
            | ({"y_error_bars": _SHADING} if series.mark is Mark.AREA else {})
            | (_labels(series.labels, beside) if series.labels else {})
        )
    # Nor has it a category axis, so unmarked points along the edge carry the names.
    named_edges = 0
    for names, is_x in ((block.x_names, True), (block.y_names, False)):
        if names:
            places, edge = list(range(1, len(names) + 1)), (y_axis if is_x else x_axis)["min"]
            edges = [edge] * len(names)
            chart.add_series(
                plotted(data, *((places, edges) if is_x else (edges, places)))
                | {"line": NO_LINE, "marker": {"type": "none"}}
                | _labels(names, "below" if is_x else "left")
            )
            named_edges += 1
    if named_edges:
        chart.set_plotarea({"layout": _room_for_names(block, length, len(unnamed) < len(drawn))})
    if not drawn:
        chart.add_series(plotted(data, [""], [""]))  # a chart must have a series
    hidden = [*unnamed, *range(len(drawn), len(drawn) + named_edges)]
    legend = {"position": "bottom", "font": font(9, looks.GREY), "delete_series": hidden}
    chart.set_legend(legend if len(unnamed) < len(drawn) else {"none": True})
    at_edge = {"crossing": "min", "label_position": "low"}
    return at_edge | x_axis, at_edge | y_axis


def _as_drawn(series: Series) -> Series:
    kept = points_to_draw(series)
    # Markers on the peaks and troughs alone would suggest that nothing lies between them.
    bare = series.mark in (Mark.JOINED_POINTS, Mark.OUTLINE) and is_long(series)
    return replace(
        series,
        mark=Mark.TRACE if bare else series.mark,
        x=np.asarray(series.x, float)[kept],
        y=np.asarray(series.y, float)[kept],
        labels=[series.labels[at] for at in kept] if series.labels else (),
    )


def _line(series: Series) -> Options:
    line = _LINES.get(series.mark, NO_LINE)
    return line if series.group is None else line | {"color": GROUP_LOOKS[series.group].colour}


def _marker(series: Series, crowded: bool) -> Options:
    if series.mark not in _MARKERS:
        return {"type": "none"}
    shape, colour, size = _MARKERS[series.mark]
    if series.group is not None:
        look = GROUP_LOOKS[series.group]
        shape, colour, size = look.shape, look.colour, size + 1
    fill = {"color": colour, "transparency": 35 if crowded else 0}
    return {"type": shape, "size": size - 2 * crowded, "fill": fill, "border": NO_LINE}


def _or_names(axis: Options, names: Sequence[str]) -> Options:
    return bare_axis(0.5, len(names) + 0.5) if names else axis


def _labels(texts: Sequence[str], position: str) -> Options:
    # The spaces keep "=A1" from being taken for a formula, and an unseen joiner "Sheet1!A1".
    shown = (f" {shortened(text, _LONGEST_NAME)} ".replace("!", "!\u2060") for text in texts)
    custom = [{"value": text} if text.strip() else {"delete": True} for text in shown]
    lettering = font(9, looks.INK)
    return {
        "data_labels": {"value": True, "position": position, "font": lettering, "custom": custom}
    }


def _room_for_names(block: Scatter, length: int, has_legend: bool) -> Options:
    """Excel leaves no room for the labels of points that lie on the plot's edge."""
    longest = min(max(map(len, block.y_names), default=7), _LONGEST_NAME)
    left = min(0.4, (longest * LABEL_CHARACTER + 36) / (length + AXIS_MARGINS))
    height = 0.74 - 0.1 * has_legend - 0.08 * bool(block.x_title)
    return {"x": left, "y": 0.14, "width": 0.95 - left, "height": round(height, 2)}
