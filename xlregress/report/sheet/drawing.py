"""Draws a report's charts as native Excel charts."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise
from textwrap import shorten
from typing import Any, TypeAlias

import numpy as np

from xlregress.report.blocks import Bars, Histogram, Mark, Scatter, Series
from xlregress.report.groups import GROUP_LOOKS
from xlregress.report.sheet import looks
from xlregress.report.sheet.axes import count_axis, date_axis, label_style, tile_axis, value_axis
from xlregress.report.sheet.chart_data import ChartData
from xlregress.report.sheet.sections import Frame
from xlregress.report.sheet.thinning import points_to_draw
from xlregress.report.wording import printable

_Options: TypeAlias = dict[str, Any]

_NO_LINE = {"none": True}
_BAR = "#6F9CD1"
_CROWD = 150  # with more points than this, markers are small and see-through
_ROOMY_TILES = 3  # and so they are with more charts than this in a row
_AXIS_MARGINS = 90
_LONGEST_NAME = 28
_TITLE_CHARACTER, _LABEL_CHARACTER = 8, 7  # pixels
_MARKERS = {
    Mark.POINTS: ("circle", looks.BLUE, 5),
    Mark.JOINED_POINTS: ("circle", looks.BLUE, 5),
    Mark.UNUSUAL_POINTS: ("diamond", looks.RED, 7),
}
_LINES: dict[Mark, _Options] = {
    Mark.JOINED_POINTS: {"color": looks.BLUE, "width": 0.5},
    Mark.LINE: {"color": looks.NAVY, "width": 1.75},
    Mark.INNER_BAND: {"color": "#2A9D8F", "width": 1.25, "dash_type": "dash"},
    Mark.OUTER_BAND: {"color": looks.RULE, "width": 1.25, "dash_type": "square_dot"},
    Mark.REFERENCE: {"color": looks.GREY, "width": 1},
    Mark.OUTLINE: {"color": looks.NAVY, "width": 1},
    Mark.AREA: {"color": _BAR, "width": 3},
}
# A scatter chart has no areas, so each point drops a broad error bar to the axis.
_SHADING = {
    "type": "percentage",
    "value": 100,
    "direction": "minus",
    "end_style": 0,
    "line": {"color": _BAR, "width": 3},
}


def draw(book: Any, data: ChartData, frame: Frame) -> Any:
    """The XlsxWriter chart for a frame. Its numbers are added to `data`."""
    block = frame.chart
    subtitle, small = "", False
    if isinstance(block, Scatter):
        subtitle, small = block.subtitle, block.tile is not None
        chart = book.add_chart({"type": "scatter", "subtype": "straight_with_markers"})
        x_axis, y_axis = _add_points(chart, data, block, frame.width - _AXIS_MARGINS)
    elif isinstance(block, Bars):
        chart = book.add_chart({"type": "column"})
        x_axis, y_axis = _add_bars(book, chart, data, block)
    else:
        chart = book.add_chart({"type": "column"})
        x_axis, y_axis = _add_classes(chart, data, block, frame.width - _AXIS_MARGINS)
    heading = [block.title, subtitle]
    size = 11 if max(map(len, heading)) * _TITLE_CHARACTER < frame.width and not small else 9
    title = _named(data, *heading) | {"name_font": _font(size, looks.NAVY, bold=True)}
    chart.set_title(title if block.title else {"none": True})
    chart.set_x_axis(_axis(data, block.x_title, small) | x_axis)
    gridlines = {"visible": True, "line": {"color": looks.FAINT, "width": 0.5}}
    chart.set_y_axis(_axis(data, block.y_title, small) | {"major_gridlines": gridlines} | y_axis)
    chart.set_chartarea({"border": {"color": looks.FAINT}, "fill": {"color": "#FFFFFF"}})
    chart.set_size({"width": frame.width, "height": frame.height})
    chart.show_hidden_data()
    return chart


def _font(size: int, colour: str, bold: bool = False) -> _Options:
    return {"name": looks.FONT, "size": size, "color": colour, "bold": bold}


def _named(data: ChartData, *lines: str, cache: str = "data") -> _Options:
    """A name that could pass for a formula is put in a cell, where it is sure to stay text."""
    name = "\n".join(printable(line) for line in lines if line)
    if "!" in name or name.startswith("="):
        return {"name": data.reference([name])[:3], cache: [name]}
    return {"name": name} if name else {}


def _axis(data: ChartData, title: str, small: bool) -> _Options:
    return _named(data, title) | {
        "name_font": _font(10 if len(title) < 36 and not small else 8, looks.INK),
        "num_font": _font(9, looks.GREY),
        "line": {"color": looks.RULE, "width": 0.75},
        "major_gridlines": {"visible": False},
    }


def _values(data: ChartData, x: list[Any], y: list[Any]) -> _Options:
    return {
        "categories": data.reference(x),
        "categories_data": x,
        "values": data.reference(y),
        "values_data": y,
    }


def _line(series: Series) -> _Options:
    line = _LINES.get(series.mark, _NO_LINE)
    return line if series.group is None else line | {"color": GROUP_LOOKS[series.group].colour}


def _marker(series: Series, crowded: bool) -> _Options:
    if series.mark not in _MARKERS:
        return {"type": "none"}
    shape, colour, size = _MARKERS[series.mark]
    if series.group is not None:
        look = GROUP_LOOKS[series.group]
        shape, colour, size = look.shape, look.colour, size + 1
    fill = {"color": colour, "transparency": 35 if crowded else 0}
    return {"type": shape, "size": size - 2 * crowded, "fill": fill, "border": _NO_LINE}


def _add_points(
    chart: Any, data: ChartData, block: Scatter, length: int
) -> tuple[_Options, _Options]:
    every = [(series, *points_to_draw(series)) for series in block.series]
    drawn = [(series, x, y) for series, x, y in every if x.size]
    xs = np.concatenate([x for _, x, _ in drawn] or [np.zeros(1)])
    ys = np.concatenate([y for _, _, y in drawn] or [np.zeros(1)])
    x_axis = (date_axis if block.x_is_date else value_axis)(xs.min(), xs.max(), length)
    y_axis = value_axis(ys.min(), ys.max())
    crowded = any(x.size > _CROWD for series, x, _ in drawn if series.mark in _MARKERS)
    if block.tile:
        x_axis, y_axis = tile_axis(xs.min(), xs.max()), tile_axis(ys.min(), ys.max())
        crowded |= block.tile.across > _ROOMY_TILES
    if any(series.mark is Mark.AREA for series in block.series):
        y_axis = value_axis(0.0, ys.max())
    unnamed = [at for at, (series, _, _) in enumerate(drawn) if not series.name]
    x_axis, y_axis = _or_names(x_axis, block.x_names), _or_names(y_axis, block.y_names)
    for series, x, y in drawn:
        is_level = series.mark is Mark.REFERENCE and y.size == 2 and y[0] == y[1]
        across = [x_axis["min"], x_axis["max"]] if is_level else x.tolist()
        chart.add_series(
            _values(data, across, y.tolist())
            | _named(data, series.name, cache="name_data")
            | {"line": _line(series), "marker": _marker(series, crowded)}
            | ({"y_error_bars": _SHADING} if series.mark is Mark.AREA else {})
            | (_labels(series.labels, "right") if len(series.labels) == x.size else {})
        )
    # Nor has it a category axis, so unmarked points along the edge carry the names.
    named_edges = 0
    for names, is_x in ((block.x_names, True), (block.y_names, False)):
        if names:
            places, edge = list(range(1, len(names) + 1)), (y_axis if is_x else x_axis)["min"]
            edges = [edge] * len(names)
            chart.add_series(
                _values(data, *((places, edges) if is_x else (edges, places)))
                | {"line": _NO_LINE, "marker": {"type": "none"}}
                | _labels(names, "below" if is_x else "left")
            )
            named_edges += 1
    if named_edges:
        chart.set_plotarea({"layout": _room_for_names(block, length, len(unnamed) < len(drawn))})
    if not drawn:
        chart.add_series(_values(data, [""], [""]))  # a chart must have a series
    hidden = [*unnamed, *range(len(drawn), len(drawn) + named_edges)]
    legend = {"position": "bottom", "font": _font(9, looks.GREY), "delete_series": hidden}
    chart.set_legend(legend if len(unnamed) < len(drawn) else {"none": True})
    at_edge = {"crossing": "min", "label_position": "low"}
    return at_edge | x_axis, at_edge | y_axis


def _or_names(axis: _Options, names: Sequence[str]) -> _Options:
    if not names:
        return axis
    unmarked = {
        "label_position": "none",
        "major_tick_mark": "none",
        "major_gridlines": {"visible": False},
    }
    return {"min": 0.5, "max": len(names) + 0.5} | unmarked


def _labels(texts: Sequence[str], position: str) -> _Options:
    # A space keeps a text such as "=A1" from being taken for a formula.
    shown = (f" {shorten(printable(text), _LONGEST_NAME, placeholder='…')} " for text in texts)
    custom = [{"value": text} if text.strip() else {"delete": True} for text in shown]
    font = _font(9, looks.INK)
    return {"data_labels": {"value": True, "position": position, "font": font, "custom": custom}}


def _room_for_names(block: Scatter, length: int, has_legend: bool) -> _Options:
    """Excel leaves no room for the labels of points that lie on the plot's edge."""
    longest = min(max(map(len, block.y_names), default=7), _LONGEST_NAME)
    left = min(0.4, (longest * _LABEL_CHARACTER + 36) / (length + _AXIS_MARGINS))
    return {"x": left, "y": 0.14, "width": 0.95 - left, "height": 0.56 if has_legend else 0.66}


def _add_bars(book: Any, chart: Any, data: ChartData, block: Bars) -> tuple[_Options, _Options]:
    labels = [printable(label) for label in block.labels]
    heights = {
        name: np.nan_to_num(np.asarray(values, float)) for name, values in block.series.items()
    }
    for at, (name, values) in enumerate(heights.items()):
        colour = GROUP_LOOKS[at % len(GROUP_LOOKS)].colour if len(heights) > 1 else _BAR
        marks = () if block.highlighted is None else block.highlighted
        chart.add_series(
            _values(data, labels, values.tolist())
            | _named(data, name, cache="name_data")
            | {"gap": 50, "fill": {"color": colour}, "border": _NO_LINE}
            | {"points": [{"fill": {"color": looks.NAVY}} if mark else None for mark in marks]}
        )
    every = np.concatenate(list(heights.values()))
    y_axis = value_axis(min(0.0, every.min()), every.max() or 1.0)
    if every.min() >= 0 and (every == every.round()).all():
        y_axis = count_axis(int(every.max()))
    if block.cumulative is not None:
        line = book.add_chart({"type": "line"})
        marker = {"type": "circle", "size": 5, "fill": {"color": looks.NAVY}, "border": _NO_LINE}
        line.add_series(
            _values(data, labels, block.cumulative.tolist())
            | {"y2_axis": True, "line": _LINES[Mark.LINE], "marker": marker}
        )
        shares = {"min": 0, "max": 1, "major_unit": 0.25, "num_format": "0%"}
        line.set_y2_axis(_axis(data, "Cumulative share", False) | shares)
        chart.combine(line)
    legend = {"position": "bottom", "font": _font(9, looks.GREY)}
    chart.set_legend(legend if len(heights) > 1 else {"none": True})
    return {"num_font": _font(8, looks.GREY), "label_position": "low", "text_axis": True}, y_axis


def _add_classes(
    chart: Any, data: ChartData, block: Histogram, length: int
) -> tuple[_Options, _Options]:
    edges = block.edges.tolist()
    finest = min(Decimal(f"{e:.15g}").normalize().as_tuple().exponent for e in edges if e)
    style = label_style(Decimal(f"1E{finest}"), max(map(abs, edges)))
    # A label could wrap after a hyphen, but not after a true minus.
    limits = ["−" * (edge < 0) + style.text(abs(edge)) for edge in edges]
    labels = [f"{low} to {high}" for low, high in pairwise(limits)]
    chart.add_series(
        _values(data, labels, block.counts.tolist())
        | {"gap": 0, "fill": {"color": _BAR}, "border": {"color": "#FFFFFF", "width": 0.75}}
    )
    chart.set_legend({"none": True})
    upright = max(map(len, limits)) * _LABEL_CHARACTER * len(labels) <= length
    font = _font(8, looks.GREY) | ({} if upright else {"rotation": -45})
    return {"num_font": font}, count_axis(int(block.counts.max()))
